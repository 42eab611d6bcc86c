"""A visitor whose requests go to a real server."""

from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

from tests.web.visitor import answer_fields


def connect(served):
    return closing(HTTPConnection("127.0.0.1", served.port, timeout=60))


def request(served, method, path, body=None, headers=()):
    """The response, with its `text` read."""
    with connect(served) as connection:
        connection.request(method, path, body, dict(headers))
        response = connection.getresponse()
        response.text = response.read().decode()
        return response


class Remote:
    def __init__(self, visitor, served):
        visitor.page("/sign-in")
        self.served, self.token = served, visitor.token
        self.headers = {
            "Cookie": f"quizapp={visitor.client.get_cookie('quizapp').value}",
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def post(self, path, fields=()):
        return request(self.served, "POST", path, urlencode({"csrf_token": self.token, **dict(fields)}), self.headers)

    def save(self, attempt, q=1, **answers):
        return self.post(f"{attempt}/save?q={q}", answer_fields(answers)).status
