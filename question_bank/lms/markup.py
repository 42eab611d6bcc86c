"""Text and tables as HTML that needs no stylesheet. Both systems typeset LaTeX between \\( and \\)."""

import html
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from question_bank.errors import InputError
from question_bank.lms.weights import worth
from question_bank.model.markup import pieces
from question_bank.render.allowed_latex import WORDS, check_latex
from question_bank.render.xml_text import legal

# These open a cloze gap, a formula, a file reference, or an emoticon of Moodle's such as (y).
_ACTIVE = re.compile(r"[{\\$@]|\((?=[hyn ]\))")
# In maths, these are where a cloze gap's type and a file reference begin.
_JOINED = re.compile(r"(?<=[:@])(?=[A-Za-z])")
_ODD_SPACE = re.compile(r"\s\s+|[^\S ]")
_DIGITS_AS_ONES = str.maketrans("0123456789", "1" * 10)
# Cells have no style of their own, since Canvas limits the length of a question's HTML.
_TABLE = '<table border="1" cellpadding="6" style="border-collapse: collapse; text-align: right">'
# Without a position, Moodle's hidden labels in a wide grid would widen the page.
_SCROLLER = '<div style="overflow-x: auto; position: relative; margin: 1em 0">'


@lru_cache(maxsize=4096)
def words(text: str) -> str:
    """Plain text. Each span keeps a character from its neighbours, even after an editor decodes the entity."""
    return _ACTIVE.sub(lambda found: f"<span>&#{ord(found[0])};</span>", html.escape(text, quote=False))


def attribute(text: str) -> str:
    return _ACTIVE.sub(lambda found: f"&#{ord(found[0])};", html.escape(text))


@lru_cache(maxsize=8192)
def maths(latex: str) -> str:
    try:
        # Which digits it has makes no difference, so most worked lines have been checked before.
        check_latex(latex.removeprefix(r"\displaystyle ").translate(_DIGITS_AS_ONES))
    except InputError:
        return words(legal(latex))
    safe = WORDS.sub(_text, _ODD_SPACE.sub(" ", latex))
    if ":" in safe or "@" in safe:
        safe = _JOINED.sub(" ", safe)
    return rf"\({html.escape(safe, quote=False)}\)"


def _text(found: re.Match[str]) -> str:
    """Versions of MathJax differ over TeX's special characters inside \\text, and agree on them outside it."""
    inside = re.sub(r"\\?([{}%$&#_])", r"}\\\1\\text{", re.sub(r"\\ |~", " ", found[2]))
    inside = _JOINED.sub(r"}\\text{", inside)
    return found[0] if inside == found[2] else rf"{{\text{{{inside}}}}}"


@lru_cache(maxsize=4096)
def rich(markup: str) -> str:
    return "".join([maths(text) if is_maths else words(text) for is_maths, text in pieces(markup)])


def paragraph(content: str, lead: str = "") -> str:
    return f"<p><strong>{lead}</strong> {content}</p>" if lead else f"<p>{content}</p>"


@lru_cache(maxsize=256)
def marking_points(points: tuple[tuple[str, float], ...]) -> str:
    listed = "".join(f"<li>{words(label)} ({worth(marks)})</li>" for label, marks in points)
    return f"{paragraph(f'out of {worth(sum(marks for _, marks in points))}', 'Marking points,')}<ul>{listed}</ul>"


def table(header: Sequence[str], rows: Iterable[Sequence[str]], *, row_headings: bool) -> str:
    """From cells that are already HTML."""

    def cell(content: str, heads: str | None) -> str:
        return f'<th scope="{heads}">{content}</th>' if heads and content else f"<td>{content}</td>"

    lines = ["".join(cell(content, "col") for content in header)] if header else []
    for first, *rest in rows:
        lines.append(
            cell(first, "row" if row_headings else None) + (f"<td>{'</td><td>'.join(rest)}</td>" if rest else "")
        )
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return f"{_SCROLLER}{_TABLE}{body}</table></div>"
