"""Slips in one row of the data, and slips of a whole column."""

import json
import lzma
import random
import re
from pathlib import Path

import pytest

from question_bank import Question, built_in, generate
from question_bank.model.formula import formula
from tests.examples import JUDGES, STUDY_HOURS, dataset, issued, marked
from tests.marking.scripts import WITH_NUMBERS, lost, worked

PAIRS = dataset([2, 3, 6, 7, 9, 15], [130, 175, 161, 210, 185, 279])
ROW_SLIPS = {"row-left-out": -1, "row-counted-twice": 1, "row-wrong-sign": -2}


@pytest.mark.parametrize(
    ("part", "typed", "slip", "said"),
    [
        ("sxx", "85", "row-left-out", "row 1 (x = 2, y = 130) is left out of the sum"),
        ("sxx", "174", "row-counted-twice", "row 6 (x = 15, y = 279) is counted twice in the sum"),
        ("sxy", "971", "row-wrong-sign", "row 2 (x = 3, y = 175) has the wrong sign in the sum"),
        ("mean_y", "163.17", "row-left-out", "row 3 (x = 6, y = 161) is left out of the sum"),
        ("mean_y", "195.8", "row-left-out", "row 3 (x = 6, y = 161) is left out of the sum"),
        ("sum_xy", "8811", "row-left-out", "row 1 (x = 2, y = 130) is left out of the sum"),
        ("sxx", "29", "row-left-out", "row 5 (x = 9, y = 185) is left out of the sum of x²"),
    ],
)
def test_the_row_is_named(part, typed, slip, said):
    result = marked("pearson", PAIRS, {part: typed}).parts[part]
    assert (result.score, result.slip, result.feedback) == (0, slip, f"This is what you get when {said}.")
    assert slip in built_in().slip_words


def test_a_question_stored_by_the_first_release_gets_its_row_named():
    stored = lzma.decompress((Path(__file__).parents[1] / "data/stored/0001/questions.jsonl.xz").read_bytes())
    frozen = (json.loads(line)["question"] for line in stored.splitlines())
    question = Question.from_json(next(each for each in frozen if each["family"] == "full-analysis"))
    values = question.values()
    short = values["sxx"] - (max(values["x"]) - values["mean_x"]) ** 2
    assert lost(question, worked(question, sxx=short))["sxx"].slip == "row-left-out"


def test_rows_that_give_the_same_sum_are_both_named():
    feedback = marked("pearson", STUDY_HOURS, {"sxx": "62.25"}).parts["sxx"].feedback
    assert "row 1 (x = 2, y = 52) or row 10 (x = 11, y = 91)" in feedback


def test_no_row_is_named_where_any_figure_would_fit_one():
    rng = random.Random(1)
    x = [rng.randrange(100, 9000) / 100 for _ in range(500)]
    question = generate("pearson", 0, dataset=dataset(x, [rng.randrange(200) + value for value in x]))
    assert lost(question, {"mean_x": f"{sum(x) / 500 - 0.1:.2f}"})["mean_x"].slip is None
    assert "row 78 " in lost(question, {"sum_xx": f"{sum(v * v for v in x) - x[77] ** 2:.4f}"})["sum_xx"].feedback


@pytest.mark.parametrize("family", WITH_NUMBERS)
def test_a_row_slip_in_any_sum_is_named_and_costs_that_step(family):
    question = issued(family, 1)
    values = question.values()
    for part in question.parts:
        found = part.kind == "number" and re.fullmatch(r"sum\((?!.* sum\()(.*)\)", question.step(part.step).routes[0])
        if found and len(terms := sorted(filter(None, formula(found[1])(values)), key=abs)) > 1 and values[part.step]:
            for times in ROW_SLIPS.values():
                answers = worked(question, **{part.step: values[part.step] + times * terms[len(terms) // 2]})
                losses = lost(question, answers)
                assert losses.pop(part.id).slip, (part.id, times)
                assert [each.feedback.startswith("This value is impossible") for each in losses.values()] in (
                    [],
                    [True],
                )


def test_a_pair_left_out_of_everything_costs_only_the_sums():
    question = generate("pearson", 0, dataset=PAIRS)
    losses = lost(question, worked(question, x=PAIRS.x.values[1:], y=PAIRS.y.values[1:], n=5))
    assert {name: part.slip for name, part in losses.items()} == dict.fromkeys(
        ("mean_x", "mean_y", "sxx", "syy", "sxy"), "row-left-out"
    )


def test_a_miscopied_figure_costs_only_the_sums_that_it_is_in():
    question = generate("full-analysis", 0, dataset=PAIRS, at=8)
    losses = lost(question, worked(question, y=[130, 175, 116, 210, 185, 279]))
    assert list(losses) == ["mean_y", "syy", "sxy"]
    assert losses["syy"].feedback == "This is what you get when y is taken as 116 in row 3 (x = 6, y = 161)."
    assert losses["syy"].slip in built_in().slip_words


def test_one_cell_does_not_show_a_columns_slip():
    question = generate("spearman", 0, dataset=JUDGES)
    # The two middle ranks are also where ranking from the other end would put them.
    losses = lost(question, worked(question, rank_x=[1, 2, 3, 5, 4, 6, 7, 8]))
    assert {name: part.slip for name, part in losses.items()} == {"rank_x_4": None, "rank_x_5": None}


def test_one_residual_with_the_wrong_sign_is_a_lost_sign():
    question = generate("residual-analysis", 1)
    first, *others = residuals = question.values()["residual"]
    one, every = (worked(question, residual=column) for column in ([-first, *others], [-e for e in residuals]))
    assert lost(question, one)["residual_1"].slip == "sign-lost"
    assert lost(question, every)["residual_1"].slip == "fitted-minus-observed"
