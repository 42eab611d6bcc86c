"""A teacher's own data is the same for everyone, so its solutions wait until it can earn no more marks.

So do those of homework with fixed figures, and of a teacher's question with fixed figures. A printed set is the same
for every class that sits it. A paper in a gradebook may be still to be sat until its marks are released.
"""

from collections.abc import Collection, Hashable, Sequence
from datetime import datetime

from sqlalchemy import exists, select
from sqlalchemy.orm import contains_eager

from question_bank.papers.plan import PlanSlot
from question_bank.papers.variants import repeats_itself
from quizapp.assignments.models import Assignment, Release
from quizapp.assignments.stored_plan import Planned
from quizapp.attempts.models import Attempt
from quizapp.attempts.release import over_among
from quizapp.classes.models import Course, Member
from quizapp.classes.services import member_ids
from quizapp.database import db, writing
from quizapp.paper_sets.models import PaperSet


def _figures(slot: PlanSlot) -> Hashable:
    """What everyone gets alike in a question, or None.

    It is the same for a copy of a dataset under other names, in another order, or with x and y exchanged.
    """
    if slot.dataset:
        return frozenset(tuple(sorted(column.values)) for column in slot.dataset.columns.values())
    return slot.family if slot.is_fixed else None


def common_figures(plan: Planned) -> set[Hashable]:
    return set(map(_figures, plan.slots)) - {None}


def _sharing(figures: Hashable, teacher_ids: Sequence[int]) -> list[Assignment]:
    """The work on these figures, in every class of any of these teachers."""
    courses = select(Member.course_id).where(Member.user_id.in_(teacher_ids), Member.teaches)
    work = db.session.scalars(select(Assignment).where(Assignment.course_id.in_(courses)))
    return [each for each in work if figures in common_figures(each)]


def _is_open_online(work: list[Assignment], now: datetime) -> bool:
    # An excuse can be lifted, so the extra time of excused students counts too.
    online = [each for each in work if not each.on_paper]
    return len(over_among(online, now, for_the_excused=True)) < len(online)


def _papers_to_come(assignment: Assignment, same_data: Collection[Assignment]) -> Sequence[Assignment]:
    """The other papers, of its own set or among `same_data`, that may be still to be sat."""
    ids = [each.id for each in same_data if each.on_paper]
    if not (ids or assignment.paper_set_id):
        return []
    is_alike = Assignment.id.in_(ids) | (Assignment.paper_set_id == (assignment.paper_set_id or 0))
    others = select(Assignment).join(Course).where(is_alike, Assignment.id != assignment.id)
    # A paper from 0.1.0 may have another rule, and then has no button to release it.
    is_unreleased = Assignment.release == Release.BY_TEACHER, Assignment.released_at.is_(None)
    unreleased = others.where(*is_unreleased, ~Course.archived).order_by(Assignment.id)
    return db.session.scalars(unreleased.options(contains_eager(Assignment.course))).all()


def papers_awaited_by(assignment: Assignment) -> Sequence[Assignment]:
    """Those that hold back any of its solutions."""
    figures = common_figures(assignment)
    teacher_ids = member_ids(assignment.course, teaching=True) if figures else []
    return _papers_to_come(assignment, [each for data in figures for each in _sharing(data, teacher_ids)])


def open_solution(attempt: Attempt, position: int, now: datetime) -> bool:
    """False while it is held. Once a solution has been shown, the attempt can never be reopened."""
    if not (assignment := attempt.assignment):
        return True
    slot = assignment.slots[position - 1]
    data = _figures(slot)
    same_data = [] if data is None else _sharing(data, member_ids(assignment.course, teaching=True))
    if _is_open_online(same_data, now) or _papers_to_come(assignment, same_data):
        return False
    is_one_of_several = assignment.is_homework and data is None and _is_open_online([assignment], now)
    if is_one_of_several and repeats_itself(assignment.plan.family(slot)):
        return False
    if not attempt.revealed_at:
        with writing():
            attempt.revealed_at = now if attempt.marked_at else None
    return True


def solutions_are_out(plan: Planned, teacher_ids: Sequence[int], now: datetime) -> bool:
    """Whether students have opened marked work on any of this plan's data, with its solutions on show."""
    for data in common_figures(plan):
        work = _sharing(data, teacher_ids)
        opened = Attempt.assignment_id.in_([each.id for each in work]), Attempt.revealed_at.is_not(None)
        # A paper may have been put in a gradebook only after they were shown, so it proves nothing here.
        if not _is_open_online(work, now) and db.session.scalar(select(Attempt.id).where(*opened).limit(1)):
            return True
    return False


def online_work_on(plan: Planned, teacher_ids: Sequence[int]) -> list[str]:
    """The titles of assignments on any of this plan's data."""
    work = (each for data in common_figures(plan) for each in _sharing(data, teacher_ids))
    return list(dict.fromkeys(each.title for each in work if not each.on_paper))


def unmarked_papers_on(plan: Planned, teacher_ids: Sequence[int]) -> list[str]:
    """The titles of paper sets on any of this plan's data that are in no gradebook, and so may be still to be sat."""
    if not (wanted := common_figures(plan)):
        return []
    is_marked = exists().where(Assignment.paper_set_id == PaperSet.id)
    sets = db.session.scalars(select(PaperSet).where(PaperSet.owner_id.in_(teacher_ids), ~is_marked))
    return [each.cover.title for each in sets if wanted & common_figures(each)]
