"""Reads a column of cells as numbers, in one notation for the whole column."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from question_bank.errors import InputError
from question_bank.tables.cells import Readings, is_garbled, readings_of
from question_bank.tables.grid import CellGrid
from question_bank.tables.table import Row, ShownNumber, quoted


class _Entry(NamedTuple):
    place: str
    text: str
    readings: Readings


class Numbers(NamedTuple):
    values: tuple[float, ...]
    unit: str
    """The symbol that the cells carry, such as % or €."""
    notes: list[str]
    """Anything that the user should check."""


def read_numbers(grid: CellGrid, rows: list[Row], column: int) -> Numbers:
    label = grid.label(column)
    entries = [_entry(grid.place(row), row.cell(column), label) for row in rows]
    notes = _symbol_notes(entries, label)
    mark, mark_notes = _decimal_mark(entries, grid, label)
    values = []
    for entry in entries:
        value = entry.readings.with_point if mark == "." else entry.readings.with_comma
        if value is None or not math.isfinite(value):
            raise InputError(f"{entry.place}: {quoted(entry.text)} in {label} is too large. Correct or remove it.")
        values.append(value)
    unit = next((entry.readings.symbol for entry in entries if entry.readings.symbol), "")
    return Numbers(tuple(values), unit, notes + mark_notes + _rounding_notes(entries, label))


def _rounding_notes(entries: list[_Entry], label: str) -> list[str]:
    """Students work from the figures that are printed, so the key has to come from the same ones."""
    shown = ((entry, entry.text) for entry in entries if isinstance(entry.text, ShownNumber))
    rounded = [(entry, cell) for entry, cell in shown if not math.isclose(cell.value, cell.unrounded, rel_tol=1e-13)]
    if not rounded:
        return []
    entry, cell = max(rounded, key=lambda pair: abs(pair[1].value - pair[1].unrounded))
    return [
        f"Values in {label} were read rounded, as the workbook shows them: {_cite(entry)} holds {cell.unrounded:.15g}. "
        "To use more decimals, show them in the workbook."
    ]


def _entry(place: str, text: str, label: str) -> _Entry:
    readings = readings_of(text)
    if readings is None and is_garbled(text):
        raise InputError(
            f'{place}: {quoted(text)} in {label} has a garbled sign. Save the file as "CSV UTF-8" or xlsx.'
        )
    if readings is None:
        raise InputError(
            f"{place}: {quoted(text)} in {label} is not a number. "
            "Write a plain number, with any unit in the header, or leave the cell blank."
        )
    return _Entry(place, text, readings)


def _cite(entry: _Entry) -> str:
    return f"{quoted(entry.text)} ({entry.place.lower()})"


def _symbol_notes(entries: list[_Entry], label: str) -> list[str]:
    by_symbol = {entry.readings.symbol: entry for entry in reversed(entries)}
    # A currency sign is often typed only once, but 0.5 beside 40% could be 0.5% or 50%.
    if not by_symbol.keys() & {"%", "‰"}:
        by_symbol.pop("", None)
    if len(by_symbol) > 1:
        first, second, *_ = by_symbol.values()
        raise InputError(
            f"Units are mixed in {label}: {_cite(first)} and {_cite(second)}. Write them all the same way."
        )
    notes = [f"Values in {label} were read as shown, with the unit {symbol}." for symbol in by_symbol]
    if bracketed := next((entry for entry in entries if entry.readings.bracketed), None):
        notes.append(f"Values in brackets in {label}, such as {_cite(bracketed)}, were read as negative.")
    return notes


def _decimal_mark(entries: list[_Entry], grid: CellGrid, label: str) -> tuple[str, list[str]]:
    needs_point = next((entry for entry in entries if entry.readings.with_comma is None), None)
    needs_comma = next((entry for entry in entries if entry.readings.with_point is None), None)
    if needs_point and needs_comma:
        raise InputError(
            f"Decimal points and decimal commas are mixed in {label}: {_cite(needs_point)} and {_cite(needs_comma)}. "
            "Write them all the same way."
        )
    doubtful = [entry for entry in entries if entry.readings.with_point != entry.readings.with_comma]
    if needs_point or needs_comma or not doubtful:
        return ("," if needs_comma else "."), []

    # Every mark in the column has three digits after it, as in 1,234 or 1.234.
    example = next((entry for entry in doubtful if "," in entry.text), doubtful[0])
    is_plain_float = "," not in example.text and example.readings.symbol in ("", "%", "$", "£")
    elsewhere = _marks_needed(row.cell(column) for column in grid.numeric_columns for row in grid.rows)
    if is_plain_float and grid.separator == "," and "," not in elsewhere:
        return ".", []
    point_value, comma_value = f"{example.readings.with_point:g}", f"{example.readings.with_comma:g}"
    if len(elsewhere) == 1:
        mark = elsewhere.pop()
        if mark == "." and is_plain_float:
            return mark, []
        value = point_value if mark == "." else comma_value
        return mark, [f"In {label}, {_cite(example)} was read as {value}, following the table's other numbers."]
    # Semicolons are what spreadsheets write where the point groups digits.
    if is_plain_float and not elsewhere and grid.separator != ";":
        return ".", [f"In {label}, the point in values such as {_cite(example)} was read as a decimal point."]
    small, large = sorted((point_value, comma_value), key=lambda value: abs(float(value)))
    raise InputError(
        f"{example.place}: {quoted(example.text)} in {label} could mean {large} or {small}. "
        f"Write whole numbers with no separator ({large}), or give one decimal a fourth place ({_padded(example)})."
    )


def _padded(entry: _Entry) -> str:
    return "".join(char for char in entry.text if char in "0123456789.,-−") + "0"


def _marks_needed(cells: Iterable[str]) -> set[str]:
    every_reading = filter(None, map(readings_of, cells))
    return {"." if comma is None else "," for point, comma, *_ in every_reading if point is None or comma is None}
