"""Every kind of page, in both themes and at a phone's width."""

import pytest

from question_bank import built_in
from quizapp.database import db
from quizapp.paper_sets.models import StoredVariant
from tests.browser.accessibility import dark_contrast_faults, faults_of, open_everything
from tests.browser.test_class_test import fill, press
from tests.examples import keys
from tests.lti.campus import Campus, invitation
from tests.web.test_grading import DOUBTFUL
from tests.web.visitor import Visitor, question_at

pytestmark = pytest.mark.usefixtures("seeded")
PHONE = {"width": 360, "height": 740}


def student_pages(app, school, ana):
    pages = ["/", "/history", "/classes", "/account", "/notes", "/notes/regression", "/formulas", "/tables"]
    for family in ("full-analysis", "spearman", "draw-scatter"):
        pages.append(ana.start(family, timed="on"))
        marked = ana.start(family)
        ana.submit(marked, **dict(list(keys(question_at(app, marked)).items())[::2]))
        pages.append(marked)
    guided = ana.start("pearson", guided="on")
    ana.submit(f"{guided}/guide", {"hint": "3 pearson_r"})
    sitting, done = (ana.post("/mock", {"marks": 20}).location for _ in range(2))
    ana.submit(done)
    unreleased = school.assign(title="Later")
    waiting = school.sit(ana, unreleased)
    homework = school.assign(kind="homework", attempts=3, hints="y", late_days=1, late_penalty=10)
    tried = school.answer(ana, homework, 1)
    ana.post(f"{tried}/query", {"part": "answer", "note": "Please look again."})
    school.teacher.post(f"{homework}{tried}", {"part": "answer", "comment": "It stands."})
    pages += [f"{homework}/start", "/classes", tried, school.start(ana, homework, position=2)]
    return [*pages, guided, sitting, f"{sitting}/summary", done, f"{done}?q=7", f"{unreleased}/start", waiting]


def teacher_pages(app, school, ana):
    assignment = school.assign(release="on_submit")
    attempt = school.sit(ana, assignment, first=DOUBTFUL)
    ana.save(attempt, answer="This came late.")
    ana.post(f"{attempt}/query", {"part": "answer", "note": "Please look again."})
    papers = school.print_papers(kind="moodle")
    school.make_files()
    course_id, assignment_id = (int(address.split("/")[2]) for address in (school.course, assignment))
    given = {"course_id": course_id, "assignment_id": assignment_id, "user_id": ana.id, "code": attempt.split("/")[2]}
    addresses = app.url_map.bind("")
    pages = [
        addresses.build(rule.endpoint, {name: given[name] for name in rule.arguments})
        for rule in app.url_map.iter_rules()
        if "GET" in rule.methods
        and rule.arguments <= set(given)
        and rule.endpoint.partition(".")[0]
        not in ("accounts", "attempts", "health", "lms", "lti", "paper_marks", "practice", "reference", "sitting")
    ]
    grid = school.teacher.post(papers, {"course": course_id}).location
    with app.app_context():
        code = db.session.query(StoredVariant).first().code
    homework = school.assign(kind="homework")
    pages += [homework, homework + school.answer(ana, homework, 2, lambda right: dict.fromkeys(right, ""))]
    fault = school.teacher.page(f"{homework}/analysis").select_one("a[href*=faults]")["href"]
    school.change("remove", school.new_student("ben"))
    school.new_class("Another")
    pages += [fault, f"{homework}/questions", f"{school.assign()}/questions", f"{papers}/copy", "/account/close"]
    own = school.write_question()
    built = school.build_paper("own-1", "regression-line")
    pages += [own + tab for tab in ("", "/file", "/preview", "/check", "/use")]
    pages += [school.teacher.post("/questions/new", {"family": "mean-interval"}).location, "/questions", "/papers"]
    pages += [built, "/bank?paper=1&words=kiosk", "/bank/own-1", "/papers/new?paper=1", f"{homework}/regrade"]
    return [*pages, papers, f"{papers}/check?variant={code}&q=2", grid, school.save_data()]


def signed_in_as(visitor, new_page, site, **options):
    page = new_page(**options)
    visitor.page("/sign-in")
    page.context.add_cookies([{"name": "quizapp", "value": visitor.client.get_cookie("quizapp").value, "url": site}])
    return page


@pytest.mark.parametrize("role", ["guest", "student", "teacher"])
def test_no_page_breaks_an_accessibility_rule_or_scrolls_sideways(app, school, site, new_page, role):
    ana = school.new_student("ana")
    visitor, pages = {
        "guest": lambda: (Visitor(app), ["/", "/history", "/sign-in", "/register", "/card", "/missing"]),
        "student": lambda: (ana, student_pages(app, school, ana)),
        "teacher": lambda: (school.teacher, teacher_pages(app, school, ana)),
    }[role]()
    page, faults = signed_in_as(visitor, new_page, site, viewport=PHONE), []
    for address in dict.fromkeys([*pages, "/"]):
        assert page.goto(site + address).ok or address == "/missing", address
        faults += [f"{address} {fault}" for fault in faults_of(page)]
    assert not faults, "\n".join(faults)


def test_every_familys_sample_can_be_read_in_the_dark_theme(school, site, new_page):
    page, checked = signed_in_as(school.teacher, new_page, site, viewport=PHONE), 0
    page.goto(f"{site}/bank")
    while page.locator("[data-sample]").count():
        open_everything(page)
        assert dark_contrast_faults(page, "[data-sample][open]") == []
        checked += page.locator("[data-sample][open]").evaluate_all("(all) => all.map((each) => each.remove()).length")
    assert checked == len(built_in().families)


def test_the_pages_for_an_lms_break_no_rule(school, site, new_page, new_lms):
    campus = Campus(school, new_lms())
    teacher = campus.connect()
    campus.set_work(release="on_submit")
    campus.sit("ada")
    campus.turn(minutes=1)
    campus.lms.copy_course("stats", "again", {"tess": "Instructor"})
    choosing = campus.in_a_frame().at
    pages = [f"{teacher.at}/lms", choosing, choosing.replace("choose", "new/exam"), "/lti/launch", "/account/link"]
    pages += [campus.launch("tess", "again", 0).at, invitation(school.teacher)]
    page, faults = signed_in_as(teacher, new_page, site, viewport=PHONE), []
    for address in pages:
        assert page.goto(site + address).ok or address == "/lti/launch", address
        faults += [f"{address} {fault}" for fault in faults_of(page)]
    assert not faults, "\n".join(faults)


def test_pages_that_answer_a_form_break_no_rule(school, site, new_page):
    page, faults = signed_in_as(school.teacher, new_page, site, viewport=PHONE), []
    for address, boxes, buttons in (
        (f"{school.course}/students", {"pasted": "Ana Silva\nBen Khan"}, ["Preview", "Import"]),
        (
            f"{school.course}/assignments/new?kind=homework",
            {"title": "Test", "twos": "1", "fives": "0", "tens": "0"},
            ["Preview"],
        ),
        ("/data", {"pasted": "x,y\n1,2\n2,5\n3,4"}, ["Choose the columns"]),
        ("/data", {"pasted": "no numbers"}, ["Choose the columns"]),
        (f"{school.course}/students", {}, ["Replace the cards of those who have not signed in"]),
        (f"{school.course}/students", {"pasted": "Name,ID\nAna Silva,1\nTest Student,"}, ["Preview"]),
        ("/account", {}, ["Make an invitation link"]),
    ):
        page.goto(site + address)
        fill(page, **boxes)
        for button in buttons:
            with page.expect_navigation():
                press(page, button)
            faults += [f"{address} {button} {fault}" for fault in faults_of(page)]
    assert not faults, "\n".join(faults)


def test_the_largest_question_is_light_and_asks_no_other_host(app, site, new_page):
    visitor = Visitor(app)
    attempt = visitor.start("full-analysis", guided="on")
    page, requests = signed_in_as(visitor, new_page, site), []
    page.on("request", lambda request: requests.append(request))
    page.goto(site + attempt, wait_until="networkidle")
    assert all(request.url.startswith(site) for request in requests)
    assert 0 < sum(len(each.response().body()) for each in requests if each.resource_type != "font") <= 150_000


def test_a_hidden_clock_stays_hidden_and_still_warns(app, site, new_page):
    visitor = Visitor(app)
    attempt = visitor.start("full-analysis", timed="on")
    page = signed_in_as(visitor, new_page, site)
    page.clock.install()
    page.goto(site + attempt)
    page.get_by_role("button", name="Hide the clock").click()
    page.reload()
    page.get_by_role("button", name="Show the clock").wait_for()
    assert page.locator("#clock").is_hidden()
    page.clock.run_for(1000)
    assert page.locator("#time-warning").text_content() == ""
    page.clock.fast_forward((question_at(app, attempt).minutes - 4) * 60_000)
    assert page.locator("#time-warning").text_content() == "Under 5 minutes left"
