"""Between what a teacher types in a box and what a file holds. What cannot be read is kept as it was typed."""

import re
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from question_bank.model.rounding import decimal, in_full, plain
from question_bank.writing.wording import has_stray_dollars
from quizapp.authoring.editor.formulas import UNSIGNED, as_on_a_calculator


class Notation(NamedTuple):
    show: Callable[[Any], str]
    read: Callable[[str], Any]
    names: Collection[str] = ()
    """The question's own, if it reads formulas."""


_SIZE = f"[-+]?{UNSIGNED}"
_GROUPED = r"[-+]?[1-9]\d{0,2}(?:,\d{3}){1,9}(?:\.\d{1,30})?"
_THREE_DIGIT_LIST = r"[1-9]\d\d(?:,[1-9]\d\d){2,}|[1-9]\d{0,2}(?:,[1-9]\d\d){3,}"
_FRACTIONS = {"½": ".5", "¼": ".25", "¾": ".75"}
_ACCENTS = {"\u0304": "bar", "\u0305": "bar", "\u0302": "hat"}
_WORDS = r"[^\W\d][\w -]*"
# The bar in P(A | B) does not end a cell.
_CELL = re.compile(r"\|((?:P\([^()]*\)|[^|])*)")
_MARKDOWN_RULE = re.compile(r"(?=.*---)(?=.*\|)[-:| ]+")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def _in_decimals(text: str) -> str:
    return re.sub(r"(?:(?<=\d) )?([½¼¾])", lambda found: _FRACTIONS[found[1]], text)


def number_in(text: str) -> int | float | None:
    """Such as 12, −0.5, 1,585, 95% or 1½."""
    text = _in_decimals(text).strip().replace("−", "-").replace("–", "-").lstrip("$£€₹¥")
    digits = text.removesuffix("%")
    if not re.fullmatch(f"{_SIZE}|{_GROUPED}", digits, re.ASCII):
        return None
    return plain(decimal(float(digits.replace(",", ""))) / (100 if digits != text else 1))


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e30


def _as_text(value: Any) -> str:
    return in_full(value, at_most=30) if _is_number(value) else str(value)


def _read_number(text: str) -> Any:
    return text if (number := number_in(text)) is None else number


def _numbers_in(line: str) -> list[int | float] | None:
    words = [word for word in re.split(r",?\s+|;", line.strip().rstrip(",")) if word]
    # Three-digit values with no spaces look like one long number, which would seldom begin so or have no 000.
    if len(words) == 1 and (number_in(words[0]) is None or re.fullmatch(_THREE_DIGIT_LIST, words[0])):
        words = words[0].split(",")
    numbers = [number for word in words if (number := number_in(word)) is not None]
    # As in 0,05 or 1 000, which are not two numbers.
    is_in_pieces = any(re.match(r"0\d", word) for word in words[1:])
    return numbers if words and len(numbers) == len(words) and not is_in_pieces else None


def _read_values(text: str) -> Any:
    return _numbers_in(text.replace("\n", " ")) or text


def _show_values(value: Any) -> str:
    return ", ".join(map(_as_text, value)) if isinstance(value, list) else _as_text(value)


def formula_notation(names: Collection[str]) -> Notation:
    """One formula, or several that are equal with a line for each."""

    def read(text: str) -> Any:
        formulas = [as_on_a_calculator(line, names) for line in text.splitlines() if line.strip()]
        return formulas if len(formulas) > 1 else "".join(formulas)

    return Notation(_show_lines, read, names)


def figure_notation(names: Collection[str]) -> Notation:
    """A number, a list, a table, "10 to 20", "1 to 2 by 0.1", "0.9 or 0.95", or a formula."""
    return Notation(_show_figure, lambda text: _read_figure(text, names), names)


def _read_figure(text: str, names: Collection[str]) -> Any:
    text = _in_decimals(text)
    if (dashed := re.fullmatch(rf"({UNSIGNED})[-–]({UNSIGNED})", text)) and float(dashed[1]) < float(dashed[2]):
        text = f"{dashed[1]} to {dashed[2]}"
    rows = [_numbers_in(line) for line in text.splitlines() if line.strip()]
    if rows and all(rows):
        every = [number for row in rows for number in row or ()]
        is_table = len(rows) > 1 and len(every) > len(rows) and ",\n" not in text
        if is_table:
            return rows
        return every if len(every) > 1 else every[0]
    if formula := _range_formula(text):
        return formula
    if len(options := re.split(r" +or +", text)) > 1:
        options = [option for each in options for option in each.split(", ")]
        if all(number_in(each) is not None for each in options):
            return f"pick({', '.join(_as_text(number_in(each)) for each in options)})"
        if all(re.fullmatch(_WORDS, each) and each not in names for each in options):
            return f"pick({', '.join(map(repr, options))})"
    listed = [each.strip() for each in re.split("[,\n]", text) if each.strip()]
    if len(listed) > 1 and all(re.fullmatch(_WORDS, each) and each not in names for each in listed):
        return listed
    return as_on_a_calculator(text, names)


def _range_formula(text: str) -> str | None:
    """The formula that draws from "10 to 20" or "1 to 2 by 0.1". With no step, it goes by the last decimal place."""
    span = re.fullmatch(r"(\S+) +to +(\S+)(?: +(?:by|in steps of) +(\S+))?", text)
    if not span:
        return None
    typed = span.groups("")
    low, high, step = map(number_in, typed)
    if low is None or high is None or (span[3] and step is None):
        return None
    ends = ", ".join(map(_as_text, sorted((low, high))))
    if step is None:
        places = max(map(_decimal_places, typed))
        if not places:
            return f"whole({ends})"
        step = round(10**-places, places)
    return f"between({ends}, {_as_text(step)})"


def _decimal_places(number: str) -> int:
    """2.5% is 0.025, and so has three."""
    places = len(number.partition(".")[2].rstrip("%"))
    return places + 2 if number.endswith("%") else places


def _show_figure(value: Any) -> str:
    if isinstance(value, list):
        is_table = all(isinstance(row, list) for row in value)
        rows = value if is_table else [value]
        if len(value) > 1 and all(_is_number(cell) for row in rows for cell in row):
            return "\n".join(map(_show_values, value)) if is_table else _show_values(value)
        is_words = all(isinstance(each, str) and re.fullmatch(_WORDS, each) for each in value)
        return ", ".join(value) if is_words and len(value) > 1 else str(value)
    text = _as_text(value)
    if found := re.fullmatch(rf"whole\(({_SIZE}), ({_SIZE})\)", text):
        return f"{found[1]} to {found[2]}"
    if found := re.fullmatch(rf"between\(({_SIZE}), ({_SIZE}), ({_SIZE})\)", text):
        return f"{found[1]} to {found[2]} by {found[3]}"
    if found := re.fullmatch(rf"pick\(((?:{_SIZE}, )+{_SIZE}|(?:'[^\W\d][\w -]*', )+'[^\W\d][\w -]*')\)", text):
        return found[1].replace(", ", " or ").replace("'", "")
    return text


def _read_text(text: str) -> str:
    """Dollar signs that are money, and braces round a set such as {1, 2}, stay as text."""
    if has_stray_dollars(text) or "$" not in text:
        text = re.sub(r"(?<!\\)\{([^{}()\[\]\\]*,[^{}()\[\]\\]*)\}", r"\\{\1\\}", text)
    return re.sub(r"(?<!\\)\$", r"\\$", text) if has_stray_dollars(text) else text


def _show_text(value: Any) -> str:
    """Without its backslashes, if reading it would put them all back."""
    text = _as_text(value)
    bare = re.sub(r"\\([${}])", r"\1", text)
    return bare if _read_text(bare) == text else text


def _show_lines(value: Any) -> str:
    return "\n".join(map(_as_text, value if isinstance(value, list | dict) else [value]))


def _read_symbol(text: str) -> str:
    text = re.sub("(\\w)([\u0302\u0304\u0305])", lambda found: rf"\{_ACCENTS[found[2]]}{{{found[1]}}}", text)
    text = re.sub("[₀-₉]+", lambda found: f"_{{{found[0].translate(_SUBSCRIPTS)}}}", text)
    return text.replace("²", "^2").replace("ŷ", r"\hat{y}").replace("ȳ", r"\bar{y}")


def _read_rows(text: str) -> list[list[str]]:
    typed = [line for line in text.splitlines() if line.strip()]
    if any(map(_MARKDOWN_RULE.fullmatch, typed)):
        typed = [re.sub(r"^\s*\||\|\s*$", "", line) for line in typed if not _MARKDOWN_RULE.fullmatch(line)]
    rows = [[_read_text(cell.strip()) for cell in _cells_in(line)] for line in typed]
    return [row + [""] * (max(map(len, rows)) - len(row)) for row in rows]


def _cells_in(line: str) -> list[str]:
    return line.split("\t") if "\t" in line else _CELL.findall(f"|{line}")


def _show_rows(rows: Any) -> str:
    return "\n".join(_show_row(row if isinstance(row, list) else [row]) for row in rows)


def _show_row(row: list[Any]) -> str:
    """With tabs between its cells, if bars of their own would split them."""
    cells = list(map(_show_text, row))
    with_bars = " | ".join(cells)
    return with_bars if len(_cells_in(with_bars)) == len(cells) else "\t".join(cells)


PLAIN = Notation(_as_text, str)
ONE_LINE = Notation(_as_text, lambda text: " ".join(text.split()))
NUMBER = Notation(_as_text, _read_number)
VALUES = Notation(_show_values, _read_values)
TEXT = Notation(_show_text, _read_text)
SYMBOL = Notation(_as_text, _read_symbol)
ROWS = Notation(_show_rows, _read_rows)
TEXTS = Notation(
    lambda value: "\n".join(map(_show_text, value if isinstance(value, list) else [value])),
    lambda text: [_read_text(line.strip()) for line in text.splitlines() if line.strip()],
)
