"""Another variant's figures earn little by follow-through, and a slip in the student's own figures still carries."""

import math
from itertools import pairwise

import pytest

from question_bank import generate, mark
from tests.examples import dataset, issued, keys
from tests.marking.scripts import WITH_NUMBERS, lost, worked

GROWTH = dataset([1, 2, 3, 4, 5], [13, 24, 46, 79, 149])
TIED = dataset([3, 3, 5, 8, 9, 12, 14, 15], [20, 31, 25, 31, 44, 38, 52, 47])


def share_followed(family, variants):
    followed = marks = 0
    for theirs, mine in pairwise(issued(family, seed) for seed in range(variants)):
        boxes = {part.id for part in mine.parts if part.kind == "number"}
        result = mark(mine, {name: key for name, key in keys(theirs).items() if name in boxes})
        followed += sum(part.score for part in result.parts.values() if part.status == "followed_through")
        marks += result.marks
    return followed / marks


@pytest.mark.parametrize("family", WITH_NUMBERS)
def test_another_variants_figures_earn_little(family):
    # A small sample settles it only if it is well under the limit.
    assert share_followed(family, 16) < 0.15 or share_followed(family, 100) < 0.2


def test_nothing_follows_from_a_column_of_other_data():
    question = generate("fit-exponential", 0, dataset=GROWTH, at=3.5)
    answers = worked(question, y=[21, 33, 57, 88, 131])
    losses = lost(question, answers)
    assert losses.keys() == answers.keys()
    assert "no marks follow through" in losses["sum_log"].feedback


@pytest.mark.parametrize(
    ("family", "data", "column", "cells"),
    [
        ("spearman-ties", TIED, "rank_x", [1, 1, 2, 3, 4, 5, 6, 7]),
        ("spearman-ties", TIED, "rank_x", [2.5, 2.5, 4, 5, 6, 7, 8, 1]),
        ("fit-exponential", GROWTH, "log_y", [math.log2(y) for y in GROWTH.y.values]),
        ("fit-exponential", GROWTH, "log_y", [math.log10(y) + 1 for y in GROWTH.y.values]),
        ("fit-exponential", GROWTH, "log_y", [math.log10(x) for x in GROWTH.x.values]),
        ("residual-analysis", GROWTH, "fitted", [-35.9 + 31.7 * x for x in GROWTH.x.values]),
    ],
    ids=["no gap after a tie", "one row misplaced", "base 2", "shifted", "x for y", "slope misread"],
)
def test_one_mistake_that_spoils_a_column_costs_only_the_column(family, data, column, cells):
    question = generate(family, 0, dataset=data)
    losses = lost(question, worked(question, **{column: cells}))
    assert len(losses) > len(cells) / 2
    assert all(name.startswith(column) for name in losses)


def test_one_opening_slip_carries_and_two_unrelated_ones_do_not():
    question = generate("angle-between-lines", 1)
    wrong = {name: float(question.values()[name]) * 0.83 for name in ("r_factor", "sd_factor")}
    assert list(lost(question, worked(question, r_factor=wrong["r_factor"]))) == ["r_factor"]
    assert "angle" in lost(question, worked(question, **wrong))


def test_a_slip_that_makes_a_figure_larger_is_followed_through_unrounded():
    question = generate("two-lines-analysis", 3)
    values = question.values()
    total = values["sum_x"] - 5
    slope = (values["sum_xy"] - total * values["mean_y"]) / values["syy"]
    intercept = total / values["n"] - slope * values["mean_y"]
    answers = {"sum_x": f"{total}", "slope_x_on_y": f"{slope:.3f}", "intercept_x_on_y": f"{intercept:.2f}"}
    assert list(lost(question, answers)) == ["sum_x"]
