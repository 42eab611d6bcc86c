"""What a teacher is told about a change to an assignment, mostly before it is made. Empty sentences do not apply."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Select, select

from question_bank.papers.plan import Plan
from quizapp.accounts.models import User
from quizapp.assignments.models import Allowance, Assignment, Release
from quizapp.assignments.stored_plan import Planned
from quizapp.attempts.models import GRACE, Attempt, AttemptKind
from quizapp.attempts.release import is_released, over_among
from quizapp.classes.models import Course, Member
from quizapp.classes.services import member_ids
from quizapp.classes.sharing import places_under
from quizapp.database import copy_of, db
from quizapp.exams import own_data
from quizapp.exams.standings import Standing, class_standings, standings_of
from quizapp.exams.timing import new_deadlines
from quizapp.phrases import countdown, duration, local, naming

_TO_HOLD = "To make them wait for a printed paper, add its set to a gradebook."


def _those(students: Mapping[Member, Standing], lead: str, applies: Callable[[Standing], object]) -> str:
    return naming(lead, [member.user.signature for member, theirs in students.items() if applies(theirs)])


def of_release(assignment: Assignment, now: datetime) -> list[str]:
    students = class_standings(assignment, now)

    def could_start(each: Standing) -> bool:
        has_time = now < each.terms.ends_at and not assignment.on_paper
        return each.applies and has_time and not each.current and each.has_attempts_left

    return [
        "Students who have finished will see their marks and solutions, and can pass them on. This cannot be undone.",
        _those(students, "Still writing", lambda each: each.current),
        _those(students, "Can still start an attempt", could_start),
        "Solutions on your own data will stay hidden until all the work that uses it has closed."
        if own_data.common_figures(assignment) and not (assignment.on_paper or over_among([assignment], now))
        else "",
        *(_of_releasing_a_paper(assignment, students) if assignment.on_paper else [_of_provisional_marks(students)]),
        of_papers_to_come(assignment),
        *_of_papers_in_no_gradebook(assignment),
    ]


def _of_provisional_marks(students: Mapping[Member, Standing]) -> str:
    lead = "Their marks are provisional, as something waits for you, and will go out as they stand"
    return _those(students, lead, lambda each: each.mark and each.mark.provisional and not each.terms.excused)


def _of_releasing_a_paper(assignment: Assignment, students: Mapping[Member, Standing]) -> list[str]:
    counting = {member: each for member, each in students.items() if not each.terms.excused}
    empty = {member: each for member, each in counting.items() if not each.attempts}
    unfinished = "Unfinished, and kept out of the term mark and any LMS until every question has a mark"
    joined = "No marks, but they joined after it was put in the gradebook, so it will not count for them"
    outcome = "will get 0 unless you excuse them" if assignment.zero_if_absent else "it will not count for them"
    return [
        _those(empty, f"No marks, and {outcome}", lambda each: each.terms.is_owed),
        _those(empty, joined, lambda each: each.terms.came_after),
        _those(counting, unfinished, lambda each: each.is_half_entered),
    ]


def of_absence(assignment: Assignment, now: datetime) -> str:
    """What a printed paper now counts for those who have no marks on it."""
    if not assignment.zero_if_absent:
        outcome = "have this paper left out of their term mark"
    elif is_released(assignment, now):
        outcome = "now get 0"
    else:
        outcome = "will get 0 once the marks are released"
    lead, students = f"Students with no marks {outcome}", class_standings(assignment, now)
    return _those(students, lead, lambda each: each.terms.is_owed and not each.attempts) or f"{lead}."


def of_papers_to_come(assignment: Assignment) -> str:
    lead = "Solutions that would give away these printed papers stay hidden until their marks are released too"
    return naming(lead, [f"{each.title}, in {each.course.name}" for each in own_data.papers_awaited_by(assignment)])


def _of_papers_in_no_gradebook(assignment: Assignment) -> list[str]:
    """The site cannot know whether these are still to be sat."""
    lead = "Solutions will not wait for these printed papers, which use the same data but are in no gradebook"
    return [
        "If another class has still to sit this set, first add the set to its gradebook. Solutions then wait for it."
        if assignment.paper_set_id
        else "",
        naming(lead, own_data.unmarked_papers_on(assignment, member_ids(assignment.course, teaching=True))),
    ]


def of_more_marks_on(plan: Planned, teacher_ids: Sequence[int], now: datetime) -> list[str]:
    """Of letting anybody earn marks on this plan's questions."""
    if not own_data.solutions_are_out(plan, teacher_ids, now):
        return []
    return [
        "This has questions on your own data or fixed figures, and students have already been able to see solutions on"
        " that data. Anybody who kept them can copy them."
    ]


def of_setting(plan: Planned, course: Course, now: datetime) -> list[str]:
    teacher_ids = member_ids(course, teaching=True)
    lead = "Students will see solutions on this data once it closes, and these printed papers use the same data"
    papers = naming(lead, own_data.unmarked_papers_on(plan, teacher_ids))
    return [*of_more_marks_on(plan, teacher_ids, now), papers and f"{papers} {_TO_HOLD}"]


def _still_open(title: str, course_id: int, now: datetime) -> Select[int]:
    """The ids of the class's work of this title that has not closed."""
    return select(Assignment.id).filter_by(course_id=course_id, title=title).where(Assignment.closes_at > now)


def of_same_title(title: str, course: Course, now: datetime) -> str:
    """Going back in the browser to mend the form would otherwise set the work twice."""
    if db.session.scalar(_still_open(title, course.id, now).limit(1)):
        return f"{course.name} already has work called “{title}”, and would have both. To change it, use its Settings."
    return ""


def of_printing(plan: Plan, teacher_id: int, now: datetime) -> list[str]:
    """The site cannot know whether a set that is in no gradebook will be sat, so it holds no solutions back."""
    lead = "Students see solutions on this data once this online work closes, even if the paper is still to be sat"
    online = naming(lead, own_data.online_work_on(plan, [teacher_id]))
    return of_more_marks_on(plan, [teacher_id], now) or [online and f"{online} {_TO_HOLD}"]


def _is_cut(before: Standing, after: Standing) -> bool:
    moves = new_deadlines(after, before.terms).items()
    return any(each.is_open(before.now) and each.deadline and deadline < each.deadline for each, deadline in moves)


def _carries_on(before: Standing, after: Standing) -> bool:
    return any(not each.is_open(before.now) for each in new_deadlines(after, before.terms))


def _is_charged_more(before: Standing, after: Standing) -> bool:
    answered = [each.answered_at for each in before.attempts if each.answered_at]
    return any(after.terms.penalty_at(at, GRACE) > before.terms.penalty_at(at, GRACE) for at in answered)


def _gets_zero(before: Standing, after: Standing) -> bool:
    # The present minute is how a teacher closes work at once.
    return not before.is_missed and replace(after, now=after.now + timedelta.resolution).is_missed


def of_allowance(before: Standing, after: Standing) -> list[str]:
    can_work = after.terms.ends_at > before.now and not before.assignment.on_paper
    lost = max(before.terms.extra - after.terms.extra, before.terms.ends_at - after.terms.ends_at)
    return [
        f"They are writing now, and will lose up to {duration(lost)}." if _is_cut(before, after) else "",
        "They have not started, and will get 0." if _gets_zero(before, after) and not before.terms.excused else "",
        "Work that they have done will lose marks for being late." if _is_charged_more(before, after) else "",
        *(of_carrying_on(before.assignment, before.now) if can_work else ()),
    ]


def of_carrying_on(assignment: Assignment, now: datetime) -> list[str]:
    return of_more_marks_on(assignment, member_ids(assignment.course, teaching=True), now)


def of_extra_time(teacher: User, student: User, percent: int, now: datetime) -> list[str]:
    """Of a change to their standing arrangement."""
    places = [each for each in places_under(teacher, student) if not each.removed_at]
    lead = "It is taken from all their timed work, and from any that they are writing now, in these classes"
    gaining = standings_of(student, [each.course for each in places if each.extra_time < percent], now)
    return [
        naming(lead, [each.course.name for each in places if each.extra_time > percent]),
        *_of_working_on([replace(each, member=copy_of(each.member, extra_time=percent)) for each in gaining]),
    ]


def of_putting_back(members: Collection[Member], now: datetime) -> list[str]:
    return _of_working_on([each for member in members for each in standings_of(member.user, [member.course], now)])


def _of_working_on(standings: Sequence[Standing]) -> list[str]:
    still_open = {each.assignment: each.now for each in standings if each.now < each.terms.ends_at}
    on_own_data = ((each, now) for each, now in still_open.items() if own_data.common_figures(each))
    return list(dict.fromkeys(said for each, now in on_own_data for said in of_carrying_on(each, now)))


def of_repeating(assignment: Assignment, title: str, students: Collection[int], now: datetime) -> list[str]:
    """Of following up an assignment with work of this title."""
    still_open = _still_open(title, assignment.course_id, now)
    named = select(Allowance.user_id).where(Allowance.assignment_id.in_(still_open), Allowance.named)
    already = select(User).where(User.id.in_(named), User.id.in_(students)).order_by(User.name)
    names = [user.signature for user in db.session.scalars(already)]
    fixed = [slot.title for slot in assignment.slots if slot.is_fixed]
    return [
        naming(f"They already have {title}, which is still open, and would get a second", names),
        naming("Questions with fixed figures, which they will get again just as they were", fixed),
    ]


def of_leaving(course: Course, members: Collection[Member], now: datetime) -> list[str]:
    running = select(Attempt.user_id).join(Assignment).where(Assignment.course_id == course.id, Attempt.deadline > now)
    writing = set(db.session.scalars(running.where(Attempt.kind == AttemptKind.EXAM, Attempt.finished_at.is_(None))))
    names = [member.user.signature for member in members if member.user_id in writing]
    return [naming("Writing a test now, which ends for them if they leave it behind", names)]


def of_reopening(attempt: Attempt, now: datetime) -> list[str]:
    return of_carrying_on(attempt.assignment, now) if attempt.assignment and not attempt.revealed_at else []


def of_time_left(before: Standing, left: timedelta) -> list[str]:
    is_cut = before.current and before.current.deadline and before.now + left < before.current.deadline
    return [f"They are writing now, and will have {countdown(left)} left." if is_cut else ""]


def of_settings(assignment: Assignment, settings: dict[str, Any], named: Collection[int], now: datetime) -> list[str]:
    students, closes_at = class_standings(assignment, now), settings["closes_at"]
    changed = copy_of(assignment, **settings)
    afterwards = {
        member: replace(each, assignment=changed).allowing(named=member.user_id in named)
        for member, each in students.items()
    }

    def those(lead: str, applies: Callable[[Standing, Standing], bool]) -> str:
        return _those(students, lead, lambda each: applies(each, afterwards[each.member]))

    rule = changed.release
    releases = rule == Release.ON_SUBMIT or (rule == Release.AFTER_CLOSE and closes_at <= now)
    has_begun = now >= assignment.opens_at
    is_new_release = releases and has_begun and rule != assignment.release and not is_released(assignment, now)
    return [
        those("Writing now, and will have less time", _is_cut),
        those("Ran out of time, and will carry on at once, with any text of theirs that arrived late", _carries_on),
        those("It will now be set for them too", lambda before, after: after.applies and not before.applies)
        if changed.for_everyone
        else "",
        those("Not started, and will get 0", _gets_zero),
        those("Will lose more marks for work that is already in", _is_charged_more),
        *(of_release(assignment, now) if is_new_release else ()),
        *(of_carrying_on(assignment, now) if changed.ends_at > now else ()),
    ]


def where_they_stand(after: Standing) -> str:
    assignment, terms = after.assignment, after.terms
    if assignment.on_paper:
        return ""
    if after.current and after.current.deadline and not assignment.is_homework:
        return f"Their clock is running, with {countdown(after.current.deadline - after.now)} left."
    opening, close = (local(each, assignment.course.zone) for each in (terms.opens_at, terms.closes_at))
    if after.now >= terms.ends_at and after.has_attempts_left:
        return f"They cannot start, as their close has passed: {close}. Give them a later one."
    if after.has_attempts_left or after.current:
        verb = "work" if assignment.is_homework else "start another attempt" if after.attempts else "start"
        since = f" from {opening}" if after.now < terms.opens_at else ""
        if after.now >= terms.closes_at:
            return f"They can {verb}, late, until {local(terms.ends_at, assignment.course.zone)}."
        is_holding = assignment.release == Release.AFTER_CLOSE and not after.is_released
        holds = is_holding and terms.closes_at > assignment.closes_at and not terms.excused
        waiting = " The whole class's marks wait for that, unless you release them." if holds else ""
        return f"They can {verb}{since} until {close}.{waiting}"
    if assignment.is_homework:
        return "They have used all their tries."
    advice = "Give them another attempt" if after.attempts[-1].revealed_at else "Reopen it"
    return f"Their attempt is over, so extra minutes do nothing for it. {advice} instead."
