"""Recognises rows that are about the data rather than part of it: totals, means and remarks.

A summary is known by two signs together. Its figures are statistics of the rows that it sums up, and it stands out from
them, by its label or its look. Neither is enough alone: Max is a name, and a pupil can score the class average.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from question_bank.tables.summary_words import kind_of, names_nobody, says_full_marks, says_only
from question_bank.tables.table import Row
from question_bank.tables.tally import Line, Tally, lines_of

_REMARK = re.compile(r"#+ \D|// |(?:sources?|notes?|quelle) ?:|(?:exported|generated|printed)\b", re.IGNORECASE)
# Summaries are looked for in this many rows at the head and at the foot. Between them, only subtotals are.
_HEAD, _FOOT = 3, 12
# A match that is less likely than this to arise by chance needs no second sign.
_NO_CHANCE = 1e-4


def is_remark(row: Row) -> bool:
    return _REMARK.match(row.cell(0)) is not None


class Summaries(NamedTuple):
    found: set[int]
    """The numbers of the rows that sum up the rest."""
    doubted: set[int]
    """The numbers of the rows at the foot that show one sign of it, but not two."""


def find_summaries(rows: Sequence[Row], columns: tuple[int, int]) -> Summaries:
    lines = lines_of(rows, columns)
    head = _head_length(lines)
    data, block = Tally(), Tally()
    subtotals: list[Line] = []
    foot: Sequence[Line] = ()
    doubted: set[int] = set()
    for place in range(head, len(lines)):
        line, is_last = lines[place], place == len(lines) - 1
        if place >= len(lines) - _FOOT and _is_foot(lines[place:], data):
            foot = lines[place:]
            break
        if _is_subtotal(line, block):
            subtotals.append(line)
            block = Tally()
            continue
        follows_subtotal = bool(subtotals) and not block.lines
        if is_last and (follows_subtotal or _shows_one_sign(line, data)):
            doubted.add(line.row.number)
        data.add(line)
        block.add(line)
    # "Average" can be a rating. It is one if it also labels a row that is no average.
    ratings = {line.label for line in data.lines if kind_of(line.label) == "mean"}
    found = {line.row.number for line in (*lines[:head], *subtotals, *foot) if line.label not in ratings}
    return Summaries(found, doubted)


def _shows_one_sign(line: Line, data: Tally) -> bool:
    if kind_of(line.label):
        return True
    return len(data.lines) >= 3 and (
        data.adds_up_to(line)
        or (data.is_finer(line) and data.is_near_means(line))
        or (data.has_statistic(line) and not data.spans(line))
        or (len(data.lines) >= 6 and data.is_near_a_sum(line))
    )


def _head_length(lines: Sequence[Line]) -> int:
    """Some gradebooks put full marks and the class average first."""
    for length in range(min(_HEAD, len(lines) - 3), 0, -1):
        head = [line for line in lines[:length] if not says_full_marks(line.label)]
        below = Tally(line for line in lines[length:] if not names_nobody(line.label))
        labels = {line.label for line in below.lines if line.label}
        if all(line.label not in labels and _sums_up(line, below) for line in head):
            return length
    return 0


def _is_foot(lines: Sequence[Line], above: Tally) -> bool:
    """After its first row, a foot may hold any statistics."""
    first, *rest = lines
    return _sums_up(first, above) and all(
        names_nobody(line.label) or above.adds_up_to(line) or above.has_statistic(line) or _sums_up(line, above)
        for line in rest
    )


def _is_subtotal(line: Line, block: Tally) -> bool:
    """Whether it sums up the rows since the last subtotal. Among the data, it takes more to be sure."""
    if says_only(line.label, "total"):
        # Total is also a company, whose figures are like those of the others.
        return not block.spans(line) or block.adds_up_to(line)
    if not block.adds_up_to(line):
        return False
    if names_nobody(line.label):
        return True
    if kind_of(line.label) in ("total", "sum"):
        return len(block.lines) >= 3 and block.has_a_sum(line)
    is_sum = block.has_sums(line) and block.has_a_sum(line)
    return all(line.figures) and (is_sum or (bool(line.label) and block.is_finer(line))) and _sums_up(line, block)


def _sums_up(line: Line, data: Tally) -> bool:
    kind = kind_of(line.label)
    if len(data.lines) < (2 if names_nobody(line.label) else 3):
        return False
    if not kind:
        # A mean may have gone stale in one column, if the other is too exact to be chance.
        is_half_stale = data.has_a_finer_mean(line) and data.is_near_means(line) and len(data.lines) >= 5
        return is_half_stale or (data.adds_up_to(line) and _stands_out(line, data))
    # A formula that was never worked out is stored as 0.
    if says_only(line.label, "total", "sum", "mean", "statistic") and not any(
        figure.value for figure in line.figures if figure
    ):
        return True
    if kind in ("min", "max"):
        return len(data.lines) >= 4 and data.has_extremes(line, highest=kind == "max")
    if kind == "statistic":
        return data.has_statistic(line)
    if kind == "mean" and (data.adds_up_to(line) or (names_nobody(line.label) and not data.spans(line))):
        return True
    # A typed summary goes stale when the data changes, and may count a missing value as 0.
    if says_only(line.label, kind) and (data.is_near_means(line) if kind == "mean" else data.is_near_a_sum(line)):
        return True
    # In a row of totals, a column may hold something else, such as a mean or a count.
    return kind != "mean" and (data.has_a_sum(line) or (data.adds_up_to(line) and says_only(line.label, kind)))


def _stands_out(line: Line, data: Tally) -> bool:
    others = data.lines[-50:]
    is_apart = line.follows_gap and not any(each.follows_gap for each in others)
    # A short list can add up by chance: 1, 2, 3, 6. If y is a multiple of x, both columns then do.
    is_long = len(others) >= (6 if data.is_proportional() else 4)
    if data.is_finer(line) or is_apart or (is_long and data.has_a_sum(line)):
        return True
    if not line.label:
        return all(each.label for each in others)
    return _is_unlike(line.label, [each.label for each in others]) or data.chance_of_match() < _NO_CHANCE


def _is_unlike(label: str, others: Sequence[str]) -> bool:
    """Whether it is a word among blanks, initials or codes."""
    are_initials = all(len(other) <= 2 and other.isascii() for other in others)
    are_codes = all(re.search(r"\d", other) for other in others)
    return (
        label.endswith((":", "="))
        or not any(others)
        or (are_initials and (len(label) > 3 or not label.isascii()))
        or (are_codes and not re.search(r"\d", label))
    )
