"""Running Typst. Content goes in as JSON, so nobody's text is ever read as Typst code."""

import ctypes
import json
import re
import sys
import threading
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import typst
from pydantic_core import to_json

from question_bank.errors import InputError

_TEMPLATES = Path(__file__).parent
_Files = Any
"""The bytes of each, by its name. Typst's stubs lack this kind of input."""
_EMPTY: _Files = {"main.typ": b""}
# Typst keeps the layout of its last ten documents, at up to 2 MB a question.
_DOCUMENTS_KEPT, _QUESTIONS_A_PLACE, _TOO_LARGE_TO_KEEP = 10, 12, 30
# As in common.typ.
_MOST_LETTERS = 28
_LONG_WORD = re.compile(rf"[^\W\d_]{{{_MOST_LETTERS}}}|\S{{40}}")


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()


class _Thread(threading.local):
    """A compiler cannot be shared between threads. One that is kept need not read the templates again."""

    def __init__(self) -> None:
        self.compiler = typst.Compiler(root=_TEMPLATES, font_paths=_fonts())


_thread = cache(_Thread)


def _files(template: str, data: dict[str, Any]) -> _Files:
    """In memory. With `sys_inputs`, Typst would reuse no layout from one variant's document for the next."""
    text = to_json(data)
    return {
        "main.typ": f'#include "{template}.typ"'.encode(),
        # Typst parses every such file as markup too, which a comment cuts short.
        "data.json": b"//" + text,
        "has-long-words.json": json.dumps(_has_long_words(text.decode())).encode(),
    }


def _has_long_words(as_json: str) -> bool:
    """Whether the templates need their rule for breaking words, which would add a tenth to every document's time."""
    strings = as_json.replace("\\\\", "/").replace('\\"', "'").replace("\\n", " ").split('"')[1::2]
    words = " ".join(set(strings)).split()
    return any(_LONG_WORD.search(word) for word in words if len(word) >= _MOST_LETTERS)


def compile_pdf(template: str, data: dict[str, Any], *, archival: bool = False) -> bytes:
    # A fixed date makes the same seed give the same file.
    pdf = _thread().compiler.compile(
        _files(template, data), format="pdf", pdf_tags=False, timestamp=0, pdf_standards=["a-2b"] if archival else []
    )
    assert isinstance(pdf, bytes)
    return pdf


def make_room(questions: int) -> None:
    """After a document of so many. Empty documents push large ones out of Typst's memory.

    Enough is left for the next paper and scheme to reuse the last pair's layout, unless the pair is too large to keep.
    """
    for _ in range(questions // _QUESTIONS_A_PLACE if questions < _TOO_LARGE_TO_KEEP else _DOCUMENTS_KEPT):
        _thread().compiler.compile(_EMPTY, format="pdf")


def give_back_memory() -> None:
    """glibc would keep what Typst frees, in gaps that add up to a gigabyte over the largest set."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def compile_pictures(template: str, data: dict[str, Any]) -> list[bytes]:
    """A PNG of each page."""
    pages = _thread().compiler.compile(_files(template, data), format="png", ppi=100)
    return pages if isinstance(pages, list) else [pages or b""]


@cache
def letter_widths() -> dict[str, float]:
    """In ems, for the letters of Western European languages."""
    letters = [*map(chr, (*range(0x20, 0x7F), *range(0xB0, 0x100))), *"£€−–’…"]
    compiler = typst.Compiler(_files("widths", {"letters": letters}), root=_TEMPLATES, font_paths=_fonts())
    return dict(zip(letters, json.loads(compiler.query("<widths>", field="value", one=True)), strict=True))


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
