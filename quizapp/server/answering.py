"""The process that stores answers.

Numbered requests and replies cross its standard input and output, each message as a length and a pickle.
"""

import logging
import os
import pickle
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from quizapp.app import create_app
from quizapp.database import one_commit
from quizapp.quick_lane import quick_lane
from quizapp.server.children import child_app
from quizapp.server.replies import NOT_SAVED, Reply
from quizapp.server.routine_saves import Arrival, RoutineSaves
from quizapp.storage.turns import never_rest

LENGTH_BYTES = 8
# Other writers wait for a whole batch.
_BATCH_SECONDS = 0.02
_PIPE_BYTES = 1 << 16


class _BatchFailed(Exception):
    """A failing database may have undone the requests that came before, too."""


def framed(message: object) -> bytes:
    data = pickle.dumps(message)
    return len(data).to_bytes(LENGTH_BYTES) + data


class Answerer:
    def __init__(self, app: Flask) -> None:
        self._app, self._routine = app, RoutineSaves(app)

    def replies_to(self, arrivals: Sequence[Arrival]) -> Iterator[dict[Arrival, Reply]]:
        """As they are ready. Posts go first, in order. They share commits, and none is answered before its own."""
        posts = [each for each in arrivals if each.environ["REQUEST_METHOD"] == "POST"]
        others = [each for each in arrivals if each.environ["REQUEST_METHOD"] != "POST"]
        while posts and (replies := self._stored_together(posts)):
            yield dict(zip(posts, replies, strict=False))
            del posts[: len(replies)]
        # Posts are left only if a batch has failed.
        for arrival in posts + others:
            yield {arrival: self._from_flask(arrival)}

    def _stored_together(self, posts: Sequence[Arrival]) -> list[Reply]:
        """Replies to the first few. If anything fails there are none, and each is safe to run again by itself."""
        replies: list[Reply] = []
        try:
            with one_commit(self._app) as connection:
                ends = time.process_time() + _BATCH_SECONDS
                while waiting := posts[len(replies) :]:
                    replies += self._routine.store_leading(connection, waiting) or [self._from_flask(waiting[0])]
                    if replies[-1].status >= 500:
                        raise _BatchFailed
                    if time.process_time() > ends:
                        break
        except (_BatchFailed, SQLAlchemyError):
            return []
        except Exception:
            logging.exception("Storing answers together failed, so each is stored by itself")
            return []
        return replies

    def _from_flask(self, arrival: Arrival) -> Reply:
        try:
            with quick_lane():
                reply = Reply.of(self._app, arrival.fresh_environ() | {"wsgi.errors": sys.stderr})
        except Exception:
            logging.exception("An answer's error page failed")
            return NOT_SAVED
        if reply.status == 200 and arrival.environ["REQUEST_METHOD"] == "POST":
            self._routine.note_accepted(arrival)
        return reply


def _arrivals(pipe: int) -> Iterator[list[Arrival]]:
    """Each time, all the whole requests that are waiting."""
    unread = bytearray()
    while received := os.read(pipe, _PIPE_BYTES):
        unread += received
        arrivals = []
        while len(unread) >= (end := LENGTH_BYTES + int.from_bytes(unread[:LENGTH_BYTES])):
            arrivals.append(Arrival(*pickle.loads(unread[LENGTH_BYTES:end])))
            del unread[:end]
        yield arrivals


def _answer_until_input_ends() -> None:
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # Nothing that is printed may be taken for a reply.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    answerer = Answerer(child_app(create_app))
    never_rest()
    with suppress(BrokenPipeError), output:
        for arrivals in _arrivals(sys.stdin.fileno()):
            for replies in answerer.replies_to(arrivals):
                output.write(framed({arrival.number: reply for arrival, reply in replies.items()}))
                output.flush()


if __name__ == "__main__":
    _answer_until_input_ends()
