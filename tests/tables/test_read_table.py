import datetime
import io
import math
import zipfile

import pytest
import xlsxwriter
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from question_bank.errors import InputError
from question_bank.tables import MAX_FILE_BYTES, pick_pairs, read_table


def workbook(**sheets):
    """Each sheet is a dict of first cell to row of values."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for start, values in rows.items():
                sheet.write_row(start, values)
    return file.getvalue()


def archive(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        packed.writestr(name, content)
    return file.getvalue()


def rows_of(data):
    return [(row.number, *row.cells) for row in read_table(data).rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_encodings_newlines_and_separators(encoding, newline, separator):
    text = "Name,Price (€)\n\nZoë Müller, 12\nAnn Lee,7\n".replace(",", separator).replace("\n", newline)
    assert rows_of(text.encode(encoding)) == [(1, "Name", "Price (€)"), (3, "Zoë Müller", "12"), (4, "Ann Lee", "7")]


@pytest.mark.parametrize(
    ("data", "rows"),
    [
        (b"Ann Lee\nBob Ray\n", [(1, "Ann Lee"), (2, "Bob Ray")]),
        (b"Lee, Ann;007\nRay, Bob;008", [(1, "Lee, Ann", "007"), (2, "Ray, Bob", "008")]),
        (b'"Full\nname",id\n"Lee, Ann",1\n', [(1, "Full name", "id"), (3, "Lee, Ann", "1")]),
        (b"sep=;\na;b\n", [(2, "a", "b")]),
    ],
)
def test_rosters_keep_their_text(data, rows):
    assert rows_of(data) == rows


def test_workbook_cells_read_as_the_user_sees_them():
    data = workbook(Class={"B3": ["id", "born"], "B5": [1001, datetime.date(2010, 3, 4)], "B6": [0.1, True]})
    assert rows_of(data) == [(3, "", "id", "born"), (5, "", "1001", "2010-03-04"), (6, "", "0.1", "TRUE")]


def test_stored_numbers_keep_their_value_beside_typed_decimal_commas():
    data = workbook(Cover={"A1": ["Results"]}, Data={"A1": ["x", "y"], "A2": [1.234, 1e-05], "A3": ["2,5", 4]})
    pairs = pick_pairs(read_table(data))
    assert (pairs.xs, pairs.ys) == ((1.234, 2.5), (1e-05, 4))
    assert pairs.notes == ('The workbook has 2 sheets, and only "Data" was read.',)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "empty"),
        (lambda: workbook(Blank={}), "empty"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "CSV UTF-8"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", r"old \.xls"),
        (lambda: workbook(Data={"A1": [1, 2]})[:-200], "damaged"),
        (lambda: archive("word/document.xml", "<a/>"), "not an xlsx"),
        (lambda: b'name,class\n"Ann,7B\nBob,7C\n', "Row 2 opens a quotation mark"),
        (lambda: b'x,y,note\n1,2,"\n3,4,"\n5,6,ok\n', "Row 2 opens a quotation mark"),
        (lambda: b"1" * (MAX_FILE_BYTES + 1), "10 MB"),
        (lambda: b"1,2\n" * 100_001, "100,000 rows"),
        (lambda: workbook(Data={f"A{row}": [1] for row in range(1, 100_002)}), "100,000 rows"),
        (lambda: archive("xl/workbook.xml", bytes(101 * 1024 * 1024)), "100 MB"),
        (lambda: workbook(Data={"A1": [1, 2], "XFD1048576": [3]}), "stray cells"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(InputError, match=message):
        read_table(make())


def test_the_row_limit_itself_is_allowed():
    assert len(read_table(b"1,2\n" * 100_000).rows) == 100_000


PIECES = [*'0123,,;\t\n\n\n ."-%€(:)|xy', "1,234", "2.5", "1e999", "nan", "inf", "Total", "2020", "sep="]
TABLE_LIKE = st.lists(st.sampled_from(PIECES), max_size=40).map(lambda pieces: "".join(pieces).encode())


@seed(1)
@settings(max_examples=400, deadline=None, database=None)
@given(st.binary() | st.binary().map(b"PK\x03\x04".__add__) | TABLE_LIKE, st.sampled_from([None, "x", "2"]))
def test_any_bytes_give_pairs_or_an_input_error(data, x):
    try:
        pairs = pick_pairs(read_table(data), x)
    except InputError:
        return
    assert len(pairs.xs) == len(pairs.ys) > 0
    assert all(map(math.isfinite, pairs.xs + pairs.ys))


def test_a_web_page_that_is_called_a_workbook():
    page = "<html><body><h1>Marks</h1><table><tr><th>x</th><th>y</th></tr><tr><td>1&nbsp;</td><td><b>2</b>5</td></tr>"
    assert [row.cells for row in read_table(page.encode()).rows] == [("x", "y"), ("1", "25")]
    with pytest.raises(InputError, match="web page"):
        read_table(b"<table>" + b"<tr>" * 200_000)
