"""What needs a teacher, who needs help, and what teachers and students say to each other."""

from tests.examples import keys
from tests.web.test_grading import DOUBTFUL
from tests.web.test_homework import HOMEWORK, blank
from tests.web.visitor import question_at


def section(school, selector, page=""):
    return " ".join(school.teacher.page(school.course + page).select_one(selector).get_text(" ").split())


def test_the_first_page_says_what_needs_the_teacher(school, clock, ana, ben):
    test = school.assign(release="by_teacher")
    school.assign(**HOMEWORK)
    school.sit(ana, test, first=DOUBTFUL)
    assert section(school, "#today") == "Needs you today Test 1 to review"
    assert "Test Closes in 2 hours Until Mon 01 Mar 2027, 11:00 GMT 1 not started Ben Sheet Until" in section(
        school, "#open"
    )
    clock.advance(hours=3)
    assert "Marks to release" in section(school, "#today") and "1 to review" in school.teacher.text("/classes")


def test_who_needs_help(app, school, clock, ana, ben):
    cy = school.new_student("cy")
    for number in range(4):
        test = school.assign(title=f"Test {number}")
        school.sit(cy, test)
        school.sit(ana, test, first="" if number > 1 else None)
        if number:
            school.sit(ben, test)
    ben.page(ben.submit(ben.start("spearman"), {"anyway": ""}).location)
    clock.advance(hours=3)
    assert section(school, "#concerns", "/help") == (
        "Ben Term mark 75.0% Missing Test 0 Weak in Rank correlation (0%) Ana Term mark 85.7% Falling From 100% to 71%"
    )
    assert "Ben 100% 0% weak 100% Cy 100% – 100%" in section(school, "tbody", "/topics")


def test_a_slip_opens_its_students_and_is_set_as_practice_in_one_step(app, school, ana, ben):
    test = school.assign(release="on_submit")
    school.sit(ana, test, second=blank)
    school.sit(ben, test)
    stale = school.teacher.form(f"{test}/analysis", "[action*=faults]")
    (link,) = school.teacher.page(stale.action).select("main li a")
    assert "Ana: 2 out of 7" in school.teacher.text(link["href"])
    school.sit(school.new_student("cy"), test, second=blank)
    again = stale.after(selector="main form")
    assert "2 students left the question blank" in again.text
    practice = again.send().location
    assert question_at(app, school.answer(ana, practice, 1)).family == "pearson"
    assert "Practice:" not in ben.text("/classes") and school.gradebook()["Ana"][0] == "28.6%"


def test_a_query_is_a_conversation_and_each_side_sees_what_is_new(school, ana):
    test = school.assign(release="on_submit")
    attempt = school.sit(ana, test, first="No idea.")
    ana.post(f"{attempt}/query", {"part": "answer", "note": "Why none?"})
    assert "1 new query" in school.teacher.text("/classes") and "New from" not in ana.text("/classes")
    school.teacher.form(f"{test}{attempt}", "#ruling").send(comment="What did you mean?")
    assert "new query" not in section(school, "#today") and "New from your teacher" in ana.text("/")
    ana.form(ana.page("/classes").select_one("a.news")["href"], ".reply").send(note="The slope.")
    assert "1 new query" in section(school, "#today") and "New from" not in ana.text("/classes")
    school.teacher.form(f"{test}{attempt}", "#ruling").send(score="1")
    assert ("You Why none? Teacher What did you mean? You The slope. Teacher The mark is now 1 of 2.") in ana.text(
        f"{attempt}?q=1"
    )


def test_a_comment_on_a_script_waits_for_the_release(school, ana):
    test = school.assign()
    attempt = school.sit(ana, test)
    form, stale = (school.teacher.form(f"{test}{attempt}", "#overall-comment") for _ in range(2))
    form.send(overall="Good <work>.")
    again = stale.after(overall="Mine")
    assert "Good <work>." in again.text and again.value("overall") == "Mine"
    assert "New from" not in ana.text("/classes") and "Good" not in ana.text(attempt)
    school.teacher.confirm(f"{test}/release")
    assert "New from" in ana.text("/classes") and "New Good <work>." in ana.text(attempt)
    assert "New from" not in ana.text("/classes")


def test_a_teacher_steps_from_script_to_script_on_one_question(app, school, ana, ben):
    test, cy = school.assign(), school.new_student("cy")
    first, last = school.sit(ana, test), school.sit(cy, test)
    page = school.teacher.page(school.teacher.page(f"{test}{first}?q=2").select_one("[rel=next]")["href"])
    assert "2 of 2" in page.text and not page.select("[rel=next]")
    assert {f"part-{name}" for name in keys(question_at(app, last, 2))} & {
        each.get("id") for each in page.select("[id]")
    }
