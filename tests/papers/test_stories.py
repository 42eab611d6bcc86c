"""No scenario appears twice on a paper."""

import pytest

from question_bank import generate
from question_bank.papers.blueprint import Blueprint
from question_bank.papers.variants import variant


def paper(families, seed):
    plan = Blueprint.from_json({"section": [{"families": families}]}).plan(1)
    return variant(plan, seed, "A")


def measured(question):
    if question.dataset:
        return list(question.dataset.columns.values())[-1].name
    return question.parts[-1].subject.y.name


@pytest.mark.parametrize(
    "families",
    [
        ["pearson", "interpret-slope", "covariance", "regression-line", "interpret-r-squared", "normal-equations"],
        ["standard-deviation", "mean-median-mode", "one-sample-t", "conclude-test", "interpret-interval"],
        ["one-way-anova"] * 3,
    ],
)
def test_families_that_share_scenarios_take_different_ones(families):
    for seed in range(12):
        assert len(set(map(measured, paper(families, seed)))) == len(families)


def test_a_family_with_scenarios_of_its_own_takes_another_each_time():
    for seed in range(8):
        openings = [[word for word in each.prompt.split() if word.isalpha()] for each in paper(["bayes"] * 4, seed)]
        assert len(set(map(tuple, openings))) == 4


def test_a_paper_may_be_longer_than_its_list_of_scenarios():
    names = list(map(measured, paper(["fit-exponential"] * 12, 1)))
    assert len(set(names[:6])) == len(set(names[6:])) == 6


def test_a_question_is_still_what_its_seed_gives():
    for question in paper(["interpret-slope"] * 8, 1):
        assert question == generate("interpret-slope", question.seed)
