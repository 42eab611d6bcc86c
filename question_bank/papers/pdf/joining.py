"""One PDF out of many. A library's writer would hold every page until the end, which for a large set is gigabytes."""

import re
from array import array
from collections.abc import Iterator
from itertools import pairwise
from typing import BinaryIO

_CATALOGUE, _PAGES = 1, 2
_REFERENCE = re.compile(rb"\b(\d+) 0 (R|obj)\b")
_IN_USE = re.compile(rb"(\d{10}) 00000 n")
_STREAM = re.compile(rb">>\s*stream\r?\n")


class JoinedPdf:
    """Each part's objects are renumbered and written at once. Its tree of pages becomes a branch of the whole one."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._offsets = file, array("Q", [0] * _PAGES)
        self._branches: list[int] = []
        self.page_count, self._about = 0, ""
        file.write(b"%PDF-1.7\n%\x80\x80\x80\x80\n")

    def add(self, pdf: bytes) -> None:
        """A PDF as Typst writes it: with a plain table of its objects, none of which is packed inside another."""
        shift, ending = len(self._offsets), pdf[_table_at(pdf) :]
        objects = dict(_objects(pdf))
        about, branch = _number("Info", ending), _number("Pages", objects[_number("Root", ending)])
        self._branches.append(branch + shift)
        self.page_count += _number("Count", objects[branch])
        self._about = self._about or f"/Info {about + shift} 0 R"
        for number, source in objects.items():
            # The title is the only text of a user's that is outside a stream, and it could look like a reference.
            source = _renumbered(source, shift, most=1 if number == about else 0)
            if number == branch:
                source = source.replace(b"<<", b"<</Parent %d 0 R" % _PAGES, 1)
            self._offsets.append(self._file.tell())
            self._file.write(source)

    def finish(self) -> None:
        branches = " ".join(f"{each} 0 R" for each in self._branches)
        first = {
            _CATALOGUE: f"/Catalog /Pages {_PAGES} 0 R",
            _PAGES: f"/Pages /Count {self.page_count} /Kids [{branches}]",
        }
        for number, entries in first.items():
            self._offsets[number - 1] = self._file.tell()
            self._file.write(f"{number} 0 obj\n<< /Type {entries} >>\nendobj\n".encode())
        table_at, size = self._file.tell(), len(self._offsets) + 1
        self._file.write(b"xref\n0 %d\n0000000000 65535 f \n" % size)
        self._file.writelines(b"%010d 00000 n \n" % offset for offset in self._offsets)
        trailer = f"<< /Size {size} /Root {_CATALOGUE} 0 R {self._about} >>"
        self._file.write(f"trailer\n{trailer}\nstartxref\n{table_at}\n%%EOF\n".encode())


def _table_at(pdf: bytes) -> int:
    return int(pdf[pdf.rindex(b"startxref") :].split()[1])


def _objects(pdf: bytes) -> Iterator[tuple[int, bytes]]:
    """In the order of their numbers, which have no gaps."""
    starts = [int(offset) for offset in _IN_USE.findall(pdf, _table_at(pdf))]
    ends = dict(pairwise([*sorted(starts), _table_at(pdf)]))
    for number, start in enumerate(starts, 1):
        assert pdf.startswith(b"%d 0 obj" % number, start)
        yield number, pdf[start : ends[start]]


def _number(key: str, dictionary: bytes) -> int:
    found = re.search(rf"/{key}\s+(\d+)".encode(), dictionary)
    assert found
    return int(found[1])


def _renumbered(source: bytes, shift: int, most: int) -> bytes:
    """An object, with its own number and then its references moved on. A stream's data is left alone."""
    end = stream.end() if (stream := _STREAM.search(source)) else len(source)
    return (
        _REFERENCE.sub(lambda found: b"%d 0 %s" % (int(found[1]) + shift, found[2]), source[:end], most) + source[end:]
    )
