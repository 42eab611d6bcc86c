"""Changing the marks of a whole class: new rules, accepted phrases, corrected keys and voided questions.

Scripts are written a few at a time. Until the last is done the assignment is flagged, and its marks are provisional.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import Select, func, select
from sqlalchemy.orm import selectinload

from question_bank import Family
from quizapp.accounts.models import User
from quizapp.assignments.models import Assignment, rules_at
from quizapp.assignments.services import new_seed
from quizapp.attempts import marks
from quizapp.attempts.models import Attempt, Grading, Item, Override
from quizapp.database import db, write_in_turns, writing
from quizapp.digests import fingerprint
from quizapp.grading.corrections import correct_keys, corrected_items, with_versions
from quizapp.refusals import Refused


@dataclass(frozen=True)
class Marking:
    """The rules of an assignment and its accepted phrases, as they are stored."""

    rules: dict[str, Any]
    accepted: dict[str, Any]
    versions: Mapping[int, Family] = field(default_factory=dict, compare=False)
    """By position, the newer versions of teachers' questions whose keys are to be used."""

    def grade(self, item: Item) -> marks.Graded | None:
        is_marked_by_hand = item.score is not None and not marks.is_graded(item)
        return None if is_marked_by_hand else marks.graded(item, rules_at(self.rules, self.accepted, item.position))


@dataclass(frozen=True)
class Difference:
    user_id: int
    attempt: int
    position: int
    before: float | None
    after: float


def _marked(assignment: Assignment) -> Select[Attempt]:
    return select(Attempt).filter_by(assignment_id=assignment.id).where(Attempt.marked_at.is_not(None))


def _marked_ids(assignment: Assignment) -> Sequence[int]:
    return db.session.scalars(_marked(assignment).with_only_columns(Attempt.id).order_by(Attempt.id)).all()


def _whole_attempts(assignment: Assignment) -> Iterator[Attempt]:
    """One at a time, to keep a large class out of memory. Marks from paper have nothing to re-mark."""
    if assignment.on_paper:
        return
    whole = _marked(assignment).options(selectinload(Attempt.items).options(*map(selectinload, marks.READ_FROM)))
    for attempt_id in _marked_ids(assignment):
        yield from db.session.scalars(whole.filter_by(id=attempt_id)).all()


def preview_state(assignment: Assignment, marking: Marking) -> str:
    """Changes whenever the preview might: with the rules, old or new, or with any script, grading or ruling."""
    newest = [
        db.session.scalar(select(func.max(table.id)).join(Item).join(Attempt).filter_by(assignment_id=assignment.id))
        for table in (Grading, Override)
    ]
    sources = [family.source for family in marking.versions.values()]
    return fingerprint(
        marking, sources, assignment.frozen_plan, assignment.rules, assignment.accepted, _marked_ids(assignment), newest
    )


def preview(assignment: Assignment, marking: Marking) -> list[Difference]:
    """Raises Refused if a newer version does not fit every script."""
    differences, plan = [], with_versions(assignment.plan, marking.versions)
    keys = {item.id: question for item, question in corrected_items(assignment, plan)}
    for attempt in _whole_attempts(assignment):
        for item in attempt.items:
            if item.id in keys:
                item.question = keys[item.id]
            new = marking.grade(item)
            if new and new.summary.score != item.score:
                after = new.summary.score
                differences.append(Difference(attempt.user_id, attempt.number, item.position, item.score, after))
    return differences


def regrade(assignment: Assignment, marking: Marking, teacher: User, now: datetime) -> int:
    """Re-marks from the answers as typed, and returns how many marks moved. Running it again changes nothing."""
    plan = with_versions(assignment.plan, marking.versions)
    if marking.versions:
        # A script that the new version does not fit raises Refused here, before anything is stored.
        list(corrected_items(assignment, plan))
    with writing():
        assignment.rules, assignment.accepted, assignment.regrading = marking.rules, marking.accepted, True
        if marking.versions:
            # The new seed stops any paper that is being made with the old key from being stored.
            assignment.plan, assignment.seed = plan, new_seed()
    correct_keys(assignment)
    moved = sum(_regrade_attempt(attempt, marking, teacher, now) for attempt in _whole_attempts(assignment))
    if assignment.recounting:
        recount(assignment)
    with writing():
        _check_still_wanted(assignment, marking)
        assignment.regrading = False
    return moved


def _check_still_wanted(assignment: Assignment | None, marking: Marking) -> None:
    if not assignment or Marking(assignment.rules, assignment.accepted) != marking:
        raise Refused("Another regrade began meanwhile, and its rules will stand.")


def _regrade_attempt(attempt: Attempt, marking: Marking, teacher: User, now: datetime) -> int:
    attempt_id, marked_at, moved = attempt.id, attempt.marked_at, []
    changed = [
        (item, new, len(item.overrides))
        for item in attempt.items
        if (new := marking.grade(item)) and (item.score is None or new.packed != item.gradings[-1].result)
    ]

    def store(change: tuple[Item, marks.Graded, int]) -> None:
        item, new, rulings = change
        # If it has been marked again meanwhile, that was by these rules too.
        if db.session.scalar(select(Attempt.marked_at).filter_by(id=attempt_id)) == marked_at:
            _check_still_wanted(attempt.assignment, marking)
            before = item.score
            if len(item.overrides) != rulings:
                # A teacher has ruled on it since it was marked above.
                new = marking.grade(item) or new
            marks.record(item, new, teacher.signature, "Regraded.", now)
            marks.total(attempt)
            moved.append(item.score != before)

    write_in_turns(changed, store)
    return sum(moved)


def set_voided(assignment: Assignment, position: int, *, void: bool, teacher: User, now: datetime) -> None:
    with writing():
        voided = sorted({*assignment.voided, position} if void else set(assignment.voided) - {position})
        if len(voided) == len(assignment.slots):
            raise Refused("At least one question must count.")
        if voided == assignment.voided:
            return
        assignment.voided, assignment.recounting = voided, True
    who, reason = teacher.signature, "Voided the question." if void else "Restored the question."

    def log(attempt_id: int) -> None:
        if item := db.session.scalar(select(Item).filter_by(attempt_id=attempt_id, position=position)):
            before, after = (item.score, None) if void else (None, item.score)
            marks.log_change(item, before, after, who, reason, now)

    recount(assignment)
    write_in_turns(_marked_ids(assignment), log)


def recount(assignment: Assignment) -> None:
    """Adds up every script again, once `recounting` has been set."""

    def basis() -> object:
        return assignment.voided, assignment.closes_at, assignment.late_penalty

    def add_up(attempt_id: int) -> None:
        if (attempt := db.session.get(Attempt, attempt_id)) and attempt.marked_at:
            marks.total(attempt)

    before = basis()
    write_in_turns(_marked_ids(assignment), add_up)
    with writing():
        # If the basis has changed meanwhile, whoever changed it is adding up too, and will finish the job.
        if basis() == before:
            assignment.recounting = False
