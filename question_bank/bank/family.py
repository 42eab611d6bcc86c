"""A family: the text of its file, and the questions that it gives."""

import random
import re
import secrets
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, wraps
from typing import Any, TypeVar

from question_bank.authoring.inheriting import cases_of, marks_of
from question_bank.authoring.interpreter import ALLOWANCE, write_question
from question_bank.authoring.reading import read_family
from question_bank.authoring.record import FamilyScript
from question_bank.authoring.sharing import Shared, parsed, shared_by
from question_bank.authoring.stories import stories_in
from question_bank.authoring.wishes import MAX_ROWS, Wishes
from question_bank.authoring.written import Written
from question_bank.errors import InputError
from question_bank.model.conventions import USUAL_CONVENTIONS, Conventions
from question_bank.model.dataset import About, Dataset
from question_bank.model.question import Question
from question_bank.model.values import metered
from question_bank.recipes.draw import Redraw
from question_bank.writing.scope import FileFault

_OWN_TRIES = 5
T = TypeVar("T")


@dataclass(frozen=True)
class Family:
    id: str
    unit: str
    topic: str
    source: str = field(repr=False)
    topics: Mapping[str, str] = field(repr=False, compare=False)
    """The text of each topic's shared file."""
    conventions: Conventions = field(default=USUAL_CONVENTIONS, repr=False, compare=False)
    pattern: int | None = field(default=None, repr=False, compare=False)
    """On a paper, the seed of the question that every variant is as hard as."""

    def under(self, conventions: Conventions) -> "Family":
        """Itself if they are its own, since a new one has to read its file again."""
        return self if conventions == self.conventions else replace(self, conventions=conventions)

    @cached_property
    def shared(self) -> Shared:
        with self._placing_faults():
            return shared_by(self.source, self.topics)

    @cached_property
    def script(self) -> FamilyScript:
        shared = self.shared
        with self._placing_faults():
            return read_family(self.source, shared)

    @cached_property
    def _same(self) -> dict[str, Any]:
        return _workload(self)

    # These three are read without checking the file, so that listing a bank is quick.
    @property
    def title(self) -> str:
        return str(parsed(self.source)["title"])

    @property
    def minutes(self) -> int:
        return int(parsed(self.source)["minutes"])

    @cached_property
    def marks(self) -> float:
        return marks_of(next(cases_of(parsed(self.source)))[1])

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """Those that it takes from a dataset. None of them, if it makes its own figures."""
        return next((draft.columns for draft in self.script.drafts.values() if draft.columns), ())

    def generate(
        self,
        seed: int | None = None,
        *,
        dataset: Dataset | None = None,
        at: float | None = None,
        given: Mapping[str, Any] | None = None,
        about: About | Mapping[str, Any] | None = None,
    ) -> Question:
        """A fresh question, or one on your own `dataset`, `given` figures or context.

        With no `seed`, a secret one is drawn.
        """
        seed = secrets.randbits(128) if seed is None else seed
        if not (dataset or given or about or at is not None):
            return self.write(seed)[0]
        context = About.from_json(about) if about else None
        return self.write(seed, Wishes(self.script, self.id, dataset, given or {}, at, context))[0]

    def from_seed_on(self, seed: int) -> Question:
        return self.with_stories(seed)[0]

    def with_stories(self, seed: int, told: Set[str] = frozenset()) -> tuple[Question, set[str]]:
        """A question, and what it is about. Raises `StoryTold` as soon as the seed draws a story that was `told`.

        A teacher's family may fail on a rare seed that its check missed, and a student must still be served.
        """
        for later in range(seed, seed + _OWN_TRIES - 1):
            with suppress(InputError):
                question, written = self.write(later, None, told)
                break
        else:
            question, written = self.write(0)
        return question, stories_in(written.sheet.scope, self.id)

    def minutes_on(self, dataset: Dataset | None) -> int:
        """A teacher's data may have more rows than the family draws."""
        has_own_rows = dataset or "dataset" in parsed(self.source)
        return self.generate(0, dataset=dataset).minutes if has_own_rows else self.minutes

    def unsuited(self, dataset: Dataset) -> str:
        """Why it is not to be offered on this data. Empty if it is."""
        try:
            written = self.write(0, Wishes(self.script, self.id, dataset, {}, None))[1]
            with metered(ALLOWANCE):
                reason = written.unsuited()
        except (InputError, Redraw) as error:
            return str(error)
        return reason and f"This dataset does not suit the question: {reason}."

    def write(self, seed: int, wishes: Wishes | None = None, told: Set[str] = frozenset()) -> tuple[Question, Written]:
        if seed < 0:
            raise InputError("A seed must be 0 or more.")
        own = self.script.first.file.dataset
        if wishes or not own:
            return self._write(seed, wishes or Wishes(self.script, self.id, None, {}, None, told=told))
        rng = random.Random(seed)
        # Varied figures may not suit the question, as when a nudge makes a tie.
        for _ in range(_OWN_TRIES - 1 if own.vary != "no" else 0):
            with suppress(InputError):
                return self._write(seed, Wishes(self.script, self.id, own.variant(rng), {}, None))
        return self._write(seed, Wishes(self.script, self.id, own.variant(rng), {}, None))

    def _write(self, seed: int, wishes: Wishes) -> tuple[Question, Written]:
        if (data := wishes.dataset) and not 3 <= data.n <= MAX_ROWS:
            rows = "pairs" if data.is_pairs else "rows"
            raise InputError(f"A question needs from 3 to {MAX_ROWS} {rows}, and this dataset has {data.n}.")
        script, wishes.conventions = self.script, self.conventions
        if self.pattern not in (None, seed) and not (wishes.dataset or wishes.fixed) and script.first.file.same:
            wishes.same = self._same
        with self._placing_faults():
            return write_question(script, self.id, self.topic, seed, wishes)

    @contextmanager
    def _placing_faults(self) -> Iterator[None]:
        try:
            yield
        except FileFault as fault:
            raise InputError(f"{self.id}.toml{self._line_of(fault.near)}: {fault}") from fault

    def _line_of(self, near: str) -> str:
        """Where the text stands as a key or a whole string, or else anywhere outside a comment."""
        sought = re.escape(near.partition("\n")[0][:60])
        for pattern in (rf"""^[ \t]*{sought}[ \t]*=|["']{sought}["']""", rf"^[^#\n]*?(?<!\w){sought}(?!\w)", sought):
            if near and (found := re.search(pattern, self.source, re.MULTILINE)):
                return f", line {self.source.count(chr(10), 0, found.end()) + 1}"
        return ""


def remembered(work: Callable[[Family], T]) -> Callable[[Family], T]:
    """A cache for what depends on a family's questions. Equal families may yet differ in all that `key` holds."""
    cached = lru_cache(maxsize=1024)(lambda family, key: work(family))
    return wraps(work)(lambda family: cached(family, (family.shared, family.conventions, family.pattern)))


@remembered
def _workload(family: Family) -> dict[str, Any]:
    try:
        with metered(2 * ALLOWANCE):
            return replace(family, pattern=None).write(family.pattern or 0)[1].workload()
    except (InputError, Redraw):
        return {}
