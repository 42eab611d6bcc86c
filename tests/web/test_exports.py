"""Marks as files: for Canvas and Moodle, and as LibreOffice opens them."""

import csv
import io
import os
import shutil
import subprocess

import pytest

from quizapp.assignments.models import Assignment
from quizapp.attempts import outages
from quizapp.database import writing
from tests.examples import keys
from tests.web.test_housekeeping import id_of
from tests.web.visitor import question_at


@pytest.fixture
def marked(school, clock):
    ana = school.new_student("ana", "Zoë Müller")
    ben = school.new_student("ben", "=1+1")
    school.preview("Name,ID,Email,Group\nZoë Müller,00412,z@example.org,A\nWei Wang,,w@example.org,").send()
    first, second = school.assign(title="Quiz (2)"), school.assign(title="Final Grade")
    school.assign(title="Quiz (2)", students=ben.id)
    school.sit(ana, first, second=lambda right: dict.fromkeys(right, ""))
    school.allow(ana, second, excused="y")
    clock.advance(hours=3)
    return first


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def test_the_file_for_canvas(school, marked):
    assert rows_of(school.teacher.client.get(f"{school.course}/gradebook-for-canvas.csv").data) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz [2]", "Final grade", "Quiz [2] - 2"],
        ["Points Possible", "", "", "", "", "7", "7", "7"],
        ["'=1+1", "", "", "", "", "0.0", "0.0", "0.0"],
        ["Wei Wang", "", "", "w@example.org", "", "0.0", "0.0", ""],
        ["Zoë Müller", "", "00412", "z@example.org", "A", "2.0", "EX", ""],
    ]


def test_the_file_for_moodle(school, marked):
    assert rows_of(school.teacher.client.get(f"{school.course}/gradebook-for-moodle.csv").data) == [
        ["Name", "ID number", "Email address", "Quiz (2)", "Final Grade", "Quiz (2) - 2"],
        ["Wei Wang", "", "w@example.org", "0.0", "0.0", "-"],
        ["Zoë Müller", "00412", "z@example.org", "28.57", "-", "-"],
    ]
    assert "leaves out the 1 who" in school.teacher.text(f"{school.course}/gradebook")


@pytest.mark.parametrize("lms", ["canvas", "moodle"])
def test_held_marks_stay_out_of_the_files_for_an_lms(school, marked, clock, lms):
    held = school.assign(title="Held", release="by_teacher", closes_at="2027-03-02T11:00")
    clock.advance(days=2)
    address = f"{school.course}/gradebook-for-{lms}.csv"
    assert "Held" not in rows_of(school.teacher.client.get(address).data)[0]
    school.teacher.confirm(f"{held}/release")
    assert "Held" in rows_of(school.teacher.client.get(address).data)[0]


@pytest.mark.parametrize(("lms", "held", "given"), [("canvas", "", "2.0"), ("moodle", "-", "28.57")])
def test_a_mark_that_waits_for_a_ruling_or_a_regrade_stays_out_of_those_files(app, school, clock, lms, held, given):
    ana = school.new_student("ana")
    school.preview("Name,ID\nAna,1\nBen,2").send()
    test = school.assign(release="on_submit")
    attempt = school.start(ana, test)
    ana.save(attempt, **keys(question_at(app, attempt)))
    for minutes in (0, 180):
        clock.advance(minutes=minutes)
        with app.app_context():
            outages.beat(clock())
    school.work()
    school.assign(title="Later", release="on_submit", closes_at="2027-03-02T11:00")

    def column():
        headings, *rows = rows_of(school.teacher.client.get(f"{school.course}/gradebook-for-{lms}.csv").data)
        return [row[headings.index("Test")] for row in rows[-2:]] if "Test" in headings else None

    assert column() == [held, "0.0"]
    school.teacher.form(test, "#interruption").send(stand="")
    assert column() == [given, "0.0"]
    with app.app_context(), writing() as session:
        session.get(Assignment, int(id_of(test))).regrading = True
    assert column() is None


def test_a_file_for_an_lms_that_would_hold_no_marks_says_why(school, ana):
    def said(lms):
        return school.teacher.page(f"{school.course}/gradebook-for-{lms}.csv").select("[role=status]")[-1].text

    school.assign(release="by_teacher")
    assert "No work has its marks released" in said("canvas")
    school.assign(title="Open", release="on_submit")
    assert "by ID or e-mail address, and nobody here has either" in said("moodle")


@pytest.mark.sqlite_only
@pytest.mark.skipif(not (shutil.which("soffice") or os.environ.get("CI")), reason="LibreOffice is not on PATH.")
def test_libreoffice_opens_the_files_rightly(school, marked, tmp_path):
    office = ["soffice", f"-env:UserInstallation={tmp_path.as_uri()}/profile", "--headless"]
    # Comma-separated UTF-8, with every cell that is text in quotation marks.
    convert = ["--convert-to", "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,true", "--outdir", "opened"]
    # With no window there is no dialog, which is what would notice that a CSV file is UTF-8.
    for kind, reading in (("xlsx", []), ("csv", ["--infilter=CSV:44,34,76"])):
        files = {f"book-{kind}.{kind}": f"{school.course}/gradebook", f"parts-{kind}.{kind}": f"{marked}/parts"}
        for name, address in files.items():
            (tmp_path / name).write_bytes(school.teacher.client.get(f"{address}.{kind}").data)
        subprocess.run([*office, *reading, *convert, *files], cwd=tmp_path, check=True, timeout=120)

    def opened(name):
        with (tmp_path / "opened" / f"{name}.csv").open(encoding="utf-8") as file:
            return list(csv.reader(file, quoting=csv.QUOTE_NONNUMERIC))

    sheet, text = opened("book-xlsx"), opened("book-csv")
    assert sheet[3] == ["Zoë Müller", "ana", "00412", "A", 2, "excused", "", 28.6, ""]
    assert text[0] == sheet[0] and text[3][:2] + text[3][3:] == sheet[3][:2] + sheet[3][3:]
    assert (sheet[1][0], text[1][0]) == ("=1+1", "'=1+1")
    for name in ("parts-xlsx", "parts-csv"):
        headings, *parts = opened(name)
        assert sum(row[headings.index("Score")] for row in parts) == 2
