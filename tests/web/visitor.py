"""A test client that behaves as a browser does: it keeps cookies and sends the CSRF token of its last page."""

import re
from collections import defaultdict

from bs4 import BeautifulSoup
from sqlalchemy import select

from quizapp.attempts.models import Attempt
from quizapp.database import db

# Many pages are opened only for this, and need not be parsed.
_TOKEN = re.compile(r'<input [^>]*name="csrf_token"[^>]* value="([^"]*)"')


class Visitor:
    def __init__(self, app):
        self.app, self.client, self.token = app, app.test_client(), None

    def page(self, address="/"):
        return soup(self._open(address))

    def _open(self, address):
        response = self.client.get(address, follow_redirects=True)
        assert response.status_code == 200, response.status
        if field := _TOKEN.search(response.text):
            self.token = field[1]
        return response

    def text(self, address):
        return " ".join(self.page(address).get_text(" ").split())

    def post(self, address, fields=()):
        if not self.token:
            self._open("/sign-in")
        return self.client.post(address, data={"csrf_token": self.token, **dict(fields)})

    def form(self, address, selector="main form[method=post]"):
        return Form(self, self.page(address), address, selector)

    def confirm(self, address, fields=()):
        """Posts, is asked whether it is meant, and says yes."""
        return Form(self, soup(self.post(address, fields)), address, "#ask").send()

    def insist(self, address, fields=()):
        """Posts, and says yes if it is asked whether it is meant."""
        response = self.post(address, fields)
        return Form(self, page, address, "#ask").send() if (page := soup(response)).select("#ask") else response

    def enter(self, address, **fields):
        """Posts a form that starts a new session, and so needs a new token."""
        response = self.post(address, fields)
        self.token = None
        return response

    def start(self, pick="pearson", **fields):
        return self.post("/practice", {"pick": pick, **fields}).location

    def save(self, address, fields=(), q=1, **answers):
        return self.post(f"{address}/save?q={q}", answer_fields(answers) | dict(fields))

    def submit(self, address, fields=(), **answers):
        return self.post(address, answer_fields(answers) | dict(fields))

    def after_restart(self, app):
        again = Visitor(app)
        again.client.set_cookie("quizapp", self.client.get_cookie("quizapp").value)
        return again


class Form:
    """A form as its page showed it. It can be sent later, and more than once."""

    def __init__(self, visitor, page, address, selector):
        form = page.select_one(selector)
        self.visitor, self.page, self.selector, self.action = visitor, page, selector, form.get("action", address)
        self.fields = defaultdict(list)
        for box in form.select("input[name], textarea[name], select[name]"):
            if box.name == "select":
                option = box.select_one("[selected]") or box.option
                self.fields[box["name"]].append(option.get("value", option.text))
            elif box.get("type") not in ("checkbox", "radio") or box.has_attr("checked"):
                self.fields[box["name"]].append(
                    box.get("value", "on" if box.get("type") == "checkbox" else box.text.removeprefix("\n"))
                )

    def send(self, fields=(), **changes):
        return self.visitor.client.post(self.action, data={**self.fields, **dict(fields), **changes})

    def after(self, fields=(), selector=None, **changes):
        """Sends it, and returns the form on the page that comes back."""
        return Form(self.visitor, soup(self.send(fields, **changes)), self.action, selector or self.selector)

    def value(self, name):
        return self.fields[name][0]

    @property
    def text(self):
        return " ".join(self.page.get_text(" ").split())


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def answer_fields(answers):
    return {f"answer-{part}": text for part, text in answers.items()}


def stored(app, address, read):
    """What `read` makes of the attempt at this address."""
    with app.app_context():
        return read(db.session.scalars(select(Attempt).filter_by(code=address.split("/")[2])).one())


def question_at(app, address, position=1):
    return stored(app, address, lambda attempt: attempt.items[position - 1].question)


def typed_at(app, address, position=1):
    return stored(app, address, lambda attempt: attempt.items[position - 1].typed)
