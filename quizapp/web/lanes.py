"""Each kind of request has its own queue, so that saves, sign-ins and pages never wait behind each other."""

from enum import Enum, auto

from flask import Response, abort, request

from quizapp.accounts.models import Role
from quizapp.web.access import View

IN_ANSWER_PROCESS = "quizapp.in_answer_process"
WRONG_PROCESS = 421


class Lane(Enum):
    ANSWERS = auto()
    PASSWORDS = auto()
    PAGES = auto()
    TEACHERS = auto()

    def __call__(self, view: View) -> View:
        """As a decorator, sends a view's posts down this lane."""
        view.lane = self  # type: ignore[attr-defined]
        return view


def can_overflow(view: View) -> View:
    """When pages are queuing and few answers are, the answer process may serve this one.

    It must call `leave_answer_process` before doing anything slow.
    """
    view.can_overflow = True  # type: ignore[attr-defined]
    return view


def leave_answer_process() -> None:
    """If this request is in that process, ends it, and the gateway runs it again among the pages."""
    if request.environ.get(IN_ANSWER_PROCESS):
        abort(Response(status=WRONG_PROCESS))


# A password's hash takes 32 MB and a whole core. One teacher's regrade may take a minute.
THREADS = {Lane.PASSWORDS: 2, Lane.PAGES: 2, Lane.TEACHERS: 4}


def lane_for(view: object, method: str) -> Lane:
    if method == "POST" and isinstance(lane := getattr(view, "lane", None), Lane):
        return lane
    return Lane.TEACHERS if getattr(view, "roles", ()) == (Role.TEACHER,) else Lane.PAGES
