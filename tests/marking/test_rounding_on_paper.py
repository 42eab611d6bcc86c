"""Rounding what is not typed, to the precision that is asked for, costs nothing. Slips and near guesses still do."""

import pytest

from question_bank import generate, mark
from question_bank.marking.pauses import with_pauses
from question_bank.model.rounding import decimal, typed
from tests.examples import dataset
from tests.marking.scripts import lost

WATER = {"n": 11, "mean": 302.5, "sd": 35, "level": 0.95}
VISITORS = {"n": 150, "successes": 43, "null_value": 0.3, "side": -1}
FEEDS = {"groups": [[48, 50, 49, 49], [46, 50, 48, 44], [52, 56, 51, 53]]}
GLUES = {"groups": [[23, 23, 22, 16], [18, 18, 20, 20], [22, 24, 23, 23]]}
SPRAINS = {"n_1": 17, "n_2": 11, "sd_1": 4.4, "sd_2": 3.7, "mean_1": 45.9, "mean_2": 48.9}
GUESTS = {"case": "odd", "period": 3, "y": [78, 79, 79, 79, 84, 94, 96]}
BASKET = {"p0": [12, 23, 10, 9], "p1": [23, 24, 10, 8], "q0": [13, 22, 15, 11], "q1": [7, 34, 21, 25], "wage": 2500}
SURVEY = {"case": "proportion", "guess": 0.5, "margin": 0.04, "level": 0.95}
CALLS = {"rate": 2, "k": 2, "stretch": 40, "other": 10, "least": 2}

HONEST = {
    # 35 / 3.32
    "a root": ("mean-interval", WATER, {"se": "10.54"}),
    # 4 × (0.449 + 7.13 + 11.09)
    "squares": ("one-way-anova", FEEDS, {"grand_mean": "49.67", "ss_between": "74.68"}),
    # 1 − 0.607 − 0.304
    "terms": ("poisson", CALLS, {"at_least": "0.0890"}),
    # 2.58 × 12 / 1.3 = 23.82, whose square is 567.39.
    "a quotient": ("sample-size", {"case": "mean", "sd": 12, "margin": 1.3, "level": 0.99}, {"unrounded": "567.39"}),
    # The two variances of the means are 1.14 and 1.24.
    "steps with no box": ("two-sample-t", SPRAINS, {"df": "24.11"}),
    # 3 × (3.37² + 1.15² + 0.816²)
    "each group's SD": ("one-way-anova", GLUES, {"ss_within": "40.04"}),
    # 78.67 + 6 × 3.17
    "from the first trend": ("moving-average", GUESTS, {"trend_1": "78.67", "change": "3.17", "projected": "97.69"}),
    # 2500 × 0.8957
    "purchasing power": ("index-numbers", BASKET, {"fisher": "111.64", "real_value": "2239.25"}),
    # 9.38 + 13.50 + 30.38 + 32.67 + 42.67 − 120
    "ΣO²/E − n": ("chi-square-fit", {"share": [0.2] * 5, "observed": [15, 18, 27, 28, 32]}, {"chi_square": "8.60"}),
}


@pytest.mark.parametrize(("family", "given", "answers"), HONEST.values(), ids=HONEST)
def test_honest_rounding_earns_the_marks(family, given, answers):
    assert not lost(generate(family, 0, given=given), answers)


def test_leaving_working_blank_is_no_worse_than_typing_it():
    question = generate("one-proportion-test", 0, given=VISITORS)
    assert not lost(question, {"p_hat": "0.287", "se": "0.0374", "z": "-0.348"})
    assert not lost(question, {"z": "-0.348"})


def test_rounding_after_a_slip_is_followed_through():
    # The standard error, left blank, is 35 / 3.32.
    question = generate("mean-interval", 0, given=WATER)
    result = mark(question, {"df": "11", "critical": "2.20", "low": "279.31"})
    assert result.parts["df"].slip == "n-for-n-minus-1"
    assert result.parts["low"].status == "followed_through"


def test_later_boxes_follow_from_one_that_was_rounded_on_paper():
    # 302.5 − 2.228 × 10.54, where the key is 278.99.
    result = mark(generate("mean-interval", 0, given=WATER), {"se": "10.54", "low": "279.02"})
    assert [result.parts[name].status for name in ("se", "low")] == ["rounded_early", "rounded_early"]


def test_a_later_route_of_a_blank_step_is_not_crowded_out_by_the_first():
    question = generate("full-analysis", 7002)
    assert question.part("ms_regression").key == "95.06"
    assert not lost(question, {"ms_regression": "95.20"})


def test_a_slip_of_method_is_not_taken_for_rounding():
    # 3.84 × 0.25 / 0.04² is 600 too, but only the working can show that.
    question = generate("sample-size", 0, given=SURVEY)
    assert lost(question, {"size": "600"})["size"].slip == "rounded-down"
    assert not lost(question, {"unrounded": "600.00", "size": "600"})


@pytest.mark.parametrize("guess", ["10.50", "10.58", "10.61", "10.7"])
def test_a_near_figure_that_no_rounding_gives_is_wrong(guess):
    assert lost(generate("mean-interval", 0, given=WATER), {"se": guess})


def test_a_typed_figure_is_not_rounded_afresh():
    question = generate("mean-interval", 0, given=WATER)
    assert list(lost(question, {"se": "10.553", "critical": "2.228", "low": "279.04"})) == ["low"]


def test_an_area_may_be_interpolated_in_the_normal_table():
    # z = 2.41747 is just under three quarters of the way from 0.9920 to 0.9922. The key is 0.00781.
    question = generate("sampling-distribution", 9037)
    assert (question.givens["n"].value, question.givens["p"].value, question.givens["cut"].value) == (400, 0.44, 0.5)
    assert not lost(question, {"tail_area": "0.0079"})
    assert lost(question, {"tail_area": "0.0081"})


def test_what_is_looked_up_is_not_rounded_first():
    assert not with_pauses("normal_inverse((1 + level) / 2)")


def test_near_misses_on_the_longest_dataset_are_marked():
    xs = [n / 7 for n in range(500)]
    question = generate("full-analysis", 0, dataset=dataset(xs, [3 + 2 * x + n % 13 for n, x in enumerate(xs)]))
    results = [box for box in question.numbers() if not box.working]
    assert lost(question, {box.id: typed(decimal(float(box.key) * 0.93)) for box in results})
