"""An LMS's student who is in another teacher's class too."""

from tests.web.school import PASSWORD
from tests.web.test_shared_students import holder_of, new_card, unlocking


def test_only_a_teacher_of_all_its_classes_gives_a_password_to_an_account_that_an_lms_opens(campus):
    school, tess = campus.school, campus.connect()
    ada_id = tess.page(f"{tess.at}/students").select_one("[name=who]")["value"]
    campus.clock.advance(minutes=1)
    campus.launch("ada").post("/classes/join", {"code": school.code})
    assert school.teacher.insist(f"{school.course}/students/{ada_id}/reset").status_code == 409
    assert tess.insist(f"{tess.at}/students/{ada_id}/reset").status_code == 409
    school.teacher.insist(f"{school.course}/students/change", {"action": "delete", "who": ada_id})
    assert tess.insist(f"{tess.at}/students/{ada_id}/reset").status_code == 303


def test_a_later_teacher_cannot_let_their_lms_open_another_teachers_student(campus):
    ana = campus.school.new_student("ana")
    campus.clock.advance(minutes=1)
    tess = campus.connect()
    ada_id = tess.page(f"{tess.at}/students").select_one("[name=who]")["value"]
    tess.form(f"{tess.at}/settings").send(joinable="y")
    assert ana.post("/classes/join", {"code": tess.page(f"{tess.at}/students").code.text}).status_code == 303
    refusal = tess.insist(f"{tess.at}/students/{ana.id}/merge", {"other": ada_id})
    assert refusal.status_code == 409 and "let an LMS open their account" in refusal.text


def test_a_card_cannot_be_used_to_let_an_lms_open_a_locked_account(campus):
    school, tess = campus.school, campus.connect()
    ana = school.new_student("ana")
    tess.form(f"{tess.at}/settings").send(joinable="y")
    ana.post("/classes/join", {"code": tess.page(f"{tess.at}/students").code.text})
    holder_of(school.app, new_card(tess, f"{tess.at}/students/{ana.id}/reset"))
    linking = campus.launch("ada").form("/account/link")
    assert "must unlock it first" in linking.send(username="ana", password=PASSWORD).text
    unlocking(school).send()
    assert linking.send(username="ana", password=PASSWORD).status_code == 303


def test_another_teachers_student_does_not_stop_the_rest_from_being_merged(campus):
    school, tess = campus.school, campus.connect()
    tess.form(f"{tess.at}/settings").send(joinable="y")
    code, names = tess.page(f"{tess.at}/students").code.text, tess.page(f"{tess.at}/students").select("tbody th a")
    school.new_student("own", names[0].text, code)
    school.new_student("shared", names[1].text).post("/classes/join", {"code": code})
    doubles = tess.form(f"{tess.at}/lms", "#doubles")
    asked = doubles.after({"pair": [each["value"] for each in doubles.page.select("[name=pair]")]}, "#ask")
    assert f"{names[1].text} is left as two accounts" in asked.text
    assert "Pairs that were merged: 1." in tess.text(asked.send().location)


def test_linking_brings_extra_time_to_the_same_teachers_other_class_and_to_nobody_elses(campus):
    school, tess = campus.school, campus.connect()
    ana, club = school.new_student("ana"), school.new_class("Club", tess)
    ana.post("/classes/join", {"code": tess.page(club).code.text})
    ada = campus.launch("ada")
    link = tess.page(f"{tess.at}/students").find("a", string=lambda name: name and name.startswith("Ada"))
    tess.form(link["href"], "#details").send(extra_time="25")
    assert ada.form("/account/link").send(username="ana", password=PASSWORD).status_code == 303
    classes = (tess, tess.at), (tess, club), (school.teacher, school.course)
    given = [who.form(f"{course}/students/{ana.id}", "#details").value("extra_time") for who, course in classes]
    assert given == ["25", "25", ""]
