"""Conclusions as textbooks and exam boards word them, each beside its wrong counterpart."""

from functools import cache

import pytest

from question_bank import generate, mark

SPEED = {"parameter": "mean", "quantity": "speed", "unit": "km/h", "population": "cars"}
GAS = {"parameter": "difference of means", "quantity": "gas use", "population": "houses", "groups": ["after", "before"]}
FLOWERS = {"case": "flowers", "share": [0.25, 0.5, 0.25], "alpha": 0.05}
TRAVEL = {"case": "commuting", "alpha": 0.05}
STUDIES = {
    "mean kept": ("conclude-test", {"p": 0.3, "null_value": 52, "tail": "two"}, SPEED),
    "mean rejected": ("conclude-test", {"p": 0.004, "null_value": 52, "tail": "two"}, SPEED),
    "mean lower": ("conclude-test", {"p": 0.004, "null_value": 52, "tail": "lower"}, SPEED),
    "fall": (
        "paired-t",
        {"before": [50, 52, 49, 55, 51, 53], "after": [46, 49, 47, 50, 49, 48], "tail": "lower", "alpha": 0.05},
        GAS,
    ),
    "fit kept": ("chi-square-fit", FLOWERS | {"observed": [32, 58, 30]}, None),
    "fit rejected": ("chi-square-fit", FLOWERS | {"observed": [50, 40, 30]}, None),
    "unlinked": ("chi-square-independence", TRAVEL | {"observed": [[21, 19, 20], [19, 22, 19]]}, None),
    "linked": ("chi-square-independence", TRAVEL | {"observed": [[40, 10, 10], [15, 25, 20]]}, None),
}
BOTH, DECISION, NEITHER = "decision meaning", "decision", ""


@cache
def question(study):
    family, given, about = STUDIES[study]
    return generate(family, 0, given=given, about=about)


def result_of(study, text):
    part = "answer" if STUDIES[study][0] == "conclude-test" else "conclusion"
    return mark(question(study), {part: text}).parts[part]


def earned(study, text):
    return " ".join(point for point, made in result_of(study, text).points.items() if made)


@pytest.mark.parametrize(
    ("study", "text", "points"),
    [
        ("mean kept", "The mean speed does not differ significantly from 52 km/h.", BOTH),
        ("mean kept", "The mean speed does not differ from 52 km/h significantly.", BOTH),
        ("mean kept", "The new signs have no significant effect on speed.", BOTH),
        ("mean kept", "Keep H0. The mean speed does not differ from 52 km/h.", DECISION),
        ("mean kept", "The mean speed does not differ significantly, so it is 52 km/h.", DECISION),
        ("mean rejected", "The mean speed does not differ significantly from 52 km/h.", NEITHER),
        ("fit kept", "The flower colours do not differ significantly from the stated shares.", BOTH),
        ("unlinked", "Means of travel does not vary significantly with home area.", BOTH),
        ("linked", "Means of travel does not vary significantly with home area.", NEITHER),
    ],
)
def test_significance_may_be_denied_after_the_verb(study, text, points):
    assert earned(study, text) == points


@pytest.mark.parametrize(
    ("study", "text", "points"),
    [
        ("mean kept", "It is plausible that the mean speed is 52 km/h.", BOTH),
        ("mean kept", "We cannot rule out that the mean speed is 52 km/h.", BOTH),
        ("mean kept", "It is plausible that the mean speed is not 52 km/h.", DECISION),
        ("mean kept", "The data are consistent with a mean speed above 52 km/h.", DECISION),
        ("mean kept", "The data are consistent with 52 km/h and the mean speed is 52 km/h.", DECISION),
        ("mean kept", "The data are consistent with 52 km/h and that mean speed is plausible.", BOTH),
        ("unlinked", "The data are consistent with the idea that area and travel are independent.", BOTH),
        ("mean kept", "The mean speed is probably 52 km/h.", DECISION),
        ("mean kept", "It may be concluded that the mean speed is 52 km/h.", DECISION),
        ("mean kept", "This proves the mean speed is 52 km/h.", DECISION),
        ("mean rejected", "It is plausible that the mean speed is 52 km/h.", NEITHER),
        ("fit kept", "The flower colours are consistent with the genetic theory.", BOTH),
        ("fit kept", "The flower colours are consistent with the theory, so the theory is true.", DECISION),
        ("fit kept", "The data are not consistent with the genetic theory.", DECISION),
        ("unlinked", "The data are consistent with home area and means of travel being independent.", BOTH),
        ("unlinked", "The data are consistent with home area and means of travel being associated.", DECISION),
        ("linked", "The data are consistent with home area and means of travel being independent.", NEITHER),
    ],
)
def test_the_null_may_be_left_open_but_not_called_true(study, text, points):
    assert earned(study, f"Do not reject H0. {text}") == points


@pytest.mark.parametrize(
    ("study", "text", "points"),
    [
        ("fit kept", "The observed counts are consistent with the stated shares.", DECISION),
        ("fit kept", "There is no evidence that flower colour and snapdragons are associated.", BOTH),
        ("mean kept", "The mean speed may be 52 km/h.", BOTH),
    ],
)
def test_a_vague_opening_for_the_null_goes_to_review(study, text, points):
    text = f"Do not reject H0. {text}"
    assert (earned(study, text), result_of(study, text).review) == (points, True)


@pytest.mark.parametrize(
    "reason",
    [
        "2.28 < 3.499",
        "Since 2.28 is less than 3.499,",
        "3.499 > 2.28,",
        "The calculated value is below the table value,",
    ],
)
def test_comparing_figures_says_nothing_of_the_population(reason):
    text = f"{reason} so do not reject H0. There is not enough evidence that the mean speed differs from 52 km/h."
    assert earned("mean kept", text) == BOTH
    assert earned("mean rejected", f"{reason} so reject H0 for the cars.") == DECISION


@pytest.mark.parametrize(
    ("study", "text", "points"),
    [
        ("mean kept", "There is not enough evidence to warrant rejection of the claim that mean speed is 52.", BOTH),
        ("mean kept", "There is not enough evidence to reject the claim that mean speed differs from 52.", DECISION),
        ("mean rejected", "There is enough evidence to reject the claim that the mean speed is 52 km/h.", BOTH),
        ("mean rejected", "There is enough evidence to reject the claim that mean speed differs from 52.", DECISION),
        ("mean lower", "There is enough evidence to reject the claim that the mean speed is 52 km/h.", DECISION),
        ("mean rejected", "Reject H0. The data are inconsistent with a mean speed of 52 km/h.", BOTH),
        ("fit kept", "There is insufficient evidence to suggest that the colours do not follow the theory.", BOTH),
        ("mean rejected", "The mean speed is not 52 km/h with significant evidence.", BOTH),
        ("mean rejected", "The mean speed is not equal to 52 with sufficient evidence.", BOTH),
        ("mean kept", "The mean speed is not 52 km/h with significant evidence.", NEITHER),
        ("mean kept", "We cannot say with sufficient evidence that the mean speed differs from 52.", BOTH),
        ("mean rejected", "Reject H0. The mean speed is not the same as 52 km/h.", BOTH),
        ("mean rejected", "Reject H0. The mean speed is the same as 52 km/h.", DECISION),
        ("mean kept", "There is no evidence that the mean speed is not the same as 52 km/h.", BOTH),
        ("fit rejected", "Reject H0. The colours are not the same as in the theory.", BOTH),
        ("mean kept", "Keep H0. No evidence that speed differs is not the same as no difference.", BOTH),
        ("fit rejected", "Reject H0. The data do not fit the genetic theory.", BOTH),
        ("linked", "Reject H0. The data are not consistent with area and travel being independent.", BOTH),
        ("linked", "The statistic lies in the critical region.", DECISION),
        ("linked", "The statistic lies in the critical region, so accept H0.", NEITHER),
        ("unlinked", "The statistic does not lie in the critical region.", DECISION),
        ("fall", "There is evidence that the mean difference (after − before) in gas use is less than 0.", BOTH),
        ("fall", "There is evidence that the mean difference (before − after) in gas use is less than 0.", DECISION),
    ],
)
def test_set_phrases(study, text, points):
    assert earned(study, text) == points


@pytest.mark.parametrize("said", ["does not differ significantly", "is not significantly different"])
def test_a_slope_that_is_not_significantly_different_from_zero_is_no_link(said):
    parts = (
        mark(generate("conclude-slope-test", seed), {"answer": f"The slope {said} from zero."}).parts["answer"]
        for seed in range(1, 5)
    )
    assert {(part.key.startswith("Reject"), part.score) for part in parts} == {(True, 0), (False, 2)}


@pytest.mark.parametrize(("lead", "is_earned"), [("The", True), ("We cannot conclude that the", False)])
def test_a_slope_may_be_called_not_zero_before_its_evidence(lead, is_earned):
    text = f"{lead} slope is not zero with significant evidence."
    points = mark(generate("conclude-slope-test", 0), {"answer": text}).parts["answer"].points
    assert points == {"decision": is_earned, "meaning": is_earned}
