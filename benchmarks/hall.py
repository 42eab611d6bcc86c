"""An exam hall against the real `quizapp serve`, on loopback. Run: python -m benchmarks.hall [STUDENTS]

Signed-in students start a 50-mark paper within 30 s, and save every 10 s until a deadline two minutes later, while a
teacher watches the live view. Papers are issued beforehand, as the worker does for an exam that is set in advance.
"""

import asyncio
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

import aiohttp
import psutil
from flask import Flask
from sqlalchemy import func, select
from yarl import URL

from benchmarks.filling import new_class
from question_bank.papers.blueprint import Blueprint
from quizapp import clock
from quizapp.assignments import services as assignments
from quizapp.attempts.models import Answer, Attempt, Item
from quizapp.cli.site import open_site
from quizapp.database import db, writing

RAMP, SITTING, EVERY = 30, 120, 10


@dataclass
class Seat:
    cookie: str
    keys: dict[int, dict[str, str]]
    """Model answers by the position of their question."""


@dataclass
class Hall:
    address: str
    deadline: float
    times: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    acknowledged: set[tuple[str, int, str, str]] = field(default_factory=set)

    def browser(self, cookie: str) -> aiohttp.ClientSession:
        # A jar refuses cookies from a numeric address unless it is told otherwise.
        jar = aiohttp.CookieJar(unsafe=True)
        jar.update_cookies({"quizapp": cookie}, URL(self.address))
        return aiohttp.ClientSession(self.address, cookie_jar=jar, raise_for_status=True)

    async def sit(self, seat: Seat, rng: random.Random) -> None:
        await asyncio.sleep(rng.uniform(0, RAMP))
        async with self.browser(seat.cookie) as browser:
            page = await (await browser.get("/assignments/1/start")).text()
            form = {"csrf_token": re.findall(r'name="csrf_token"[^>]* value="([^"]+)"', page)[0]}
            began = time.perf_counter()
            first_question = await browser.post("/assignments/1/start", data=form)
            await first_question.read()
            self.times["start"].append(time.perf_counter() - began)
            attempt, positions = first_question.url.path, list(seat.keys)
            while time.time() + EVERY < self.deadline:
                await asyncio.sleep(EVERY)
                positions.append(position := positions.pop(0))
                answers = {f"answer-{part}": key for part, key in seat.keys[position].items()}
                began = time.perf_counter()
                await (await browser.post(f"{attempt}/save?q={position}", data=form | answers)).read()
                self.times["save"].append(time.perf_counter() - began)
                self.acknowledged |= {(attempt.split("/")[2], position, *each) for each in seat.keys[position].items()}
            await asyncio.sleep(self.deadline - time.time())
            await (await browser.post(attempt, data=form | {"anyway": ""})).read()

    async def watch(self, cookie: str) -> None:
        async with self.browser(cookie) as browser:
            while time.time() < self.deadline:
                began = time.perf_counter()
                await (await browser.get("/assignments/1")).read()
                self.times["live view"].append(time.perf_counter() - began)
                await asyncio.sleep(5)

    async def run(self, teacher: str, seats: list[Seat]) -> list[BaseException]:
        everyone = [self.watch(teacher), *(self.sit(seat, random.Random(place)) for place, seat in enumerate(seats))]
        return [error for error in await asyncio.gather(*everyone, return_exceptions=True) if error]


def prepare(app: Flask, size: int) -> tuple[str, list[Seat], float]:
    """The teacher's cookie, the seats and the deadline."""
    signer, now = app.session_interface.get_signing_serializer(app), clock.now()  # type: ignore[attr-defined]
    teacher, course, students = new_class(size, now)
    exam = assignments.create(course, Blueprint().plan(1), title="Exam", opens_at=now, closes_at=now)
    seats = []
    for student in students:
        items = assignments.issue(exam, student.id).items
        keys = {item.position: {part["id"]: part["key"] for part in item.frozen["parts"]} for item in items}
        seats.append(Seat(signer.dumps({"token": student.token}), keys))
    with writing():
        exam.closes_at = clock.now() + timedelta(seconds=5 + RAMP + SITTING)
    return signer.dumps({"token": teacher.token}), seats, exam.closes_at.timestamp()


def unmarked() -> int:
    db.session.commit()
    return (
        db.session.scalar(select(func.count()).where(Attempt.started_at.is_not(None), Attempt.marked_at.is_(None))) or 0
    )


def report(hall: Hall, errors: list[BaseException], server: psutil.Process) -> None:
    print(f"students with an error: {len(errors)}", *{repr(error)[:200] for error in errors[:3]})
    for name, times in hall.times.items():
        median, p95 = (1000 * statistics.quantiles(times, n=20)[place] for place in (9, 18))
        print(f"{name}: {len(times)} times, median {median:.0f} ms, p95 {p95:.0f} ms", flush=True)
    while unmarked() and time.time() < hall.deadline + 300:
        time.sleep(1)
    print(f"unmarked {time.time() - hall.deadline:.0f} s after the deadline: {unmarked()}")
    print(f"server memory at the end: {server.memory_info().rss / 2**20:.0f} MB")
    stored = db.session.execute(
        select(Attempt.code, Item.position, Answer.part, Answer.text).select_from(Attempt).join(Item).join(Answer)
    )
    print(
        f"acknowledged answers: {len(hall.acknowledged)}, missing: {len(hall.acknowledged - set(map(tuple, stored)))}"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = open_site(DATA_DIR=Path(folder), DATABASE_URL="", PUBLIC_URL="")
        settings = {"QUIZAPP_DATA_DIR": folder, "QUIZAPP_DATABASE_URL": "", "QUIZAPP_PUBLIC_URL": ""}
        command = [sys.executable, "-m", "quizapp", "serve", "--port", "0"]
        with app.app_context():
            teacher, seats, deadline = prepare(app, int(sys.argv[1]) if sys.argv[1:] else 1000)
            with subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.PIPE, text=True) as server:
                try:
                    address = next(line for line in server.stdout or () if line.startswith("Serving on")).split()[2]
                    hall = Hall(address, deadline)
                    report(hall, asyncio.run(hall.run(teacher, seats)), psutil.Process(server.pid))
                finally:
                    server.terminate()


if __name__ == "__main__":
    main()
