"""What a teacher is told before a change to an assignment that cannot be undone. Empty sentences do not apply."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from question_bank.papers.blueprint import Plan
from quizapp.assignments import own_data
from quizapp.assignments.models import Assignment, Release
from quizapp.assignments.overview import Standing, class_standings
from quizapp.assignments.schedule import is_over, is_released
from quizapp.assignments.timing import new_deadline
from quizapp.classes.services import members_of
from quizapp.phrases import duration, naming


class _Class:
    def __init__(self, assignment: Assignment, now: datetime) -> None:
        self._members = members_of(assignment.course)
        self._standings = class_standings(assignment, [member.user_id for member in self._members], now)

    def naming(self, lead: str, applies: Callable[[Standing], object]) -> str:
        return naming(lead, [each.user.signature for each in self._members if applies(self._standings[each.user_id])])


def of_release(assignment: Assignment, now: datetime) -> list[str]:
    students = _Class(assignment, now)

    def could_start(each: Standing) -> bool:
        has_time = now < each.terms.closes_at and not assignment.on_paper
        return has_time and not each.current and len(each.attempts) < each.terms.attempts

    return [
        "Students who have finished will see their marks and solutions, and can pass them on. This cannot be undone.",
        students.naming("Still writing", lambda each: each.current),
        students.naming("Can still start an attempt", could_start),
        "Solutions on your own data will stay hidden until all the work that uses it has closed."
        if own_data.datasets_in(assignment.plan) and not (assignment.on_paper or is_over(assignment, now))
        else "",
    ]


def of_more_marks_on(plan: Plan, teacher_ids: Sequence[int], now: datetime) -> list[str]:
    """Of letting anybody earn marks on this plan's questions."""
    if not own_data.solutions_are_out(plan, teacher_ids, now):
        return []
    return [
        "This has questions on your own data, and students have already been able to see solutions on that data."
        " Anybody who kept them can copy them."
    ]


def of_setting(plan: Plan, course_id: int, now: datetime) -> list[str]:
    teacher_ids = own_data.teachers_of(course_id)
    lead = "Students will see solutions on this data once it closes, and these printed papers use the same data"
    return [*of_more_marks_on(plan, teacher_ids, now), naming(lead, own_data.unmarked_papers_on(plan, teacher_ids))]


def of_printing(plan: Plan, teacher_id: int, now: datetime) -> list[str]:
    """The site cannot know when a printed paper is sat, so it cannot hold solutions back for it."""
    lead = "Students see solutions on this data once this online work closes, even if the paper is still to be sat"
    return of_more_marks_on(plan, [teacher_id], now) or [naming(lead, own_data.online_work_on(plan, [teacher_id]))]


def _moved(before: Standing, **terms: Any) -> datetime | None:
    return new_deadline(replace(before, terms=replace(before.terms, **terms)), before.terms)


def is_cut(before: Standing, deadline: datetime | None) -> bool:
    return bool(deadline and before.current and before.current.deadline and deadline < before.current.deadline)


def of_extra_time(before: Standing, extra: timedelta) -> list[str]:
    terms, more = before.terms, extra - before.terms.extra
    changed = {"extra": extra, "closes_at": terms.closes_at + more, "limit": terms.limit and terms.limit + more}
    can_work = terms.closes_at + more > before.now and not before.assignment.on_paper
    return [
        f"They are writing now, and will lose up to {duration(more)}."
        if is_cut(before, _moved(before, **changed))
        else "",
        *(of_carrying_on(before.assignment, before.now) if can_work else ()),
    ]


def of_carrying_on(assignment: Assignment, now: datetime) -> list[str]:
    return of_more_marks_on(assignment.plan, own_data.teachers_of(assignment.course_id), now)


def of_settings(assignment: Assignment, settings: dict[str, Any], now: datetime) -> list[str]:
    students, closes_at, minutes = _Class(assignment, now), settings["closes_at"], settings["minutes"]

    def deadline_after(each: Standing) -> datetime | None:
        limit = timedelta(minutes=minutes) + each.terms.extra if minutes else None
        return _moved(each, closes_at=closes_at + each.terms.extra, limit=limit)

    def is_shut_out(each: Standing) -> bool:
        return not (each.attempts or each.terms.excused) and closes_at + each.terms.extra <= now < each.terms.closes_at

    rule = settings["release"]
    releases = rule == Release.ON_SUBMIT or (rule == Release.AFTER_CLOSE and closes_at <= now)
    has_begun = now >= assignment.opens_at
    is_new_release = releases and has_begun and rule != assignment.release and not is_released(assignment, now)
    return [
        students.naming("Writing now, and will have less time", lambda each: is_cut(each, deadline_after(each))),
        students.naming(
            "Ran out of time, and will carry on at once, with any text of theirs that arrived late",
            lambda each: not each.current and deadline_after(each),
        ),
        students.naming("Not started, and will get 0", is_shut_out),
        *(of_release(assignment, now) if is_new_release else ()),
        *(of_carrying_on(assignment, now) if closes_at > now else ()),
    ]
