"""Marks from paper, on their way to an LMS."""

from tests.lti.test_scores import release
from tests.web.visitor import soup


def test_a_missed_paper_is_a_zero_and_an_unfinished_row_is_no_mark(campus):
    teacher = campus.connect()
    course = teacher.at
    campus.clock.advance(minutes=1)
    campus.school.teacher = teacher
    address = campus.school.print_papers(kind="moodle")
    campus.school.make_files()
    grid = teacher.post(address, {"course": course.split("/")[2]}).location
    teacher.at = grid.removesuffix("/marks")
    frame = campus.in_a_frame()
    chosen = soup(frame.landed).select_one("main button[name]")
    reply = frame.client.post(frame.at, data={chosen["name"]: chosen["value"]}, follow_redirects=True)
    campus.launch("tess", link=campus.hand_back(soup(reply)))
    ada = teacher.page(f"{course}/students").select_one("[name=who]")["value"]

    def enter(position, mark):
        teacher.form(grid, "#marks").send({f"{ada}-{position}": mark})
        campus.turn()

    enter(1, "2")
    release(campus, teacher)
    assert [campus.lms.grade(who) for who in ("ada", "ben")] == [None, (0, 7)]
    enter(2, "4")
    assert campus.lms.grade("ada") == (6, 7)
    enter(2, "")
    assert campus.lms.grade("ada") is None
