"""What holds where two features meet."""

from concurrent.futures import ThreadPoolExecutor

from quizapp.attempts import outages
from quizapp.exams import starting
from quizapp.pages.attempts import views
from tests.examples import keys
from tests.web.test_homework import HOMEWORK, blank
from tests.web.test_housekeeping import id_of
from tests.web.test_terms import LATE
from tests.web.visitor import question_at


def on_own_data(school):
    return {"families": [], "own": f"{id_of(school.save_data())}:pearson"}


def test_deleted_and_rejoined_gets_the_data_whose_solution_was_seen(app, school, ana, second):
    ana.post("/classes/join", {"code": school.teacher.page(second).code.text})
    test = school.assign(release="on_submit")
    first = school.sit(ana, test, second=blank)
    assert "Worked solution" in ana.text(f"{first}?q=2")
    seen = question_at(app, first, 2).dataset
    school.change("delete", ana)
    ana.post("/classes/join", {"code": school.code})
    assert question_at(app, school.start(ana, test), 2).dataset != seen


def test_regroup_then_own_query_keeps_the_late_penalty(app, school, clock, ana, ben):
    school.change("regroup", ana, group="A")
    school.change("regroup", ben, group="B")
    test = school.assign(**LATE, groups=["A", "B"])
    clock.advance(days=1, hours=3)
    attempt = school.sit(ana, test)
    school.change("regroup", ana, group="B")
    assert school.gradebook()["Ana"][1] == "5.6 late"
    ana.page(attempt)
    assert ana.post(f"{attempt}/query?q=1", {"part": "answer", "note": "?"}).status_code == 303
    assert school.gradebook()["Ana"][1].startswith("5.6")


def test_standing_extra_time_asks_before_own_data_earns_marks_again(school, clock, ana, ben):
    test = school.assign(**on_own_data(school))
    attempt = school.start(ben, test)
    ben.submit(attempt, {"anyway": ""})
    school.work()
    clock.advance(hours=2, minutes=2)
    assert "Worked solution" in ben.text(f"{attempt}?q=1")
    address = f"{school.course}/students/{ana.id}"
    response = school.teacher.post(
        f"{address}/details", school.teacher.form(address, "#details").fields | {"extra_time": 50}
    )
    assert "already been able to see solutions" in response.text


def test_put_back_asks_before_own_data_earns_marks_again(school, clock, ana, ben):
    test = school.assign(**on_own_data(school))
    school.allow(ana, test, closes_at="2027-03-05T09:00")
    attempt = school.start(ben, test)
    ben.submit(attempt, {"anyway": ""})
    school.work()
    school.change("remove", ana)
    clock.advance(hours=3)
    assert "Worked solution" in ben.text(f"{attempt}?q=1")
    response = school.teacher.post(f"{school.course}/students/change", {"action": "put_back", "who": ana.id})
    assert "already been able to see solutions" in response.text


def test_news_is_kept_until_the_comment_can_be_read(school, ana):
    hw = school.assign(**HOMEWORK | on_own_data(school))
    attempt = school.answer(ana, hw, 1, blank)
    assert school.teacher.form(f"{hw}{attempt}", "#ruling").send(comment="See me on Friday").status_code == 303
    assert "New from your teacher" in ana.text("/classes")
    assert "See me on Friday" not in ana.text(f"{attempt}?q=1") and "New from your teacher" in ana.text("/classes")


def test_open_homework_resit_is_not_in_the_term_mark(school, clock, ana):
    hw = school.assign(**HOMEWORK)
    school.allow(ana, hw, excused="y")
    clock.advance(days=8)
    resit = school.teacher.form(f"{hw}/resit", "#resit").send().location
    school.answer(ana, resit, 1)
    assert school.gradebook()["Ana"][0] == "–", school.gradebook()


def test_student_is_not_told_that_a_lower_resit_is_their_mark(school, clock, ana):
    test = school.assign(release="by_teacher")
    school.sit(ana, test)
    clock.advance(hours=3)
    resit = school.teacher.form(f"{test}/resit", "#resit").send(students=[ana.id]).location
    school.sit(ana, resit, second=blank)
    school.teacher.confirm(f"{resit}/release")
    assert school.gradebook()["Ana"][1] == "7"
    assert "From your resit" not in ana.text("/classes")


def test_resit_without_first_sitting_shows_the_capped_mark(school, clock, ana, ben):
    test = school.assign(students=ben.id, release="on_submit")
    clock.advance(hours=3)
    resit = school.teacher.form(f"{test}/resit", "#resit").send(students=[ana.id], cap="50").location
    school.sit(ana, resit)
    assert school.gradebook()["Ana"][1] == "3½ resit"
    assert "3½" in ana.text("/classes")


def test_merging_an_excused_duplicate_keeps_the_real_mark(school, clock, ana):
    twin = school.new_student("ana2", "Ana")
    test = school.assign()
    school.sit(ana, test)
    school.allow(twin, test, excused="y")
    school.teacher.insist(f"{school.course}/students/{ana.id}/merge", {"other": twin.id})
    assert school.gradebook()["Ana"][1] == "7"


def test_merge_keeps_the_more_generous_close(school, clock, ana):
    twin = school.new_student("ana2", "Ana")
    test = school.assign(**LATE | {"closes_at": "2027-03-05T09:00"})
    school.allow(twin, test, closes_at="2027-03-02T09:00")
    clock.advance(days=2, hours=1)
    school.sit(ana, test)
    school.teacher.insist(f"{school.course}/students/{ana.id}/merge", {"other": twin.id})
    assert school.gradebook()["Ana"][1] == "7"


def test_time_given_back_does_not_waive_days_of_lateness(app, school, clock, ana):
    test = school.assign(**LATE | {"minutes": 50})
    clock.advance(days=1, hours=3)
    school.start(ana, test)
    with app.app_context():
        outages.beat(clock())
    clock.advance(minutes=2)
    with app.app_context():
        outages.beat(clock())
    assert school.teacher.form(test, "#interruption").send().status_code == 303
    school.sit(ana, test)
    assert school.gradebook()["Ana"][1] == "5.6 late"


def test_accepted_late_text_bears_the_penalty(app, school, clock, ana):
    test = school.assign(**LATE)
    attempt = school.start(ana, test)
    clock.advance(days=3, hours=3)
    school.work()
    assert ana.save(attempt, q=2, **keys(question_at(app, attempt, 2))).status_code == 409
    school.teacher.form(f"{test}/late").send(accept="")
    assert "late" in school.gradebook()["Ana"][1]


def test_a_resent_save_is_not_a_late_change(app, school, clock, ana):
    test = school.assign(**LATE)
    attempt = school.start(ana, test)
    right, then = keys(question_at(app, attempt, 2)), int(clock().timestamp() * 1000) - 1

    def send():
        return ana.save(attempt, {f"edited-{p}": then for p in right}, q=2, **right)

    send()
    clock.advance(days=1, hours=3)
    send()  # The reply was lost, so the browser still had it.
    ana.submit(attempt, {"anyway": ""})
    school.work()
    assert school.gradebook()["Ana"][1] == "5"


def test_a_discarded_stale_edit_is_not_a_late_change(app, school, clock, ana):
    test = school.assign(**LATE)
    attempt = school.start(ana, test)
    right, then = keys(question_at(app, attempt, 2)), int(clock().timestamp() * 1000)
    clock.advance(minutes=5)
    ana.save(attempt, q=2, **right)
    clock.advance(days=1, hours=3)
    part = next(iter(right))
    assert ana.save(attempt, {f"edited-{part}": then}, q=2, **{part: "1"}).json["newer"]
    ana.submit(attempt, {"anyway": ""})
    school.work()
    assert school.gradebook()["Ana"][1] == "5"


def test_co_teacher_of_one_class_cannot_read_another_class_names(school, second):
    school.new_student("zed", "Zebedee Private")
    other = school.new_teacher("other")
    school.teacher.post(f"{second}/teachers", {"username": "other"})
    papers = school.print_papers(course=id_of(school.course))
    school.make_files()
    for each in (school.course, second):
        school.teacher.post(papers, {"course": id_of(each)})
    assert other.client.get(school.course).status_code == 404
    got = other.client.get(f"{papers}/files/papers.pdf")
    assert got.status_code == 404


def test_co_teacher_of_one_class_cannot_delete_another_class_papers(school, second):
    other = school.new_teacher("other")
    school.teacher.post(f"{second}/teachers", {"username": "other"})
    papers = school.print_papers(kind="moodle")
    school.make_files()
    for each in (school.course, second):
        school.teacher.post(papers, {"course": id_of(each)})
    other.insist(f"{papers}/delete")
    assert school.teacher.client.get(papers).status_code == 200


def test_a_copied_class_does_not_keep_last_years_paper_set(school):
    school.new_student("zed", "Zebedee Private")
    papers = school.print_papers(course=id_of(school.course))
    school.make_files()
    school.teacher.post(papers, {"course": id_of(school.course)})
    copy = school.teacher.form(f"{school.course}/copy").send().location
    other = school.new_teacher("other")
    school.teacher.post(f"{copy}/teachers", {"username": "other"})
    got = other.client.get(f"{papers}/files/papers.pdf")
    assert got.status_code == 404


def test_merge_does_not_name_another_teachers_work(school, ana):
    twin, other = school.new_student("ana2", "Ana"), school.new_teacher("other")
    theirs = school.new_class("Theirs", other)
    ana.post("/classes/join", {"code": other.page(theirs).code.text})
    me, school.teacher = school.teacher, other
    test = school.assign(course=theirs, title="Secret exam")
    school.teacher = me
    school.start(ana, test)
    assert "Secret exam" not in me.post(f"{school.course}/students/{ana.id}/merge", {"other": twin.id}).text


def test_a_huge_negative_class_is_not_a_500(school, ana):
    r = school.teacher.post(f"{school.course}/students/change", {"action": "move", "who": ana.id, "target": -(10**30)})
    assert r.status_code == 404


def test_save_while_the_work_is_deleted(app, school, ana, monkeypatch):
    test = school.assign()
    attempt = school.start(ana, test)
    real = views.posted_changes

    def deleting(*a, **k):
        found = real(*a, **k)
        with ThreadPoolExecutor() as pool:
            assert pool.submit(school.teacher.confirm, f"{test}/delete").result().status_code == 303
        return found

    monkeypatch.setattr(views, "posted_changes", deleting)
    assert ana.save(attempt, answer="x").status_code == 404


def test_start_while_the_work_is_deleted(app, school, ana, monkeypatch):
    test = school.assign()
    real = starting.variant

    def deleting(*a, **k):
        found = real(*a, **k)
        with ThreadPoolExecutor() as pool:
            assert pool.submit(school.teacher.confirm, f"{test}/delete").result().status_code == 303
        return found

    monkeypatch.setattr(starting, "variant", deleting)
    assert ana.post(f"{test}/start").status_code == 404


def test_suggested_minutes_after_a_long_outage_are_accepted(app, school, clock, ana):
    hw = school.assign(**HOMEWORK | {"closes_at": "2027-03-10T09:00"})
    school.start(ana, hw, position=1)
    with app.app_context():
        outages.beat(clock())
    clock.advance(days=10)
    with app.app_context():
        outages.beat(clock())
    form = school.teacher.form(hw, "#interruption")
    assert form.send().status_code == 303, form.value("minutes")


def test_copying_a_class_warns_that_solutions_on_own_data_will_be_hidden(school):
    school.assign(**on_own_data(school))
    assert "will not see solutions" in school.teacher.form(f"{school.course}/copy").send().text


def test_a_void_that_came_with_a_copied_class_is_shown_and_can_be_undone(school):
    school.teacher.post(f"{school.assign()}/void", {"void": 1})
    copy = school.teacher.form(f"{school.course}/copy").send().location
    test = school.teacher.page(copy).select_one("main a[href^='/assignments/']")["href"]
    assert "5 marks. Question 1 is void" in school.teacher.text(test)
    form = school.teacher.form(f"{test}/analysis", "#void")
    assert "Restore Q1" in form.text and form.send(restore=1).status_code == 303
    assert "Exam, 7 marks" in (text := school.teacher.text(test)) and "is void" not in text


def test_a_mark_at_the_cap_is_not_under_it(school, clock, ana):
    test = school.assign(families=["interpret-slope", "pearson", "full-analysis"])
    clock.advance(hours=3)
    resit = school.teacher.form(f"{test}/resit", "#resit").send(cap="60").location
    attempt = school.start(ana, resit)
    for position in (1, 2, 3):
        ana.save(attempt, q=position, **keys(question_at(school.app, attempt, position)))
    ana.submit(attempt, {"anyway": ""})
    school.work()
    assert school.gradebook()["Ana"] == ["60.0%", "10.2 resit"]
    assert not school.teacher.form(f"{test}/resit", "#resit").after(under="60", pick="").fields["students"]
