"""Answering /healthz: can an answer be saved now?"""

import asyncio
import math
import time

from werkzeug.test import create_environ

from quizapp.server.answer_process import AnswerProcess
from quizapp.server.replies import Reply

_TRIAL_LASTS_SECONDS = 2


class HealthProbe:
    """A trial write goes the way that a save goes. All who ask share it, so no number of them adds to the writing."""

    def __init__(self, answers: AnswerProcess) -> None:
        self._answers = answers
        self._trial: asyncio.Task[None] | None = None
        self._tried_at = -math.inf

    async def respond(self) -> Reply:
        # A hall that is handing in is trial enough, and the reply would wait behind all of it.
        if not self._answers.is_busy:
            if not self._trial and time.monotonic() - self._tried_at > _TRIAL_LASTS_SECONDS:
                self._trial = asyncio.create_task(self._try_to_write())
            while self._trial and not self._answers.is_stuck:
                await asyncio.wait([self._trial], timeout=0.25)
        return Reply.saying("ok", 200) if self._answers.is_saving else Reply.saying("Answers cannot be saved.", 503)

    async def _try_to_write(self) -> None:
        try:
            # With an address of its own, no visitor can use up its rate limit.
            await self._answers.respond(create_environ("/healthz", environ_base={"REMOTE_ADDR": "health check"}))
        finally:
            self._trial, self._tried_at = None, time.monotonic()
