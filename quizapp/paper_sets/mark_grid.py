"""Marks from paper, as a grid of students by questions. Each cell is saved, or refused, by itself.

A student's row is an attempt. It counts as sat once it has a mark, and is provisional while any cell is empty.
Nothing else makes it provisional, so the gradebook takes that to mean unfinished.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import select

from question_bank.model.rounding import in_full
from quizapp.accounts.codes import bare_code
from quizapp.accounts.models import User
from quizapp.assignments.models import Assignment
from quizapp.attempts import marks
from quizapp.attempts.models import FROM_THE_QUESTION, Attempt, AttemptKind, Item
from quizapp.classes.models import Member
from quizapp.database import db, packed, write_in_turns
from quizapp.grading.typed_marks import typed_mark
from quizapp.paper_sets.models import PaperSet
from quizapp.paper_sets.services import variant_codes
from quizapp.refusals import Refused

VARIANT = 0
"""The column of variant codes. Every other column is the position of its question."""
Place = tuple[int, int]
"""A student's id and a column."""


@dataclass(frozen=True)
class TypedCell:
    was: str
    """What the page showed in the cell."""
    typed: str


@dataclass
class CellsSaved:
    saved: int = 0
    refused: dict[Place, str] = field(default_factory=dict)


def _text(score: float | None) -> str:
    return "" if score is None else in_full(score)


class MarkGrid:
    def __init__(self, paper_set: PaperSet | None, assignment: Assignment) -> None:
        """`paper_set` is None once it has been deleted, which leaves its marks in the gradebook."""
        self._assignment, self._codes = assignment, variant_codes(paper_set) if paper_set else []
        self._printed_for = dict(zip(paper_set.students if paper_set else (), self._codes, strict=False))

    def cells(self, user_ids: Collection[int]) -> dict[Place, str]:
        """What is stored. An empty cell may be left out."""
        cells = {(user_id, VARIANT): self._printed_for.get(user_id, "") for user_id in user_ids}
        rows = select(Attempt.user_id, Attempt.variant, Item.position, Item.score).join(Item)
        for user_id, variant, position, score in db.session.execute(
            rows.where(Attempt.assignment_id == self._assignment.id, Attempt.user_id.in_(user_ids))
        ):
            cells |= {(user_id, VARIANT): variant, (user_id, position): _text(score)}
        return cells

    def incomplete_rows(self) -> set[int]:
        sat = select(Attempt.user_id).filter_by(assignment_id=self._assignment.id, provisional=True)
        return set(db.session.scalars(sat))

    def enter(self, rows: Mapping[int, Mapping[int, TypedCell]], teacher: User, now: datetime) -> CellsSaved:
        outcome, who = CellsSaved(), teacher.signature
        plan = self._assignment.plan
        known = (dict(slot) | {"topic": plan.family(slot).topic} for slot in plan.slots)
        described = [{name: each[name] for name in FROM_THE_QUESTION} for each in known]

        def enter_row(user_id: int) -> None:
            member = db.session.get(Member, (self._assignment.course_id, user_id))
            if not member or member.teaches or member.removed_at:
                outcome.refused |= {(user_id, column): "They are no longer in the class." for column in rows[user_id]}
                return
            script = self._script(user_id, described)
            for column, entry in rows[user_id].items():
                try:
                    self._enter_cell(script, column, entry, who, now)
                    outcome.saved += 1
                except Refused as reason:
                    outcome.refused[user_id, column] = str(reason)
            _settle(script, now)

        write_in_turns(rows, enter_row)
        return outcome

    def _script(self, user_id: int, questions: list[dict[str, object]]) -> Attempt:
        place = {"assignment_id": self._assignment.id, "user_id": user_id}
        if not (script := db.session.scalar(select(Attempt).filter_by(**place))):
            items = [Item(position=at, boxes={}, frozen=packed({}), **each) for at, each in enumerate(questions, 1)]
            variant = self._printed_for.get(user_id, "")
            script = Attempt(**place, kind=AttemptKind.EXAM, title=self._assignment.title, variant=variant, items=items)
            db.session.add(script)
            db.session.flush()
        return script

    def _enter_cell(self, script: Attempt, column: int, entry: TypedCell, who: str, now: datetime) -> None:
        if column == VARIANT:
            if (code := bare_code(entry.typed)) not in ("", *self._codes):
                raise Refused(f"No variant has the code {code[:10]}.")
            _check_no_clash(script.variant, entry.was, code)
            script.variant = code
            return
        item = script.items[column - 1]
        score = typed_mark(entry.typed, item.marks) if entry.typed else None
        _check_no_clash(_text(item.score), entry.was, _text(score))
        if score != item.score:
            marks.log_change(item, item.score, score, who, "Cleared." if score is None else "Entered from paper.", now)
            item.score = item.unaided_score = score


def _check_no_clash(stored: str, was: str, wanted: str) -> None:
    if stored not in (was, wanted):
        theirs = f"entered {stored}" if stored else "cleared it"
        raise Refused(f"Somebody else has {theirs} since you opened the page. Save again to replace that.")


def _settle(script: Attempt, now: datetime) -> None:
    """A row with any mark counts as sat and marked. One with none goes back to not having been started."""
    if all(item.score is None for item in script.items):
        script.started_at = script.finished_at = script.marked_at = script.score = None
        script.provisional = False
    else:
        script.started_at = script.finished_at = script.marked_at = script.started_at or now
        marks.total(script)
