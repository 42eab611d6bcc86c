"""A teacher's question in use: on papers, in set work, in practice, and with its key corrected."""

import io
import zipfile
from functools import reduce

import pytest

from question_bank import InputError, built_in
from question_bank.papers.building import Placed
from question_bank.papers.correcting import corrected
from tests.examples import keys
from tests.web.school import OWN_QUESTION
from tests.web.test_homework import HOMEWORK
from tests.web.visitor import question_at, soup, stored

WRONG_KEY = OWN_QUESTION.replace('formula = "sold - predicted"', 'formula = "sold + predicted"')
FIXED = 'title = "Fixed"\nminutes = 2\ntext = "Take 6 and 7."\n[[section]]\nask = "Multiply."\n'
PRODUCT = '[[section.part]]\nname = "p"\nmarks = 1\nformula = "6 * 7"\n'
CHOICE = '[[section.part]]\nname = "c"\nmarks = 1\nright."{}" = {{}}\nwrong."{}" = {{}}\nwrong."Neither" = {{}}\n'


@pytest.fixture
def ana(school):
    return school.new_student("ana")


def publish(school, question, source):
    assert school.teacher.form(f"{question}/file", "#editor").send(source=source, do="use").location.endswith("/use")


def set_own(school, source=OWN_QUESTION, **terms):
    question = school.write_question(source)
    return question, school.set_paper(school.build_paper(f"own-{question.split('/')[2]}"), **terms)


def hand_in(school, student, work, answers):
    attempt = school.start(student, work)
    student.save(attempt, **answers(question_at(school.app, attempt)))
    student.submit(attempt, {"anyway": ""})
    school.work()
    return attempt


def score(app, attempt):
    return stored(app, attempt, lambda found: found.score)


def truly(question):
    values = question.values()
    return keys(question) | {"residual": str(values["sold"] - values["predicted"])}


def builder(school, paper):
    form = school.teacher.form(paper, "#builder")
    return form, [name.removeprefix("marks-") for name in form.fields if name.startswith("marks-")]


def excerpts(school, paper):
    return [each.text for each in school.teacher.page(paper).select(".excerpt")]


def test_one_question_changes_and_the_others_stay_as_they_were(school):
    paper = school.build_paper("pearson", "regression-line", "mean-interval")
    (form, seeds), before = builder(school, paper), excerpts(school, paper)
    form.send({f"heading-{seeds[0]}": "Section A", "do": f"down:{seeds[0]}"})
    assert excerpts(school, paper) == [before[1], before[0], before[2]]
    assert builder(school, paper)[0].value(f"heading-{seeds[1]}") == "Section A"
    builder(school, paper)[0].send(do=f"redraw:{seeds[2]}")
    assert excerpts(school, paper)[:2] == [before[1], before[0]] and builder(school, paper)[1][2] != seeds[2]
    builder(school, paper)[0].send(do=f"remove:{seeds[1]}")
    assert builder(school, paper)[0].value(f"heading-{seeds[0]}") == "Section A"


def test_a_part_is_dropped_and_marks_are_changed_for_students_too(app, school, ana):
    paper = school.build_paper("pearson", "regression-line")
    form, seeds = builder(school, paper)
    form.send({f"parts-{seeds[0]}": ["0"], f"marks-{seeds[1]}": "7½", "instructions": "<i>No notes.</i>"})
    assert "2 questions, 10½ marks" in school.teacher.text(paper)
    work = school.set_paper(paper)
    assert "<i>No notes.</i>" in ana.text(f"{work}/start")
    attempt = school.sit(ana, work)
    assert len(question_at(app, attempt).sections) == 1 and score(app, attempt) == 10.5


@pytest.mark.parametrize(
    ("box", "typed", "said"),
    [("marks", "lots", "not a number"), ("marks", "0", "from 0.25"), ("parts", [], "one part")],
)
def test_a_mistake_in_the_builder_saves_nothing_and_keeps_what_was_typed(school, box, typed, said):
    form, seeds = builder(school, paper := school.build_paper("pearson"))
    again = form.after({f"{box}-{seeds[0]}": typed, "title": "Typed"})
    assert said in again.text and again.value("title") == "Typed" and "Typed" not in school.teacher.text(paper)


def test_a_stale_builder_keeps_both_changes(school):
    paper = school.build_paper("pearson", "spearman")
    (first, seeds), (second, _) = builder(school, paper), builder(school, paper)
    setting = school.teacher.form(f"/papers/new?paper={paper.split('/')[2]}")
    first.send({"title": "Theirs", "do": f"up:{seeds[1]}"})
    again = second.after({f"marks-{seeds[0]}": "8"})
    assert "changed elsewhere" in again.text and again.send().status_code == 303
    form, order = builder(school, paper)
    assert (form.value("title"), order, form.value(f"marks-{seeds[0]}")) == ("Theirs", seeds[::-1], "8")
    assert "paper has changed" in setting.after(create="").text


def test_questions_that_give_each_other_away_are_refused_on_one_dataset(school):
    school.save_data()
    form, seeds = builder(school, school.build_paper("regression-line", "interpret-slope"))
    assert "gives away" in form.after({f"data-{seed}": "1" for seed in seeds}).text


def test_a_paper_goes_to_a_colleague_as_one_file(school):
    school.write_question()
    form, seeds = builder(school, paper := school.build_paper("own-1", "pearson"))
    form.send({f"parts-{seeds[0]}": ["0"], f"heading-{seeds[1]}": 'B """', f"marks-{seeds[1]}": "4"})
    file, other = school.teacher.client.get(f"{paper}/export").data, school.new_teacher("other")
    for _ in range(2):
        theirs = other.post("/builder/import", {"file": (io.BytesIO(file), "paper.toml")}).location
    assert other.client.get(f"{theirs}/export").data == file and len(other.page("/questions").select(".rows li")) == 1
    broken = file.replace(b"Ice creams", b"Other").replace(b'family = "pearson"', b'family = "none"')
    assert other.post("/builder/import", {"file": (io.BytesIO(broken), "paper.toml")}).status_code == 422
    assert len(other.page("/questions").select(".rows li")) == 1


def test_a_question_is_private_until_it_is_shared_and_its_draft_always(app, school, ana):
    question, other = school.write_question(), school.new_teacher("other")

    def reach():
        return other.client.get("/bank/own-1").status_code, ana.post("/practice", {"pick": "own-1"}).status_code

    assert reach() == (404, 400) and other.post("/questions/new", {"family": "own-1"}).status_code == 404
    school.teacher.form(f"{question}/use", "#sharing").send(with_colleagues="y", classes="1")
    school.teacher.form(question, "#editor").send({"about-title": "Secret", "do": "save"})
    assert reach() == (200, 303) and "Ice creams" in ana.text("/") and "Secret" not in other.text("/bank")
    guided = ana.start("own-1", guided="on")
    ana.submit(f"{guided}/guide", {"hint": "1 residual"})
    assert "less what was predicted" in ana.text(guided)
    theirs = school.build_paper("own-1", teacher=other)
    school.teacher.confirm(f"{question}/delete")
    assert reach() == (404, 400) and "kiosk" in other.text(theirs)


def test_set_work_keeps_its_version_and_a_paper_follows_the_latest(app, school, ana):
    question, work = set_own(school)
    publish(school, question, OWN_QUESTION.replace("A kiosk", "A van"))
    assert "A kiosk" in question_at(app, school.start(ana, work)).prompt and "A van" in school.teacher.text(
        "/builder/1"
    )
    school.teacher.form(f"{question}/use", "#versions").send(version=1)
    assert school.teacher.client.get(f"{question}/export").text == OWN_QUESTION


def test_a_teachers_slip_is_named_in_the_analysis(school, ana):
    _, work = set_own(school)
    hand_in(school, ana, work, lambda question: keys(question) | {"residual": str(-float(keys(question)["residual"]))})
    assert "were told “Take the prediction from the real sales.”" in school.teacher.text(f"{work}/analysis")


def test_an_answer_to_mark_by_hand_waits_in_review(app, school, ana):
    _, work = set_own(school, FIXED + '[[section.part]]\nname = "e"\nmarks = 3\nby_hand = true\nanswer = "Model."\n')
    attempt = hand_in(school, ana, work, lambda _: {"e": "My essay."})
    assert "My essay." in school.teacher.text(f"{work}/review")
    school.teacher.post(f"{work}{attempt}", {"part": "e", "score": "2"})
    assert stored(app, attempt, lambda found: (found.score, found.provisional)) == (2, False)


def test_the_solution_of_fixed_figures_waits_while_they_can_earn_marks(school, ana, clock):
    _, quiz = set_own(school, FIXED + PRODUCT, release="on_submit")
    school.set_paper("/builder/1", **HOMEWORK | {"opens_at": "2027-03-02T09:00", "closes_at": "2027-03-03T09:00"})
    attempt = hand_in(school, ana, quiz, lambda _: {"p": "1"})
    clock.advance(hours=5)
    assert "Worked solution" not in ana.text(f"{attempt}?q=1")
    clock.advance(days=3)
    assert "Worked solution" in ana.text(f"{attempt}?q=1")


@pytest.mark.parametrize(("kind", "name"), [("pdf", "papers.pdf"), ("moodle", "moodle.xml"), ("qti", "qti.zip")])
def test_it_is_printed_and_exported(school, kind, name):
    school.write_question()
    school.build_paper("own-1")
    made = school.teacher.form("/papers/new?paper=1").send(kind=kind, size=2, create="").location
    school.make_files()
    data = school.teacher.client.get(school.teacher.page(made).select_one("a[href*='/files/']")["href"]).data
    if kind == "qti":
        data = b"".join(map((archive := zipfile.ZipFile(io.BytesIO(data))).read, archive.namelist()))
    assert (b"%PDF" if kind == "pdf" else b"kiosk") in data, name


@pytest.mark.parametrize(
    "mended",
    [OWN_QUESTION, OWN_QUESTION.replace("A kiosk", "A van").replace("[given]", '[given]\nfirst = "whole(1, 9)"')],
    ids=["only the key", "its words and draws too"],
)
def test_a_wrong_key_is_corrected_through_the_preview(app, school, ana, mended):
    ben, cy = school.new_student("ben"), school.new_student("cy")
    question, work = set_own(school, WRONG_KEY)
    done, writing = hand_in(school, ana, work, truly), school.start(ben, work)
    shown = question_at(app, done).prompt
    publish(school, question, mended)
    preview = school.teacher.form(f"{work}/regrade").after(corrected="1")
    assert "would change: 1" in preview.text and score(app, done) == 2
    preview.send(apply="")
    assert score(app, done) == 3 and question_at(app, done).prompt == shown
    assert [score(app, hand_in(school, each, work, truly)) for each in (ben, cy)] == [3, 3] and writing
    assert "would change: 0" in school.teacher.form(f"{work}/regrade").after().text


def test_a_wrong_option_is_corrected_whatever_its_letter(app, school):
    question, work = set_own(school, FIXED + CHOICE.format("Odd", "Even"))

    def even(question):
        return {"c": next(option.id for option in question.part("c").options if option.text == "Even")}

    attempts = [hand_in(school, school.new_student(f"student{n}"), work, even) for n in range(4)]
    publish(school, question, FIXED + CHOICE.format("Even", "Odd"))
    school.regrade(work, corrected="1")
    assert [score(app, each) for each in attempts] == [1] * 4


@pytest.mark.parametrize(
    ("changed", "said"),
    [(PRODUCT.replace('"p"', '"q"'), "their names"), (PRODUCT.replace("= 1", "= 2"), "worth 2")],
)
def test_a_version_that_the_answers_do_not_fit_is_refused(app, school, ana, changed, said):
    question, work = set_own(school, FIXED + PRODUCT)
    attempt = hand_in(school, ana, work, keys)
    publish(school, question, FIXED + changed)
    refused = school.teacher.form(f"{work}/regrade").after(corrected="1")
    assert said in refused.text and said in soup(refused.send(apply="")).text and score(app, attempt) == 1


def test_a_version_that_does_not_fit_is_refused_before_anybody_has_a_paper(school):
    question, work = set_own(school, FIXED + PRODUCT, **HOMEWORK)
    publish(school, question, FIXED + PRODUCT.replace("= 1", "= 5"))
    assert "worth 5" in school.teacher.form(f"{work}/regrade").after(corrected="1").text


TWO_FIGURES = """title = "T"
minutes = 2
text = "Work it out."
given = { a = "whole(70, 90)", shown = 3, hidden = 1.69 }
[[section]]
ask = "Use {shown}."
part = [{ name = "p", marks = 1, label = "Scale {a}", formula = "a * shown * hidden" }]
"""


@pytest.mark.parametrize(
    ("changes", "hidden"),
    [({"70, 90": "10, 30"}, 1.69), ({"shown = 3": "shown = 4"}, 1.69), ({"1.69": "1.96", "Work": "Now work"}, 1.96)],
)
def test_a_correction_keeps_the_figures_that_were_seen_and_mends_those_that_were_not(changes, hidden):
    source = reduce(lambda text, change: text.replace(*change), changes.items(), TWO_FIGURES)
    old, new = (built_in().unchecked_family("own", each) for each in (TWO_FIGURES, source))
    issued = old.generate(1)
    key = corrected(issued, new, Placed(old).slot(0)).values()["p"]
    assert float(key) == pytest.approx(issued.givens["a"].value * 3 * hidden)


def test_a_correction_that_would_misplace_a_teachers_marks_or_phrases_is_refused():
    point = '[[section.part.point]]\nlabel = "Skew"\nearns = ["skewed"]\n[[section.part.point]]'
    old = built_in().unchecked_family("own", OWN_QUESTION)
    shares = OWN_QUESTION.replace("marks = 1", "marks = 1.5", 1).replace("marks = 1\n", "marks = 0.5\n", 1)
    for source in (shares, OWN_QUESTION.replace("[[section.part.point]]", point)):
        with pytest.raises(InputError, match=r"their marks|another order"):
            corrected(old.generate(1), built_in().unchecked_family("own", source), Placed(old).slot(0))


def test_a_dropped_part_stays_dropped_when_it_is_moved(school):
    question = school.write_question()
    form, seeds = builder(school, paper := school.build_paper("own-1"))
    form.send({f"parts-{seeds[0]}": ["0"]})
    school.teacher.form(question, "#editor").send(do="b-move_up")
    school.teacher.form(question, "#editor").send(do="use")
    assert builder(school, paper)[0].fields[f"parts-{seeds[0]}"] == ["1"]


def test_setting_fixed_figures_again_warns_that_their_solution_is_out(school, ana, clock):
    _, quiz = set_own(school, FIXED + PRODUCT)
    attempt = hand_in(school, ana, quiz, keys)
    clock.advance(hours=5)
    assert "Worked solution" in ana.text(f"{attempt}?q=1")
    again = school.try_to_assign(kind="exam&paper=1", opens_at="2027-03-02T09:00", closes_at="2027-03-03T09:00")
    assert "already been able to see" in again.text
    assert "just as they were" in school.teacher.form(f"{quiz}/resit", "#resit").send(students=ana.id).text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('given = { x = 3, y = 4 }\ntext = "{x} and {y}"', 'given = { x = 3, y = 9 }\ntext = "{x} and {y}"'),
        (
            'given = { x = 3, y = 4, w = "\'up\'" }\ntext = "{w}"',
            'given = { x = 3, y = 4, w = "\'down\'" }\ntext = "{w}"',
        ),
    ],
)
def test_a_key_is_never_worked_from_what_a_student_was_not_shown(before, after):
    file = 'title = "T"\nminutes = 1\n%s\n[[section]]\nask = "Do."\npart = { name = "p", marks = 1, formula = "%s" }'
    old, new = (built_in().unchecked_family("own", file % each) for each in ((before, "2 * x"), (after, "x + y")))
    with pytest.raises(InputError, match="changed too"):
        corrected(old.generate(1), new, Placed(old).slot(0))
