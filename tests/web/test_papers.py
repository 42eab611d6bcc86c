"""Paper sets and teachers' own data, through the site's pages."""

from bs4 import BeautifulSoup

from quizapp.database import db
from quizapp.paper_sets.models import PaperSet, StoredVariant
from tests.examples import keys
from tests.papers.test_pdf import pages
from tests.web.visitor import answer_fields, question_at


def printed(school, **changes):
    address = school.print_papers(**changes)
    school.make_files()
    with school.app.app_context():
        stored = db.session.query(StoredVariant).order_by(StoredVariant.place)
        return address, [row.thawed() for row in stored]


def download(school, address, name):
    with school.teacher.client.get(f"{address}/files/{name}") as response:
        assert response.status_code == 200
        return response.data


def test_named_papers_are_stored_and_other_formats_hold_the_same_variants(school):
    school.new_student("ana"), school.new_student("ben")
    address, (first, second) = printed(school, course=school.course.split("/")[2])
    fronts = [page for page in pages(download(school, address, "papers.pdf")) if "Time allowed" in page]
    assert ["Ana" in fronts[0], first.code in fronts[0], "Ben" in fronts[1], second.code in fronts[1]] == [True] * 4
    school.teacher.post(address, {"kind": "moodle"})
    school.make_files()
    assert f"variant {second.code}".encode() in download(school, address, "moodle.xml")
    assert "mark-schemes.pdf" in str(school.teacher.page(address))


def test_a_job_that_cannot_be_done_says_why(school):
    address = school.print_papers()
    with school.app.app_context():
        paper_set = db.session.query(PaperSet).one()
        # The form lets through only real letters, and some computers have fonts for all of those.
        paper_set.frozen_cover = paper_set.frozen_cover | {"institution": "\U0010fffd"}
        db.session.commit()
    school.make_files()
    assert "No font on this computer" in school.teacher.text(address)


def test_a_doubtful_script_is_marked_against_its_own_variant(school):
    address, (first, second) = printed(school, kind="moodle")

    def score(code):
        typed = answer_fields(keys(second.questions[1]))
        response = school.teacher.post(f"{address}/check?variant={code.lower()}&q=2", typed)
        return BeautifulSoup(response.text, "html.parser").find(id="score").text

    assert score(second.code) == "5"
    assert score(first.code) != "5"


def test_a_new_student_does_not_inherit_a_deleted_students_paper(school):
    ana = school.new_student("ana")
    address, _ = printed(school, kind="moodle", course=school.course.split("/")[2])
    school.change("delete", ana)
    ben = school.new_student("ben")
    grid = school.teacher.post(address, {"course": school.course.split("/")[2]}).location
    assert school.teacher.page(grid).find(id=f"cell-{ben.id}-code")["value"] == ""


def test_own_data_is_analysed_and_set_for_everyone(school):
    address = school.save_data()
    said = school.teacher.text(address)
    assert "Score against Hours" in said
    assert "row 4" in said.lower()
    assignment = school.assign(families=[], own=f"{address.split('/')[2]}:pearson")
    attempts = [school.start(school.new_student(name), assignment) for name in ("ana", "ben")]
    assert {question_at(school.app, attempt).dataset.x.values for attempt in attempts} == {(1, 2.5, 4, 5, 7, 8)}


def test_a_table_that_cannot_be_read_says_why(school):
    response = school.teacher.post("/data", {"pasted": "only,words\nhere,too"})
    assert response.status_code == 422
    assert "numbers" in response.text
