import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import joinedload, selectinload

from question_bank import Family
from question_bank.papers.blueprint import Blueprint
from question_bank.papers.one_step import inviting, redone
from question_bank.papers.variants import variant
from quizapp.accounts.models import User
from quizapp.assignments.models import Assignment
from quizapp.attempts import marks
from quizapp.attempts import services as attempts
from quizapp.attempts.models import Attempt, AttemptKind, Item
from quizapp.classes.locks import locked_classes
from quizapp.database import db, writing
from quizapp.practice.needs import Pick
from quizapp.practice.progress import Progress
from quizapp.refusals import Refused

PAGE_SIZE = 30
_MOST_TRIES = 60
# For each length of paper, the marks that go to each size of question.
MOCKS = {20: {2: 10, 5: 10}, 50: {2: 10, 5: 20, 10: 20}}


def pick_for(wanted: str, progress: Progress) -> Pick | None:
    """`wanted` is "need", a family's id, a unit, a topic, or a topic and marks such as "ranks:5" or "any:10"."""
    pick = _pick(wanted, progress)
    return pick and replace(pick, family=pick.family.under(progress.conventions))


def _pick(wanted: str, progress: Progress) -> Pick | None:
    rng, families = secrets.SystemRandom(), progress.families
    if wanted == "need":
        return progress.needs.pick(rng)
    if in_unit := [family for family in families if wanted == family.unit]:
        return progress.needs_among(in_unit).pick(rng)
    named = [family for family in (*families, *progress.from_teachers) if family.id == wanted]
    in_topic = [f for f in families if wanted in (f.topic, f"{f.topic}:{f.marks}")]
    choices = named or in_topic or [f for f in progress.studied if wanted == f"any:{f.marks}"]
    return Pick(rng.choice(choices), "") if choices else None


def choose_units(user: User, units: Sequence[str]) -> None:
    with writing():
        user.units = list(units)


def start_practice(user_id: int, pick: Pick, *, timed: bool, guided: bool, key: str, now: datetime) -> Attempt:
    question = inviting(pick.family, pick.slip, _fresh_seeds())
    limit = timedelta(minutes=question.minutes) if timed else None
    kind = AttemptKind.GUIDED if guided else AttemptKind.PRACTICE
    return attempts.start(user_id, [question], limit, key, now, kind=kind, note=pick.reason)


def _fresh_seeds() -> Iterator[int]:
    return (secrets.randbits(128) for _ in range(_MOST_TRIES))


def start_redo(user_id: int, family: Family, item: Item, name: str, key: str, now: datetime) -> Attempt:
    """One step of a marked question, on fresh figures."""
    part, result = item.question.part(name), marks.by_marker(item).parts[name]
    if not (question := redone(family, part.step_name, result.slip or "", _fresh_seeds())):
        raise Refused("That step cannot be asked on its own. Try another question of the same kind.")
    title = f"One step of “{question.title}”"
    return attempts.start(user_id, [question], None, key, now, kind=AttemptKind.REDO, title=title)


def questions_in_mock(worth: int) -> int:
    return sum(total // size for size, total in MOCKS[worth].items())


def start_mock(
    user_id: int, worth: int, progress: Progress, *, hides_working: bool, key: str, now: datetime
) -> Attempt:
    """Where the open topics have no question of one size, questions of another make up its marks."""
    families = progress.studied
    topics, sizes = list(dict.fromkeys(f.topic for f in families)), {family.marks for family in families}
    sections = []
    for wanted, total in MOCKS[worth].items():
        size = min(sorted(sizes), key=lambda size: abs(size - wanted))
        sections.append({"marks": size, "count": max(1, int(total // size)), "topics": topics})
    seed = secrets.randbits(128)
    plan = Blueprint.from_json({"section": sections}).plan(seed).under(progress.conventions)
    details = {"kind": AttemptKind.MOCK, "title": f"Mock exam, {worth} marks", "hides_working": hides_working}
    return attempts.start(user_id, variant(plan, seed, ""), timedelta(minutes=plan.minutes), key, now, **details)


def history(user: User, page: int, now: datetime) -> tuple[Sequence[Attempt], bool]:
    """One page of attempts, newest first, and whether there are older ones."""
    attempts.catch_up_student(now, user_id=user.id)
    started = select(Attempt).filter_by(user_id=user.id).where(Attempt.started_at.is_not(None))
    if locked := locked_classes(user):
        started = started.where(~Attempt.assignment.has(Assignment.course_id.in_(locked)))
    newest = started.order_by(Attempt.started_at.desc(), Attempt.id.desc())
    newest = newest.options(selectinload(Attempt.items), joinedload(Attempt.assignment))
    found = db.session.scalars(newest.offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1)).all()
    return found[:PAGE_SIZE], len(found) > PAGE_SIZE
