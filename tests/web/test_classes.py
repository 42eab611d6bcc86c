import io
import re

import pytest
import xlsxwriter
from bs4 import BeautifulSoup
from sqlalchemy import func, select

from question_bank import InputError
from question_bank.tables import read_table
from quizapp.classes.roster_file import read_roster
from quizapp.database import Model, db
from tests.web.school import TERMS
from tests.web.visitor import Form

EXCEL = '\ufeffName,Student ID,Group\r\n"Muñoz, José",0429,A\r\nZoë Müller,17,B\r\nAnn Lee,0429,A\r\n'.encode()


def entries(data):
    return [(entry.name, entry.number, entry.group) for entry in read_roster(read_table(data)) if not entry.problem]


def workbook(rows):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        "Name,ID,Group\nZoë Müller,1001,B\n".encode(),
        "Class list, spring\n\nSURNAME;FIRST NAME;Roll No.;Tutorial group\nMüller;Zoë;1001;B\n;;;\n".encode("cp1252"),
        "No.\tStudent name\tStudent number\tSection\n1\tZoë  Müller \t1001\tB\n".encode("utf-16"),
        workbook([["Register"], [], ["Name", "Surname", "ID", "Class"], ["Zoë", "Müller", 1001, "B"]]),
    ],
)
def test_rosters_as_schools_save_them(data):
    assert entries(data) == [("Zoë Müller", "1001", "B")]


@pytest.mark.parametrize("text", ["Ann Lee\nBo Li\n", "Name\nAnn Lee\nBo Li\n", "Student name\nAnn Lee\nBo Li"])
def test_a_plain_list_of_names(text):
    assert entries(text.encode()) == [("Ann Lee", "", ""), ("Bo Li", "", "")]


def test_columns_with_no_headings_are_not_guessed():
    with pytest.raises(InputError, match="Add a first row"):
        entries(b"Lee,Ann,17\nLi,Bo,18\n")


def preview(school, data):
    response = school.teacher.post(f"{school.course}/students", {"file": (io.BytesIO(data), "roster.csv")})
    return BeautifulSoup(response.text, "html.parser")


def import_roster(school, data):
    sealed = preview(school, data).find("input", {"name": "sealed"})["value"]
    return school.teacher.post(f"{school.course}/students/import", {"sealed": sealed})


def test_a_roster_is_previewed_then_imported_once(school):
    assert re.search(r"4\s*Ann Lee.*repeats the ID \"0429\" of row 2", preview(school, EXCEL).text, re.DOTALL)
    assert school.gradebook() == {}
    assert "jose.munoz" in school.teacher.text(import_roster(school, EXCEL).location)
    assert import_roster(school, EXCEL).status_code == 303
    assert list(school.gradebook()) == ["Muñoz, José", "Zoë Müller"]
    assert "0429" in school.teacher.text(f"{school.course}/students")
    assert list(school.gradebook("?group=B")) == list(school.gradebook("?search=zoë")) == ["Zoë Müller"]


def test_a_rosters_sheet_can_be_chosen(school):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for sheet, name in (("Autumn", "Ana Silva"), ("Spring", "Ben Khan")):
            book.add_worksheet(sheet).write_column(0, 0, ["Name", name])
    first = Form(school.teacher, preview(school, file.getvalue()), "", "#sheets")
    assert "Ana Silva" in first.text
    first.after(selector="[action$=import]", sheet="Spring").send()
    assert list(school.gradebook()) == ["Ben Khan"]


def test_a_roster_recognises_a_student_who_joined_by_code(school):
    school.new_student("zoe", "Zoë Müller")
    import_roster(school, EXCEL)
    assert "Zoë Müller zoe 17 B Yes" in school.teacher.text(f"{school.course}/students")


def test_a_co_teacher(school):
    other = school.new_teacher("other")
    school.teacher.post(f"{school.course}/teachers", {"username": "other"})
    assert other.post(f"{school.course}/teachers", {"remove": school.teacher.id}).status_code == 303
    assert school.teacher.client.get(school.course).status_code == 404
    assert "at least one teacher" in other.post(f"{school.course}/teachers", {"remove": other.id}).text


def test_an_archived_class_keeps_its_marks_and_takes_no_new_work(school):
    ana, ben, test = school.new_student("ana"), school.new_student("ben"), school.assign()
    school.sit(ana, test)
    school.teacher.post(f"{school.course}/settings", {"name": "Stats", "time_zone": "UTC", "archived": "y"})
    assert "archived" in ben.post(f"{test}/start").text
    assert school.gradebook()["Ana"] == ["100.0%", "7"]


def test_deleting_a_student_needs_confirming_and_leaves_nothing(app, school):
    ana = school.new_student("ana")
    school.sit(ana, school.assign(), first="It is strong or weak, whatever the slope might be, I am not at all sure.")
    ana.start()
    address = f"{school.course}/students/{ana.id}/delete"
    assert "cannot be undone" in school.teacher.post(address).text and school.gradebook()
    school.teacher.confirm(address)
    with app.app_context():
        rows = {
            name: db.session.scalar(select(func.count()).select_from(table))
            for name, table in Model.metadata.tables.items()
        }
    assert {name: count for name, count in rows.items() if count} == {
        "users": 1,
        "sign_ins": 1,
        "receipts": 1,
        "courses": 1,
        "members": 1,
        "assignments": 1,
    }


def test_deleting_a_student_spares_their_other_class(school):
    ana, other = school.new_student("ana"), school.new_teacher("other")
    ana.post(
        "/classes/join",
        {"code": other.page(other.post("/classes", {"name": "Biology", "time_zone": "UTC"}).location).code.text},
    )
    school.teacher.confirm(f"{school.course}/students/{ana.id}/delete")
    assert "Biology" in ana.text("/classes") and "Stats" not in ana.text("/classes")


def test_the_term_mark(school, clock):
    ana, ben = school.new_student("ana"), school.new_student("ben")
    light, heavy = school.assign(), school.assign(weight=3)
    for student in (ana, ben):
        school.sit(student, light)
    school.allow(ben, heavy, excused="y")
    assert school.gradebook()["Ana"] == ["100.0%", "7", "–"]
    clock.advance(hours=3)
    assert school.gradebook("?sort=-term") == {"Ben": ["100.0%", "7", "excused"], "Ana": ["25.0%", "7", "missing"]}
    assert list(school.gradebook("?sort=-term")) == ["Ben", "Ana"]
    school.teacher.post(f"{school.course}/settings", {"name": "Stats", "time_zone": "UTC", "best_of": 1})
    assert school.gradebook()["Ana"][0] == "100.0%"


@pytest.mark.parametrize(("counts", "mark"), [("best", "7"), ("first", "5"), ("last", "2")])
def test_which_attempt_counts(school, counts, mark):
    ana, test = school.new_student("ana"), school.assign()
    school.teacher.post(f"{test}/settings", TERMS | {"attempts": 3, "counts": counts})
    school.sit(ana, test, first="")
    school.sit(ana, test)
    school.sit(ana, test, second=lambda right: dict.fromkeys(right, ""))
    assert school.gradebook()["Ana"][1] == mark
    school.teacher.confirm(f"{test}/release")
    assert f"{mark} / 7 The {counts} of 3 attempts counts" in ana.text("/classes")
    assert "used all your attempts" in ana.post(f"{test}/start").text
