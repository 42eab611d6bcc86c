"""Recognises rows that are about the data rather than part of it: totals, means and remarks.

A summary is known by two signs together. Its figures are statistics of the rows that it sums up, and it stands out from
them, by its label or its look. Neither is enough alone: Max is a name, and a pupil can score the class average.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from question_bank.tables.summary_words import (
    is_also_a_name,
    kind_of,
    names_nobody,
    says_marking,
    says_only,
    says_shorthand,
    says_weights,
)
from question_bank.tables.table import Row
from question_bank.tables.tally import Line, Tally, lines_of, makes_a_whole

_REMARK = re.compile(r"#+ \D|// |(?:sources?|notes?|quelle) ?:|(?:exported|generated|printed)\b", re.IGNORECASE)
# Summaries are looked for in this many rows at the head and at the foot. Between them, only subtotals are.
_HEAD, _FOOT = 3, 12
# So few rows, below a blank line or a summary, are more likely remarks on the data than more of it.
_FEW = 2
# A match that is less likely than this to arise by chance needs no second sign.
_NO_CHANCE = 1e-4
# Below a summary, which is itself a sign, this is rare enough.
_LITTLE_CHANCE = 1e-2


def is_remark(row: Row) -> bool:
    return _REMARK.match(row.cell(0)) is not None


class Summaries(NamedTuple):
    found: dict[int, str]
    """The number and label of each row that sums up the rest."""
    doubted: set[int]
    """The numbers of the rows that show one sign of it, but not two."""


def find_summaries(rows: Sequence[Row], columns: tuple[int, int]) -> Summaries:
    lines = lines_of(rows, columns)
    head = _head_length(lines)
    found, doubted = lines[:head], list[Line]()
    # All the data so far, the rows since the last subtotal, and the rows that it summed up.
    data, block, summed = Tally(), Tally(), Tally()
    for place in range(head, len(lines)):
        line = lines[place]
        if place >= len(lines) - _FOOT and (foot := _summaries_at_foot(lines[place:], data, block)):
            found += foot
            doubted += lines[place:]
            break
        if _follows_subtotal(line, block, summed):
            found.append(line)
        elif _is_subtotal(line, block, data):
            found.append(line)
            block, summed = Tally(), block
        else:
            if _has_telling_figures(line, data, is_last=line is lines[-1]):
                doubted.append(line)
            data.add(line)
            block.add(line)
    if summed.lines:
        doubted += (line for line in block.lines if len(block.lines) <= _FEW or _is_out_of_place(line, summed))
    doubted += _set_apart(data.lines)
    doubted += _with_telling_labels(lines)
    # "Average" can be a rating. It is one if it also labels a row that is no average.
    ratings = {line.label for line in data.lines if kind_of(line.label) == "mean"}
    labels = {line.row.number: line.label for line in found if line.label not in ratings}
    return Summaries(labels, {line.row.number for line in doubted} - labels.keys())


def _with_telling_labels(lines: Sequence[Line]) -> Iterator[Line]:
    """A label that comes again with no group of rows between is a category, such as the rating "Average"."""
    places: dict[str, list[int]] = {}
    for place, line in enumerate(lines):
        if line.label and (kind_of(line.label) or says_marking(line.label) or says_weights(line.label)):
            places.setdefault(line.label, []).append(place)
    for each in places.values():
        if all(later - earlier > 2 for earlier, later in pairwise(each)):
            yield from (lines[place] for place in each)


def _has_telling_figures(line: Line, data: Tally, *, is_last: bool) -> bool:
    """Among the data only sums tell, as many rows come close to the mean of those above them."""
    if len(data.lines) < 3:
        return False
    if not is_last:
        return all(line.figures) and data.has_a_sum(line) and data.has_sums(line)
    return (
        data.adds_up_to(line)
        or (data.is_finer(line) and data.is_near_means(line))
        or (data.has_statistic(line) and not data.spans(line))
        or (len(data.lines) >= 6 and data.is_near_a_sum(line))
    )


def _is_out_of_place(line: Line, summed: Tally) -> bool:
    """Whether a row near a subtotal looks like another statistic of the same rows."""
    return line.row.number <= summed.lines[-1].row.number + _FOOT and summed.has_statistic(line)


def _set_apart(data: Sequence[Line]) -> Sequence[Line]:
    """The last few rows, if the only blank line among the data is above them."""
    gaps = [place for place, line in enumerate(data) if line.follows_gap and place]
    return data[gaps[0] :] if len(gaps) == 1 and len(data) - gaps[0] <= _FEW < gaps[0] else ()


def _head_length(lines: Sequence[Line]) -> int:
    """Some gradebooks put full marks, weights and the class average first."""
    for length in range(min(_HEAD, len(lines) - 3), 0, -1):
        head = [line for line in lines[:length] if not _is_about_marking(line)]
        below = Tally(line for line in lines[length:] if not names_nobody(line.label))
        labels = {line.label for line in below.lines if line.label}
        is_a_pupil = bool(head) and _may_be_a_tie(head[-1]) and len(head) == 1
        if not is_a_pupil and all(line.label not in labels and _sums_up(line, below) for line in head):
            return length
    return 0


def _summaries_at_foot(lines: Sequence[Line], data: Tally, block: Tally) -> list[Line]:
    """The summaries among the last rows, or none if the data goes on.

    Each row is compared with the data alone, so one that is not understood does not hide the others.
    """
    first, *rest = lines
    opens = _opens_foot(first, rest, data)
    if not opens and not (first.follows_gap and any(data.adds_up_to(line) and _sums_up(line, data) for line in rest)):
        return []
    found = [first] if opens else []
    for line in rest:
        is_named = names_nobody(line.label) or _is_about_marking(line)
        if is_named or _sums_up(line, data) or _is_statistic(line, data) or _is_statistic(line, block):
            found.append(line)
    if any(all(line.figures) for line in rest if line not in found):
        # Beside what may be late pupils, matching figures are not enough.
        found = [line for line in found if line is first or _has_a_sign(line, data)]
    other_pairs = sum(all(line.figures) for line in lines if line not in found)
    return found if other_pairs < len(found) else []


def _has_a_sign(line: Line, data: Tally) -> bool:
    return bool(kind_of(line.label)) or says_shorthand(line.label) or _is_about_marking(line) or data.is_finer(line)


def _opens_foot(line: Line, rest: Sequence[Line], data: Tally) -> bool:
    if _is_about_marking(line):
        return len(data.lines) >= 3 and (line.follows_gap or not data.spans(line))
    if not _sums_up(line, data):
        return False
    if _may_be_a_tie(line):
        # The next summary shows whether the row was counted as data.
        return _looks_apart(line, data) or any(kind_of(each.label) and _is_statistic(each, data) for each in rest[:1])
    return True


def _may_be_a_tie(line: Line) -> bool:
    """A pupil called Max can share the top marks."""
    return kind_of(line.label) in ("min", "max") and is_also_a_name(line.label)


def _is_about_marking(line: Line) -> bool:
    return says_marking(line.label) or (says_weights(line.label) and makes_a_whole(line))


def _is_statistic(line: Line, data: Tally) -> bool:
    """The test for a row below a summary. A late pupil is there too, and small whole numbers often match by chance."""
    if kind := kind_of(line.label):
        if kind in ("min", "max"):
            return data.has_extremes(line, highest=kind == "max")
        return data.has_statistic(line) if kind == "statistic" else data.adds_up_to(line)
    if not (data.adds_up_to(line) or data.has_statistic(line)):
        return False
    is_unusual = data.is_finer(line) or not data.spans(line) or _looks_apart(line, data)
    return says_shorthand(line.label) or is_unusual or data.chance_of_match() < _LITTLE_CHANCE


def _follows_subtotal(line: Line, block: Tally, summed: Tally) -> bool:
    """Whether it gives another statistic, such as the SD, of the rows that a subtotal has just summed up."""
    rows_between = 0 if is_also_a_name(line.label) else _FEW
    return len(block.lines) <= rows_between and kind_of(line.label) != "" and _is_statistic(line, summed)


def _is_subtotal(line: Line, block: Tally, data: Tally) -> bool:
    """Whether it sums up the rows since the last subtotal. Among the data, it takes more to be sure."""
    kind = kind_of(line.label)
    if line.label.casefold() == "total":
        # Total is also a company, so its figures must add something up, if only a group of one.
        is_copy = len(block.lines) == 1 and block.lines[0].figures == line.figures
        return is_copy or _is_unworked(line) or any(_is_total(line, rows) for rows in (block, data))
    if says_only(line.label, "total"):
        return not block.spans(line) or block.adds_up_to(line)
    if not block.adds_up_to(line):
        return False
    if names_nobody(line.label):
        return True
    if kind == "mean" and all(line.figures):
        return len(block.lines) >= 3 or not is_also_a_name(line.label) or block.is_finer(line)
    if kind in ("total", "sum"):
        return len(block.lines) >= 3 and block.has_a_sum(line)
    is_sum = block.has_sums(line) and block.has_a_sum(line)
    return all(line.figures) and (is_sum or (bool(line.label) and block.is_finer(line))) and _sums_up(line, block)


def _is_total(line: Line, rows: Tally) -> bool:
    is_stale = len(rows.lines) >= 3 and rows.is_near_sums(line)
    return is_stale or rows.has_sums(line) or rows.has_a_sum(line) or (rows.is_finer(line) and rows.adds_up_to(line))


def _is_unworked(line: Line) -> bool:
    """A formula that was never worked out is stored as 0."""
    return not any(figure.value for figure in line.figures if figure)


def _sums_up(line: Line, data: Tally) -> bool:
    kind = kind_of(line.label)
    if len(data.lines) < (2 if names_nobody(line.label) else 3):
        return False
    if not kind:
        # A mean may have gone stale in one column, if the other is too exact to be chance.
        is_half_stale = data.has_a_finer_mean(line) and data.is_near_means(line) and len(data.lines) >= 5
        return is_half_stale or (data.adds_up_to(line) and _stands_out(line, data))
    if says_only(line.label, "total", "sum", "mean", "statistic") and _is_unworked(line):
        return True
    if kind in ("min", "max"):
        return len(data.lines) >= 4 and data.has_extremes(line, highest=kind == "max")
    if kind == "statistic":
        return data.has_statistic(line)
    if kind == "mean" and (data.adds_up_to(line) or (names_nobody(line.label) and not data.spans(line))):
        return True
    # A typed summary goes stale when the data changes, and may count a missing value as 0.
    is_near = data.is_near_means(line) if kind == "mean" else len(data.lines) >= 3 and data.is_near_a_sum(line)
    if is_near and says_only(line.label, kind):
        return True
    # In a row of totals, a column may hold something else, such as a mean or a count.
    return kind != "mean" and (data.has_a_sum(line) or (data.adds_up_to(line) and says_only(line.label, kind)))


def _stands_out(line: Line, data: Tally) -> bool:
    # A short list can add up by chance: 1, 2, 3, 6. If y is a multiple of x, both columns then do.
    is_long = len(data.lines) >= (6 if data.is_proportional() else 4)
    if data.is_finer(line) or _looks_apart(line, data) or (is_long and data.has_a_sum(line)):
        return True
    return bool(line.label) and data.chance_of_match() < _NO_CHANCE


def _looks_apart(line: Line, data: Tally) -> bool:
    """By a blank line above it, or a label unlike the others."""
    others = data.lines[-50:]
    if line.follows_gap and not any(each.follows_gap for each in others):
        return True
    labels = [each.label for each in others]
    return _is_unlike(line.label, labels) if line.label else all(labels)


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
