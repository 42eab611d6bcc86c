"""A set's variants are made in batches, which must not show in them."""

import pytest

from question_bank.papers import paper_set
from question_bank.papers.blueprint import Blueprint
from question_bank.papers.files import made_files
from question_bank.papers.paper_set import FORMATS, Cover, variants

# Two families come twice, and one of those has few figures to draw from.
FAMILIES = ["define-term", "pearson", "interpret-slope", "define-term", "pearson"]


@pytest.fixture(scope="module")
def plan():
    return Blueprint.from_json({"section": [{"families": FAMILIES}]}).plan(1)


@pytest.mark.parametrize("questions_at_once", [1, 15])
def test_the_size_of_a_batch_changes_no_variant(plan, monkeypatch, questions_at_once):
    together = list(variants(plan, 1, 12))
    monkeypatch.setattr(paper_set, "_QUESTIONS_AT_ONCE", questions_at_once)
    assert list(variants(plan, 1, 12)) == together


def test_a_larger_set_starts_with_the_same_variants(plan):
    assert list(variants(plan, 1, 12))[:5] == list(variants(plan, 1, 5))


def test_questions_come_in_the_order_of_the_plan_and_share_no_data(plan):
    made = list(variants(plan, 1, 12))
    assert {tuple(question.family for question in each.questions) for each in made} == {
        tuple(slot.family for slot in plan.slots)
    }
    datasets = [question.dataset for each in made for question in each.questions if question.family == "pearson"]
    assert len(set(datasets)) == 24


@pytest.mark.parametrize("kind", FORMATS)
def test_progress_counts_every_variant_once_across_odd_batches(plan, monkeypatch, kind):
    monkeypatch.setattr(paper_set, "_QUESTIONS_AT_ONCE", 15)
    told = []
    with made_files(kind, Cover(title="Test", minutes=30, seed=1), plan, variants(plan, 1, 4), told.append):
        assert sum(told) == 4
        assert max(told) <= 2
