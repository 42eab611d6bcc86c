import threading
from http.client import HTTPConnection
from ipaddress import IPv4Address
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from flask import url_for
from flask_limiter.util import get_remote_address
from waitress.server import create_server

from question_bank import InputError
from quizapp.accounts.access import anyone
from quizapp.cli import network
from quizapp.cli.serve import run_server
from quizapp.public_url import proxy_settings

PUBLIC = "https://quiz.example.org"


@pytest.mark.parametrize("given", ["quiz.example.org", "http://a.org", "https://a.org/quiz", "https://a.org:99999"])
def test_a_bad_address_is_refused(new_app, given):
    with pytest.raises(InputError, match="QUIZAPP_PUBLIC_URL"):
        new_app(PUBLIC_URL=given)


def test_cookies_are_secure_forms_work_and_other_hosts_are_refused(new_app):
    client = new_app(PUBLIC_URL=PUBLIC + "/").test_client()
    assert client.get("/sign-in").status_code == 400
    page = client.get(f"{PUBLIC}/sign-in")
    assert "Secure" in page.headers["Set-Cookie"]
    token = BeautifulSoup(page.text, "html.parser").select_one("[name=csrf_token]")["value"]
    fields = {"csrf_token": token, "pick": "pearson"}
    assert client.post(f"{PUBLIC}/practice", data=fields, headers={"Referer": f"{PUBLIC}/"}).status_code == 303


@pytest.mark.parametrize(
    ("public", "seen"), [(PUBLIC, f"192.0.2.7 {PUBLIC}/"), ("", "127.0.0.1 http://quiz.example.org/")]
)
def test_a_proxy_is_believed_only_with_a_public_url(new_app, public, seen):
    app = new_app(PUBLIC_URL=public)
    app.add_url_rule("/seen", "seen", anyone(lambda: f"{get_remote_address()} {url_for('seen', _external=True)}"))
    server = create_server(app, host="127.0.0.1", port=0, **proxy_settings(app, "127.0.0.1"))
    threading.Thread(target=server.run, daemon=True).start()
    connection = HTTPConnection("127.0.0.1", int(server.effective_port), timeout=30)
    headers = {"Host": "quiz.example.org", "X-Forwarded-For": "192.0.2.1, 192.0.2.7", "X-Forwarded-Host": "other.test"}
    try:
        connection.request("GET", "/seen", headers=headers | {"X-Forwarded-Proto": "https"})
        assert connection.getresponse().read().decode() == f"{seen}seen"
    finally:
        connection.close()
        server.trigger.pull_trigger(server.close)


@pytest.mark.parametrize(("public", "shown"), [("", "http://192.0.2.7:8000"), (PUBLIC, PUBLIC)])
def test_serve_prints_the_address_for_students(new_app, monkeypatch, capsys, public, shown):
    monkeypatch.setattr("waitress.server.create_server", lambda *_, **__: SimpleNamespace(run=lambda: None))
    monkeypatch.setattr("quizapp.worker.start_worker", lambda app: threading.Event())
    monkeypatch.setattr(network, "_own_addresses", lambda: [IPv4Address("127.0.0.1"), IPv4Address("192.0.2.7")])
    greeted = []
    run_server(new_app(PUBLIC_URL=public), "0.0.0.0", 8000, greeted.append)
    assert f"go to {shown}" in capsys.readouterr().out
    assert greeted == [public or "http://127.0.0.1:8000"]


def test_the_system_gives_its_addresses():
    assert network._own_addresses()
