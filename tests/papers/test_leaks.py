"""No question in a paper gives away an answer to another."""

import re
from contextlib import suppress
from itertools import combinations

import pytest

from question_bank import InputError, generate, list_families
from question_bank.papers.blueprint import Blueprint
from question_bank.papers.paper_set import variants
from question_bank.papers.plan import Plan
from question_bank.papers.variants import variant
from tests.examples import dataset

XS, YS = [2, 3, 6, 7, 8, 10, 13, 15], [131, 175, 160, 212, 185, 235, 238, 277]
OWN = dataset(XS, YS)

ASK_FOR_R = {"pearson", "residual-analysis", "two-lines-analysis", "full-analysis"}
ASK_FOR_SLOPE = {"regression-line", "normal-equations", "two-lines-analysis", "full-analysis"}
ASK_FOR_LINE = ASK_FOR_SLOPE | {"least-squares-principle"}
GIVES_AWAY = {
    "correlation-and-cause": ASK_FOR_R,
    "interpret-correlation": ASK_FOR_R,
    "interpret-r-squared": ASK_FOR_R,
    "conclude-slope-test": ASK_FOR_R,
    "fit-parabola": ASK_FOR_R,
    "interpret-intercept": ASK_FOR_LINE,
    "interpret-slope": ASK_FOR_LINE,
    "judge-prediction": ASK_FOR_LINE,
    "least-squares-principle": ASK_FOR_SLOPE,
    # It prints the total sum of squares, which is Syy.
    "residual-analysis": ASK_FOR_LINE | {"pearson"},
}


def plan(*sections, seed=1):
    return Blueprint.from_json({"section": sections}).plan(seed)


def on(data, *families, **more):
    return {"families": families, "dataset": data, **more}


def test_exactly_the_pairs_that_leak_are_kept_apart():
    suited = []
    for family in list_families():
        with suppress(InputError):
            suited.append(generate(family, 0, dataset=OWN).family)
    assert set(GIVES_AWAY) <= set(suited)
    for first, second in combinations(suited, 2):
        try:
            together = all(slot.dataset for slot in plan(on(OWN, first, second)).slots)
        except InputError:
            together = False
        leaks = second in GIVES_AWAY.get(first, ()) or first in GIVES_AWAY.get(second, ())
        assert together != leaks, (first, second)


@pytest.mark.parametrize(
    "sections",
    [
        [on(OWN, "interpret-correlation", "pearson")],
        [on(OWN, "interpret-correlation"), on(OWN, "pearson")],
        [on(dataset(XS[::-1], YS[::-1], "saved", "again"), "interpret-correlation"), on(OWN, "pearson")],
        [on(dataset(YS, XS), "interpret-r-squared"), on(OWN, "pearson")],
    ],
)
def test_a_question_that_only_interprets_moves_to_fresh_data_and_the_teacher_is_told(sections):
    made = plan(*sections)
    interpreting, calculating = variant(made, 1, "A")
    assert calculating.dataset == OWN
    assert sorted(interpreting.dataset.y.values) not in (sorted(XS), sorted(YS))
    (note,) = made.notes
    assert re.match("Question 1 .* has fresh data.* question 2 .*: Correlation coefficient", note)


def test_two_calculations_that_leak_are_refused_by_name():
    message = r"question 3 \(“.*[Rr]esidual.*”\) gives away an answer to question 2 \(“.+”\): Slope. Leave one"
    with pytest.raises(InputError, match=message):
        plan({"families": ["pearson"]}, on(OWN, "regression-line"), on(OWN, "residual-analysis"))


def test_questions_that_are_drawn_avoid_a_leak():
    for seed in range(10):
        drawn = on(OWN, "residual-analysis", "interpret-slope", "spearman", count=1)
        made = plan(drawn, on(OWN, "regression-line"), seed=seed)
        assert [slot.family for slot in made.slots] == ["spearman", "regression-line"]


def test_other_data_and_chance_likenesses_are_no_leak():
    assert not plan(on(OWN, "interpret-slope"), on(dataset(XS, YS[::-1]), "regression-line")).notes
    slope_of_five = dataset([1, 2, 3, 4], [6, 9, 14, 21])
    assert not plan(on(slope_of_five, "conclude-slope-test", "regression-line")).notes


def test_a_stored_plan_gives_the_questions_that_it_was_made_with():
    slots = [plan(on(OWN, family)).to_json()["slots"][0] for family in ("residual-analysis", "regression-line")]
    slots = [slot | {"source": None} for slot in slots]
    assert [question.dataset for question in variant(Plan.from_json({"slots": slots}), 1, "A")] == [OWN, OWN]


def test_data_that_suits_only_some_draws_always_gives_a_question():
    made = plan(on(OWN, "least-squares-principle"))
    for seed in range(20):
        assert variant(made, seed, "A") == variant(made, seed, "B")


def test_fresh_data_is_never_shared_even_when_seeds_collide(monkeypatch):
    monkeypatch.setattr("question_bank.papers.variants.derived_seed", lambda seed, *labels: labels[-1])
    made = plan({"families": ["pearson", "pearson", "interpret-correlation"]})
    questions = [question for each in variants(made, 1, 3) for question in each.questions]
    assert len({question.dataset.y.values for question in questions}) == 9
