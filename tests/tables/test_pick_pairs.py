import random
import re

import pytest

from question_bank.errors import InputError
from question_bank.tables import pick_pairs, read_table


def pick(text, x=None, y=None):
    return pick_pairs(read_table(text.encode("utf-8-sig")), x, y)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1.5,10\n2,25\n4,31\n",
        "1.5,10\n2,25\n4,31",
        "y,x\n10,1.5\n25,2\n31,4\n",
        "x;y\n1,5;10\n2;25\n4;31\n",
        "1,5;10,0\n2,0;25,0\n4,0;31,0\n",
        "x y\n1,5 10\n2,0 25\n4,0 31\n",
        "Hours studied   Test score\n1.5   10\n2     25\n4     31\n",
        "x,\ty\n1.5,\t10\n2,\t25\n4,\t31\n",
        "| x | y |\n|---|---|\n| 1.5 | 10 |\n| 2 | 25 |\n| 4 | 31 |\n",
        "Results, 2024\nClass 7, set 2\n\nx;y\n1,5;10\n\n2;25\n4;31\nSource: us\n",
        "name,x,y\nAnn,1.5,10\nBob,2,25\nMax,4,31\nTotal,7.5,66\nMean,2.5,22\nMax,4,31\n",
        "name,x,y\nAnn,1.5,10\nBob,2,25\nCy,4,31\n,7.5,66\n",
        "rating,x,y\nAverage,1.5,10\nGood,2,25\nAverage,4,31\n",
        "date,x,y\n2024-01-02,1.5,10\n2024-01-03,2,25\n2024-01-04,4,31\n",
        "Country,2019,2020\nA,1.5,10\nB,2,25\nC,4,31\n",
        "x,y,note\n1.5,10,a;b\n2,25,c;d\n4,31,e;f\n",
        "x,y\n9,\n1.5,10\nnan,3\n2,25\nx,y\n4,31\n-,#N/A\n",
        "x,1.5,2,4\ny,10,25,31\n",
        "1.5,2,4\n10,25,31\n",
        "x,1.5,2,4\ny,10,25,31\nTotal,11.5,27,35\n",
        "x: 1.5, 2, 4\ny: 10, 25, 31\n",
        "Table 3\nHours studied 1.5 2 4\nScore 10 25 31\n",
        "Pupil;A;B;C;Total\ny;10;25;31;66\nx;1,5;2;4;7,5\n",
    ],
)
def test_layouts_give_the_same_pairs(text):
    pairs = pick(text)
    assert (pairs.xs, pairs.ys) == ((1.5, 2, 4), (10, 25, 31))


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234", "2,5"], (1.234, 2.5)),
        (["1,234", "2.5"], (1234, 2.5)),
        (["1,234", "0,125"], (1.234, 0.125)),
        (["1.234", "1.234.567"], (1234, 1234567)),
        (["1\u202f234,5", "1'000"], (1234.5, 1000)),
        (["12,34,567", ".5"], (1234567, 0.5)),
        (["−3", "+4"], (-3, 4)),
        (["１．５", "－２"], (1.5, -2)),
        (["12,5 %", "40%"], (12.5, 40)),
        (["-$1,200.50", "($3.00)"], (-1200.5, -3)),
        (["1,234E-05", "2 × 10⁻³"], (1.234e-05, 0.002)),
    ],
)
def test_notation(cells, values):
    assert pick(f"x;y\n{cells[0]};1\n{cells[1]};2\n").xs == values


@pytest.mark.parametrize("spell", [repr, "{:.3f}".format, "{:.3e}".format])
def test_plain_floats_read_as_python_reads_them(spell):
    rng = random.Random(1)
    rows = [(spell(rng.uniform(1, 999)), spell(rng.gauss(0, 1) * 10 ** rng.randint(-20, 20))) for _ in range(200)]
    pairs = pick("x,y\n" + "\n".join(map(",".join, rows)))
    assert list(zip(pairs.xs, pairs.ys, strict=True)) == [(float(x), float(y)) for x, y in rows]
    assert pairs.notes == ()


def test_another_column_settles_a_doubtful_mark_and_says_so():
    pairs = pick("x;y\n1.234;2,5\n2.500;3\n")
    assert pairs.xs == (1234, 2500)
    assert pairs.notes == ('In column "x", "1.234" (row 2) was read as 1234, following the table\'s other numbers.',)


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Age [years],Price (€)", ("Age", "years", "Price", "€")),
        ("Age,Price\nyears,€", ("Age", "years", "Price", "€")),
        ("Age,Price\n-,$", ("Age", "", "Price", "$")),
        ("Age,Price （€）", ("Age", "", "Price", "€")),
        ("log(dose),f(x)", ("log(dose)", "", "f(x)", "")),
        ("", ("x", "", "y", "")),
    ],
)
def test_names_and_units(header, expected):
    pairs = pick(f"{header}\n1,2\n3,5\n")
    assert (pairs.x_name, pairs.x_unit, pairs.y_name, pairs.y_unit) == expected


def test_every_row_left_out_has_a_note():
    assert pick("Survey\nx,y\n1,2\n\n3,NA\n4,5\nTotal,7\n").notes == (
        "Row 1 was left out: it is above the table.",
        'Row 5 was left out: column "y" has no value ("NA").',
        'Row 7 was left out: it is a summary ("Total").',
    )


def test_a_row_that_may_be_a_total_is_kept_with_a_warning():
    pairs = pick("x,y\n1,2\n2,4\n3,6\n6,12\n")
    assert pairs.xs == (1, 2, 3, 6)
    assert "Row 5 was kept" in pairs.notes[0]


@pytest.mark.parametrize(("x", "y"), [("PRICE", "age"), ("price (€)", "2"), ("3", " Age ")])
def test_choosing_columns(x, y):
    pairs = pick("id,Age,Price (€)\n1,20,5\n2,30,7\n3,45,8\n", x, y)
    assert (pairs.xs, pairs.ys) == ((5, 7, 8), (20, 30, 45))


def test_choosing_one_column_leaves_the_other():
    assert pick("a,b\n1,2\n3,4\n", y="a").xs == (2, 4)


def test_choosing_rows_by_name():
    pairs = pick("Pupil,1,2,3,4\nHours,2,4,5,9\nScore,30,,50,70\n", "hours", "score")
    assert (pairs.xs, pairs.ys) == ((2, 5, 9), (30, 50, 70))
    assert 'Column 3 was left out: row "Score" has no value.' in pairs.notes


@pytest.mark.parametrize(
    ("text", "choices", "message"),
    [
        ('x,y\n"1,234",1\n"2,500",2\n', (), 'Row 2: "1,234" in column "x" could mean 1234 or 1.234'),
        ("x;y\n1.234;1\n2.500;2\n", (), '"1.234" in column "x" could mean 1234 or 1.234'),
        ("x;y\n1.5;1\n2,5;2\n", (), '"1.5" (row 2) and "2,5" (row 3)'),
        ("x,y\n40%,1\n0.5,2\n", (), "Units are mixed"),
        ("x,y\n$4,1\n€5,2\n", (), "Units are mixed"),
        ("x,y\n1,2\n1O,3\n4,5\n", (), 'Row 3: "1O" in column "x" is not a number'),
        ("x,y\nâˆ’1,âˆ’2\n3,4\n5,6\n", (), 'Row 2: "âˆ’1" in column "x" has a garbled sign'),
        ("id,x,y\n1,âˆ’1,2\n2,âˆ’3,4\n", (), "3 columns of numbers"),
        ("x,y\n1,2\n3,inf\n", (), 'Row 3: "inf"'),
        ("x,y\n1,2\n3,1e999\n", (), "too large"),
        ("x,y\n1,2\n1,234,5\n3,4\n", (), "has 3 cells where the header has 2"),
        ("a b c\n1 2 3\n4 6\n7 8 9\n", ("a", "b"), "has 2 cells where the header has 3"),
        ("Height\n1,5\n1,7\n1,8\n", (), "could be one number or two"),
        ("x,y\n1,2\n3,4\n\na,b\n5,6\n", (), 'Row 5: "a"'),
        ("x,1,2,3,4\ny,5,6,7\n", (), "Row 1 has 5 cells but row 2 has 4"),
        ("a,b,c\n1,2,3\n4,5,6\n", (), '1 "a", 2 "b", 3 "c". Choose x and y'),
        ("id,h,w\n1,150 cm,40\n2,160 cm,50\n", (), "3 columns of numbers"),
        ("name,x\nAnn,1\nBob,2\n", (), "only one"),
        ("x,y\n", (), "no numbers"),
        ("a,b\n1,2\n", ("c",), 'There is no column "c"'),
        ("a,b\n1,2\n", ("0",), 'There is no column "0"'),
        ("a,b\n1,2\n", ("a", "1"), "two different columns"),
        ("a,a,b\n1,2,3\n", ("a", "b"), "Choose by number"),
    ],
)
def test_refusals_name_the_cause(text, choices, message):
    with pytest.raises(InputError, match=re.escape(message)):
        pick(text, *choices)
