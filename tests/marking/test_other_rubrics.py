"""Model-written and model-labelled answers to the definitions, partial slopes, choice of coefficient and essay."""

import json
from pathlib import Path

import pytest

from question_bank.marking.written import mark_text
from question_bank.model.parts import TextPart
from question_bank.model.rounding import decimal

CASES = list(map(json.loads, (Path(__file__).parents[1] / "data/other-rubrics.jsonl").read_text("utf-8").splitlines()))


def points_of(case):
    figures = {name: decimal(value) for name, value in case["figures"].items()}
    part = TextPart(
        id="answer",
        label="",
        marks=2,
        key="",
        rubric=case["rubric"],
        subject=case["subject"],
        points=dict.fromkeys(case["points"], 1),
        figures=dict.fromkeys(figures, "0"),
    )
    return mark_text(part, case["text"], figures, dict, asked=[]).points


@pytest.mark.parametrize("rubric", sorted({case["rubric"] for case in CASES}))
def test_right_paraphrased_and_wrong_answers(rubric):
    cases = [case for case in CASES if case["rubric"] == rubric]
    outcomes = [(due, points_of(case)[point]) for case in cases for point, due in case["points"].items()]
    assert {due for due, _ in outcomes} == {True, False}
    assert sum(due == given for due, given in outcomes) >= 0.9 * len(outcomes)


@pytest.mark.parametrize(
    ("r", "text", "earned"),
    [
        (0.9, "The judges agree very closely.", [True, True]),
        (0.9, "They do not agree at all.", [False, False]),
        (-0.55, "Moderate negative: they tend to rank in opposite orders.", [True, True]),
    ],
)
def test_agreement_between_judges(r, text, earned):
    case = {
        "rubric": "agreement",
        "subject": None,
        "figures": {"r": r},
        "text": text,
        "points": ["agreement", "strength"],
    }
    assert list(points_of(case).values()) == earned
