"""Each kind of request has its own queue, so that saves, sign-ins and pages never wait behind each other."""

from enum import Enum, auto

from flask import Response, abort, request

from quizapp.accounts.models import Role
from quizapp.web.access import View

IN_QUICK_LANE = "quizapp.in_quick_lane"
"""Set in a request that runs in the answer process, or in the gateway's own thread."""
WRONG_LANE = 421


class Lane(Enum):
    ANSWERS = auto()
    """These run under the write lock, which they may only share, and are run again if their batch fails."""
    PASSWORDS = auto()
    PAGES = auto()
    TEACHERS = auto()

    def __call__(self, view: View) -> View:
        """As a decorator, sends a view's posts down this lane."""
        view.lane = self  # type: ignore[attr-defined]
        return view


def usually_quick(view: View) -> View:
    """For the pages that a whole hall asks for at once. They are drawn where anything slow would hold up saves.

    It must call `leave_quick_lane` before it marks, generates or, for a GET, writes. It is then run again from the
    start, so it must have changed nothing.
    """
    view.usually_quick = True  # type: ignore[attr-defined]
    return view


def leave_quick_lane() -> None:
    """If saves could be waiting behind this request, ends it, and the gateway runs it again among the pages."""
    if request.environ.get(IN_QUICK_LANE):
        abort(Response(status=WRONG_LANE))


# A password's hash takes 32 MB and a whole core. One teacher's regrade may take a minute.
THREADS = {Lane.PASSWORDS: 2, Lane.PAGES: 2, Lane.TEACHERS: 4}


def lane_for(view: object, method: str) -> Lane:
    if method == "POST" and isinstance(lane := getattr(view, "lane", None), Lane):
        return lane
    return Lane.TEACHERS if getattr(view, "roles", ()) == (Role.TEACHER,) else Lane.PAGES
