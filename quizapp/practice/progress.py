"""What the home page tells one visitor about their own work."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from question_bank import Family, built_in, list_families
from quizapp.accounts.models import Role, User
from quizapp.assignments.models import Assignment
from quizapp.assignments.services import assignments_of
from quizapp.attempts.models import Item
from quizapp.attempts.release import is_released
from quizapp.classes.models import Course
from quizapp.classes.services import courses_of
from quizapp.exams.standings import Standing, standing
from quizapp.practice.marked_work import assigned_work, own_practice
from quizapp.practice.needs import Needs, PastQuestion

_RECENT = 30


@dataclass(frozen=True)
class RepeatedSlip:
    words: str
    times: int
    family: str
    title: str


@dataclass
class Progress:
    user: User | None
    now: datetime

    @cached_property
    def _courses(self) -> list[Course]:
        is_student = self.user and self.user.role == Role.STUDENT
        return [course for course in courses_of(self.user) if not course.archived] if self.user and is_student else []

    @cached_property
    def _assignments(self) -> list[Assignment]:
        return [assignment for course in self._courses for assignment in assignments_of(course)]

    @cached_property
    def families(self) -> list[Family]:
        """A topic is open if any of the student's classes has reached it."""
        limits = [course.topics for course in self._courses]
        return [f for f in list_families() if not limits or any(not limit or f.topic in limit for limit in limits)]

    @cached_property
    def studied(self) -> list[Family]:
        """Those that are picked for the student: of the usual unit, and of any other topic that a class names."""
        named = {topic for course in self._courses for topic in course.topics}
        return [family for family in self.families if family.unit == built_in().usual_unit or family.topic in named]

    @cached_property
    def items(self) -> list[Item]:
        """Oldest first. An assignment counts only once its marks are out, so that nothing here gives them away."""
        if not self.user:
            return []
        released = [each for each in self._assignments if is_released(each, self.now)]
        items = own_practice(self.user.id) + (assigned_work(self.user.id, released) if released else [])
        return sorted(items, key=lambda item: (item.attempt.finished_at, item.id))

    @cached_property
    def needs(self) -> Needs:
        record = [
            PastQuestion(
                item.family, item.topic, (item.unaided_score or 0) / item.marks, item.attempt.finished_at or self.now
            )
            for item in self.items
        ]
        return Needs(record, self.studied, self.now)

    def assignments_due(self) -> list[Standing]:
        standings = [standing(each, self.user.id, self.now) for each in self._assignments] if self.user else []
        waiting = (each for each in standings if not (each.attempts or each.terms.excused))
        return sorted((each for each in waiting if not each.obstacle), key=lambda each: each.terms.closes_at)

    def percentages(self) -> list[float]:
        return [100 * (item.score or 0) / item.marks for item in self.items[-_RECENT:]]

    def seconds_per_mark(self) -> list[float]:
        return [item.seconds / item.marks for item in self.items[-_RECENT:] if item.seconds]

    def repeated_slips(self) -> list[RepeatedSlip]:
        """Slips made more than once lately, each with the kind of question in which it was last made."""
        made = [(slip, item) for item in self.items[-_RECENT:] for slip in item.slips if slip in built_in().slip_words]
        open_to_them = {family.id for family in self.families}
        last = {slip: item for slip, item in made if item.family in open_to_them}
        return [
            RepeatedSlip(built_in().slip_words[slip], times, last[slip].family, last[slip].title)
            for slip, times in Counter(slip for slip, _ in made).most_common(5)
            if times > 1 and slip in last
        ]
