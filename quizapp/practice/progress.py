"""What the home page tells one visitor about their own work."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from question_bank import Conventions, Family, built_in, list_families
from quizapp.accounts.models import Role, User
from quizapp.attempts.models import Item
from quizapp.authoring.questions import open_to
from quizapp.classes.locks import locked_classes
from quizapp.classes.models import Course
from quizapp.classes.services import conventions_among, courses_of, units_among
from quizapp.exams.standings import Standing, standings_of
from quizapp.practice.marked_work import assigned_work, own_practice
from quizapp.practice.needs import Needs, PastQuestion

_RECENT = 30


@dataclass(frozen=True)
class RepeatedSlip:
    words: str
    times: int
    family: str
    title: str


def _share(item: Item) -> float:
    return (item.unaided_score or 0) / item.marks


@dataclass
class Progress:
    user: User | None
    now: datetime

    @cached_property
    def _courses(self) -> list[Course]:
        """The classes that they are a student of, apart from archived ones."""
        if not (self.user and self.user.role == Role.STUDENT):
            return []
        return [course for course in courses_of(self.user) if not course.archived]

    @cached_property
    def conventions(self) -> Conventions:
        """A teacher who tries practice sees it as their class does."""
        return conventions_among(
            courses_of(self.user) if self.user and self.user.role == Role.TEACHER else self._courses
        )

    @cached_property
    def locked_courses(self) -> list[Course]:
        locked = locked_classes(self.user) if self.user else set()
        return [each for each in self._courses if each.id in locked]

    @cached_property
    def _standings(self) -> list[Standing]:
        unlocked = [each for each in self._courses if each not in self.locked_courses]
        return standings_of(self.user, unlocked, self.now) if self.user and unlocked else []

    @cached_property
    def families(self) -> list[Family]:
        """A topic is open if any of the student's classes has reached it."""
        taught = [course.topics for course in self._courses]
        # A class that lists no topics has them all open.
        if not (taught and all(taught)):
            return list(list_families())
        return [family for family in list_families() if any(family.topic in topics for topics in taught)]

    @cached_property
    def from_teachers(self) -> list[Family]:
        return open_to(self._courses) if self._courses else []

    @cached_property
    def class_units(self) -> list[str]:
        return units_among(self._courses)

    @cached_property
    def optional_units(self) -> dict[str, str]:
        """The titles of those that they may take besides their classes'."""
        open_to_them = {family.unit for family in self.families} - set(self.class_units)
        return {unit: title for unit, title in built_in().unit_titles.items() if unit in open_to_them}

    @cached_property
    def units(self) -> list[str]:
        """Those that they take and that have a topic open. Until a teacher chooses, theirs are their classes'."""
        chosen = [*(self.user.units if self.user else ()), *self.class_units]
        if not chosen and self.user and self.user.role == Role.TEACHER:
            chosen = units_among(courses_of(self.user))
        open_to_them = built_in().units_among({family.unit for family in self.families})
        return [unit for unit in open_to_them if unit in chosen] or open_to_them[:1]

    @cached_property
    def studied(self) -> list[Family]:
        """Those that are offered to the student, and picked for them."""
        return [family for family in self.families if family.unit in self.units]

    @cached_property
    def items(self) -> list[Item]:
        """Oldest first. An assignment counts only once its marks are out, so that nothing here gives them away."""
        if not self.user:
            return []
        released = [each.assignment for each in self._standings if each.is_released]
        items = own_practice(self.user.id) + (assigned_work(self.user.id, released) if released else [])
        return sorted(items, key=lambda item: (item.attempt.finished_at, item.id))

    @cached_property
    def needs(self) -> Needs:
        return self.needs_among(self.studied)

    def needs_among(self, families: Sequence[Family]) -> Needs:
        record = [
            PastQuestion(item.family, item.topic, _share(item), item.attempt.finished_at or self.now, item.slips)
            for item in self.items
        ]
        return Needs(record, [family.under(self.conventions) for family in families], self.now)

    def assignments_due(self) -> list[Standing]:
        """With those on which a teacher has said something new."""
        waiting = (each for each in self._standings if each.is_to_do or each.with_news)
        return sorted(waiting, key=lambda each: each.terms.closes_at)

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
