"""Model-written and model-labelled answers to the definitions, partial slopes, choice of coefficient and essay."""

import json
from functools import cache
from pathlib import Path

import pytest

from question_bank import generate, mark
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
        (0.9, "They ranked them in nearly the same order.", [True, True]),
        (0.9, "They have very similar taste.", [True, True]),
        (0.9, "The judges mostly agree, though they disagree on a few.", [True, True]),
        (0.9, "The judges strongly agree, with some disagreement.", [True, True]),
        (0.9, "Strong positive, so their rankings are fairly similar.", [True, True]),
        (0.9, "They agree a little.", [True, False]),
        (0.9, "They do not agree very well.", [False, False]),
        (0.55, "They agree to some extent.", [True, True]),
        (0.55, "Moderate: they mostly agree.", [True, True]),
        (-0.9, "Their rankings are almost reversed.", [True, True]),
        (-0.9, "There is big disagreement.", [True, True]),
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


@pytest.mark.parametrize(
    ("asked", "text", "earned"),
    [
        ("positive", "Positive, not negative.", "positive"),
        ("positive", "Positive, so r is between 0 and 1.", "positive"),
        ("positive", "Positive, though there is no causal link.", "positive"),
        ("positive", "Positive correlation, r = 0.8", "positive"),
        ("positive", "r > 0", "positive"),
        ("positive", "Positive or negative.", ""),
        ("positive", "Positive, negative, zero.", ""),
        ("negative", "Negative (r < 0).", "negative"),
        ("negative", "Negative or no correlation.", ""),
        ("none", "Neither positive nor negative.", "none"),
        ("none", "No correlation, as r is about 0.", "none"),
        ("none", "r = 1", ""),
        ("positive negative none", "Positive, negative or zero.", "positive negative none"),
    ],
)
def test_naming_every_type_earns_nothing_unless_all_are_asked_for(asked, text, earned):
    points = points_of({"rubric": "essay", "subject": None, "figures": {}, "text": text, "points": asked.split()})
    assert [point for point, made in points.items() if made] == earned.split()


@cache
def asking(family, points):
    """The family's first variant with a part that asks for these points."""
    for question in (generate(family, seed) for seed in range(100)):
        for part in question.parts:
            if part.kind == "text" and points in " ".join(part.points):
                return question, part.id
    raise LookupError(points)


def result_of(family, points, text):
    question, part = asking(family, points)
    return mark(question, {part: text}).parts[part]


@pytest.mark.parametrize(
    ("point", "text", "is_earned"),
    [
        ("straight", "It is linear, and Spearman is for curved data.", True),
        ("straight", "There is no curve or outlier, and the trend is linear.", True),
        ("straight", "It could be linear or curved.", False),
        ("straight", "It is not linear, and there are no outliers.", False),
        ("curve", "It rises slowly and later steeply.", True),
        ("curve", "It levels out.", True),
        ("curve", "It is linear and monotonic.", False),
        ("curve", "It is curved or linear.", False),
        ("outlier", "One shop does not fit the pattern.", True),
        ("outlier", "There is a shop that does not fit the pattern.", True),
        ("ranks", "We only know who was faster than whom.", True),
        ("ranks", "Spearman's rank correlation.", False),
        ("ranks", "Use Spearman in order to compare them.", False),
    ],
)
def test_the_reason_for_a_coefficient_is_about_the_data(point, text, is_earned):
    assert result_of("choose-coefficient", point, text).points[point] is is_earned


@pytest.mark.parametrize(
    ("text", "is_earned"),
    [
        ("Spearman, unlike Pearson, uses ranks.", True),
        ("The outlier affects Spearman less.", True),
        ("Pearson uses the actual values and Spearman uses ranks.", True),
        ("Pearson uses values not ranks.", True),
        ("Spearman uses ranks not raw values.", True),
        ("The outlier affects Spearman more than Pearson.", False),
        ("Pearson uses ranks, so it is not affected.", False),
        ("Pearson is resistant and Spearman is sensitive.", False),
    ],
)
def test_the_coefficients_may_not_be_swapped(text, is_earned):
    assert result_of("pearson-and-spearman", "how", text).points["how"] is is_earned


@pytest.mark.parametrize(
    ("point", "text", "is_earned"),
    [
        ("curved", "The score rises for a while, and after that it falls.", True),
        ("curved", "The score falls for a while, and after that it rises.", False),
        ("shapeless", "I cannot see any shape.", True),
        ("masked", "Without the odd point there is a strong negative trend.", True),
        ("masked", "Without the outlier the harvest falls steadily.", True),
        ("masked", "It is a cloud without any outliers.", False),
        ("masked", "There is an outlier, but even without it there is no relationship.", False),
    ],
)
def test_what_a_plot_with_no_correlation_shows(point, text, is_earned):
    assert result_of("zero-correlation", point, text).points[point] is is_earned


@pytest.mark.parametrize(
    ("text", "is_earned"),
    [
        ("Controlling for rainfall and weeds, each bag adds 2.41 kg.", True),
        ("Taking rainfall and weeds into account, each bag adds 2.41 kg.", True),
        ("Controlling for fertiliser, each bag adds 2.41 kg.", False),
        ("Each bag adds 2.41 kg when the others equal zero.", False),
    ],
)
def test_it_is_the_other_predictors_that_are_held_constant(text, is_earned):
    assert result_of("interpret-partial-slope", "held_constant", text).points["held_constant"] is is_earned


@pytest.mark.parametrize(
    ("family", "point", "text", "is_doubted"),
    [
        ("choose-coefficient", "ranks", "You only know who came 1st, 2nd, 3rd etc", True),
        ("choose-coefficient", "ranks", "It is not linear.", False),
        ("define-term", "extrapolation_2", "Estimating y for an x bigger or smaller than any in the sample", True),
        ("define-term", "outlier_1", "The middle value of the data.", True),
        ("define-term", "outlier_1", "A value that is very different from the rest of the data.", False),
        ("define-term", "outlier_1", "An observation a long way from the others.", False),
        ("define-term", "confounder_2", "A third variable.", False),
    ],
)
def test_a_miss_in_many_words_or_a_point_won_by_one_goes_to_review(family, point, text, is_doubted):
    assert result_of(family, point, text).review is is_doubted
