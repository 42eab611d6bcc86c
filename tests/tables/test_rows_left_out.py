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


TOP = "Student,Hours,Mark\n"
CLASS = "Ann,2,51\nBob,4,58\nCy,5,66\nDi,7,70\nEd,9,83\n"
HOURS = (2, 4, 5, 7, 9)


def noted(pairs, verb):
    return [int(note.split()[1]) for note in pairs.notes if f" was {verb}" in note]


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    "foot",
    [
        "Mean,5.4,65.6\nSD,2.70,12.18\nCorrelation,0.98,",
        "Mean,5.4,65.6\nCorrelation,0.98,\nSD,2.70,12.18\nn,5,5",
        "Mean,5.4,65.6\nMin,2,51\nMax,9,83\nPass rate,,80",
        "Mean,5.4,65.6\nMin,2,51\nQ1,4,58\nMedian,5,66\nQ3,7,70\nMax,9,83\nIQR,3,12",
        "Mean,5.4,65.6\nQ1,3,54.5\nQ3,8,76.5",
        "Max,9,83\nMin,2,51",
        "Max,9,83\nMean,5.4,65.6",
        "Highest,9,83",
        "Pass mark,0,40",
        "Pass mark,0,40\nMean,5.4,65.6",
        "Weight,30,70",
    ],
)
def test_each_row_of_a_foot_is_left_out(gap, foot):
    pairs = pick(TOP + CLASS + gap + foot)
    assert pairs.xs == HOURS
    assert len(noted(pairs, "left out")) == len(pairs.notes) == len(foot.splitlines())


@pytest.mark.parametrize(
    ("foot", "more", "kept"),
    [
        ("Mean,5.4,65.6\nMin,2,51\nPassed,4,4\nMax,9,83", (4,), [9]),
        ("\nPassed,4,4\nMean,5.4,65.6\nMin,2,51\nMax,9,83", (4,), [8]),
        ("Mean,5.4,65.6\nFlo,3,60\nGus,8,71", (3, 8), [8, 9]),
        ("\nTarget,6,75", (6,), [8]),
        ("Max,9,83", (9,), [7]),
        ("Max,9,83\nMean,6,68.5", (9,), [7]),
        ("Total,10,90\nFlo,3,60", (10, 3), [7]),
        ("Group average,8,80\nFlo,3,60\nGus,8,71\nHal,1,40", (8, 3, 8, 1), [7]),
    ],
)
def test_a_row_with_one_sign_is_kept_with_a_note(foot, more, kept):
    pairs = pick(TOP + CLASS + foot)
    assert (pairs.xs, noted(pairs, "kept")) == (HOURS + more, kept)


@pytest.mark.parametrize(("row", "is_data"), [("Weight,30,70", False), ("Weight,72,68", True), ("Min,2,51", True)])
def test_a_first_row_that_may_not_be_data(row, is_data):
    pairs = pick(f"{TOP}{row}\n{CLASS}")
    assert (len(pairs.xs), noted(pairs, "kept" if is_data else "left out")) == (5 + is_data, [2])


@pytest.mark.parametrize("place", range(5))
def test_the_firm_total_is_kept_in_any_place(place):
    rows = ["Shell,93,381", "BP,67,241", "Eni,32,132", "Repsol,24,75"]
    rows.insert(place, "Total,101,263")
    pairs = pick("Firm,Staff,Sales\n" + "\n".join(rows))
    assert (len(pairs.xs), noted(pairs, "kept")) == (5, [place + 2])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("A avg,,4,58", "B avg,,8,76"),
        ("A,Average,4,58", "B,Average,8,76"),
        ("Total,,12,174", "Total,,24,228"),
        ("Mean,,4,58\nSD,,2,7\nMax,,6,65", "Mean,,8,76\nSD,,1,7.2\nMax,,9,84"),
    ],
)
def test_the_summaries_of_groups_are_left_out(first, second):
    pairs = pick(
        f"Group,Student,Hours,Mark\nA,Ann,2,51\nA,Bob,4,58\nA,Cy,6,65\n{first}\n"
        f"B,Di,7,70\nB,Ed,9,84\nB,Fi,8,74\n{second}\n"
    )
    assert (pairs.xs, noted(pairs, "kept")) == ((2, 4, 6, 7, 9, 8), [])


def test_a_rating_gets_no_note():
    assert pick("Rating,x,y\nAverage,1,9\nGood,2,25\nAverage,4,31\nPoor,9,12\nGood,7,50\n").notes == ()


@pytest.mark.parametrize(
    ("header", "names"),
    [
        (",2019,2020", ("2019", "", "2020")),
        (",Term 1,Term 1\nStudent,Hours,Mark", ("Hours", "", "Mark")),
        (",Before,After\nstudent,hours,mark", ("hours", "", "mark")),
        ("Student,Term 1,Term 1\n,Hours,Mark", ("Hours", "", "Mark")),
        ("Class 9B,Term 1,Term 2\nStudent,Hours,Mark", ("Hours", "", "Mark")),
        ("Student,Study,Score\n,Hours,Marks", ("Study", "Hours", "Score")),
        (",Study,Score\nStudent,h,points", ("Study", "h", "Score")),
        ("Student,Hours,Abs\nZoe,AB,AB", ("Hours", "", "Abs")),
    ],
)
def test_the_row_of_names_is_found(header, names):
    pairs = pick(f"{header}\n{CLASS}")
    assert (pairs.xs, (pairs.x_name, pairs.x_unit, pairs.y_name)) == (HOURS, names)


def test_years_with_no_labels_are_a_header_only_over_quite_other_values():
    assert pick("2019,2020\n2,51\n4,58\n5,66\n").xs == (2, 4, 5)
    assert pick("1950,2000\n1200,1800\n900,1500\n2400,2600\n").xs == (1950, 1200, 900, 2400)
    assert pick(",1950,2001\nBo,1960,2005\nCy,1971,2010\n").xs == (1950, 1960, 1971)


@pytest.mark.parametrize("word", ["AB", "abs", "Abs.", "absent"])
def test_an_absence_is_a_missing_value(word):
    pairs = pick(f"{TOP}Flo,3,{word}\n{CLASS}")
    assert (pairs.xs, pairs.notes) == (HOURS, (f'Row 2 was left out: column "Mark" has no value ("{word}").',))


def test_abs_can_still_name_a_variable():
    assert pick("Conc,1,2,3\nAbs,0.1,0.2,0.4\n").y_name == "Abs"


def test_a_column_of_times_is_named_as_the_cause():
    with pytest.raises(InputError, match=r'"4:19" in column "Time"\. Write each time as a plain number'):
        pick("Name,Time,Age,Club\nAnn,4:19,17,York\nBo,5:02,18,Hull\n")


def test_a_late_pupil_who_matches_a_statistic_of_small_numbers_is_kept():
    pairs = pick(TOP + "Ann,1,2\nBob,2,1\nCyd,2,4\nDi,4,3\nEd,5,5\nFlo,3,4\nMean,2.83,3.17\nGus,5,5\n")
    assert (len(pairs.xs), noted(pairs, "kept")) == (7, [9])
