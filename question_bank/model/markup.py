r"""Question text: plain words, with LaTeX between dollar signs. `\$` and `\\` stand for themselves."""

import re

_PIECE = re.compile(r"\$(?P<maths>(?:[^$\\]++|\\.)+)\$|(?P<words>(?:[^$\\]++|\\[$\\])+|.)", re.DOTALL)
_ESCAPED = re.compile(r"\\([$\\])")


class Markup(str):
    """Text that is already in this notation, where plain text is expected."""


def literal(text: str) -> str:
    """Somebody's own words, such as a column heading, kept from being read as maths."""
    return text if isinstance(text, Markup) else text.replace("\\", "\\\\").replace("$", r"\$")


def pieces(markup: str) -> list[tuple[bool, str]]:
    """(is it maths, its text) for each run."""
    if "$" not in markup and "\\" not in markup:
        return [(False, markup)] if markup else []
    return [(True, maths) if maths else (False, _unescaped(words)) for maths, words in _PIECE.findall(markup)]


def _unescaped(words: str) -> str:
    return _ESCAPED.sub(r"\1", words) if "\\" in words else words


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(items: list[str]) -> str:
    """Such as "a, b and c"."""
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def latex_number(typed: str) -> str:
    mantissa, _, exponent = typed.partition("e")
    return rf"{mantissa} \times 10^{{{exponent}}}" if exponent else mantissa
