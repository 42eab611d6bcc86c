import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.written import FOLDER, mark_file
from question_bank import Question, built_in, generate, mark
from question_bank.marking.written.rubric import language, rubric, rubric_names
from tests.examples import STUDY_HOURS, dataset, marked

RUBRICS = Path(__file__).parents[2] / "question_bank/rubrics"
CARS = dataset([2, 3, 5, 8, 9], [21, 19, 14, 10, 8], "car age", "price", "years", "thousand dollars")
WINGS = dataset([60, 64, 70, 75, 81], [50, 53, 53, 57, 59], "wing length", "tail length", "mm", "mm")


def result_of(family, text, data=STUDY_HOURS, at=None):
    return marked(family, data, {"answer": text}, at=at).parts["answer"]


def earned(family, text, data=STUDY_HOURS, at=None):
    return " ".join(point for point, made in result_of(family, text, data, at).points.items() if made)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("strong +ve linear", "direction strength linear"),
        ("It is not strong.", ""),
        ("Not weak but strong, and not negative but positive.", "direction strength"),
        ("positive or negative, and strong", "strength"),
        ("stong postive liner, dosent prove casuation", "direction strength linear no_causation"),
        ("It is not a casual link.", "no_causation"),
        ("A casual look shows a strong link. That does not prove cause.", "strength no_causation"),
        ("r does not, on its own, establish cause", "no_causation"),
        ("It does not prove cause, but studying clearly causes higher marks.", ""),
        ("It is weak, no wait, strong.", "strength"),
        ("perfect and linear", "linear"),
        ("nearly perfect", "strength"),
        ("positive, negative, strong, weak, linear, causation, association", ""),
    ],
)
def test_correlation(text, points):
    assert earned("interpret-correlation", text) == points


@pytest.mark.parametrize(
    ("data", "text", "points"),
    [
        (STUDY_HOURS, "Each hour goes with about four point three more marks.", "per_unit change not_causal"),
        (STUDY_HOURS, "Ten more hours, 43 more marks on average.", "per_unit change not_causal"),
        (STUDY_HOURS, "For every 10 hours the score is predicted to rise by 4.3.", "change not_causal"),
        (STUDY_HOURS, "Each hour increases the score by about 4.3.", "per_unit change"),
        (STUDY_HOURS, "30 minutes more goes with 2.15 more marks.", "per_unit change not_causal"),
        (CARS, "It falls by $1,820 for each year.", "per_unit change"),
        (CARS, "The price decreases by -1.82 a year, on average.", "per_unit change not_causal"),
        (CARS, "The price rises by 1.82 a year.", "per_unit"),
        (WINGS, "Each mm of wing goes with 0.41 mm more tail.", "per_unit change not_causal"),
        (WINGS, "For each mm of tail length, wing length is expected to rise by 0.41 mm.", ""),
    ],
)
def test_slope(data, text, points):
    assert earned("interpret-slope", text, data) == points


@pytest.mark.parametrize(
    ("family", "text", "points"),
    [
        ("interpret-intercept", "The intercept is 43.", ""),
        ("interpret-intercept", "With no study the score is forty-three, an extrapolation.", "at_zero value caution"),
        ("interpret-intercept", "At 0 hours the score is 45.", "at_zero"),
        ("interpret-r-squared", "It explains 99.6% of the score.", "share"),
        ("interpret-r-squared", "Only 0.4% of the variation in scores is unexplained.", "share variation_in_y"),
        ("conclude-slope-test", "It is insignificnat.", ""),
        ("conclude-slope-test", "It is signifcant.", "decision"),
        ("conclude-slope-test", "Reject H0. This proves a relationship.", "decision"),
        ("correlation-and-cause", "It is all down to a lurking variable.", "alternative"),
    ],
)
def test_other_rubrics(family, text, points):
    assert earned(family, text) == points


@pytest.mark.parametrize(
    ("family", "data", "text", "slip"),
    [
        ("interpret-correlation", STUDY_HOURS, "Studying causes higher scores.", "causal-claim"),
        ("interpret-correlation", STUDY_HOURS, "They are 99.8% related.", "r-as-percentage"),
        ("interpret-correlation", CARS, "r is negative, so it is weak.", "negative-as-weak"),
        (
            "interpret-r-squared",
            STUDY_HOURS,
            "99.6% of the variation in hours is explained by score.",
            "x-and-y-swapped",
        ),
    ],
)
def test_a_misconception_is_named(family, data, text, slip):
    assert result_of(family, text, data).slip == slip


def test_feedback_shows_the_words_that_earned_a_point_and_what_is_missing():
    text = "İt’s a STRONG ＋ve link"
    reasons = {reason.id: reason for reason in result_of("interpret-correlation", text).reasons}
    assert [text[start:end] for name in ("strength", "direction") for start, end in reasons[name].spans] == [
        "STRONG",
        "＋ve",
    ]
    assert reasons["strength"].rule and "straight line" in reasons["linear"].feedback


@pytest.mark.parametrize(
    "text",
    [
        "Es gibt einen starken Zusammenhang zwischen Lernzeit und Ergebnis.",
        "学习时间和考试成绩之间存在很强的正相关关系",
        "It is strong. It is weak.",
        "My cousin once sat this paper in a cold hall beside the harbour and came home convinced that the whole "
        "business was arranged by gulls.",
    ],
)
def test_the_marker_knows_when_it_is_unsure(text):
    assert result_of("interpret-correlation", text).review


def test_a_copy_of_the_question_earns_nothing():
    for name in ("interpret-correlation", "interpret-slope", "judge-prediction", "correlation-and-cause"):
        for seed in range(10):
            question = generate(name, seed)
            assert (
                mark(question, {"answer": f"{question.prompt} {question.sections[0].prompt}".replace("$", "")}).score
                == 0
            )


def test_the_length_limit():
    text = "Strong positive linear. " * 100
    assert result_of("interpret-correlation", text[:2000]).score == 1.5
    refused = result_of("interpret-correlation", text[:2001])
    assert (refused.status, refused.review) == ("unreadable", True) and "2,000" in refused.feedback


def test_a_stored_question_names_its_rubric_and_holds_no_rules():
    frozen = generate("interpret-slope", 1).to_json()
    assert (frozen["parts"][0]["rubric"], frozen["parts"][0]["figures"]) == ("slope", {"slope": "slope"})
    assert mark(Question.from_json(frozen), {"answer": frozen["parts"][0]["key"]}).score == 2


WORDS = "not no or 0 4.3 1e-999 1/0 0/9 thousand k half of one point % $ - . , ( ) hours score up per because H0 ≠ İ"


@given(st.text(max_size=80) | st.lists(st.sampled_from(WORDS.split()), max_size=25).map(" ".join))
def test_any_text_is_marked(text):
    for family in ("interpret-slope", "interpret-r-squared"):
        result = result_of(family, text)
        assert 0 <= result.score <= 2
        assert all(0 <= start < end <= len(text) for reason in result.reasons or () for start, end in reason.spans)


@pytest.mark.parametrize("name", rubric_names())
def test_a_rubric_uses_only_names_that_exist(name):
    declared, words = rubric(name), language(name)
    from_engine = (
        r"ANY|STOP|PAUSE|OPEN|CLOSE|PUNCTUATION|NUMBER|MINUS|PLUS|PERCENT|DEFINITE|NOVEL|RESPELT|CONFOUNDER|[XY]_.*|=.*"
        r"|FRACTION|UNKNOWN|OTHER_OUTCOME|(FIRST_|SECOND_)?GROUP"
    )
    known = {*words.claims, *declared.flags, *(tag for tags in words.lexicon.phrases.values() for tag in tags)}
    known |= {name for tag, figure in declared.figures.items() for name in (tag, f"SCALED_{tag}", figure.step)}
    waiting = [
        name for point in declared.point for name in (*point.attempted, *point.shaky, *point.sure, *point.unsure)
    ]
    waiting += [name for point in declared.point for case in point.case for name in (*case.needs, *case.lost_by)]
    waiting += [name for misconception in declared.misconception for name in misconception.shown_by]
    used = set()
    while waiting:
        if (current := waiting.pop()) not in used:
            used.add(current)
            waiting += [name for pattern in words.claims.get(current, ()) for name in pattern.names]
    assert {name for name in used - known if not re.fullmatch(from_engine, name)} == set()
    in_bases = {
        claim for base in (RUBRICS / "bases").iterdir() for claim in tomllib.loads(base.read_text("utf-8"))["claims"]
    }
    assert set(declared.claims) - used - in_bases - {"HYPOTHESIS"} == set()


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.jsonl")), ids=lambda path: path.stem)
def test_labelled_answers(path):
    answers = mark_file(path)
    points = sum(len(each.case["points"]) for each in answers)
    assert sum(len(each.missed) for each in answers) <= (0.08 if path.stem.endswith("unseen") else 0.03) * points
    assert sum(bool(each.result.review) for each in answers) <= 0.2 * len(answers)


@pytest.mark.parametrize(
    "opening", ["Interpretation: ", "Interpretation is that ", "Interpret the value of R squared in context: "]
)
def test_a_heading_before_an_answer_is_no_copy_of_the_question(opening):
    text = f"{opening}99.6% of the variation in exam score is explained by hours studied."
    assert earned("interpret-r-squared", text) == "share variation_in_y"


@pytest.mark.parametrize(
    ("family", "text", "points"),
    [
        ("conclude-slope-test", "There is strong evidence against H0, so they are related.", "decision meaning"),
        ("conclude-slope-test", "Reject H0 (there is no significant link). They are related.", "decision meaning"),
        ("conclude-slope-test", "Reject H0, as the associated p-value is small.", "decision"),
        (
            "interpret-intercept",
            "It is 43, meaning that with 0 hours the score is 43. That is unreliable.",
            "at_zero value caution",
        ),
        ("interpret-slope", "For each extra hour the score is predicted to rise by 4.3 times.", "per_unit not_causal"),
        ("interpret-correlation", "Positive. Two outliers have more hours and lower scores.", "direction"),
        ("correlation-and-cause", "They are linked, but not because hours studied causes exam score.", "no_causation"),
        ("correlation-and-cause", "There is an inverse correlation.", ""),
    ],
)
def test_a_word_counts_only_in_its_own_clause(family, text, points):
    assert earned(family, text) == points


def test_one_stray_sentence_does_not_cancel_several_and_goes_to_review():
    text = "It is not reliable. It is risky to use. 30 is outside the data. The line is accurate."
    result = result_of("judge-prediction", text, at=30)
    assert (result.score, result.review) == (2, True)
    assert earned("judge-prediction", "It is not reliable. The line is accurate.", at=30) == ""


def some(family, **figures):
    """The first of its questions, on an observational study, whose written part has these settings."""
    questions = (q for seed in range(200) if "randomised experiment" not in (q := generate(family, seed)).prompt)
    return next(q for q in questions if figures.items() <= next(p for p in q.parts if p.kind == "text").figures.items())


def test_causal_wording_is_right_only_for_an_experiment():
    for question in (generate("interpret-slope", seed) for seed in range(20)):
        x, y = question.dataset.x.name, question.dataset.y.name
        result = mark(question, {"answer": f"Each extra unit of {x} causes {y} to change."}).parts["answer"]
        assert result.points["not_causal"] == ("randomised experiment" in question.prompt)


def test_another_explanation_must_fit_the_story():
    question = some("correlation-and-cause", reversible="0")
    third = question.parts[0].subject.confounders[0]
    marked_as = {
        "A third variable could affect both.": (1, None),
        "It could be the other way round.": (1, None),
        f"It could be {third} that affects both.": (2, False),
        "The colour of my socks could be a third variable.": (2, True),
    }
    for text, (score, is_doubted) in marked_as.items():
        result = mark(question, {"answer": f"Correlation does not imply causation. {text}"}).parts["answer"]
        assert result.score == score and is_doubted in (None, result.review), text


def test_an_answer_that_was_learnt_for_another_study_is_named():
    one, other = (some("interpret-correlation"), generate("interpret-correlation", 5))
    assert one.dataset.x.name != other.dataset.x.name
    assert mark(other, {"answer": one.parts[0].key}).parts["answer"].slip == "other-study"


@pytest.mark.parametrize(
    ("r", "said", "score"),
    [
        (-0.8, "Reject H0. There is evidence that y tends to fall as x rises.", 2),
        (-0.8, "Reject H0. There is evidence of a positive correlation.", 1),
        (-0.8, "Reject H0. There is evidence that y rises as x rises.", 1),
        (-0.2, "Do not reject H0. There is not enough evidence that y tends to fall as x rises.", 2),
    ],
)
def test_a_conclusion_has_the_direction_that_was_found(r, said, score):
    question = (
        built_in().family("test-correlation").generate(1, given={"n": 12, "r": r, "tail": "lower", "alpha": 0.05})
    )
    assert mark(question, {"conclusion": said}).score == score


@pytest.mark.parametrize(
    ("bend", "shape", "score"), [("1", "a U shape", 2), ("1", "an upside down U", 1), ("-1", "a U shape", 1)]
)
def test_a_curve_must_bend_the_right_way(bend, shape, score):
    assert (
        mark(some("zero-correlation", bend=bend), {"answer": f"There is no linear link, but it is {shape}."}).score
        == score
    )


def test_an_answer_that_names_one_of_its_own_variables_or_a_third_is_about_its_own_study():
    question = next(q for seed in range(600) if (q := generate("interpret-slope", seed)).dataset.y.name == "price")
    assert mark(question, {"answer": question.parts[0].key.replace("price", "sale price")}).score == 2
    said = "Correlation is not causation, as a third variable such as age or blood pressure could affect both."
    assert mark(some("correlation-and-cause", reversible="0"), {"answer": said}).score == 2
