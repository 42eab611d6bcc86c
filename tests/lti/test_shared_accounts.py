"""An LMS's student who is in another teacher's class too."""


def test_a_later_teacher_cannot_give_a_password_to_an_account_that_an_lms_opens(campus):
    school, tess = campus.school, campus.connect()
    ada_id = tess.page(f"{tess.at}/students").select_one("[name=who]")["value"]
    campus.clock.advance(minutes=1)
    campus.launch("ada").post("/classes/join", {"code": school.code})
    assert school.teacher.insist(f"{school.course}/students/{ada_id}/reset").status_code == 409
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
