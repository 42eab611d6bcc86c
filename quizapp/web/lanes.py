"""Each kind of request has its own queue, so that saves, sign-ins and pages never wait behind each other."""

from enum import Enum, auto

from quizapp.accounts.models import Role
from quizapp.web.access import View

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

    It, or the service that it calls, must `leave_quick_lane` before anything slow and, for a GET, before any write.
    """
    view.usually_quick = True  # type: ignore[attr-defined]
    return view


def off_the_clock(view: View) -> View:
    """For a page that comes before a student's time begins. In a rush it waits, so that no timed page has to."""
    view.off_the_clock = True  # type: ignore[attr-defined]
    return view


# A password's hash takes 32 MB and a whole core. One teacher's regrade may take a minute.
THREADS = {Lane.PASSWORDS: 2, Lane.PAGES: 2, Lane.TEACHERS: 4}


def lane_for(view: object, method: str) -> Lane:
    if method == "POST" and isinstance(lane := getattr(view, "lane", None), Lane):
        return lane
    return Lane.TEACHERS if getattr(view, "roles", ()) == (Role.TEACHER,) else Lane.PAGES
