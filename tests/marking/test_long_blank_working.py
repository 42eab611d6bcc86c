"""A lone answer is set against whole students, so long working is followed and sums that cancel credit no guess."""

from decimal import ROUND_DOWN, Decimal

import pytest

from question_bank import generate, mark
from question_bank.model.formula import formula
from question_bank.model.rounding import to_decimals, to_figures
from question_bank.model.values import cells, shaped
from tests.examples import dataset
from tests.marking.scripts import lost

SALES = {
    "y": [42, 66, 85, 50, 47, 73, 95, 55, 51, 80, 103, 61],
    "adjusted_quarter": 3,
    "forecast_quarter": 1,
    "future_trend": 78,
}
DECAY = {"case": "power", "x": [2, 4, 12, 26, 95], "y": [79, 65, 46, 35, 23], "at": 60}
FALL = {"case": "power", "x": [2, 3, 5, 7, 13.5], "y": [511, 215, 78, 38, 10], "at": 9.2}
X, Y = [10, 38, 43, 50, 56, 58, 66, 67, 70], [67, 71, 82, 122, 92, 95, 152, 88, 130]
ORDINARY, LARGER = dataset(X, Y), dataset([7 * x for x in X], [3 * y for y in Y])
MILLIONTHS = dataset([x / 10**7 for x in X], [y / 10**7 for y in Y])
THOUSANDTHS = dataset([x / 10**4 for x in X], [y / 10**4 for y in Y])
NEAR_100 = dataset([(1000 + x) / 10 for x in X], [(500 + y) / 10 for y in Y])
YEARS = dataset([1997, 1998, 2003, 2013, 2019, 2020, 2022], [38, 51, 54, 60, 80, 72, 62])


def lone_answer(question, name, kept=(), write=to_decimals):
    """From a student who writes down every step, apart from those that are `kept` in the calculator.

    `write` is given each figure and the decimals that are due.
    """
    held = question.values()
    for step in question.steps:
        value = formula(step.routes[0])(held)
        if step.id == name:
            return {name: f"{to_decimals(value, step.decimals(value)):f}"}
        written = value if step.exact else shaped([write(cell, step.decimals(cell)) for cell in cells(value)], value)
        held = held | {step.id: value if step.id in kept else written}
    raise KeyError(name)


@pytest.mark.parametrize(
    "answer",
    [
        # Each ratio is (100 / T) × y, and the factor is 1.00. Then 78 × 71.89 / 100.
        {"forecast": "56.07"},
        # With those ratios and no factor, 100 × 103 / 139.14.
        {"adjusted": "74.03"},
    ],
)
def test_a_pause_at_the_start_of_a_long_chain_is_followed_to_its_end(answer):
    assert not lost(generate("seasonal-indices", 0, given=SALES), answer)


@pytest.mark.parametrize("result", ["a", "prediction"])
def test_a_student_may_start_or_stop_writing_steps_down_at_any_point(result):
    question = generate("fit-power", 0, given=DECAY)
    names = [step.id for step in question.steps]
    for place in range(len(names)):
        for kept in (names[:place], names[place:]):
            assert not lost(question, lone_answer(question, result, kept)), kept


WAYS_TO_WRITE = {
    "two decimals": lambda value, due: to_decimals(value, max(2, 1 - value.adjusted())),
    "three decimals": lambda value, due: to_decimals(value, max(3, 1 - value.adjusted())),
    "four decimals": lambda value, due: to_decimals(value, max(4, 1 - value.adjusted())),
    "three figures": lambda value, due: to_figures(value, 3),
    "four figures": lambda value, due: to_figures(value, 4),
    "one more decimal": lambda value, due: to_decimals(value, due + 1),
    "cut short": lambda value, due: to_decimals(value, due, ROUND_DOWN),
}


@pytest.mark.parametrize("way", WAYS_TO_WRITE)
def test_a_way_of_writing_that_a_box_takes_is_followed_on_paper_too(way):
    lines = [(generate("regression-line", 0, dataset=data), "intercept") for data in (ORDINARY, LARGER)]
    curves = [
        (generate("fit-power", 0, given=given), result) for given in (DECAY, FALL) for result in ("a", "prediction")
    ]
    for question, result in lines + curves:
        assert not lost(question, lone_answer(question, result, write=WAYS_TO_WRITE[way])), question.family


def test_a_student_who_keeps_three_figures_does_so_in_the_answer_too():
    # Their working comes to 142.29, and the key is 141.39.
    question = generate("regression-line", 0, dataset=LARGER)
    assert not lost(question, {"intercept": "142"})
    assert lost(question, {"intercept": "143"})


def test_a_result_may_be_used_from_the_calculator_and_later_from_the_page():
    # The slope is unrounded in the intercept, and −2.81 in the prediction. The key is −9.85.
    question = generate("regression-line", 0, dataset=dataset([8, 13, 14, 16, 17, 22], [58, 42, 49, 28, 30, 21]), at=32)
    assert not lost(question, {"prediction": "-9.70"})


@pytest.mark.parametrize("data", [MILLIONTHS, THOUSANDTHS, NEAR_100, YEARS], ids=["1e-6", "1e-3", "near 100", "years"])
def test_sums_that_cancel_do_not_credit_a_slope_that_is_far_off(data):
    question = generate("regression-line", 0, dataset=data)
    key = Decimal(question.part("slope").key)
    for hundredths in (*range(-11, -4), *range(5, 12)):
        assert lost(question, {"slope": str(key + Decimal(hundredths) / 100)}), hundredths


@pytest.mark.parametrize("data", [MILLIONTHS, NEAR_100], ids=["1e-6", "near 100"])
def test_plain_working_by_raw_sums_earns_its_marks_where_they_cancel(data):
    # 2.94e-11 / 2.78e-11, and 27.70 / 26.21. The key is 1.04.
    assert not lost(generate("regression-line", 0, dataset=data), {"slope": "1.06"})


def test_a_rounded_mean_in_the_short_formula_earns_a_standard_deviation():
    # Σx² − 9 × 105.09² is 26.21, where the key is 28.31.
    question = generate("standard-deviation", 0, given={"x": [(1000 + x) / 10 for x in X]})
    assert not lost(question, {"sd": "1.81"})
    assert lost(question, {"sd": "1.84"})


def test_a_wiped_out_sum_that_is_typed_is_still_followed():
    # Σx² − 7 × 2010.29² and Σxy − 7 × 2010.29 × 59.57, where the slope's key is 1.09.
    question = generate("regression-line", 0, dataset=YEARS)
    working = {"mean_x": "2010.29", "mean_y": "59.57", "sxx": "574.81", "sxy": "779.17"}
    assert not lost(question, working | {"slope": "1.36"})
    assert lost(question, {"slope": "1.36"})


def test_a_long_table_leaves_room_for_honest_working():
    xs = [n / 8 for n in range(500)]
    question = generate("full-analysis", 0, dataset=dataset(xs, [3 + 2 * x + n % 97 for n, x in enumerate(xs)]))
    answer = lone_answer(question, "ss_residual")
    assert mark(question, answer).parts["ss_residual"].status == "rounded_early"
