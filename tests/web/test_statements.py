"""No page runs more SQL statements for there being more classes, assignments or students."""

from sqlalchemy import event

from quizapp.database import engine_of
from tests.web.test_grading import DOUBTFUL
from tests.web.test_homework import HOMEWORK, blank


def grow(school, ana, first, number):
    """Adds a class, a student, and one of each kind of thing."""
    course, new = school.new_class(f"Class {number}"), school.new_student(f"student{number}")
    ana.post("/classes/join", {"code": school.teacher.page(course).code.text})
    school.change("remove", school.new_student(f"gone{number}"))
    test, homework = (
        school.assign(also_for=course.split("/")[2]),
        school.assign(**HOMEWORK, late_days=1, late_penalty=5),
    )
    school.allow(new, first, extra_minutes=5)
    for student in (ana, new):
        school.sit(student, test, first=DOUBTFUL)
        school.answer(student, homework, 1, blank)
        school.start(student, homework, position=2)
    attempt = school.sit(new, first, first=DOUBTFUL)
    new.save(attempt, answer="This came late.")
    school.teacher.form(f"{test}/resit", "#resit").send(students=ana.id)
    school.save_data()
    own = school.write_question()
    school.teacher.form(f"{own}/use", "#sharing").send(classes=["1", course.split("/")[2]], with_colleagues="y")
    school.build_paper("pearson", f"own-{number + 1}")
    papers = school.print_papers(kind="moodle")
    school.make_files()
    for each in (course, school.course):
        grid = school.teacher.post("/papers/1", {"course": each.split("/")[2]}).location
    return papers, grid, homework


def counts(app, visitors, given):
    statements, found = [], {}

    def note(*details):
        statements.append(details[2])

    event.listen(engine_of(app), "before_cursor_execute", note)
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods and rule.arguments <= set(given):
            address = app.url_map.bind("").build(rule.endpoint, {name: given[name] for name in rule.arguments})
            for who, visitor in visitors.items():
                # The first visit may mark work, or note that it was seen.
                for _ in range(2):
                    statements.clear()
                    visitor.client.get(address).close()
                found[who, address] = len(statements)
    event.remove(engine_of(app), "before_cursor_execute", note)
    return found


def test_no_pages_count_of_statements_grows(app, school, clock):
    ana, first, start = school.new_student("ana"), school.assign(), clock.time
    code, visitors = school.sit(ana, first).split("/")[2], {"teacher": school.teacher, "student": ana}
    given = {
        "course_id": 1,
        "user_id": ana.id,
        "code": code,
        "set_id": 1,
        "dataset_id": 1,
        "question_id": 1,
        "paper_id": 1,
        "kind": "csv",
        "lms": "canvas",
    }
    _, grid, homework = grow(school, ana, first, 0)

    def everything():
        clock.advance(hours=3)
        found = {}
        for address in (first, grid, homework):
            found |= counts(app, visitors, given | {"assignment_id": int(address.split("/")[2])})
        clock.time = start
        return found

    few = everything()
    grow(school, ana, first, 1)
    grow(school, ana, first, 2)
    many = everything()
    assert len(few) > 100 and {page: (few[page], count) for page, count in many.items() if count > few[page]} == {}
