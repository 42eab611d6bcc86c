"""Links, members and copied courses."""

from tests.lti.platform import CLAIM
from tests.web.school import PASSWORD, QUESTIONS, TERMS
from tests.web.visitor import Form, soup


def students(teacher):
    return [row.th.a.text for row in teacher.page(f"{teacher.at}/students").select("#students tbody tr")]


def test_a_class_is_connected_and_work_is_set_with_no_cookie(campus):
    frame = campus.in_a_frame()
    assert frame.form(frame.at, "#connect").send().status_code == 303
    link = campus.set_work(title="<b>Test</b>")
    assert campus.lms.links[link]["lineItem"]["scoreMaximum"] == 7
    assert campus.lms.links[link]["title"] == "<b>Test</b>"
    assert campus.launch("ada", link=link).at.endswith("/start")


def test_a_form_that_is_sent_twice_in_the_frame_sets_one_piece_of_work(campus):
    teacher, frame = campus.connect(), campus.in_a_frame()
    fields = TERMS | QUESTIONS | {"tolerance": 0, "create": ""}
    for _ in range(2):
        campus.hand_back(
            soup(frame.client.post(frame.at.replace("choose", "new/exam"), data=fields, follow_redirects=True))
        )
    assert campus.lms.links[0] == campus.lms.links[1]
    assert teacher.text(teacher.at).count("Exam ·") == 1


def test_work_that_the_class_already_has_is_asked_about_in_the_frame(campus):
    teacher = campus.connect()
    campus.set_work()
    frame = campus.in_a_frame()
    address = frame.at.replace("choose", "new/exam")
    asked = frame.client.post(address, data=TERMS | QUESTIONS | {"tolerance": 0, "create": ""})
    assert "already has work called “Test”" in asked.text and not soup(asked).nav
    question = Form(frame, soup(asked), address, "#ask")
    assert soup(question.send(reconsider="")).select_one("#title")["value"] == "Test"
    assert teacher.text(teacher.at).count("Exam ·") == 1
    campus.hand_back(frame.page(question.send().location))
    assert teacher.text(teacher.at).count("Exam ·") == 2


def test_practice_has_no_column_and_another_classs_work_cannot_be_chosen(campus):
    foreign = campus.school.assign().split("/")[2]
    campus.connect()
    frame = campus.in_a_frame()
    assert frame.client.post(frame.at, data={"link": foreign}).status_code == 400
    link = campus.hand_back(soup(frame.client.post(frame.at, data={"link": "practice"})))
    assert "lineItem" not in campus.lms.links[link]
    assert campus.launch("ada", link=link).at == "/"


def test_the_class_follows_the_course_and_a_student_who_leaves_keeps_their_work(campus):
    teacher, members = campus.connect(), campus.lms.courses["stats"]
    campus.set_work(release="on_submit")
    campus.sit("ada")
    del members["ada"]
    members |= {"cy": "Learner", "tariq": "Instructor", "mum": "Mentor"}
    campus.turn(hours=7)
    assert students(teacher) == ["Ben", "Cy"] and "Tariq" in teacher.text(f"{teacher.at}/settings")
    members["ada"] = "Learner"
    del members["tariq"]
    teacher.post(f"{teacher.at}/lms/read")
    campus.turn()
    assert students(teacher) == ["Ada", "Ben", "Cy"] and "Tariq" not in teacher.text(f"{teacher.at}/settings")
    assert teacher.page(f"{teacher.at}/gradebook").select(".gradebook tbody tr")[0].select("td")[2].text == "7"


def test_students_from_before_stay_and_are_merged_only_when_their_teacher_says(campus):
    school = campus.school
    ada, _ = school.new_student("ada"), school.new_student("zed")
    school.sit(ada, test := school.assign(release="on_submit"))
    campus.launch("tess").post("/account/link", {"username": "teacher", "password": PASSWORD})
    teacher = campus.connect(use=f"own {school.course.split('/')[2]}")
    frame = campus.in_a_frame()
    campus.hand_back(soup(frame.client.post(frame.at, data={"link": test.split("/")[2]})))
    campus.turn(minutes=20)
    assert students(teacher) == ["Ada", "Ada", "Ben", "Zed"] and campus.lms.grade("ada") is None
    (pair,) = teacher.page(f"{teacher.at}/lms").select("[name=pair]")
    teacher.confirm(f"{teacher.at}/lms/merge", {"pair": pair["value"]})
    campus.turn()
    assert students(teacher) == ["Ada", "Ben", "Zed"] and campus.lms.grade("ada") == (7, 7)
    assert "their marks stay here: Zed" in teacher.text(f"{teacher.at}/lms")


def test_a_copied_course_gets_its_own_class_and_its_links_lead_to_copies(campus):
    campus.connect()
    campus.set_work(title="Later", opens_at="2027-03-01T09:30", release="on_submit")
    campus.set_work(title="Sooner", release="on_submit")
    campus.lms.copy_course("stats", "again", {"tess": "Instructor", "cy": "Learner"})
    teacher = campus.connect(course="again", link=2, starts="2027-03-01")
    assert teacher.page(teacher.at).h1.text == "Later" and teacher.at != campus.launch("tess", link=0).at
    campus.sit("cy", 3, "again")
    campus.turn(minutes=1)
    assert [(each["link"], each["userId"]) for each in campus.lms.scores] == [(3, "cy")]


def test_a_link_whose_work_is_gone_is_pointed_at_other_work(campus):
    campus.connect()
    link, _ = campus.set_work(), campus.set_work(title="Other", release="on_submit")
    (teacher := campus.launch("tess", link=link)).confirm(f"{teacher.at}/delete")
    assert "does not lead to any work" in campus.launch("ada", link=link).landed.text
    teacher = campus.launch("tess", link=link)
    teacher.form(teacher.at).send(link=soup(teacher.landed).select_one("[name=link]")["value"])
    campus.sit("ada", link)
    campus.turn(minutes=1)
    assert campus.lms.grade("ada", link) == (7, 7)


def test_a_name_that_is_held_back_or_hostile_is_still_a_name(campus):
    teacher = campus.connect()
    campus.lms.courses["stats"] |= {"cy": "Learner", "di": "Learner"}
    campus.launch("cy", claims={"name": None, "email": None})
    campus.launch("di", claims={"name": "<i>Di\0" + "x" * 500, f"{CLAIM}lis": {"person_sourcedid": 42}})
    assert [name[:11] for name in students(teacher)] == ["<i>Dixxxxxx", "Ada", "Ben", "LMS user cy"]


def test_a_class_that_is_disconnected_keeps_its_students_and_can_be_connected_again(campus):
    teacher = campus.connect()
    teacher.confirm(f"{teacher.at}/lms/disconnect")
    assert campus.launch("ada").landed.status_code == 400
    again = campus.connect(use=f"own {teacher.at.split('/')[2]}")
    assert (again.at, students(again)) == (teacher.at, ["Ada", "Ben"])
