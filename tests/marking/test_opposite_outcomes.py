"""A proportion that is told by its opposite, such as late flights for those on time."""

import pytest

from question_bank import generate, mark

FLIGHTS = {"parameter": "proportion", "population": "flights from one airport", "quantity": "leave on time"}
SEEDS = {"parameter": "proportion", "population": "basil seeds", "quantity": "germinate"}
BOOKS = {"parameter": "proportion", "population": "library books", "quantity": "are returned late"}
LEARNERS = {"parameter": "proportion", "population": "learners", "quantity": "pass at the first attempt"}
CYCLISTS = {"parameter": "proportion", "population": "cyclists", "quantity": "wear a helmet"}
ABSENT = {"parameter": "proportion", "population": "patients", "quantity": "do not attend"}
SKIPPED = {"parameter": "proportion", "population": "pupils", "quantity": "skip breakfast"}
BEANS = SEEDS | {"parameter": "difference of proportions", "groups": ["soaked seeds", "dry seeds"]}


def points(family, about, tail, text, p=0.01):
    given = {"p": p, "alpha": 0.05, "tail": tail} | ({} if "groups" in about else {"null_value": 0.8})
    return mark(generate(family, 0, given=given, about=about), {"answer": text}).parts["answer"].points


@pytest.mark.parametrize(
    ("about", "fewer"),
    [
        (FLIGHTS, "more than 20% of flights are late"),
        (FLIGHTS, "more than 20% of flights leave late"),
        (FLIGHTS, "the proportion of delayed flights is greater than 0.2"),
        (FLIGHTS, "the proportion of flights that are not on time is above 20%"),
        (FLIGHTS, "fewer than 80% of flights are not late"),
        (SEEDS, "more than 20% of the seeds fail to germinate"),
        (SEEDS, "the proportion of seeds that don't germinate is higher than 20%"),
        (BOOKS, "more than 20% of books are returned on time"),
        (BOOKS, "fewer than 80% of books are not returned on time"),
        (LEARNERS, "the failure rate of learners is over 20%"),
        (LEARNERS, "more than 20% of learners fail at the first attempt"),
        (CYCLISTS, "the share of cyclists not wearing a helmet has risen"),
        (CYCLISTS, "more cyclists ride without a helmet than was thought"),
        (LEARNERS, "the proportion of learners who do not pass is greater than 20%"),
        (FLIGHTS, "over 20% of flights are held up"),
        (SKIPPED, "fewer than 80% of pupils go without breakfast"),
        (SKIPPED, "more than 20% of pupils do not skip breakfast"),
        (ABSENT, "fewer than 80% of patients fail to attend"),
        (BEANS, "soaked seeds are more likely to fail to germinate than dry seeds"),
        (BEANS, "a smaller proportion of dry seeds than of soaked seeds do not germinate"),
    ],
)
def test_a_conclusion_is_read_the_way_that_it_is_meant(about, fewer):
    found, not_found = f"Reject H0. There is evidence that {fewer}.", f"There is not enough evidence that {fewer}."
    assert points("conclude-test", about, "lower", found) == {"decision": True, "meaning": True}
    assert points("conclude-test", about, "upper", found) == {"decision": True, "meaning": False}
    assert points("conclude-test", about, "lower", not_found, p=0.3) == {"decision": True, "meaning": True}
    assert not points("conclude-test", about, "upper", not_found, p=0.3)["meaning"]


@pytest.mark.parametrize(
    ("about", "tail", "p", "text", "earned"),
    [
        (FLIGHTS, "lower", 0.01, "There is evidence that more than 80% of flights are late.", False),
        (FLIGHTS, "lower", 0.01, "There is evidence that less than 80% of flights are late.", False),
        (FLIGHTS, "lower", 0.01, "There is evidence that under 80% of flights leave on time, so more are late.", True),
        (SEEDS, "two", 0.01, "There is evidence that the share that do not germinate differs from 20%.", True),
        (BEANS, "upper", 0.3, "Soaked seeds do not germinate more often than dry seeds.", False),
        (BEANS, "lower", 0.01, "Soaked seeds do not germinate more often than dry seeds.", False),
        (LEARNERS, "upper", 0.3, "We fail to reject H0 as there is no evidence that over 80% of learners pass.", True),
        (LEARNERS, "upper", 0.01, "The null fails as more than 80% of learners pass.", True),
    ],
)
def test_what_is_not_the_opposite_outcome(about, tail, p, text, earned):
    assert points("conclude-test", about, tail, text, p)["meaning"] is earned


@pytest.mark.parametrize(
    "fewer",
    [
        "If 20% of flights were late, there is a 1% chance of a sample proportion this high or higher.",
        "It is the chance of this many late flights or more, if 20% of all flights are late.",
        "If 80% of flights leave on time, there is a 1% chance of a sample with this share or more that are late.",
        "If 20% of flights were late, there is a 1% chance that this share or less would leave on time.",
    ],
)
def test_the_tail_of_a_p_value_is_turned_too(fewer):
    assert points("interpret-p-value", FLIGHTS, "lower", fewer) == {"assuming_null": True, "as_extreme": True}
    assert points("interpret-p-value", FLIGHTS, "upper", fewer) == {"assuming_null": True, "as_extreme": False}


@pytest.mark.parametrize(
    ("said", "goes_to_review"),
    [
        ("more flights are grounded", True),
        ("fewer flights are grounded", True),
        ("more flights are held up", False),
        ("fewer flights leave on time", False),
    ],
)
def test_a_direction_that_is_given_for_an_unknown_outcome_goes_to_review(said, goes_to_review):
    given = {"p": 0.01, "alpha": 0.05, "tail": "lower", "null_value": 0.8}
    question = generate("conclude-test", 0, given=given, about=FLIGHTS)
    result = mark(question, {"answer": f"Reject H0. There is evidence that {said}."}).parts["answer"]
    assert result.review == goes_to_review
    assert goes_to_review or result.score == 2
