import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.written import FOLDER, mark_file
from question_bank import Question, generate, mark
from question_bank.marking.written.rubric import language, rubric, rubric_names
from tests.examples import STUDY_HOURS, dataset, marked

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
    )
    known = {*words.claims, *(tag for tags in words.lexicon.phrases.values() for tag in tags)}
    known |= {name for tag, figure in declared.figures.items() for name in (tag, f"SCALED_{tag}", figure.step)}
    waiting = [name for point in declared.point for name in (*point.attempted, *point.shaky, *point.sure)]
    waiting += [name for point in declared.point for case in point.case for name in (*case.needs, *case.lost_by)]
    waiting += [name for misconception in declared.misconception for name in misconception.shown_by]
    used = set()
    while waiting:
        if (current := waiting.pop()) not in used:
            used.add(current)
            waiting += [name for pattern in words.claims.get(current, ()) for name in pattern.names]
    assert {name for name in used - known if not re.fullmatch(from_engine, name)} == set()
    assert set(declared.claims) - used == set()


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.jsonl")), ids=lambda path: path.stem)
def test_labelled_answers(path):
    answers = mark_file(path)
    points = sum(len(each.case["points"]) for each in answers)
    assert sum(len(each.missed) for each in answers) <= (0.08 if path.stem == "unseen" else 0.03) * points
    assert sum(bool(each.result.review) for each in answers) <= 0.2 * len(answers)
