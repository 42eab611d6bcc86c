import pytest
from click.testing import CliRunner

from quizapp.accounts.tickets import invite_teacher
from quizapp.cli import main
from tests.web.school import PASSWORD
from tests.web.visitor import Visitor, soup


def sign_in(app, username, password=PASSWORD, address="/sign-in"):
    visitor = Visitor(app)
    return visitor, visitor.enter(address, username=username, password=password)


def is_signed_in(visitor):
    return visitor.client.get("/account").status_code == 200


def test_the_first_teachers_links_work_once_between_them(app, clock):
    with app.app_context():
        first, second = (f"/invitation/{invite_teacher(clock(), first=True)}" for _ in range(2))
    teacher = Visitor(app)
    teacher.enter(first, name="T", username="tt", password=PASSWORD)
    assert "New class" in teacher.text("/classes")
    assert {app.test_client().get(link).status_code for link in (first, second, "/invitation/guess")} == {410}


def test_an_invitation_expires(app, school, clock):
    link = school.teacher.page(school.teacher.post("/invitations").location).code.text
    assert app.test_client().get(link).status_code == 200
    clock.advance(days=31)
    assert app.test_client().get(link).status_code == 410


def test_a_guests_practice_moves_into_their_new_account(app):
    guest = Visitor(app)
    address = guest.start()
    guest.enter("/register", name="Ana", username="Ana", password=PASSWORD)
    elsewhere, _ = sign_in(app, " ANA ")
    assert elsewhere.client.get(address).status_code == 200


def test_a_username_is_taken_once(app, school):
    assert "is taken" in Visitor(app).enter("/register", name="X", username="Teacher", password=PASSWORD).text


def test_a_reset_ends_other_sign_ins_and_its_code_works_once(app, school):
    student = school.new_student("ana")
    card = school.teacher.confirm(f"{school.course}/students/{student.id}/reset").location
    code = school.teacher.page(card).select("code")[-1].text
    assert not is_signed_in(student) and sign_in(app, "ana")[1].status_code == 422
    assert Visitor(app).enter("/card", username="teacher", code=code, password="stolen password").status_code == 422
    tries = [
        Visitor(app).enter("/card", username="ana", code=code.lower(), password="a new password") for _ in range(2)
    ]
    assert [response.status_code for response in tries] == [303, 422]
    assert is_signed_in(sign_in(app, "ana", "a new password")[0])


def test_a_cookie_copied_before_signing_out_opens_nothing_and_other_devices_stay_in(app, school):
    copy, (other, _) = school.teacher.after_restart(app), sign_in(app, "teacher")
    assert is_signed_in(copy)
    school.teacher.post("/sign-out")
    assert (is_signed_in(copy), is_signed_in(other)) == (False, True)


def test_signing_in_over_an_account_ends_its_sign_in(app, school):
    ana = school.new_student("ana")
    copy = ana.after_restart(app)
    ana.enter("/sign-in", username="teacher", password=PASSWORD)
    assert not is_signed_in(copy)


@pytest.mark.parametrize("answer", [{"bring": ""}, {}])
def test_a_guest_who_signs_in_is_offered_their_practice(app, school, answer):
    school.new_student("ana")
    guest = Visitor(app)
    address = guest.start()
    guest.enter("/sign-in", username="ana", password=PASSWORD)
    assert guest.client.get(address).status_code == 404
    guest.form("/classes", "#guest-practice").send(answer)
    assert guest.client.get(address).status_code == (200 if answer else 404)
    assert not guest.page("/classes").select("#guest-practice")


def test_practice_that_was_not_claimed_is_the_guests_again_after_signing_out(app, school):
    guest = Visitor(app)
    address = guest.start()
    guest.enter("/sign-in", username="teacher", password=PASSWORD)
    guest.form("/classes", "#guest-practice").send()
    guest.enter("/sign-out")
    assert guest.client.get(address).status_code == 200
    guest.enter("/sign-in", username="teacher", password=PASSWORD)
    # Closing the browser ends an account's cookie.
    guest.client.delete_cookie("quizapp")
    assert guest.client.get(address).status_code == 200


def test_a_command_resets_a_teacher(app, school):
    environment = {"QUIZAPP_DATA_DIR": str(app.config["DATA_DIR"]), "QUIZAPP_DATABASE_URL": app.config["DATABASE_URL"]}
    assert "teacher and" in CliRunner().invoke(main, ["reset-password", "teacher"], env=environment).stdout
    assert not is_signed_in(school.teacher)


def test_changing_a_password_keeps_only_this_device(app, school):
    other, _ = sign_in(app, "teacher")
    school.teacher.enter("/account", current=PASSWORD, password="a new password")
    assert (is_signed_in(school.teacher), is_signed_in(other)) == (True, False)


def test_changing_a_password_ends_a_copy_of_this_devices_cookie(app, school):
    copy = school.teacher.after_restart(app)
    school.teacher.enter("/account", current=PASSWORD, password="a new password")
    assert (is_signed_in(school.teacher), is_signed_in(copy)) == (True, False)


def test_guessing_locks_one_account_and_not_the_class(app, school):
    school.new_student("ana")
    assert [sign_in(app, "teacher", "guess")[1].status_code for _ in range(11)] == [422] * 10 + [429]
    assert [sign_in(app, "ana")[1].status_code for _ in range(15)] == [303] * 15


def test_guessing_class_codes_is_limited(school):
    student = school.new_student("ana")
    assert [student.post("/classes/join", {"code": "AAAA-AAAA"}).status_code for _ in range(11)][-2:] == [422, 429]
    school.new_student("ben")


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/history", "/history"), ("//other.invalid", "/classes"), ("/\\other.invalid", "/classes")]
)
def test_signing_in_leads_only_within_the_site(app, school, wanted, reached):
    assert sign_in(app, "teacher", address=f"/sign-in?next={wanted}")[1].location == reached


def test_a_new_password_is_kept_when_something_else_is_mistyped_and_a_known_one_is_not(app, school, ana):
    chosen = {"username": "ana", "password": "a <new> password"}
    for visitor, address, fields in (
        (Visitor(app), "/card", {"code": "WRONG"}),
        (Visitor(app), "/register", {"name": "Another Ana"}),
        (ana, "/account", {"current": "mistyped"}),
    ):
        refused = visitor.post(address, chosen | fields)
        assert soup(refused).select_one("#password")["value"] == chosen["password"]
        assert refused.headers["Cache-Control"] == "no-store" and "mistyped" not in refused.text
    assert not soup(Visitor(app).post("/sign-in", chosen)).select_one("#password")["value"]
