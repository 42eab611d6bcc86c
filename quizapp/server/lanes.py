"""Each kind of request has its own threads, so that a save never waits behind pages or passwords."""

from enum import Enum, auto

from quizapp.accounts.access import View


class Lane(Enum):
    ANSWERS = auto()
    PASSWORDS = auto()
    PAGES = auto()

    def __call__(self, view: View) -> View:
        """As a decorator, sends a view's posts down this lane."""
        view.lane = self  # type: ignore[attr-defined]
        return view

    def threads(self, database: str) -> int:
        # SQLite has one writer. A password's hash takes 32 MB and a whole core.
        return {Lane.ANSWERS: 1 if database == "sqlite" else 3, Lane.PASSWORDS: 2, Lane.PAGES: 4}[self]
