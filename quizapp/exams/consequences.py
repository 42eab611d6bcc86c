"""What a teacher is told about a change to an assignment, mostly before it is made. Empty sentences do not apply."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from question_bank.papers.plan import Plan
from quizapp.assignments.models import Assignment, Release
from quizapp.assignments.stored_plan import Planned
from quizapp.attempts.models import Attempt
from quizapp.attempts.release import is_over, is_released
from quizapp.classes.models import Course, Member
from quizapp.classes.services import member_ids
from quizapp.exams import own_data
from quizapp.exams.standings import Standing, class_standings
from quizapp.exams.timing import new_deadline
from quizapp.phrases import countdown, duration, local, naming


def _those(students: Mapping[Member, Standing], lead: str, applies: Callable[[Standing], object]) -> str:
    return naming(lead, [member.user.signature for member, theirs in students.items() if applies(theirs)])


def of_release(assignment: Assignment, now: datetime) -> list[str]:
    students = class_standings(assignment, now)

    def could_start(each: Standing) -> bool:
        has_time = now < each.terms.closes_at and not assignment.on_paper
        return has_time and not each.current and len(each.attempts) < each.terms.attempts

    return [
        "Students who have finished will see their marks and solutions, and can pass them on. This cannot be undone.",
        _those(students, "Still writing", lambda each: each.current),
        _those(students, "Can still start an attempt", could_start),
        "Solutions on your own data will stay hidden until all the work that uses it has closed."
        if own_data.datasets_in(assignment) and not (assignment.on_paper or is_over(assignment, now))
        else "",
    ]


def of_more_marks_on(plan: Planned, teacher_ids: Sequence[int], now: datetime) -> list[str]:
    """Of letting anybody earn marks on this plan's questions."""
    if not own_data.solutions_are_out(plan, teacher_ids, now):
        return []
    return [
        "This has questions on your own data, and students have already been able to see solutions on that data."
        " Anybody who kept them can copy them."
    ]


def of_setting(plan: Plan, course: Course, now: datetime) -> list[str]:
    teacher_ids = member_ids(course, teaching=True)
    lead = "Students will see solutions on this data once it closes, and these printed papers use the same data"
    return [*of_more_marks_on(plan, teacher_ids, now), naming(lead, own_data.unmarked_papers_on(plan, teacher_ids))]


def of_printing(plan: Plan, teacher_id: int, now: datetime) -> list[str]:
    """The site cannot know when a printed paper is sat, so it cannot hold solutions back for it."""
    lead = "Students see solutions on this data once this online work closes, even if the paper is still to be sat"
    return of_more_marks_on(plan, [teacher_id], now) or [naming(lead, own_data.online_work_on(plan, [teacher_id]))]


def _moved(before: Standing, **terms: Any) -> datetime | None:
    return new_deadline(replace(before, terms=replace(before.terms, **terms)), before.terms)


def _is_cut(before: Standing, deadline: datetime | None) -> bool:
    return bool(deadline and before.current and before.current.deadline and deadline < before.current.deadline)


def of_extra_time(before: Standing, extra: timedelta) -> list[str]:
    terms, more = before.terms, extra - before.terms.extra
    changed = {"extra": extra, "closes_at": terms.closes_at + more, "limit": terms.limit and terms.limit + more}
    can_work = terms.closes_at + more > before.now and not before.assignment.on_paper
    return [
        f"They are writing now, and will lose up to {duration(more)}."
        if _is_cut(before, _moved(before, **changed))
        else "",
        *(of_carrying_on(before.assignment, before.now) if can_work else ()),
    ]


def of_carrying_on(assignment: Assignment, now: datetime) -> list[str]:
    return of_more_marks_on(assignment, member_ids(assignment.course, teaching=True), now)


def of_reopening(attempt: Attempt, now: datetime) -> list[str]:
    return of_carrying_on(attempt.assignment, now) if attempt.assignment and not attempt.revealed_at else []


def of_time_left(before: Standing, left: timedelta) -> list[str]:
    is_cut = _is_cut(before, before.now + left)
    return [f"They are writing now, and will have {countdown(left)} left." if is_cut else ""]


def of_settings(assignment: Assignment, settings: dict[str, Any], now: datetime) -> list[str]:
    students, closes_at, minutes = class_standings(assignment, now), settings["closes_at"], settings["minutes"]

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
        _those(students, "Writing now, and will have less time", lambda each: _is_cut(each, deadline_after(each))),
        _those(
            students,
            "Ran out of time, and will carry on at once, with any text of theirs that arrived late",
            lambda each: not each.current and deadline_after(each),
        ),
        _those(students, "Not started, and will get 0", is_shut_out),
        *(of_release(assignment, now) if is_new_release else ()),
        *(of_carrying_on(assignment, now) if closes_at > now else ()),
    ]


def where_they_stand(after: Standing) -> str:
    if after.assignment.on_paper:
        return ""
    if after.current and after.current.deadline:
        return f"Their clock is running, with {countdown(after.current.deadline - after.now)} left."
    close = local(after.terms.closes_at, after.assignment.course.zone)
    if after.now < after.terms.closes_at and len(after.attempts) < after.terms.attempts:
        return f"They can start {'another attempt ' if after.attempts else ''}until {close}."
    if len(after.attempts) < after.terms.attempts:
        return f"They cannot start, as their close has passed: {close}. More extra minutes would move it."
    advice = "Give them another attempt" if after.attempts[-1].revealed_at else "Reopen it"
    return f"Their attempt is over, so extra minutes do nothing for it. {advice} instead."
