import json
from pathlib import Path

import pytest

from question_bank import Dataset, InputError, generate, mark
from question_bank.requests import Request
from tests.examples import FIVE_PAIRS, JUDGES, STUDY_HOURS, keys, marked

CASES = [
    json.loads(line) for line in (Path(__file__).parents[1] / "data/marking.jsonl").read_text("utf-8").splitlines()
]


def statuses(result, *names):
    return [result.parts[name].status.value for name in names]


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case):
    parts = Request.from_json(case).marked().parts
    found = {
        name: "credit" if part.score == part.marks else "unreadable" if part.status == "unreadable" else "none"
        for name, part in parts.items()
    }
    assert {name: found[name] for name in case["expect"]} == case["expect"]
    assert all(parts[name].slip for name in case.get("slips", []))


def test_early_rounding_is_told_from_following_through():
    answers = {
        "slope": "4.30",
        "ss_regression": "1526.5",
        "ss_residual": "7.5",
        "intercept": "45",
        "prediction": "77.25",
    }
    result = marked("full-analysis", STUDY_HOURS, answers, at=7.5)
    assert statuses(result, *answers) == ["right", "right", "rounded_early", "wrong", "followed_through"]


def test_a_slip_is_followed_through_a_blank_box():
    result = marked("regression-line", FIVE_PAIRS, {"sxy": "7", "intercept": "1.9"}, at=6)
    assert statuses(result, "sxy", "slope", "intercept") == ["wrong", "blank", "followed_through"]


def test_slack_does_not_accumulate():
    result = marked("regression-line", STUDY_HOURS, {"sxy": "340", "slope": "4.12", "intercept": "44.4"}, at=7.5)
    assert statuses(result, "slope", "intercept") == ["followed_through", "wrong"]


@pytest.mark.parametrize(
    ("answers", "part", "slip"),
    [
        ({"slope": "0.998"}, "slope", "r-for-slope"),
        ({"slope": "43.0"}, "slope", "decimal-point"),
        ({"slope": "4"}, "slope", "over-rounded"),
        ({"intercept": "-43.03"}, "intercept", "sign-lost"),
        ({"intercept": "-298.8"}, "intercept", "means-swapped"),
        ({"sxy": "300", "slope": "0.196"}, "slope", "x-on-y"),
        ({"pearson_r": "0.898"}, "pearson_r", "n-and-n-minus-1-mixed"),
        ({"pearson_r": "1.109"}, "pearson_r", "n-and-n-minus-1-mixed"),
        ({"r_squared": "0.00419"}, "r_squared", "unexplained-share"),
        ({"r_squared": "0.9979"}, "r_squared", "r-for-r-squared"),
        ({"f": "237.78"}, "f", "sum-for-mean-square"),
        ({"df_residual": "9"}, "df_residual", "n-minus-1"),
    ],
)
def test_the_slip_is_named(answers, part, slip):
    result = marked("full-analysis", STUDY_HOURS, answers, at=7.5).parts[part]
    assert (result.score, result.slip) == (0, slip)


def test_an_upside_down_slope_is_told_from_x_on_y_where_they_differ():
    data = Dataset.from_json(
        {"x": {"name": "x", "values": [1, 2, 3, 4, 5]}, "y": {"name": "y", "values": [2, 9, 5, 14, 10]}}
    )
    slips = [
        marked("regression-line", data, {"slope": entry}, at=3.5).parts["slope"].slip for entry in ("0.476", "0.244")
    ]
    assert slips == ["upside-down", "x-on-y"]


def test_an_impossible_value_earns_nothing_even_when_it_follows():
    result = marked("pearson", FIVE_PAIRS, {"sxx": "10", "syy": "6", "sxy": "9", "pearson_r": "1.162"}).parts[
        "pearson_r"
    ]
    assert result.score == 0
    assert "between −1 and 1" in result.feedback


def test_a_neighbours_script_earns_almost_nothing():
    mine, theirs = generate("full-analysis", 1), generate("full-analysis", 2)
    numbers = {part.id: part.key for part in theirs.parts if part.kind == "number" and not part.id.startswith("df")}
    assert mark(mine, numbers).score == 0


def test_raw_sums_earn_the_same_marks_and_follow_through():
    sums = {"sum_x": "15", "sum_y": "20", "sum_xx": "55", "sum_yy": "86", "sum_xy": "66", "pearson_r": "0.775"}
    assert marked("pearson", FIVE_PAIRS, sums).score == 3
    result = marked("pearson", FIVE_PAIRS, sums | {"sum_xy": "65", "pearson_r": "0.645"})
    assert (result.method, result.score) == ("sums", 2.5)
    assert statuses(result, "sum_xy", "pearson_r") == ["wrong", "followed_through"]


@pytest.mark.parametrize(
    ("answers", "rules", "score"),
    [
        ({"slope": "0.6", "intercept": "2.2"}, {}, 3),
        ({"slope": "0.6", "intercept": "2.2"}, {"require_working": True}, 1.75),
        ({"slope": "0.6"}, {}, 1),
        ({"slope": "0.5", "intercept": "2.5"}, {}, 0.75),
        ({"slope": "0.5", "intercept": "2.5"}, {"follow_through": False}, 0),
        ({"slope": "0.62"}, {"tolerance": 0.05}, 1),
    ],
)
def test_blank_working_and_the_teachers_rules(answers, rules, score):
    assert marked("regression-line", FIVE_PAIRS, answers, at=6, **rules).score == score


def ranks(x, y):
    return {f"rank_{v}_{row}": str(rank) for v, column in (("x", x), ("y", y)) for row, rank in enumerate(column, 1)}


def test_ranks_from_the_top_are_right_too():
    answers = ranks(*([9 - rank for rank in v.values] for v in (JUDGES.x, JUDGES.y)))
    result = marked("spearman", JUDGES, answers | {"sum_d_squared": "8", "spearman_rho": "0.905"})
    assert (result.score, result.convention, result.parts["rank_x_1"].key) == (3.5, "largest-first", "8")


def test_opposite_ranking_directions_cost_one_column():
    answers = ranks(JUDGES.x.values, [9 - rank for rank in JUDGES.y.values])
    result = marked("spearman", JUDGES, answers | {"sum_d_squared": "160", "spearman_rho": "-0.905"})
    assert result.score == 3
    assert {part.slip for part in result.parts.values()} == {None, "opposite-directions"}


def test_an_interpretation_follows_the_students_own_figures():
    text = "A strong negative linear relationship. It does not show cause."
    assert statuses(
        marked("pearson", FIVE_PAIRS, {"pearson_r": "-0.775", "interpretation": text}), "interpretation"
    ) == ["followed_through"]
    assert statuses(
        marked("pearson", FIVE_PAIRS, {"pearson_r": "0.775", "interpretation": text}), "interpretation"
    ) == ["partial"]


def test_a_misspelt_part_is_refused_not_ignored():
    question = generate("pearson", 1)
    with pytest.raises(InputError, match="no part 'pearsonr'"):
        mark(question, keys(question) | {"pearsonr": "1"})


@pytest.mark.parametrize(
    ("family", "data", "answers", "blank", "is_credited"),
    [
        ("spearman", JUDGES, {"sum_d_squared": "8", "spearman_rho": "0.905"}, "rank_x_1", True),
        ("spearman", JUDGES, {"sum_d_squared": "14", "spearman_rho": "0.833"}, "rank_x_1", False),
        ("spearman", JUDGES, {"sum_d_squared": "14", "spearman_rho": "0.905"}, "rank_x_1", True),
        ("pearson", FIVE_PAIRS, {"sxx": "12", "sxy": "6", "pearson_r": "0.707"}, "mean_x", True),
        ("pearson", FIVE_PAIRS, {"sxx": "12", "sxy": "5", "pearson_r": "0.589"}, "mean_x", False),
        ("pearson", FIVE_PAIRS, {"sxx": "12", "sxy": "5", "pearson_r": "0.589"}, "syy", True),
        ("regression-line", FIVE_PAIRS, {"sxy": "7", "slope": "0.7", "intercept": "1.9"}, "mean_y", True),
    ],
)
def test_a_result_implies_no_blank_working_through_a_wrong_step(family, data, answers, blank, is_credited):
    parts = marked(family, data, answers).parts
    assert parts[list(answers)[-1]].status.credited
    assert parts[blank].status.credited == is_credited
