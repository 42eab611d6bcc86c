"""Recognises rows that are about the data rather than part of it: totals, means and remarks."""

import math
import re
from collections.abc import Sequence

from question_bank.tables.cells import is_number
from question_bank.tables.table import Row

_TOTAL = r"(?:(?:grand|sub)[- ]?)?totals?|totale|totaal|summe|gesamt|insgesamt|[Σ∑][xy]?"
_STATISTIC = r"sums?|suma|somme|means?|averages?|avg|median|mittelwert|moyenne|promedio|overall|count|sd|st\.? ?dev"
_ANYWHERE = re.compile(rf"(?:{_TOTAL}) ?[:=]?", re.IGNORECASE)
# "Average" can be a rating and "Total Recall" a film, so these count only at the foot of a table.
_AT_FOOT = re.compile(rf"(?:{_TOTAL}|{_STATISTIC}|standard deviation|variance)(?:\W.*)?", re.IGNORECASE)
# Max and Min are also people, so these count only below another summary.
_AFTER_SUMMARY = re.compile(r"(?:min|max)(?:imum)?|range|n", re.IGNORECASE)
_REMARK = re.compile(r"#+ \D|// |(?:sources?|notes?|quelle) ?:|(?:exported|generated|printed)\b", re.IGNORECASE)


def is_remark(row: Row) -> bool:
    return _REMARK.match(row.cell(0)) is not None


def label_of(row: Row) -> str:
    """The row's first text."""
    return next((cell for cell in row.cells if cell and not is_number(cell)), "")


def has_summary_label(row: Row) -> bool:
    return _AT_FOOT.fullmatch(label_of(row)) is not None


def summary_rows(rows: Sequence[Row]) -> set[int]:
    """The numbers of the rows that hold totals or other statistics of the rest."""
    labels = [label_of(row) for row in rows]
    found = {row.number for row, label in zip(rows, labels, strict=True) if _ANYWHERE.fullmatch(label)}
    foot = len(rows)
    while foot and _may_be_in_foot(rows[foot - 1], labels[foot - 1]):
        foot -= 1
    categories = set(labels[:foot])
    below_summary = False
    for row, label in zip(rows[foot:], labels[foot:], strict=True):
        if (_AT_FOOT.fullmatch(label) and label not in categories) or (
            below_summary and _AFTER_SUMMARY.fullmatch(label)
        ):
            found.add(row.number)
            below_summary = True
    return found


def _may_be_in_foot(row: Row, label: str) -> bool:
    is_statistic = _AT_FOOT.fullmatch(label) or _AFTER_SUMMARY.fullmatch(label)
    return bool(is_statistic) or is_remark(row) or sum(map(is_number, row.cells)) < 2


def ends_with_its_sum(values: Sequence[float]) -> bool:
    return len(values) > 3 and any(values) and math.isclose(sum(values[:-1]), values[-1], rel_tol=1e-9)
