"""Changing one's mind about students, work, classes and accounts."""

from click.testing import CliRunner

from quizapp.assignments.models import Assignment
from quizapp.cli import main
from quizapp.database import db
from quizapp.exams.starting import issue_paper
from tests.web.school import PASSWORD
from tests.web.test_habits import rows_in
from tests.web.test_homework import HOMEWORK, blank
from tests.web.visitor import Form, Visitor, question_at, soup


def id_of(address):
    return address.split("/")[2]


def test_a_student_can_be_renamed_with_a_new_username(app, school, ana):
    school.new_student("ben")
    form = school.teacher.form(f"{school.course}/students/{ana.id}", "#details")
    assert "is taken" in form.send(name="Anna", username="Ben").text and "Ana" in school.gradebook()
    form.send(name="Anna", username="Anna")
    assert "Anna" in school.gradebook()
    assert Visitor(app).enter("/sign-in", username="anna", password=PASSWORD).status_code == 303


def test_many_can_be_edited_at_once_and_a_stale_grid_undoes_nothing(school, ana):
    ben = school.new_student("ben")
    grid = Form(school.teacher, soup(school.change("edit", ana, ben)), f"{school.course}/students/change", "main form")
    school.change("regroup", ben, group="B")
    again = grid.after({f"name-{ana.id}": "Anna", f"name-{ben.id}": "Benn"})
    assert "changed elsewhere" in again.text and list(school.gradebook()) == ["Ana", "Ben"]
    again.send()
    assert list(school.gradebook()) == ["Anna", "Benn"] and list(school.gradebook("?group=B")) == ["Benn"]


def test_a_removed_student_is_out_of_everything_and_can_be_put_back(school, ana):
    test = school.assign(release="on_submit")
    attempt = school.sit(ana, test)
    ana.post(f"{attempt}/query", {"part": "answer"})
    school.change("remove", ana)
    assert school.gradebook() == {} and "query" not in school.teacher.text(school.course)
    assert "once the first script" in school.teacher.text(f"{test}/analysis")
    assert b"Ana" not in school.teacher.client.get(f"{test}/parts.csv").data
    assert ana.client.get(f"{test}/start").status_code == 404 and "Stats" not in ana.text("/classes")
    assert "put you back" in ana.post("/classes/join", {"code": school.code}).text
    school.change("put_back", ana)
    assert school.gradebook()["Ana"][1] == "7*"


def test_marks_move_with_a_student_where_both_classes_have_the_work(school, clock, ana, second):
    shared, own = school.assign(title="Shared", also_for=id_of(second)), school.assign(title="Own")
    school.assign(title="Theirs", course=second)
    school.sit(ana, shared)
    school.sit(ana, own, first="")
    clock.advance(hours=3)
    asked = school.teacher.post(
        f"{school.course}/students/change", {"action": "move", "who": ana.id, "target": id_of(second)}
    )
    assert "go along (1): Shared" in asked.text and "put them back (1): Own" in asked.text
    school.change("move", ana, target=id_of(second))
    assert school.gradebook() == {} and school.gradebook(course=second) == {"Ana": ["100.0%", "7", "not set"]}
    school.change("move", ana, course=second, target=id_of(school.course))
    assert school.gradebook()["Ana"][1:] == ["7", "5"]


def merge(school, kept, dropped, **fields):
    return school.teacher.insist(f"{school.course}/students/{kept.id}/merge", {"other": dropped.id, **fields})


def test_two_accounts_become_one_with_all_their_work(app, school, clock, ana, second):
    twin = school.new_student("ana2", "Ana")
    twin.post("/classes/join", {"code": school.teacher.page(second).code.text})
    both, one, homework = school.assign(), school.assign(), school.assign(**HOMEWORK)
    school.sit(ana, both, first="")
    clock.advance(minutes=1)
    school.sit(twin, both)
    school.sit(twin, one)
    school.answer(ana, homework, 1)
    school.answer(twin, homework, 2, blank)
    practice = twin.start()
    assert merge(school, ana, twin).status_code == 303
    assert school.gradebook() == {"Ana": ["100.0%", "7", "7", "2 so far"]} and "Second" in ana.text("/classes")
    assert ana.page(practice) and twin.client.get("/classes").status_code == 302
    school.answer(ana, homework, 2)
    assert school.gradebook()["Ana"][3] == "7 so far"


def test_a_merge_waits_for_a_test_and_spares_another_teachers_class(school, ana):
    twin, other = school.new_student("ana2", "Ana"), school.new_teacher("other")
    attempt = school.start(twin, school.assign())
    assert "work under way" in merge(school, ana, twin).text
    twin.submit(attempt, {"anyway": ""})
    twin.post("/classes/join", {"code": other.page(school.new_class("Theirs", other)).code.text})
    assert "keep that account instead" in merge(school, ana, twin).text
    assert merge(school, ana, twin, keep="other").status_code == 303 and len(school.gradebook()) == 1


def test_questions_can_be_changed_until_somebody_starts(app, school, ana):
    test = school.assign()
    school.work()
    paper = school.teacher.form(f"{test}/questions").send().location
    assert school.teacher.form(f"{test}/questions").send().location == paper
    second = school.teacher.page(paper).select("[value^='replace:']")[1]["value"].partition(":")[2]
    school.teacher.post(f"{paper}/add", {"family": "spearman", "replace": second})
    change = school.teacher.form(paper).send(do="apply").location
    form, stale = (school.teacher.form(change) for _ in range(2))
    asked = form.after(selector="#ask")
    assert "Dropped (1)" in asked.text and asked.send().status_code == 303
    assert "changed elsewhere" in stale.send().text
    school.teacher.post(f"{paper}/add", {"family": "residual"})
    late = school.teacher.form(change).after(selector="#ask")
    assert question_at(app, school.start(ana, test), 2).family == "spearman"
    assert "Somebody has started" in late.send().text


def test_a_paper_that_was_being_made_of_the_old_questions_is_not_stored(app, school, ana):
    test = school.assign()
    with app.app_context():
        earlier = db.session.get(Assignment, int(id_of(test)))
        assert earlier.plan
        db.session.commit()
        with app.app_context():
            school.teacher.form(f"{test}/settings", "#kind").after(selector="#ask", kind="homework").send()
        assert issue_paper(earlier, ana.id) is None
    assert "Start question 2" in ana.text(f"{test}/start")


def test_renaming_work_renames_it_for_its_students(school, ana):
    test = school.assign()
    school.sit(ana, test)
    school.teacher.form(f"{test}/settings").send(title="Mended")
    assert "Mended" in ana.text("/history")


def test_deleting_work_names_whose_marks_go(app, school, ana):
    test = school.assign()
    school.sit(ana, test)
    school.teacher.form(f"{test}/resit", "#resit").send(students=ana.id)
    asked = school.teacher.post(f"{test}/delete").text
    assert "(1): Ana (ana)" in asked and "Test (resit)" in asked
    school.teacher.confirm(f"{test}/delete")
    assert [rows_in(app, table) for table in ("assignments", "attempts", "answers")] == [0, 0, 0]


def test_a_class_is_copied_for_next_year_by_its_own_clocks(school, clock, ana):
    test = school.assign(release="by_teacher")
    school.assign(**HOMEWORK | {"opens_at": "2027-03-03T09:00"})
    school.assign(title="Just for Ana", students=ana.id)
    school.sit(ana, test)
    school.teacher.confirm(f"{test}/release")
    form = school.teacher.form(f"{school.course}/copy")
    assert form.value("starts") == "2028-02-28" and form.send(starts="2026-09-01").status_code == 422
    copy = form.send(name="Next year", starts="2027-09-06").location
    page = school.teacher.text(copy)
    assert "opens Mon 06 Sep 2027, 09:00 BST" in page and "opens Wed 08 Sep 2027, 09:00 BST" in page
    assert "no students yet" in page and "Just for Ana" not in page and school.code not in page
    assert "held until you release" in school.teacher.text(school.teacher.page(copy).select("main li a")[-1]["href"])


def test_deleting_a_class_keeps_the_accounts_that_are_in_another(app, school, ana, second):
    ben = school.new_student("ben")
    ben.post("/classes/join", {"code": school.teacher.page(second).code.text})
    school.sit(ben, school.assign())
    assert "practice go too (1): Ana (ana)" in school.teacher.post(f"{school.course}/delete").text
    school.teacher.confirm(f"{school.course}/delete")
    assert "Second" in ben.text("/classes") and ana.client.get("/classes").status_code == 302
    assert rows_in(app, "attempts") == 0


def test_one_paper_set_feeds_several_gradebooks_and_its_marks_outlive_it(app, school, ana, second):
    ben = school.new_student("ben", code=school.teacher.page(second).code.text)
    papers = school.print_papers(kind="moodle")
    school.make_files()
    grids = [school.teacher.post(papers, {"course": id_of(each)}).location for each in (school.course, second, second)]
    assert grids[0] != grids[1] == grids[2]
    school.teacher.form(grids[0], "#marks").send({f"{ana.id}-1": "2", f"{ana.id}-2": "4"})
    assert "(2): Stats; Second" in school.teacher.post(f"{papers}/delete").text
    school.teacher.confirm(f"{papers}/delete")
    school.teacher.form(grids[1], "#marks").send({f"{ben.id}-1": "1", f"{ben.id}-2": "0"})
    assert (school.gradebook()["Ana"][1], school.gradebook(course=second)["Ben"][1]) == ("6", "1")
    assert rows_in(app, "paper_files") == rows_in(app, "paper_variants") == 0


def test_a_renamed_set_is_made_again_from_the_same_variants(school):
    papers = school.print_papers(kind="moodle", title="Mispelt")
    school.make_files()
    before = school.teacher.client.get(f"{papers}/files/moodle.xml").data
    school.teacher.form(f"{papers}/rename").send(title="Mended")
    school.make_files()
    assert (
        school.teacher.client.get(f"{papers}/files/moodle.xml").data == before.replace(b"Mispelt", b"Mended") != before
    )


def test_a_teacher_closes_their_account_and_hands_everything_over(app, school, ana):
    heir, things = school.new_teacher("heir"), [school.course, school.print_papers(), school.save_data()]
    school.sit(ana, school.assign())
    for name, refusal in (("", "no other teacher (1): Stats"), ("ana", "No teacher"), ("teacher", "another teacher")):
        assert refusal in school.teacher.post("/account/close", {"heir": name}).text
    school.teacher.confirm("/account/close", {"heir": "heir"})
    assert Visitor(app).enter("/sign-in", username="teacher", password=PASSWORD).status_code == 422
    school.teacher = heir
    assert all(heir.page(each) for each in things) and school.gradebook()["Ana"][1] == "7"


def test_a_teacher_who_has_left_is_closed_from_the_server(app, school, ana):
    colleague = school.new_teacher("colleague")
    school.teacher.post(f"{school.course}/teachers", {"username": "colleague"})
    used, _ = school.print_papers(course=id_of(school.course)), school.print_papers(title="Private")
    settings = {f"QUIZAPP_{name}": str(app.config[name]) for name in ("DATA_DIR", "DATABASE_URL")}
    declined, done = (CliRunner().invoke(main, ["close-account", "teacher"], say, settings) for say in "ny")
    assert (declined.exit_code, done.exit_code) == (1, 0) and "Deleted: paper sets (1): Private" in done.output
    assert colleague.page(used) and rows_in(app, "paper_sets") == 1
