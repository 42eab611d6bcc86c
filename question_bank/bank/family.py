"""A family: the text of its file, and the questions that it gives."""

import random
import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from question_bank.authoring.inheriting import cases_of, marks_of
from question_bank.authoring.interpreter import write_question
from question_bank.authoring.reading import read_family
from question_bank.authoring.record import FamilyScript
from question_bank.authoring.sharing import Shared, parsed, shared_by
from question_bank.authoring.wishes import MAX_ROWS, Wishes
from question_bank.authoring.written import Written
from question_bank.errors import InputError
from question_bank.model.dataset import Dataset
from question_bank.model.question import Question
from question_bank.writing.scope import FileFault

_OWN_TRIES = 5


@dataclass(frozen=True)
class Family:
    id: str
    unit: str
    topic: str
    source: str = field(repr=False)
    topics: Mapping[str, str] = field(repr=False, compare=False)
    """The text of each topic's shared file."""

    @cached_property
    def shared(self) -> Shared:
        with self._placing_faults():
            return shared_by(self.source, self.topics)

    @cached_property
    def script(self) -> FamilyScript:
        shared = self.shared
        with self._placing_faults():
            return read_family(self.source, shared)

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

    def generate(
        self,
        seed: int | None = None,
        *,
        dataset: Dataset | None = None,
        at: float | None = None,
        given: Mapping[str, Any] | None = None,
    ) -> Question:
        """A fresh question, or one on your own `dataset` or `given` figures. With no `seed`, a secret one is drawn."""
        seed = secrets.randbits(128) if seed is None else seed
        is_asked_for = dataset or given or at is not None
        return self.write(seed, Wishes(self.script, self.id, dataset, given or {}, at) if is_asked_for else None)[0]

    def from_seed_on(self, seed: int) -> Question:
        """A teacher's family may fail on a rare seed that its check missed, and a student must still be served."""
        for later in range(seed, seed + _OWN_TRIES - 1):
            with suppress(InputError):
                return self.generate(later)
        return self.generate(0)

    def write(self, seed: int, wishes: Wishes | None = None) -> tuple[Question, Written]:
        if seed < 0:
            raise InputError("A seed must be 0 or more.")
        own, rng = self.script.first.file.dataset, random.Random(seed)
        if wishes or not own:
            return self._write(seed, wishes or Wishes(self.script, self.id, None, {}, None))
        # Varied figures may not suit the question, as when a nudge makes a tie.
        for _ in range(_OWN_TRIES - 1 if own.vary != "no" else 0):
            with suppress(InputError):
                return self._write(seed, Wishes(self.script, self.id, own.variant(rng), {}, None))
        return self._write(seed, Wishes(self.script, self.id, own.variant(rng), {}, None))

    def _write(self, seed: int, wishes: Wishes) -> tuple[Question, Written]:
        if (data := wishes.dataset) and not 3 <= data.n <= MAX_ROWS:
            rows = "pairs" if data.is_pairs else "rows"
            raise InputError(f"A question needs from 3 to {MAX_ROWS} {rows}, and this dataset has {data.n}.")
        script = self.script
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
