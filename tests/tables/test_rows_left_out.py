"""Rows of totals, averages and units are recognised and reported, and rows of data are not mistaken for them."""

import random

import pytest

from question_bank.errors import InputError
from question_bank.tables import column_choices, pick_pairs, read_table
from question_bank.tables.guess import likely_direction

XS, YS = (72, 81, 65, 98, 90, 77, 85), (55, 66, 41, 88, 74, 63, 69)
NAMES = ("Ann", "Bo", "Chidi", "Dev", "Eva", "Farah", "Gus")
HEADER = "Name;Attendance;Score\n"
BODY = "".join(f"{name};{x};{y}\n" for name, x, y in zip(NAMES, XS, YS, strict=True))
UNNAMED = "Attendance;Score\n" + "".join(f"{x};{y}\n" for x, y in zip(XS, YS, strict=True))


def pick(text, *choices, **corrections):
    return pick_pairs(read_table(text.encode()), *choices, **corrections)


@pytest.mark.parametrize("choices", [(), ("Attendance", "Score")])
@pytest.mark.parametrize(
    "text",
    [
        *(
            HEADER + BODY + foot
            for foot in (
                "Class average;81,1;65,1",
                "Average mark for the class;81;65",
                "Average;80;64",
                "Mean;0;0",
                "Average;0,81;65",
                "Durchschnitt;81,1;65,1",
                "班级平均分;81;65",
                "Klassenschnitt;81;65",
                "Итого;568;456",
                # Words that the reader does not know.
                "Meðaltal;81,14;65,14",
                "Meðaltal;80,5;65,14",
                "Samtals;568;456",
                "Samtals;81,1;456",
                "Meðaltal:;81;65",
                "\nMeðaltal;81;65",
                ";81;65",
                "Samtals;568;456\nMeðaltal;81;65\nMiðgildi;81;66\nStaðalfrávik;11,1;14,8\nFjöldi;7;7",
                "Min;65;41\nMax;98;88\nMean;81,1;65,1",
                "Median;81;66",
                "Total;7;456",
                "Total;;456",
                "Units;percent;marks",
            )
        ),
        *(UNNAMED + foot for foot in ("568;456", "81,1;65,1", "Meðaltal;65,1", "Σx = 568;Σy = 456", "Mean\n81,1;65,1")),
        *(
            HEADER + top + BODY
            for top in (
                ";percent;out of 100\n",
                ";Prozent;Punkte\n",
                "Einheit;%;Punkte\n",
                ";%;\n",
                ";%;100\n",
                ";0-100;0-100\n",
                "Points possible;100;100\n",
                "Class average;81,1;65,1\n",
                "Samtals;568;456\n",
                ";%;marks\nOut of;100;100\n",
            )
        ),
        UNNAMED.replace("\n", "\nprocent;poäng\n", 1),
        HEADER + BODY.replace("Eva", "Zwischensumme;316;250\nEva") + "Zwischensumme;252;206\nGesamt;568;456",
        HEADER + BODY.replace("Eva", "Millisamtala;316;250\nEva"),
        HEADER + BODY.replace("Eva", "Group average;79;62,5\nEva") + "Group average;84;68,7",
        UNNAMED.replace("90;", "Subtotal;250\n90;"),
    ],
)
def test_only_the_data_is_used_and_the_rest_is_reported(text, choices):
    pairs = pick(text, *choices)
    assert (pairs.x_name, pairs.y_name, pairs.xs, pairs.ys) == ("Attendance", "Score", XS, YS)
    extra_rows = len(text.split("\n")) - text.split("\n").count("") - 8
    assert len(pairs.notes) == extra_rows


def test_units_in_any_language_are_found_under_the_chosen_names():
    pairs = pick(UNNAMED.replace("\n", "\nПроцент;Баллы\n", 1), "Attendance", "Score")
    assert (pairs.xs, pairs.ys) == (XS, YS)
    assert pick(HEADER + ";percent;out of 100\n" + BODY).y_unit == "out of 100"


@pytest.mark.parametrize("row", ["Hana;81;65", "Max;99;90", "Suma;70;50", "Mean Girls;70;80", "Total Recall;81;65"])
@pytest.mark.parametrize("text", [HEADER + BODY + "{}\n", HEADER + "{}\n" + BODY])
def test_data_that_shows_one_sign_of_a_summary_is_kept(text, row):
    assert len(pick(text.format(row)).xs) == 8


def test_a_company_called_total_is_kept():
    assert len(pick(HEADER + BODY.replace("Eva", "Total")).xs) == 7


@pytest.mark.parametrize("value", ["72", "98", "85"])
def test_a_mistyped_value_is_refused_in_any_row(value):
    with pytest.raises(InputError, match="is not a number"):
        pick(HEADER + BODY.replace(value, f"about {value}"))


@pytest.mark.parametrize("row", ["Hana;81;65", "n;7;7", "Samtals;560;450"])
def test_a_doubtful_last_row_is_reported(row):
    assert pick(HEADER + BODY + row).notes == ("Row 9 was kept, but it may be a total or an average.",)


def test_small_whole_numbers_are_not_taken_for_summaries():
    rng = random.Random(1)
    for _ in range(300):
        rows = [(rng.choice(NAMES), rng.randint(1, 5), rng.randint(1, 5)) for _ in range(rng.randint(5, 20))]
        assert len(pick(HEADER + "\n".join(";".join(map(str, row)) for row in rows)).xs) == len(rows)


def test_the_user_has_the_last_word():
    pairs = pick(HEADER + BODY + "Mean;81;65", keep=[9], leave_out=[2])
    assert pairs.xs == (*XS[1:], 81)
    assert pairs.notes == ("Row 2 was left out: you chose to leave it out.",)
    with pytest.raises(InputError, match="Row 20 is not in the data"):
        pick(HEADER + BODY, leave_out=[20])


@pytest.mark.parametrize(
    "text",
    [
        "Student,Ann,Bo,Cy,Di\nHours,2,4,5,9\nMark,30,45,50,70\n",
        "Student,1,2,3,4\nHours,2,4,5,9\nMark,30,45,50,70\n",
        "Week 3\nStudent,A,B,C,D,Mean\nAge,17,18,17,19,17.75\nHours,2,4,5,9,5\nMark,30,45,50,70,48.75\n"
        "Total,49,67,72,98,71.5",
        "Student,Hours,Mark\nAnn,2,30\nBo,4,45\nCy,5,50\nDi,9,70\n",
        "Student,Age,Year,Height,Shoe,Hours,Mark,ID\nA,17,12,170,8,2,30,1\nB,18,13,160,5,4,45,2\nC,17,12,181,9,5,50,3\n"
        "D,16,11,175,7,9,70,4\n",
    ],
)
def test_the_first_guess_at_the_direction_and_the_columns(text):
    table = read_table(text.encode())
    along = likely_direction(table)
    pairs = pick_pairs(table, *column_choices(table, along)[1], along=along)
    assert (pairs.x_name, pairs.y_name, pairs.xs, pairs.ys) == ("Hours", "Mark", (2, 4, 5, 9), (30, 45, 50, 70))


def test_a_column_headed_with_a_number_does_not_take_anothers_place():
    table = read_table(b",0,1,2\na,1,2,3\nb,4,5,7\nc,7,9,8\n")
    assert pick_pairs(table, *column_choices(table)[1]).xs == (2, 5, 9)
    assert pick_pairs(table, "#2", "#3").xs == (1, 4, 7)
