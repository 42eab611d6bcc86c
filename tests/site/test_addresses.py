import socket
from ipaddress import IPv4Address

import pytest
from bs4 import BeautifulSoup

from question_bank import InputError
from quizapp.server import network
from tests.site.remote import Remote
from tests.web.visitor import Visitor

PUBLIC = "https://quiz.example.org"


@pytest.mark.parametrize("given", ["quiz.example.org", "ftp://a.org", "https://a.org/quiz", "https://a.org:99999"])
def test_a_bad_address_is_refused(new_app, given):
    with pytest.raises(InputError, match="QUIZAPP_PUBLIC_URL"):
        new_app(PUBLIC_URL=given)


def test_a_laptop_or_classroom_answers_only_to_local_names(app):
    def status(host):
        return app.test_client().get("/sign-in", headers={"Host": host}).status_code

    local = (
        "localhost:8000",
        "127.0.0.1",
        "[::1]:8000",
        "192.0.2.7:8000",
        "room-12",
        "Lab.local.",
        socket.gethostname(),
    )
    assert {status(host) for host in local} == {200}
    assert {status(host) for host in ("quiz.example.org", "localhost.example.org", "127.0.0.1.example.org")} == {400}


def test_a_classroom_may_have_a_name_of_its_own(new_app, data_folder):
    client = new_app(PUBLIC_URL="http://quiz.example.org:8000").test_client()
    assert "Secure" not in client.get("http://quiz.example.org:8000/sign-in").headers["Set-Cookie"]
    assert client.get("http://127.0.0.1:8000/sign-in").status_code == 200


def test_behind_https_cookies_are_secure_forms_work_and_other_hosts_are_refused(new_app, data_folder):
    client = new_app(PUBLIC_URL=PUBLIC + "/").test_client()
    assert [client.get(path).status_code for path in ("/sign-in", "/healthz")] == [400, 200]
    page = client.get(f"{PUBLIC}/sign-in")
    assert "Secure" in page.headers["Set-Cookie"]
    token = BeautifulSoup(page.text, "html.parser").select_one("[name=csrf_token]")["value"]
    fields = {"csrf_token": token, "pick": "pearson"}
    assert client.post(f"{PUBLIC}/practice", data=fields, headers={"Referer": f"{PUBLIC}/"}).status_code == 303


@pytest.mark.sqlite_only
@pytest.mark.parametrize(("public", "other_address_gets"), [(PUBLIC, 422), ("", 429)])
def test_a_proxy_is_believed_only_behind_https(app, serve, public, other_address_gets):
    served = serve(PUBLIC_URL=public)
    remote = Remote(Visitor(app), served)
    if public:
        remote.headers |= {"Host": "quiz.example.org", "Referer": f"{PUBLIC}/"}
        assert f"go to {PUBLIC}" in served.printed and f"{PUBLIC}/invitation/" in served.printed

    def guess(number, forwarded_for):
        remote.headers["X-Forwarded-For"] = forwarded_for
        return remote.post("/sign-in", {"username": f"nobody{number}", "password": "guess"}).status

    # A client can write any address but the last.
    assert [guess(number, f"198.51.100.{number % 200}, 192.0.2.7") for number in range(601)] == [422] * 600 + [429]
    assert guess(601, "192.0.2.8") == other_address_gets


def test_students_are_given_addresses_on_the_network(monkeypatch):
    assert network._own_addresses()
    monkeypatch.setattr(network, "_own_addresses", lambda: [IPv4Address("127.0.0.1"), IPv4Address("192.0.2.7")])
    assert network.where_students_go("", "0.0.0.0", 8000) == "Students on this network go to http://192.0.2.7:8000"
    assert "--host 0.0.0.0" in network.where_students_go("", "127.0.0.1", 8000)


def test_cards_give_an_address_that_students_can_reach(app, school):
    cards = school.preview("Ana Silva").send().location
    assert school.teacher.page(cards).select("#unreachable")
    app.config["NETWORK_URLS"] = ["http://192.0.2.7:8000"]
    page = school.teacher.page(cards)
    assert "http://192.0.2.7:8000/card" in page.text and not page.select("#unreachable")
    assert "http://192.0.2.7:8000/invitation/" in school.teacher.text(school.teacher.post("/invitations").location)
