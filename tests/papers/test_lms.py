"""The exports are parsed back and marked as Moodle and Canvas would mark them."""

import base64
import html
import io
import random
import re
from decimal import ROUND_HALF_UP, Decimal
from functools import partial
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from question_bank import Dataset, InputError, Question, generate, list_families, mark
from question_bank.marking.pauses import as_asked, with_pauses
from question_bank.model.formula import formula
from question_bank.model.rounding import to_decimals, to_figures
from question_bank.model.values import cells, shaped
from question_bank.simulate import HABITS, numbers
from tests import examples
from tests.examples import dataset
from tests.papers.making import moodle_files, qti_zip

SEED = 918273645546372819
FAMILIES = [family.id for family in list_families()]
GAP = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE_V|NM):(.*?)(?<!\\)\}", re.DOTALL)


def issued(family: str) -> Question:
    return examples.issued(family, SEED)


def own_data(x_name: str = "hours", y: tuple[float, ...] = (52, 55, 61, 64, 70, 73)) -> Dataset:
    return Dataset.from_json({"x": {"name": x_name, "values": (1, 2, 3, 4, 5, 6)}, "y": {"name": "score", "values": y}})


def moodle_xml(title: str, variants: dict) -> bytes:
    return moodle_files(title, 60, variants)["moodle.xml"]


def moodle(*questions: Question, title: str = "Paper") -> Element:
    return fromstring(moodle_xml(title, {"K7QM": questions}))


def gaps(quiz: Element) -> list[tuple[int, list[tuple[bool, str, str]]]]:
    """Each gap's weight, and (is it right, answer, feedback) for each of its answers."""

    def answer(text: str) -> tuple[bool, str, str]:
        given, *feedback = re.split(r"(?<!\\)#", re.sub("^(=|%0%)", "", text))
        decoded = [html.unescape(each).replace(r"\}", "}").replace(r"\#", "#") for each in (given, "".join(feedback))]
        return text.startswith("="), *decoded

    text = "".join(each.text for each in quiz.findall("question[@type='cloze']/questiontext/text"))
    return [(int(weight), [answer(each) for each in body.split("~")]) for weight, _, body in GAP.findall(text)]


def moodle_verdict(answers: list[tuple[bool, str, str]], typed: str) -> tuple[bool, str]:
    for right, answer, feedback in answers:
        middle, reach = map(Decimal, answer.split(":"))
        if abs(Decimal(typed) - middle) <= reach:
            return right, feedback
    return False, ""


def in_order_asked(question: Question) -> list:
    """The parts that have gaps. A grid is read row by row."""
    order = []
    for part in sorted(question.parts, key=lambda part: part.section):
        grid = question.grid_of(part)
        order += [cell.part for row in grid.rows for cell in row if not isinstance(cell, str)] if grid else [part.id]
    parts = {part.id: part for part in question.parts if part.kind in ("number", "choice", "hypotheses")}
    return [parts[name] for name in dict.fromkeys(order) if name in parts]


def canvas(*questions: Question, title: str = "Paper") -> tuple[ZipFile, list[Element]]:
    """The package, and the items that take an answer."""
    package = ZipFile(io.BytesIO(qti_zip(title, {"K7QM": questions})))
    quiz = fromstring(package.read(package.namelist()[0]))
    return package, [item for item in quiz.findall(".//{*}item") if item.find("{*}resprocessing") is not None]


def canvas_accepts(item: Element, typed: str) -> bool:
    power = re.search(r"by 10<sup>(\d+)", item.findtext(".//{*}mattext"))
    value = Decimal(typed).scaleb(int(power[1]) if power else 0)
    ends = zip(item.findall(".//{*}vargte"), item.findall(".//{*}varlte"), strict=True)
    return any(Decimal(low.text) <= value <= Decimal(high.text) for low, high in ends)


def assert_within_canvas_limits(package: ZipFile) -> None:
    for item in fromstring(package.read(package.namelist()[0])).findall(".//{*}item"):
        assert item.find("{*}resprocessing") is not None
        assert len(item.findtext("{*}presentation/{*}material/{*}mattext")) <= 16_384
        assert len(item.findtext("{*}itemfeedback//{*}mattext", "")) <= 5_120


def honest_scripts(question: Question) -> list[dict[str, str]]:
    rng = random.Random(1)
    return [{part.id: part.key for part in question.parts}, *(numbers(question, rng, habit) for habit in [*HABITS] * 3)]


def shown(markup: str) -> str:
    return BeautifulSoup(markup, "html.parser").get_text()


@pytest.mark.parametrize("family", FAMILIES)
def test_moodle_carries_every_part_and_credits_honest_work(family):
    question = issued(family)
    quiz, scripts = moodle(question), honest_scripts(question)
    scale = sum(float(grade.text) for grade in quiz.iter("defaultgrade")) / question.marks
    assert scale in (1, 2, 4, 20, 100)
    for part, (weight, answers) in zip(in_order_asked(question), gaps(quiz), strict=True):
        assert weight >= 1 and abs(weight - part.marks * scale) < 1
        if part.kind == "number":
            assert all(moodle_verdict(answers, script[part.id])[0] for script in scripts), part.id
            assert not moodle_verdict(answers, str(abs(Decimal(part.key)) * 2 + 1))[0]
        elif part.kind == "hypotheses":
            assert [shown(answer) for right, answer, _ in answers if right] == [part.key] and len(answers) >= 4
        else:
            expected = [(option.id == part.key, option.feedback) for option in part.options]
            assert [(right, shown(feedback)) for right, _, feedback in answers] == expected
    letters = re.findall(
        r"<strong>(\(\w\))</strong>", "".join(e.text for e in quiz.findall("question/questiontext/text"))
    )
    assert letters == sorted(letters)
    by_hand = [part for part in question.parts if part.kind in ("text", "points", "line", "bars", "box")]
    for part, essay in zip(by_hand, quiz.findall("question[@type='essay']"), strict=True):
        assert part.key in shown(essay.findtext("graderinfo/text"))
    for field in quiz.findall("question/*[@format]"):
        files = {file.get("name"): base64.b64decode(file.text) for file in field.findall("file")}
        assert set(re.findall(r'@@PLUGINFILE@@/([^"]+)', field.findtext("text"))) == set(files)
        assert all(fromstring(content).tag.endswith("svg") for content in files.values())


@pytest.mark.parametrize("family", FAMILIES)
def test_canvas_carries_every_part_and_credits_honest_work(family):
    question = issued(family)
    (package, items), scripts = canvas(question), honest_scripts(question)
    points = [float(item.findall(".//{*}fieldentry")[1].text) for item in items]
    assert sum(points) == pytest.approx(question.marks)
    for part, item, worth in zip(sorted(question.parts, key=lambda part: part.section), items, points, strict=True):
        assert worth == pytest.approx(part.marks, abs=0.01)
        if part.kind == "number":
            assert all(canvas_accepts(item, script[part.id]) for script in scripts), part.id
            assert not canvas_accepts(item, str(abs(Decimal(part.key)) * 2 + 1))
        elif part.kind == "choice":
            labels = [label.get("ident") for label in item.findall(".//{*}response_label")]
            assert part.options[labels.index(item.findtext(".//{*}varequal"))].id == part.key
    listed = {file.get("href") for file in fromstring(package.read("imsmanifest.xml")).findall(".//{*}file")}
    assert listed == set(package.namelist()) - {"imsmanifest.xml"}
    quiz = package.read(package.namelist()[0]).decode()
    assert set(re.findall(r'src="([^"]+)"', quiz)) == {name for name in listed if name.endswith(".svg")}
    assert quiz.count("Solution&lt;") == len(question.sections) and "too long to show" not in quiz
    assert_within_canvas_limits(package)


def test_a_slip_gets_feedback_in_moodle_and_no_marks_in_either():
    question = generate("regression-line", 1, dataset=own_data())
    values = question.values()
    x_on_y = f"{values['sxy'] / values['syy']:.3f}"
    place = [part.id for part in question.parts].index("slope")
    right, feedback = moodle_verdict(gaps(moodle(question))[place][1], x_on_y)
    assert not right and "x on y" in feedback
    assert not canvas_accepts(canvas(question)[1][place], x_on_y)


def test_tolerances_stop_where_honest_rounding_does():
    question = generate("pearson", 1, dataset=own_data())
    part, (_, answers) = list(zip(in_order_asked(question), gaps(moodle(question)), strict=True))[-1]
    key = Decimal(part.key)
    assert moodle_verdict(answers, f"{key:.2f}")[0]
    assert not any(moodle_verdict(answers, str(key + Decimal(off)))[0] for off in ("0.003", "-0.02"))


def test_canvas_asks_for_a_tiny_answer_scaled_up():
    question = generate("regression-line", 1, dataset=own_data(y=(52e-7, 55e-7, 61e-7, 64e-7, 70e-7, 73e-7)))
    _, items = canvas(question)
    bounds = [
        Decimal(end.text) for item in items for tag in ("vargte", "varlte") for end in item.findall(f".//{{*}}{tag}")
    ]
    assert all(not bound or abs(bound) >= Decimal("0.0001") for bound in bounds)
    slope, item = next(pair for pair in zip(question.parts, items, strict=True) if pair[0].id == "slope")
    # Sums that are rounded to three figures give 4.57e-7, where the key is 4.37e-7.
    assert [canvas_accepts(item, typed) for typed in (slope.key, "4.57e-7")] == [True, True]
    assert not any(canvas_accepts(item, typed) for typed in ("4.15e-7", "4.47e-7", "4.65e-7"))


@pytest.mark.parametrize("family", ["spearman", "fit-exponential", "two-sample-t", "quartiles-and-box-plot"])
def test_one_convention_is_stated_in_place_of_the_choice(family):
    question = issued(family)
    label, package = f"use {question.conventions[0].label}.", canvas(question)[0]
    offered = [each.leeway for each in question.sections if each.leeway and each.prompt.endswith(each.leeway)]
    for text in (moodle(question).findtext("question/questiontext/text"), package.read(package.namelist()[0]).decode()):
        assert html.escape(label, quote=False) in text
        assert offered and not any(each[:12] in text for each in offered)


@pytest.mark.parametrize("family", [family for family in FAMILIES if issued(family).other_parts])
def test_one_method_is_named_and_no_other_is_offered(family):
    question = issued(family)
    package = canvas(question)[0]
    in_moodle = " ".join(each.text for each in moodle(question).findall("question/questiontext/text"))
    for text in (in_moodle, html.unescape(package.read(package.namelist()[0]).decode())):
        assert f"Method for this quiz:</strong> {question.methods[0].label}." in text
        assert not re.search(r"or else|or by the|instead\.|You may use", text)


def pairs(count: int, least: int = 1000) -> Dataset:
    rng = random.Random(1)
    columns = {
        name: {"name": name, "values": [rng.randint(least, least + 30) / 10 for _ in range(count)]} for name in "xy"
    }
    return Dataset.from_json(columns)


@pytest.mark.parametrize(("family", "count"), [("spearman-ties", 40), ("full-analysis", 40), ("pearson", 300)])
def test_a_teachers_data_keep_within_canvas_limits_and_stay_with_the_first_answer(family, count):
    question = generate(family, 1, dataset=pairs(count))
    package, items = canvas(question)
    assert_within_canvas_limits(package)
    assert items[0].findtext(".//{*}mattext").count("<td>10") >= 2 * count


def test_data_too_long_for_canvas_are_refused():
    with pytest.raises(InputError, match="Question 2 has more data than Canvas can show"):
        canvas(issued("pearson"), generate("pearson", 1, dataset=pairs(500, 10**7)))


def test_the_width_of_a_box_says_nothing_of_its_key():
    widths = {
        max(len(text.partition(":")[0]) for _, text, _ in each)
        for _, each in gaps(moodle(issued("rank-with-ties")))[:6]
    }
    assert len(widths) == 1


def test_a_slip_among_honest_results_is_still_refused():
    question = generate("fit-exponential", 1, dataset=dataset([1, 2, 3, 4, 5], [13, 24, 46, 79, 149]), at=2.5)
    answers = gaps(moodle(question))[[part.id for part in in_order_asked(question)].index("prediction")][1]
    assert mark(question, {"prediction": "32.83"}).parts["prediction"].slip
    assert [moodle_verdict(answers, typed)[0] for typed in ("32.82", "32.83", "32.84")] == [True, False, True]


def scripts_kept(family, rounded, route_of=formula):
    """How many scripts the site credits in full. Moodle must too."""
    credited = 0
    for question in (generate(family, seed) for seed in range(6)):
        held, asked = question.values(), {box.step for box in question.numbers()}
        for step in question.steps:
            result = cells(route_of(step.routes[0])(held))
            held[step.id] = shaped(tuple(map(rounded, result)) if step.id in asked else result, held[step.id])
        script = {box.id: f"{cells(held[box.step])[box.cell]:f}" for box in question.numbers()}
        if all(mark(question, script).parts[name].status.credited for name in script):
            credited += 1
            boxes = zip(in_order_asked(question), gaps(moodle(question)), strict=True)
            assert all(moodle_verdict(answers, script[part.id])[0] for part, (_, answers) in boxes if part.id in script)
    return credited


@pytest.mark.parametrize(
    "family", ["pearson", "regression-line", "two-lines-analysis", "fit-exponential", "mean-interval", "index-numbers"]
)
@pytest.mark.parametrize("rounded", [partial(to_decimals, decimals=2), partial(to_figures, figures=3)])
def test_work_that_the_site_credits_in_full_is_not_docked(family, rounded):
    assert scripts_kept(family, rounded)


@pytest.mark.parametrize("family", ["fit-power", "prediction-interval", "one-way-anova", "residual-analysis"])
def test_rounding_inside_a_formula_is_not_docked(family):
    def most_paused(text):
        return (formula(text), *with_pauses(text))[-1]

    assert scripts_kept(family, partial(as_asked, ROUND_HALF_UP), most_paused)


def test_each_moodle_category_holds_one_whole_variant_with_no_key_in_its_essays():
    variants = {code: [generate("pearson", seed), generate("spot-the-error", seed)] for seed, code in enumerate("AB")}
    quiz, codes = fromstring(moodle_xml("/Stats 1/2", variants)), []
    for entry in quiz:
        if path := entry.findtext("category/text"):
            codes.append(re.fullmatch(r"\$course\$/top/ //Stats 1//2 \(\w{6}\)/Variant (.)", path)[1])
        else:
            assert entry.findtext("name/text").endswith(f"variant {codes[-1]}")
    assert codes == ["A", "B"]
    r = variants["A"][0].part("pearson_r").key.lstrip("-")
    assert r not in quiz.findtext("question[@type='essay']/questiontext/text")
    assert ZipFile(io.BytesIO(qti_zip("Paper", variants))).read("imsmanifest.xml").count(b"imsqti_xmlv1p2") == 2


def test_another_paper_with_the_same_title_has_its_own_categories():
    assert len({moodle(generate("pearson", seed)).findtext("question/category/text") for seed in (1, 2)}) == 2


def test_what_lies_between_far_apart_honest_results_is_refused():
    scores = (52.3, 55.1, 61.7, 64.2, 70.9, 73.3)
    years = {"x": {"name": "year", "values": range(1990, 1996)}, "y": {"name": "score", "values": scores}}
    question = generate("regression-line", 1, dataset=Dataset.from_json(years))
    place = [part.id for part in question.parts].index("sxy")
    answers = gaps(moodle(question))[place][1]
    honest = sorted(Decimal(script["sxy"]) for script in honest_scripts(question))
    assert all(moodle_verdict(answers, str(each))[0] for each in honest)
    assert honest[-1] - honest[0] > 30 and not moodle_verdict(answers, str(Decimal(question.parts[place].key) + 20))[0]


@pytest.mark.parametrize("typed", ["-0.087", "-0.0872", "-0.0871", "-0.09"])
def test_the_exports_take_the_same_short_roundings_as_the_marker(typed):
    pairs = {
        "x": {"name": "x", "values": (10, 20, 30, 40, 50)},
        "y": {"name": "y", "values": (5.1, 4.13, 3.4, 2.5, 1.555)},
    }
    question = generate("regression-line", 1, dataset=Dataset.from_json(pairs))
    place = [part.id for part in question.parts].index("slope")
    right = mark(question, {"slope": typed}).parts["slope"].status.credited
    assert moodle_verdict(gaps(moodle(question))[place][1], typed)[0] == right
    assert canvas_accepts(canvas(question)[1][place], typed) == right
