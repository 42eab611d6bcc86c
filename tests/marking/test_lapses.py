"""An impossible value, and rounding too far, each cost marks once in a question."""

import pytest

from question_bank import generate, mark
from question_bank.kinds import echo_of, kind_of
from question_bank.model.rounding import to_decimals, to_figures
from tests.examples import STUDY_HOURS, dataset, issued, marked
from tests.marking.scripts import WITH_NUMBERS, lost, worked

EIGHT_PAIRS = dataset([2, 3, 6, 7, 8, 10, 13, 15], [130, 175, 160, 210, 185, 235, 235, 270])
GENTLE_SLOPE = dataset([10, 20, 30, 40, 50], [5.1, 4.13, 3.4, 2.5, 1.555])


def test_only_the_first_impossible_value_loses():
    question = generate("full-analysis", 0, dataset=EIGHT_PAIRS, at=9)
    answers = worked(question, sxx=95)
    parts = mark(question, answers).parts
    assert list(lost(question, answers)) == ["sxx", "pearson_r"]
    assert parts["sxx"].feedback == (
        "This is what you get when row 8 (x = 15, y = 270) is left out of the sum,"
        " or when row 4 (x = 7, y = 210) is left out of the sum of x²."
    )
    assert "look for an earlier slip" in parts["pearson_r"].feedback
    assert not any("rounded too far" in part.feedback for part in parts.values())
    for name in ("ss_residual", "ms_residual", "f", "r_squared"):
        assert parts[name].status == "followed_through"
        assert "impossible" in parts[name].feedback


def test_an_impossible_value_that_does_not_follow_is_never_credited():
    question = generate("full-analysis", 0, dataset=EIGHT_PAIRS, at=9)
    assert "r_squared" in lost(question, worked(question, sxx=95) | {"r_squared": "1.77"})


def test_an_impossible_value_from_rounding_is_not_blamed_on_a_slip():
    close = dataset([1, 2, 3, 4], [10, 20.01, 30, 40.03])
    result = marked("full-analysis", close, {"slope": "10.01", "ss_regression": "501.00", "ss_residual": "-0.2"}, at=2)
    assert "keep more digits" in result.parts["ss_residual"].feedback


@pytest.mark.parametrize(("typed", "status"), [("-0.087", "right"), ("-0.088", "wrong"), ("-0.09", "wrong")])
def test_two_figures_are_enough_below_a_tenth(typed, status):
    # With no working, −0.088 is what sums kept to three figures give.
    answers = {"sxx": "1000", "sxy": "-87.2", "slope": typed}
    assert marked("regression-line", GENTLE_SLOPE, answers, at=20).parts["slope"].status == status


@pytest.mark.parametrize("follow_through", [True, False])
def test_rounding_too_far_costs_the_first_box(follow_through):
    answers = {"slope": "4", "ss_regression": "1500", "ss_residual": "6.4"}
    parts = marked("full-analysis", STUDY_HOURS, answers, at=7.5, follow_through=follow_through).parts
    assert (parts["slope"].score, parts["slope"].slip) == (0, "over-rounded")
    for name in ("ss_regression", "ss_residual"):
        assert (parts[name].status, parts[name].slip) == ("rounded_early", None)
        assert "only once" in parts[name].feedback


def test_a_short_figure_that_is_no_true_rounding_is_just_wrong():
    parts = marked(
        "full-analysis", STUDY_HOURS, {"slope": "4", "ss_regression": "1600", "ss_residual": "6.5"}, at=7.5
    ).parts
    assert [(parts[name].score, parts[name].slip) for name in ("ss_regression", "ss_residual")] == [(0, None)] * 2


def test_a_rough_result_earns_no_blank_working():
    parts = marked("pearson", dataset([1, 2, 4], [2, 5, 6]), {"mean_x": "2.3", "pearson_r": "0.9"}).parts
    assert (parts["pearson_r"].status, parts["sxy"].status) == ("rounded_early", "blank")


@pytest.mark.parametrize("family", WITH_NUMBERS)
def test_two_figures_throughout_cost_one_box_and_are_warned_of(family):
    for seed in range(3):
        question = issued(family, seed)
        answers = worked(question, lambda value: to_figures(value, 2) if value else to_decimals(value, 0))
        rounded = [name for name, part in lost(question, answers).items() if "impossible" not in part.feedback]
        assert len(rounded) <= 1
        results = mark(question, answers).parts
        for part in question.parts:
            if "rounded too far" in results[part.id].feedback:
                assert echo_of(kind_of(part).box(part, question), answers[part.id]).warning


CLASSES = {"edges": [10, 20, 30, 40, 50, 60], "frequency": [8, 9, 20, 7, 5]}
GROUPS = {"case": "combined", "n_1": 20, "n_2": 35, "mean_1": 61.5, "mean_2": 70}
WEIGHTS = {"case": "weighted", "weights": [10, 20, 25, 45], "scores": [80, 55, 70, 62]}


@pytest.mark.parametrize(
    ("family", "given", "slip", "average", "is_possible"),
    [
        ("grouped-data", CLASSES, {"below": 16}, "median", True),
        ("grouped-data", CLASSES, {"below": 37}, "median", False),
        ("grouped-data", CLASSES, {"sum_fx": 1390}, "mean", True),
        ("grouped-data", CLASSES, {"sum_fx": 3635}, "mean", False),
        ("combined-mean", GROUPS, {"total": 3580}, "combined", True),
        ("combined-mean", GROUPS, {"total": 3980}, "combined", False),
        ("combined-mean", WEIGHTS, {"weighted_total": 8440}, "weighted", False),
    ],
)
def test_an_average_follows_through_only_to_where_it_can_lie(family, given, slip, average, is_possible):
    question = generate(family, 0, given=given)
    result = mark(question, worked(question, **slip)).parts[average]
    assert (result.status.credited, "impossible" in result.feedback) == (is_possible, not is_possible)


@pytest.mark.parametrize(("below", "median"), [("0", "20"), ("10", "21")])
def test_a_median_on_an_edge_may_be_in_either_class(below, median):
    question = generate("grouped-data", 0, given={"edges": [10, 20, 30, 40], "frequency": [10, 5, 5]})
    assert not lost(question, {"below": below, "median": median})
