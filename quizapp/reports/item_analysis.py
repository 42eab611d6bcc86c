"""How a class did on one assignment, from first attempts, and what to teach again."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from sqlalchemy import select

from question_bank import built_in
from question_bank.stats.items import item_statistics
from quizapp.assignments.models import Assignment
from quizapp.attempts.models import HAS_AN_ANSWER, Attempt, Item
from quizapp.database import db

_COMMONEST = 10


@dataclass(frozen=True)
class Fault:
    students: int
    words: str
    position: int


@dataclass(frozen=True)
class ItemAnalysis:
    percentages: list[float]
    facility: dict[int, float]
    discrimination: dict[int, float | None]
    alpha: float | None
    standard_error: float | None
    faults: list[Fault]


def analyse_items(assignment: Assignment) -> ItemAnalysis | None:
    is_tried = HAS_AN_ANSWER.label("is_tried")
    columns = select(
        Item.attempt_id, Item.position, Item.score, Item.slips, Item.missed_points, Item.missed_parts, is_tried
    )
    firsts = (
        columns.join(Attempt).filter_by(assignment_id=assignment.id, number=1).where(Attempt.marked_at.is_not(None))
    )
    rows = db.session.execute(
        firsts.where(Item.position.not_in(assignment.voided)).order_by(Item.attempt_id, Item.position)
    ).all()
    incomplete = {row.attempt_id for row in rows if row.score is None}
    scripts: dict[int, list[float]] = defaultdict(list)
    faults = Counter[tuple[str, int]]()
    for row in (row for row in rows if row.attempt_id not in incomplete):
        scripts[row.attempt_id].append(row.score or 0)
        faults.update((built_in().slip_words.get(slip, slip), row.position) for slip in row.slips)
        faults.update((f"missed the point “{point}”", row.position) for point in row.missed_points)
        faults.update((words, row.position) for words in row.missed_parts)
        if not (row.is_tried or assignment.on_paper):
            faults["left the question blank", row.position] += 1
    if not scripts:
        return None
    maxima = {place: slot.marks for place, slot in enumerate(assignment.slots, 1) if place not in assignment.voided}
    found = item_statistics(list(scripts.values()), list(maxima.values()))
    total = assignment.marks
    return ItemAnalysis(
        percentages=[100 * sum(script) / total for script in scripts.values()],
        facility=dict(zip(maxima, found.facility, strict=True)),
        discrimination=dict(zip(maxima, found.discrimination, strict=True)),
        alpha=found.alpha,
        standard_error=found.standard_error,
        faults=[Fault(count, words, position) for (words, position), count in faults.most_common(_COMMONEST)],
    )
