"""The conclusions of whole tests, in the words that each kind of test has."""

import pytest

from question_bank import generate, mark

FALLS = {"before": [50, 52, 49, 55, 51, 53], "after": [46, 49, 47, 50, 49, 48], "tail": "lower"}
GAS = {"parameter": "difference of means", "quantity": "gas use", "population": "houses", "groups": ["after", "before"]}
LINKED, UNLINKED = [[40, 10, 10], [15, 25, 20]], [[21, 19, 20], [19, 22, 19]]
APART, ALIKE = [[1, 2, 3, 2], [8, 9, 7, 8], [4, 5, 6, 5]], [[1, 5, 9, 5], [2, 6, 8, 7], [3, 4, 9, 2]]
FLOWERS = {"case": "flowers", "share": [0.25, 0.5, 0.25]}


def meaning(family, given, text, about=None):
    question = generate(family, 0, given=given | {"alpha": 0.05}, about=about)
    return mark(question, {"conclusion": text}).parts["conclusion"].points["meaning"]


@pytest.mark.parametrize(
    ("text", "earned"),
    [
        ("There is evidence that mean gas use is lower after insulation.", True),
        ("There is evidence that mean gas use was higher before than after.", True),
        ("There is evidence that insulation reduces gas use.", True),
        ("There is evidence that mean gas use is higher after insulation than before.", False),
        ("There is evidence that mean gas use was lower before.", False),
        ("There is evidence that insulation increases mean gas use.", False),
    ],
)
def test_a_paired_conclusion_has_a_direction(text, earned):
    assert meaning("paired-t", FALLS, text, GAS) is earned


@pytest.mark.parametrize(
    ("observed", "text", "earned"),
    [
        (LINKED, "There is sufficient evidence that home area and means of travel are dependent.", True),
        (LINKED, "There is evidence that means of travel depends on home area.", True),
        (LINKED, "Home area and means of travel are independent.", False),
        (UNLINKED, "There is insufficient evidence to conclude that area and travel are not independent.", True),
        (UNLINKED, "Home area and means of travel are dependent.", False),
    ],
)
def test_dependence_is_association(observed, text, earned):
    assert meaning("chi-square-independence", {"case": "commuting", "observed": observed}, text) is earned


@pytest.mark.parametrize(
    ("observed", "said", "earned", "is_doubted"),
    [
        (LINKED, "evidence of a positive correlation between", False, True),
        (LINKED, "evidence of a strong negative linear relationship between", False, True),
        (LINKED, "evidence that the slope is not zero for", False, True),
        (UNLINKED, "not enough evidence of a positive correlation between", False, True),
        (UNLINKED, "not enough evidence of a linear association between", False, True),
        (LINKED, "evidence of a correlation between", True, True),
        (LINKED, "evidence of a positive association between", True, True),
        (LINKED, "evidence of an association, though not a linear correlation, between", True, False),
        (LINKED, "evidence of an association between", True, False),
    ],
)
def test_categories_lie_on_no_line(observed, said, earned, is_doubted):
    question = generate("chi-square-independence", 0, given={"case": "commuting", "observed": observed, "alpha": 0.05})
    decision = "Reject H0." if observed == LINKED else "Do not reject H0."
    result = mark(question, {"conclusion": f"{decision} There is {said} home area and means of travel."})
    part = result.parts["conclusion"]
    assert (part.points["meaning"], part.review) == (earned, is_doubted)
    assert part.slip == (None if earned else "categories-as-a-line")


@pytest.mark.parametrize(
    ("groups", "text", "earned"),
    [
        (APART, "There is a significant difference between the feeds.", True),
        (APART, "There is evidence that the feeds are not equally effective.", True),
        (APART, "There is evidence that not all of the feeds give the same mean gain.", True),
        (APART, "The analysis of variance shows that mean weekly gain differs among the feeds.", True),
        (APART, "There is evidence that each feed gives a different mean gain.", False),
        (APART, "There is evidence that the weekly gain of each chick differs by feed.", True),
        (APART, "Mean gain depends on which feed is used.", True),
        (ALIKE, "There is no evidence that mean gain depends on the feed.", True),
        (ALIKE, "Mean gain does not depend on the feed.", False),
        (APART, "Mean gain does not depend on the feed.", False),
        (APART, "Evidence that all three feeds have different mean gains.", False),
        (APART, "There is evidence that the variances of weekly gain differ among feeds.", False),
        (ALIKE, "There is not enough evidence that the feeds make any difference.", True),
    ],
)
def test_an_analysis_of_variance_shows_that_some_mean_differs(groups, text, earned):
    assert meaning("one-way-anova", {"case": "chicks", "groups": groups}, text) is earned


@pytest.mark.parametrize(
    ("observed", "text", "earned"),
    [
        ([50, 40, 30], "There is sufficient evidence that the colours are not in the ratio 1:2:1.", True),
        ([50, 40, 30], "The genetic theory is a poor fit to the colours.", True),
        ([50, 40, 30], "The genetic theory is not a poor fit to the colours.", False),
        ([50, 40, 30], "The theory fits the colours badly.", True),
        ([50, 40, 30], "The colours are not as expected.", True),
        ([50, 40, 30], "The theory does not describe the colours.", True),
        ([32, 58, 30], "The genetic theory is a poor fit to the colours.", False),
        ([50, 40, 30], "There is evidence against the genetic theory.", True),
        ([50, 40, 30], "There is evidence of an association between snapdragons and flower colour.", False),
        ([32, 58, 30], "The data are consistent with the stated shares of flower colour.", True),
        ([32, 58, 30], "There is insufficient evidence that the stated shares of colours are wrong.", True),
        ([32, 58, 30], "The flower colours follow the stated shares.", False),
    ],
)
def test_goodness_of_fit_is_about_the_stated_shares(observed, text, earned):
    assert meaning("chi-square-fit", FLOWERS | {"observed": observed}, text) is earned


@pytest.mark.parametrize(
    "text",
    ["There is not enough evidence that absences are uneven across the days.", "The manager's model is plausible."],
)
def test_a_model_of_equal_shares_may_be_left_open(text):
    assert meaning("chi-square-fit", {"case": "absence", "share": [0.2] * 5, "observed": [21, 19, 20, 22, 18]}, text)


def test_caution_reaches_past_a_relative_clause():
    about = {"parameter": "proportion", "quantity": "wear a helmet", "population": "cyclists"}
    text = "Insufficient evidence that the proportion of cyclists who wear a helmet differs from 60%."
    assert meaning("one-proportion-test", {"n": 120, "successes": 82, "null_value": 0.6, "tail": "two"}, text, about)


def test_a_conclusion_about_another_figure_goes_to_review():
    about = {"parameter": "proportion", "quantity": "are missed", "population": "appointments"}
    question = generate("conclude-test", 0, given={"p": 0.004, "null_value": 0.15, "tail": "upper"}, about=about)
    texts = (f"Reject H0. There is evidence that over {share}% of appointments are missed." for share in (15, 25))
    assert [mark(question, {"answer": text}).parts["answer"].review for text in texts] == [False, True]


def test_the_error_that_may_have_been_made_follows_a_decision_by_critical_value():
    given = {"n_1": 18, "n_2": 9, "mean_1": 70.9, "mean_2": 61.6, "sd_1": 6.6, "sd_2": 9, "tail": "upper", "alpha": 0.1}
    question = generate("two-sample-t", 1, given=given)
    missed = next(each.id for each in question.part("error").options if each.text.startswith("Type II, as H₀ was not"))
    assert mark(question, {"t": "2.75", "df": "12.46", "critical": "3.055", "error": missed}).parts["error"].score
