import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import joinedload, selectinload

from question_bank import Family
from question_bank.papers.blueprint import Blueprint
from question_bank.papers.variants import variant
from quizapp.attempts import services as attempts
from quizapp.attempts.models import Attempt, AttemptKind
from quizapp.database import db
from quizapp.practice.needs import Pick
from quizapp.practice.progress import Progress

PAGE_SIZE = 30
# For each length of paper, the marks that go to each size of question.
MOCKS = {20: {2: 10, 5: 10}, 50: {2: 10, 5: 20, 10: 20}}


def pick_for(wanted: str, progress: Progress) -> Pick | None:
    """`wanted` is "need", a family's id, a topic, or a topic and marks such as "ranks:5" or "any:10"."""
    rng, families = secrets.SystemRandom(), progress.families
    if wanted == "need":
        return progress.needs.pick(rng)
    named = [family for family in (*families, *progress.from_teachers) if family.id == wanted]
    in_topic = [f for f in families if wanted in (f.topic, f"{f.topic}:{f.marks}")]
    choices = named or in_topic or [f for f in progress.studied if wanted == f"any:{f.marks}"]
    return Pick(rng.choice(choices), "") if choices else None


def start_practice(user_id: int, pick: Pick, *, timed: bool, guided: bool, key: str, now: datetime) -> Attempt:
    question = pick.family.from_seed_on(secrets.randbits(128))
    limit = timedelta(minutes=question.minutes) if timed else None
    kind = AttemptKind.GUIDED if guided else AttemptKind.PRACTICE
    return attempts.start(user_id, [question], limit, key, now, kind=kind, note=pick.reason)


def questions_in_mock(marks: int) -> int:
    return sum(total // size for size, total in MOCKS[marks].items())


def start_mock(
    user_id: int, marks: int, families: Sequence[Family], *, hides_working: bool, key: str, now: datetime
) -> Attempt:
    """Where the open topics have no question of one size, questions of another make up its marks."""
    topics, sizes = list(dict.fromkeys(f.topic for f in families)), {family.marks for family in families}
    sections = []
    for wanted, total in MOCKS[marks].items():
        size = min(sorted(sizes), key=lambda size: abs(size - wanted))
        sections.append({"marks": size, "count": max(1, int(total // size)), "topics": topics})
    seed = secrets.randbits(128)
    plan = Blueprint.from_json({"section": sections}).plan(seed)
    details = {"kind": AttemptKind.MOCK, "title": f"Mock exam, {marks} marks", "hides_working": hides_working}
    return attempts.start(user_id, variant(plan, seed, ""), timedelta(minutes=plan.minutes), key, now, **details)


def history(user_id: int, page: int, now: datetime) -> tuple[Sequence[Attempt], bool]:
    """One page of attempts, newest first, and whether there are older ones."""
    attempts.catch_up_student(now, user_id=user_id)
    started = select(Attempt).filter_by(user_id=user_id).where(Attempt.started_at.is_not(None))
    newest = started.order_by(Attempt.started_at.desc(), Attempt.id.desc())
    newest = newest.options(selectinload(Attempt.items), joinedload(Attempt.assignment))
    found = db.session.scalars(newest.offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1)).all()
    return found[:PAGE_SIZE], len(found) > PAGE_SIZE
