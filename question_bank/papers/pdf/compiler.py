"""Running Typst. Content goes in as JSON, so nobody's text is ever read as Typst code."""

import ctypes
import json
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import typst

from question_bank.errors import InputError

_TEMPLATES = Path(__file__).parent
# Typst keeps the layout of its last ten documents, at up to 2 MB a question.
_DOCUMENTS_KEPT, _QUESTIONS_A_PLACE = 10, 6
_LONG_WORD = 28


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()


def _compiler(template: str, data: dict[str, Any]) -> typst.Compiler:
    data = data | {"has_long_words": _has_long_words(data)}
    # As a file in memory. With `sys_inputs`, Typst would reuse no layout from one variant's document for the next.
    files = {"main.typ": f'#include "{template}.typ"'.encode(), "data.json": json.dumps(data).encode()}
    # A compiler cannot be shared between threads, and is cheap once the fonts are loaded.
    return typst.Compiler(files, root=_TEMPLATES, font_paths=_fonts())  # type: ignore[type-var]  # its stubs lack dict


def _has_long_words(data: object) -> bool:
    """Whether the templates need their rule for breaking words, which would add a tenth to every document's time."""
    if isinstance(data, str):
        return len(data) >= _LONG_WORD and max(map(len, data.split()), default=0) >= _LONG_WORD
    if isinstance(data, dict):
        return any(_has_long_words(value) for key, value in data.items() if key != "svg")
    return isinstance(data, list | tuple) and any(map(_has_long_words, data))


def compile_pdf(template: str, data: dict[str, Any], *, archival: bool = False) -> bytes:
    compiler = _compiler(template, data)
    # A fixed date makes the same seed give the same file.
    pdf = compiler.compile(format="pdf", pdf_tags=False, timestamp=0, pdf_standards=["a-2b"] if archival else [])
    assert isinstance(pdf, bytes)
    return pdf


def make_room(questions: int) -> None:
    """After a document of so many. Empty documents push large ones out of Typst's memory.

    Enough is left for the next paper and scheme to reuse the last pair's layout, unless the pair is too large to keep.
    """
    places = questions // _QUESTIONS_A_PLACE
    for _ in range(places if places < _DOCUMENTS_KEPT // 2 else _DOCUMENTS_KEPT):
        typst.Compiler(b"", font_paths=_fonts()).compile(format="pdf")
    # glibc would keep what Typst frees, in gaps that add up to a gigabyte over the largest set.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def compile_pictures(template: str, data: dict[str, Any]) -> list[bytes]:
    """A PNG of each page."""
    pages = _compiler(template, data).compile(format="png", ppi=100)
    return pages if isinstance(pages, list) else [pages or b""]


def check_fonts(texts: Iterable[str]) -> None:
    """Typst draws a box for a letter that no font has, and objects only when it makes PDF/A."""
    unusual = [
        text for text in dict.fromkeys(texts) if any(ord(letter) > 0x17F and letter not in "−ρ²₀×“”" for letter in text)
    ]
    if unusual and not _can_show(unusual):
        text = next(text for text in unusual if not _can_show([text]))
        raise InputError(
            f"No font on this computer can print “{text[:60]}”. Install one that can, such as Noto, and try again."
        )


def _can_show(texts: list[str]) -> bool:
    try:
        compile_pdf("probe", {"texts": texts}, archival=True)
    except typst.TypstError:
        return False
    return True
