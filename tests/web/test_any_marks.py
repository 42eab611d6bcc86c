"""Questions of 1, 3½ and 12 marks, through the site."""

import csv
import io
import re

import pytest
from python_calamine import CalamineWorkbook

from question_bank import Family
from question_bank.papers.adjusting import rescaled
from question_bank.papers.blueprint import Blueprint
from question_bank.papers.plan import Plan, PlanSlot
from quizapp.paper_sets import jobs
from tests.examples import keys
from tests.web.visitor import question_at

SIZES = {"interpret-slope": 1, "pearson": 3.5, "draw-scatter": 12}
BADLY_WRITTEN = re.compile(r"(of|/) ?(1\.0|3\.5|12\.0|16\.5)\b|\s(3\.5|16\.5|1) marks")


@pytest.fixture(autouse=True)
def odd_sizes(monkeypatch, seeded):
    """Every plan has the three questions."""
    slots = [PlanSlot(family=name, title=name, marks=marks, minutes=5, section=0) for name, marks in SIZES.items()]
    monkeypatch.setattr(Blueprint, "plan", lambda *_: Plan(slots=slots))
    write = Family.write

    def write_rescaled(family, *arguments):
        question, written = write(family, *arguments)
        return rescaled(question, SIZES[family.id]), written

    monkeypatch.setattr(Family, "write", write_rescaled)


def shows(visitor, address, *phrases):
    """The boxes of a rescaled question are not worth whole quarters, so a page with them is all in decimals."""
    page, text = visitor.page(address), visitor.text(address)
    if any(re.search(r"\d\.\d", each.text) for each in page.select(".question .worth")):
        phrases = [phrase.replace("½", ".5") for phrase in phrases]
    else:
        assert not BADLY_WRITTEN.search(text), text
    assert [phrase for phrase in phrases if phrase not in text] == [], text


def rows(school, address):
    return list(csv.reader(io.StringIO(school.teacher.client.get(address).data.decode("utf-8-sig"))))


def test_an_exam(app, school):
    ana, test, teacher = school.new_student("ana"), school.assign(), school.teacher
    shows(ana, f"{test}/start", "16½, from 3 questions")
    attempt = school.start(ana, test)
    for position, words in enumerate(("1 mark ", "3½ marks", "12 marks"), 1):
        shows(ana, f"{attempt}?q={position}", f"Question {position} {words}")
        ana.save(attempt, q=position, **keys(question_at(app, attempt, position)))
    ana.submit(attempt, {"anyway": ""})
    school.clock.advance(hours=3)
    school.work()

    shows(ana, attempt, "16½ out of 16½", "1 / 1", "3½ / 3½", "12 / 12")
    shows(ana, f"{attempt}?q=2", "3½ out of 3½", "3½/3½")
    shows(ana, "/history", "16½ / 16½")
    shows(teacher, school.course, "16½ marks")
    shows(teacher, test, "16½ marks", "16½ / 16½")
    shows(teacher, f"{test}/analysis", "pearson 3½")
    shows(teacher, f"{test}/attempts/{attempt.rpartition('/')[2]}?q=2", "16½ out of 16½")
    shows(teacher, f"{school.course}/gradebook", "Test (16½)")
    assert school.gradebook()["Ana"] == ["100.0%", "16½"]

    heading, line = rows(school, f"{school.course}/gradebook.csv")
    assert (heading[4], line[4]) == ("Test (out of 16.5)", "16.5")
    file = io.BytesIO(teacher.client.get(f"{school.course}/gradebook.xlsx").data)
    book = CalamineWorkbook.from_filelike(file)
    assert [row[4] for row in book.get_sheet_by_index(0, load_merged_cells=False).to_python()] == [
        "Test (out of 16.5)",
        16.5,
    ]


def test_marks_from_paper(school):
    ana = school.new_student("ana")
    address = school.print_papers(kind="moodle")
    # In this process, which has the three questions.
    with school.app.app_context():
        jobs.do_job(jobs.claim_next(school.clock()).id)
    shows(school.teacher, address, "16½ marks in")
    grid = school.teacher.post(address, {"course": school.course.split("/")[2]}).location
    shows(school.teacher, grid, "Q1 (1) Q2 (3½) Q3 (12)")
    again = school.teacher.form(grid, "#marks").after({f"{ana.id}-1": "½", f"{ana.id}-2": "4", f"{ana.id}-3": "11.5"})
    assert "The mark is out of 3½." in again.text
    again.send({f"{ana.id}-2": "3½/3½"})
    assert school.gradebook()["Ana"] == ["93.9%", "15½"]
    heading, *lines = rows(school, f"{grid.removesuffix('/marks')}/parts.csv")
    assert [line[heading.index("Marks")] for line in lines] == ["1", "3.5", "12"]
