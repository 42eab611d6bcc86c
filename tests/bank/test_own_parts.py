"""What a teacher's own questions need: listed points, marks by hand, hints, margins, pictures and their own data."""

import base64
import io
import random

import pytest
from PIL import Image

from question_bank import InputError, built_in, generate, mark
from question_bank.model.dataset import Names
from question_bank.papers.adjusting import rescaled, without_sections
from question_bank.papers.variants import repeats_itself
from question_bank.verify import faults
from question_bank.writing.pictures import MOST_BYTES, shrunk
from tests.examples import keys

HEAD = 'title = "Own"\nminutes = 3\ntext = "A test gave a p-value of 0.2."\n'
SECTION = '[[section]]\nask = "What do you conclude about the average wait?"\n[[section.part]]\nname = "a"\nmarks = 2\n'
CONCLUSION = """\
answer = "Do not reject the null hypothesis. There is not enough evidence that the mean wait increased."
[[section.part.point]]
label = "The decision"
earns = ["do not reject H0"]
misses = ["accept H0"]
[[section.part.point]]
label = "In context"
earns = ["no evidence that the mean wait increased"]
"""


def family(text):
    return built_in().outside_family("own", text.encode())


@pytest.mark.parametrize(
    ("answer", "score", "is_doubted"),
    [
        ("We fail to reject the null. There's insufficient evidence that the average wait went up.", 2, False),
        ("dont rejct h0, no evidense the mean wait has risen", 2, False),
        ("We cannot reject H₀.", 1, True),
        ("Do not reject H0. There is no evidence that queues have increased.", 2, True),
        ("Reject the null hypothesis.", 0, True),
        ("Accept the null hypothesis.", 0, True),
        ("Do not reject H0, so we accept H0.", 0, True),
        ("Do not reject H0. There is no evidence that the mean wait decreased.", 1, True),
        ("The queue seems to be much as it always was on the whole.", 0, True),
        ("What do you conclude about the average wait?", 0, True),
    ],
)
def test_listed_points_allow_for_spelling_synonyms_and_negation(answer, score, is_doubted):
    result = mark(family(HEAD + SECTION + CONCLUSION).generate(1), {"a": answer}).parts["a"]
    assert (result.score, result.review) == (score, is_doubted)


@pytest.mark.parametrize(
    ("earns", "misses", "answer", "is_earned"),
    [
        ("heat causes sales", "sales cause heat", "The heat causes the sales.", True),
        ("heat causes sales", "sales cause heat", "The sales cause the heat.", False),
        ("p-value above alpha", "reject", "p > α", True),
        ("p-value above alpha", "reject", "α < p", True),
        ("p-value above alpha", "reject", "Alpha is greater than p.", False),
        ("p-value above alpha", "reject", "p is less than alpha", False),
        ("mean", "sample mean", "It is about the sample mean.", False),
        ("population mean", "mean", "It is the true average.", True),
        ("probability 0.093", "zero", "The chance is 0.09.", True),
        ("probability 0.4", "one half", "The chance is 0.", False),
        ("no", "yes", "No, as some are both.", True),
        ("μ ≠ 8", "μ > 8", "H0: μ = 8, Ha: μ ≠ 8", True),
        ("μ ≠ 8", "μ > 8", "μ = 8", False),
        ("no", "yes", "There is no change at all.", False),
        ("independent trials", "fixed", "Independence of the trials.", True),
    ],
)
def test_a_phrase_that_misses_outweighs_one_that_says_less(earns, misses, answer, is_earned):
    point = f'answer = "{earns}"\npoint = {{ label = "It", earns = "{earns}", misses = "{misses}" }}'
    own = family(HEAD + SECTION + point)
    assert mark(own.generate(1), {"a": answer}).score == 2 * is_earned and faults(own, 1) == []


def test_verify_finds_a_model_answer_that_misses_its_own_point():
    assert (
        "is marked partial"
        in faults(family(HEAD + SECTION + CONCLUSION.replace("Do not reject the", "Keep the")), 1)[0]
    )


def test_a_part_that_is_marked_by_hand_waits_for_a_teacher():
    own = family(HEAD + SECTION + 'by_hand = true\nanswer = "A sketch."\nhint = "Shade {2} tails."')
    question = own.generate(1)
    assert [mark(question, {"a": text}).parts["a"].review for text in ("Drawn.", "")] == [True, None]
    assert question.parts[0].hint == "Shade 2 tails."
    assert faults(own, 1) == [] and repeats_itself(own)


def test_a_margin_accepts_rough_figures_and_follows_them_through():
    later = '[[section.part]]\nname = "b"\nmarks = 1\nformula = "a / 3"\nwithin = 0.5'
    question = family(HEAD + SECTION + f'formula = "100 * 0.9007"\nwithin = 0.5\n{later}').generate(1)
    answers = ({"a": "90", "b": "30"}, {"a": "91", "b": "30"}, {"a": "80", "b": "27"}, {"a": "80", "b": "28"})
    assert [mark(question, each).score for each in answers] == [3, 1, 1, 0]


def noise(size):
    Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1])).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def with_picture(data, description="Noise"):
    picture = f'show = ["{{it}}"]\n[picture.it]\ndescription = "{description}"\ndata = "{data}"\n'
    return family(HEAD + picture + SECTION + 'formula = "2"')


def test_a_picture_is_made_small_and_must_be_one_with_a_description():
    (picture,) = with_picture(data := shrunk(noise((1500, 900)))).generate(1).exhibits
    assert len(base64.b64decode(picture.data)) <= MOST_BYTES and picture.width > picture.height > 100
    with pytest.raises(InputError, match="Describe"):
        with_picture(data, " ").generate(1)
    for bad in (base64.b64encode(b"<svg onload='x'/>").decode(), base64.b64encode(noise((200, 200))).decode(), "?a"):
        with pytest.raises(InputError, match="picture"):
            with_picture(bad)


PAIRS = 'x = { name = "age", values = [1, 2, 4, 5, 7, 9] }\ny = { name = "price", values = [90, 71, 66, 40, 42, 12] }\n'


@pytest.mark.parametrize(("vary", "rows", "count"), [("no", 6, 1), ("nudge", 6, 8), ("sample", 4, 5)])
def test_own_figures_take_the_place_of_ready_made_data(vary, rows, count):
    own = family(f'{built_in().family("pearson").source}\n[dataset]\n{PAIRS}vary = "{vary}"\nrows = 4')
    datasets = {own.generate(seed).dataset for seed in range(8)}
    assert len(datasets) >= count and {(each.n, each.y.name) for each in datasets} == {(rows, "price")}
    assert repeats_itself(own) == (vary == "no") and faults(own, 1) == faults(own, None) == []


def test_own_figures_are_givens_in_a_question_with_none_ready_made():
    own = family(HEAD + f"[dataset]\n{PAIRS}" + SECTION + 'formula = "mean(y)"')
    assert mark(own.generate(1), {"a": "53.5"}).score == 2


@pytest.mark.parametrize("name", ["full-analysis", "pearson", "draw-scatter", "mean-interval"])
def test_any_lettered_part_can_be_dropped_and_the_marks_changed(name):
    question = generate(name, 1)
    for place in range(len(question.sections)):
        cut = rescaled(without_sections(question, [place]), 6)
        cut = type(cut).from_json(cut.to_json())
        assert len(cut.sections) == len(question.sections) - 1 and mark(cut, keys(cut)).score == pytest.approx(6)


CENTRE = ["A has higher median", "A did better", "B has lower median"], ["B has higher median"]
SPREAD = ["B more spread", "A more consistent", "B larger IQR"], ["A more spread"]


@pytest.mark.parametrize(
    ("phrases", "answer", "is_earned"),
    [
        (CENTRE, "B did better than A.", False),
        (CENTRE, "Class A has a lower median than class B.", False),
        (CENTRE, "Class B has a higher median.", False),
        (CENTRE, "A did better than B.", True),
        (CENTRE, "A has a higher median but B is more spread out", True),
        (SPREAD, "A has a higher median but B is more spread out", True),
        (SPREAD, "B is more consistent than A.", False),
        ((["reject H0"], []), "Reject H1 and keep H0.", False),
        ((["mean is less than 500"], []), "Since p is less than 0.05 we reject H0, so the mean is 500 g.", False),
        ((["mean is less than 500"], []), "p is less than 0.05, so the mean is under 500 g.", True),
    ],
)
def test_the_right_words_in_the_wrong_places_earn_nothing(phrases, answer, is_earned):
    point = 'answer = "Model."\n[[section.part.point]]\nlabel = "It"\nearns = {}\nmisses = {}\n'.format(*phrases)
    assert mark(family(HEAD + SECTION + point).generate(1), {"a": answer}).score == 2 * is_earned


@pytest.mark.parametrize(
    ("formula", "from_tables", "wrong"),
    [
        ("normal_above((41000 - mu) / sd)", ["0.0239"], "0.0228"),
        ("100 * normal_below((30000 - mu) / sd)", ["28.1"], "27.4"),
        ("mu + sd * normal_inverse(0.9)", ["38004", "38,013"], "39574"),
        ("normal_below((36000 - mu) / sd) - normal_below((30000 - mu) / sd)", ["0.5100"], "0.5300"),
    ],
)
def test_a_student_who_uses_tables_loses_nothing(formula, from_tables, wrong):
    own = family(f'{HEAD}given = {{ mu = 32500, sd = 4300 }}\n{SECTION}formula = "{formula}"\n')
    question = own.generate(1)
    assert [mark(question, {"a": each}).score for each in (*from_tables, wrong)] == [2] * len(from_tables) + [0]
    assert len(question.sections[0].solution) == len(question.steps) > 1 and faults(own, 1) == []


def test_a_forgotten_root_is_named_and_followed_through_without_being_listed():
    t = '{ name = "t", marks = 1, formula = "(xbar - 500) / (s / sqrt(n))", usual_slips = true }'
    p = '{ name = "p", marks = 1, formula = "t_below(t, n - 1)" }'
    own = family(f'{HEAD}given = {{ xbar = 495.2, s = 8, n = 16 }}\n[[section]]\nask = "Test."\npart = [{t}, {p}]')
    result = mark(own.generate(1), {"t": "-0.6", "p": "0.2787"})
    assert result.score == 1 and "a division is left out" in result.parts["t"].feedback and faults(own, 1) == []


@pytest.mark.parametrize(("answer", "is_doubted"), [("Use the mean.", False), ("The middle one.", True), ("", False)])
def test_a_lost_point_goes_to_review_unless_a_phrase_settles_it(answer, is_doubted):
    point = 'answer = "Median."\n[[section.part.point]]\nlabel = "It"\nearns = "median"\nmisses = "use the mean"\n'
    result = mark(family(HEAD + SECTION + point).generate(1), {"a": answer}).parts["a"]
    assert (result.score, bool(result.review)) == (0, is_doubted)


@pytest.mark.parametrize(
    ("steps", "part", "key"),
    [
        ('step.p = { formula = "normal_above((x - 5) / 2)" }', 'like = "p"\nusing = { x = "y" }', "0.841"),
        ('step.table_value_1 = { formula = "7" }', 'formula = "table_value_1 + normal_above(x - 7)"', "7.50"),
        ('step.w = { formula = "1 / (x - 7)" }', 'formula = ["w * 2", "3"]', "3.00"),
        ("", f'usual_slips = true\nformula = "{"+".join(["x*y/21"] * 50)}+normal_above(x-7)"', "50.50"),
    ],
    ids=range(4),
)
def test_implied_steps_change_no_key(steps, part, key):
    assert family(f"{HEAD}given = {{ x = 7, y = 3 }}\n{steps}\n{SECTION}{part}\n").generate(1).part("a").key == key


@pytest.mark.parametrize(("typed", "said"), [("123", "Right"), ("123.1", "impossible"), ("123.6", "")])
def test_a_limit_may_be_a_formula_and_a_true_rounding_may_cross_it(typed, said):
    step = 'step.p = { formula = "x + 0.01", limits = { least = "x", because = "so" } }'
    own = family(f'{HEAD}given = {{ x = 500, y = 123.4 }}\n{step}\n{SECTION}like = "p"\nusing = {{ x = "y" }}\n')
    result = mark(own.generate(1), {"a": typed}).parts["a"]
    assert [word for word in ("Right", "impossible") if word in result.feedback] == said.split()


@pytest.mark.parametrize(
    ("earns", "answer", "is_earned"),
    [
        ("the mean is above 500", "It is not true that the mean is not above 500.", False),
        ("there is sufficient evidence", "There is enough evidence.", True),
        ("sales rise with price", "Sales fall as the price rises.", False),
    ],
)
def test_a_double_denial_or_a_split_direction_is_not_taken_on_trust(earns, answer, is_earned):
    point = f'answer = "{earns}"\npoint = {{ label = "It", earns = "{earns}" }}'
    result = mark(family(HEAD + SECTION + point).generate(1), {"a": answer}).parts["a"]
    assert (result.score == 2 and not result.review) == is_earned


def test_money_has_both_of_its_decimals():
    text = (
        HEAD.replace("A test gave a p-value of 0.2.", "It costs £{cost}, and weighs {cost} kg.") + "given.cost = 2.5\n"
    )
    assert family(text + SECTION + 'formula = "2 * cost"').generate(1).prompt == "It costs £2.50, and weighs 2.5 kg."


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("{cost} euros or {cost} {unit}", "2.50 euros or 2.50 dollars"),
        ("between {cost} and {2 * cost + 0.1} {unit}", "between 2.50 and 5.10 dollars"),
        ("({cost}, {cost + 0.25}) euros", "(2.50, 2.75) euros"),
        ("{2 * cost} euros, {cost} thousand euros", "5 euros, 2.5 thousand euros"),
        ("{cost} pounds, {cost:1} euros, 1.5 euros", "2.5 pounds, 2.5 euros, 1.5 euros"),
    ],
)
def test_money_that_is_named_in_words_has_both_decimals(written, shown):
    text = HEAD.replace("A test gave a p-value of 0.2.", written) + 'given.cost = 2.5\nwords.unit = "dollars"\n'
    assert family(text + SECTION + 'formula = "2 * cost"').generate(1).prompt == shown


@pytest.mark.parametrize(
    ("unit", "shown"),
    [("thousand euros", "thousands of euros"), ("thousand per year", "thousand per year"), ("euros", "euros")],
)
def test_a_unit_that_is_a_multiple_reads_well_after_in(unit, shown):
    assert Names(name="cost", unit=unit).described("y") == f"cost ($y$, in {shown})"


@pytest.mark.parametrize(
    ("earns", "answer", "score"),
    [
        ("the intercept is meaningless", "The intercept is meaningful.", 0),
        ("the percentile", "It is the percentage.", 0),
        ("the cost rises", "Each mo the cost rises.", 2),
    ],
)
def test_a_word_is_not_taken_for_one_that_only_looks_like_it(earns, answer, score):
    point = f'answer = "{earns}"\npoint = {{ label = "It", earns = "{earns}" }}'
    result = mark(family(HEAD + SECTION + point).generate(1), {"a": answer}).parts["a"]
    assert result.score == score or (score == 0 and result.review)
