"""Every route, tried by everybody who should be kept out of it."""

import re

import pytest
from flask import url_for

from quizapp.database import writing
from quizapp.lms.models import Connection
from quizapp.platforms.models import Platform
from tests.web.visitor import Visitor

EVERYBODY = {"guest", "student", "other student", "teacher", "other teacher"}
ACCOUNTS = EVERYBODY - {"guest"}
TEACHERS = {"teacher", "other teacher"}
# Who may use each endpoint, or every endpoint of a blueprint, on the first class's things.
ALLOWED = {
    "static": EVERYBODY,
    "health": EVERYBODY,
    "practice": EVERYBODY,
    **dict.fromkeys(("practice.redo", "practice.self_mark"), frozenset({"student"})),
    "reference": EVERYBODY,
    **dict.fromkeys(("accounts.sign_in", "accounts.sign_out", "accounts.register", "accounts.card"), EVERYBODY),
    "accounts.sender": EVERYBODY,
    # Each of these checks a secret of its own, which tests/lti/ tries.
    **dict.fromkeys(("lti", "linking", "platforms.register", "platforms.registered"), EVERYBODY),
    **dict.fromkeys(("platforms.index", "platforms.invite", "platforms.invitation"), TEACHERS),
    **dict.fromkeys(("platforms", "lms"), frozenset({"teacher"})),
    **dict.fromkeys(("accounts.link", "accounts.account", "accounts.settle_guest_practice"), ACCOUNTS),
    **dict.fromkeys(("accounts.invite", "accounts.invitation", "accounts.close"), TEACHERS),
    "attempts": {"student"},
    "sitting": {"student"},
    "sitting.trial": {"teacher"},
    "classes.index": ACCOUNTS,
    **dict.fromkeys(("classes.create", "papers.index", "papers.new", "datasets.index", "datasets.create"), TEACHERS),
    **dict.fromkeys(("papers", "paper_marks", "datasets"), frozenset({"teacher"})),
    **dict.fromkeys(("questions.index", "questions.new", "bank", "builder.new", "builder.import_file"), TEACHERS),
    "builder.start_with": TEACHERS,
    **dict.fromkeys(("questions", "editor", "builder"), frozenset({"teacher"})),
    "classes.join": {"student", "other student"},
    **dict.fromkeys(("classes", "students", "assignments", "grading", "reports"), frozenset({"teacher"})),
    **dict.fromkeys(("arrangements", "regrading", "late_text"), frozenset({"teacher"})),
    **dict.fromkeys(("student_changes", "assignment_keeping", "resits"), frozenset({"teacher"})),
}


@pytest.fixture
def cast(app, school):
    other_teacher = school.new_teacher("other")
    course = school.new_class("Other", other_teacher, time_zone="UTC")
    people = {
        "guest": Visitor(app),
        "other student": school.new_student("ben", code=other_teacher.page(course).code.text),
        "other teacher": other_teacher,
        "student": school.new_student("ana"),
        "teacher": school.teacher,
    }
    assignment = school.assign(release="on_submit")
    attempt = school.sit(people["student"], assignment)
    papers = school.print_papers(kind="moodle")
    school.make_files()
    grid = school.teacher.post(papers, {"course": school.course.split("/")[2]}).location
    arguments = {
        "set_id": int(papers.split("/")[2]),
        "name": "moodle.xml",
        "dataset_id": int(school.save_data().split("/")[2]),
        "on_paper": int(grid.split("/")[2]),
        "course_id": int(school.course.split("/")[2]),
        "assignment_id": int(assignment.split("/")[2]),
        "user_id": people["student"].id,
        "code": attempt.split("/")[2],
        "question_id": int(school.write_question().split("/")[2]),
        "paper_id": int(school.build_paper("pearson").split("/")[2]),
        "family": "pearson",
        "kind": "csv",
        "topic": "regression",
        "filename": "icon.svg",
        "invitation": "none",
        "batch": "none",
        "lms": "canvas",
        "key": "none",
        "ticket": "none",
        "platform_id": connected(app, school),
    }
    return people, arguments


def connected(app, school):
    """Connects the class to a platform that is never spoken to, and returns the platform's id."""
    with app.app_context(), writing() as session:
        addresses = dict.fromkeys(("issuer", "login_url", "token_url", "keys_url"), "https://lms.invalid")
        platform = Platform(owner_id=school.teacher.id, name="LMS", client_id="1", **addresses)
        place = {"course_id": int(school.course.split("/")[2]), "deployment": "1", "context": "1", "title": "Stats"}
        times = dict.fromkeys(("read_due", "turn_due", "busy_until"), school.clock())
        session.add(Connection(platform=platform, **place, **times))
    return platform.id


def is_kept_out(response):
    return (
        response.status_code in (403, 404)
        or re.match(r"/sign-in|/assignments/1/start", response.location or "") is not None
    )


def test_every_route_has_a_rule_and_keeps_to_it(app, cast):
    people, arguments = cast
    wrong = []
    # These end a sign-in, which the other routes need.
    rules = sorted(
        app.url_map.iter_rules(), key=lambda rule: {"students.reset": 1, "accounts.sign_out": 2}.get(rule.endpoint, 0)
    )
    for rule in rules:
        assert rule.endpoint == "static" or app.view_functions[rule.endpoint].roles, rule
        allowed = ALLOWED.get(rule.endpoint) or ALLOWED[rule.endpoint.partition(".")[0]]
        given = arguments | ({"assignment_id": arguments["on_paper"]} if rule.endpoint == "paper_marks.enter" else {})
        with app.test_request_context():
            address = url_for(rule.endpoint, **{name: given[name] for name in rule.arguments})
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            for who, person in people.items():
                if rule.endpoint == "accounts.sign_out":
                    person.token = None
                with person.post(address) if method == "POST" else person.client.get(address) as response:
                    if is_kept_out(response) == (who in allowed) or response.status_code >= 500:
                        wrong.append((method, address, who, response.status_code))
    assert wrong == []


def test_a_classmate_cannot_reach_an_attempt(app, school, cast):
    classmate, code = school.new_student("cy"), cast[1]["code"]
    for rule in (rule for rule in app.url_map.iter_rules() if "code" in rule.arguments):
        with app.test_request_context():
            address = url_for(rule.endpoint, **{name: cast[1][name] for name in rule.arguments})
        assert code in address
        assert is_kept_out(classmate.post(address) if "POST" in rule.methods else classmate.client.get(address)), (
            address
        )


def test_a_view_with_no_rule_is_closed(app):
    app.add_url_rule("/forgotten", view_func=lambda: "secret")
    assert app.test_client().get("/forgotten").status_code == 403


def test_a_form_cannot_name_another_teachers_class_or_student(school, cast):
    people, arguments = cast
    theirs = people["other teacher"].page("/classes").select_one("main li a")["href"]
    their_id, stranger, test = (
        theirs.split("/")[2],
        people["other student"],
        f"/assignments/{arguments['assignment_id']}",
    )
    refused = [
        school.try_to_assign(also_for=their_id),
        school.try_to_assign(students=stranger.id),
        school.teacher.form(f"{test}/copy").send(course=their_id),
        school.teacher.form(f"{test}/resit", "#resit").send(students=stranger.id),
        school.teacher.form(f"/papers/{arguments['set_id']}/copy").send(course=their_id),
        school.teacher.post(f"/papers/{arguments['set_id']}", {"course": their_id}),
        school.change("move", people["student"], target=their_id),
        school.change("delete", stranger),
        school.change("delete", school.teacher),
        school.teacher.insist(f"{school.course}/students/{arguments['user_id']}/merge", {"other": stranger.id}),
    ]
    assert all(response.status_code in (404, 409, 422) for response in refused)
    assert "Nothing has been set" in people["other teacher"].text(theirs)
