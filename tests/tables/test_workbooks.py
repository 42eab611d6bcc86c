"""A workbook is read as its owner sees it."""

import datetime
import io
import math

import pytest
import xlsxwriter
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from question_bank.errors import InputError
from question_bank.tables import pick_pairs, read_table
from question_bank.tables.guess import has_numbers
from question_bank.tables.number_formats import show_number
from quizapp.classes.roster_file import layout_of, read_roster, roster_table


def workbook(hidden=(), hidden_columns=None, **sheets):
    """Each sheet is a list of rows. A cell is a value, or a value and its format."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            if hidden_columns:
                sheet.set_column(hidden_columns, None, None, {"hidden": True})
            for place, row in enumerate(rows):
                if place + 1 in hidden:
                    sheet.set_row(place, options={"hidden": True})
                for column, cell in enumerate(row):
                    value, code = cell if isinstance(cell, tuple) else (cell, "General")
                    sheet.write(place, column, value, book.add_format({"num_format": code}))
    return file.getvalue()


ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'


@pytest.mark.parametrize(
    ("stored", "code", "text", "value"),
    [
        (0.45, "0%", "45%", 45),
        (0.45, 9, "45%", 45),
        (0.07, "0.0%", "7.0%", 7),
        (0.4567, "0.0 %", "45.7 %", 45.7),
        (45, '0"%"', "45%", 45),
        (45, "0\\%", "45%", 45),
        (123, "00000", "00123", 123),
        (123, '"S"00000', "S00123", 123),
        (12345678, "000-00-0000", "012-34-5678", 12345678),
        (123456789012, "General", "123456789012", 123456789012),
        (1 / 3, "0.0", "0.3", 0.3),
        (1 / 3, "General", "0.3333333333", 0.3333333333),
        (0.1 + 0.2, "General", "0.3", 0.3),
        (2.675, "0.00", "2.68", 2.68),
        (-2.5, "0", "-3", -3),
        (-0.04, "0.0", "0.0", 0),
        (2.5, "0.0##", "2.5", 2.5),
        (0.5, "#.##", "0.5", 0.5),
        (1234.5, "#,##0.00", "1,234.50", 1234.5),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €", 1234.5),
        (-1234.5, "[$£-809]#,##0;[Red]\\-[$£-809]#,##0", "-£1,235", -1235),
        (-3, ACCOUNTING, "-$3.00", -3),
        (0, ACCOUNTING, "$0.00", 0),
        (-3, "0.0;[Red]0.0", "-3.0", -3),
        (0, '0%;-0%;"-"', "0%", 0),
        (7, ";;;", "7", 7),
        (7, "@", "7", 7),
        (61.25, '0.0" kg"', "61.3 kg", 61.3),
        (61.25, 'General" kg"', "61.25 kg", 61.25),
        (12345, '#,##0,"k"', "12k", 12),
        (12345, "0.00E+00", "1.23E+04", 12300),
        (2.26, "# ?/?", "2 1/4", 2.25),
        (2.3, "# ?/8", "2 1/4", 2.25),
        (5, "[<10]0.00;0", "5.00", 5),
        (50.4, "[<10]0.00;0", "50", 50),
    ],
)
def test_numbers(stored, code, text, value):
    table = read_table(workbook(Data=[["x", "y"], [(stored, code), 1]]))
    assert (table.rows[1].cells[0], pick_pairs(table).xs) == (text, (value,))


@pytest.mark.parametrize(
    ("stored", "code", "text"),
    [
        (datetime.date(2024, 3, 4), "dd/mm/yyyy", "04/03/2024"),
        (datetime.date(2024, 3, 4), 14, "2024-03-04"),
        (datetime.date(2024, 3, 4), "[$-409]ddd d mmm yy;@", "Mon 4 Mar 24"),
        (datetime.date(2024, 3, 4), "yyyy", "2024"),
        (datetime.datetime(2024, 3, 4, 15, 7), "m/d/yy h:mm AM/PM", "3/4/24 3:07 PM"),  # noqa: DTZ001
        (datetime.time(0, 2, 5, 500000), "mm:ss.0", "02:05.5"),
        (1.5, "[h]:mm", "36:00"),
    ],
)
def test_dates_and_times(stored, code, text):
    assert read_table(workbook(Data=[[(stored, code)]])).rows[0].cells == (text,)


@seed(1)
@settings(max_examples=500, deadline=None, database=None)
@given(st.floats(-1e300, 1e300), st.lists(st.sampled_from([*'00#?.,%;"\\/[]E+_ e', "[>5]", "General", "E+"])))
def test_any_format_gives_a_figure(stored, pieces):
    shown = show_number(stored, "".join(pieces))
    assert shown
    assert math.copysign(1, stored) * shown.value >= 0


def test_the_unit_and_any_rounding_are_reported():
    pairs = pick_pairs(read_table(workbook(Data=[["Seen", "Mark"], [(0.45, "0%"), 3], [(2 / 3, "0%"), 4]])))
    assert (pairs.xs, pairs.x_unit) == ((45, 67), "%")
    assert pairs.notes == (
        'Values in column "Seen" were read as shown, with the unit %.',
        'Values in column "Seen" were read rounded, as the workbook shows them: "67%" (row 3) holds 66.6666666666667. '
        "To use more decimals, show them in the workbook.",
    )


def test_a_column_that_is_only_partly_percentages_is_refused():
    with pytest.raises(InputError, match="Units are mixed"):
        pick_pairs(read_table(workbook(Data=[["x", "y"], [(0.45, "0%"), 3], [0.5, 4]])))


def test_a_mean_that_is_shown_rounded_is_known_by_what_it_holds():
    rows = [["x", "y"], [1, 5], [2, 4], [4, 9], [4, 7], [(2.75, "0"), (6.25, "0")]]
    assert pick_pairs(read_table(workbook(Data=rows))).xs == (1, 2, 4, 4)


def test_a_hidden_row_is_reported_and_can_be_kept():
    table = read_table(workbook(hidden=[3], Data=[["x", "y"], [1, 2], [5, 9], [3, 4]]))
    assert pick_pairs(table).notes == ("Row 3 was left out: it is hidden in the workbook.",)
    assert pick_pairs(table, keep=[3]).xs == (1, 5, 3)


def test_a_hidden_column_is_reported_and_can_be_chosen():
    rows = [["Name", "Old", "Hours", "Mark"], ["Ann", 7, 1, 2], ["Bo", 8, 5, 9], ["Cy", 6, 3, 4]]
    table = read_table(workbook(hidden_columns="B:B", Data=rows))
    pairs = pick_pairs(table)
    assert (pairs.xs, pairs.notes) == ((1, 5, 3), ('The numbers hidden in column "Old" were not used.',))
    assert pick_pairs(table, "Old", "Mark").xs == (7, 8, 6)
    with pytest.raises(InputError, match='hides column "Old"'):
        pick_pairs(read_table(workbook(hidden_columns="B:C", Data=rows)))


def test_a_hidden_column_of_a_sideways_table_is_a_pair_left_out():
    pairs = pick_pairs(read_table(workbook(hidden_columns="C:C", Data=[["x", 1, 5, 3, 8], ["y", 2, 9, 4, 1]])))
    assert (pairs.xs, pairs.notes[-1]) == ((1, 3, 8), "Column 3 was left out: it is hidden in the workbook.")


SHEETS = workbook(
    About=[["Set by", "Ms Roy"], ["Term", "Spring"]],
    Empty=[],
    Marks=[["x", "y"], [(0.1, "0%"), 2], [(0.3, "0%"), 4]],
    Class=[["Name", "ID"], ["Ann", (123, "00000")], ["Suma", (124, "00000")], ["Left", 9], ["Class average", 8]],
    hidden=[4],
)


@pytest.mark.parametrize("choice", ["Marks", " marks", "2"])
def test_choosing_a_sheet(choice):
    table = read_table(SHEETS, choice)
    assert (table.sheet, table.sheets, pick_pairs(table).xs) == ("Marks", ("About", "Marks", "Class"), (10, 30))


def test_the_first_sheet_that_suits_is_the_default():
    assert read_table(SHEETS, prefer=has_numbers).sheet == "Marks"
    assert read_table(SHEETS, prefer=lambda table: False).sheet == "About"


def test_a_sheet_that_is_not_there():
    with pytest.raises(InputError, match='1 "About", 2 "Marks", 3 "Class"'):
        read_table(SHEETS, "Empty")
    with pytest.raises(InputError, match="not a workbook"):
        read_table(b"1,2", "Marks")


def test_a_roster_keeps_its_zeros_and_reports_rows_that_are_not_students():
    entries = read_roster(layout_of(roster_table(SHEETS)))
    assert [(entry.name, entry.number, entry.doubt) for entry in entries] == [
        ("Ann", "00123", ""),
        ("Suma", "00124", ""),
        ("Left", "9", "It is hidden in the workbook."),
        ("Class average", "8", "It is a summary or a note, not a student."),
    ]


def test_a_first_name_that_contains_the_surname_keeps_it():
    entries = read_roster(layout_of(roster_table(b"Name,Surname\nMartina,Martin\nAnn Lee,Lee\n")))
    assert [entry.name for entry in entries] == ["Martina Martin", "Ann Lee"]
