"""The sheet that a family writes a question on. Asking for a part also writes its key and its worked solution."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from string import ascii_lowercase

from question_bank.datasets.draw import Draw, Redraw
from question_bank.datasets.shapes import Shape, Study
from question_bank.errors import InputError
from question_bank.families.workings import Workings
from question_bank.marking.written import rubric
from question_bank.model.blocks import Block, Text, Working
from question_bank.model.dataset import Dataset
from question_bank.model.formula import Column, Undefined, cells
from question_bank.model.markup import literal
from question_bank.model.parts import PLAIN_LABEL, ChoicePart, NumberPart, Option, Part, Subject, TextPart
from question_bank.model.question import Grid, Method, Question, Section, Slot
from question_bank.model.rounding import shown, typed
from question_bank.model.steps import Convention
from question_bank.stats import analyse


@dataclass(frozen=True)
class Choice:
    """An option before it is shuffled. Its feedback is plain text."""

    text: str
    feedback: str
    slip: str | None = None
    when: str | None = None
    after: tuple[str, str] | None = None


@dataclass
class _OpenSection:
    prompt: str
    exhibits: tuple[Block, ...]
    grids: list[Grid] = field(default_factory=list)
    solution: list[Block] = field(default_factory=list)


class Sheet:
    def __init__(self, draw: Draw, own_data: Dataset | None = None, at: float | None = None) -> None:
        self.draw, self.own_data, self.requested_at = draw, own_data, at
        self.workings = Workings()
        self.give, self.declare = self.workings.give, self.workings.declare
        self.prompt = ""
        self.exhibits: list[Block] = []
        self.dataset: Dataset | None = None
        self.subject: Subject | None = None
        self.methods: list[Method] = []
        self.conventions: list[Convention] = []
        self.drawn: list[tuple[Shape, Study]] = []
        self.asked: set[str] = set()
        self._sections: list[_OpenSection] = []
        self._parts: list[Part] = []

    def study(self, shape: Shape) -> Study:
        """Draws the pairs, unless the user gave their own. They become the givens x, y and n."""
        study = Study(self.own_data) if self.own_data else self.draw_unseen(shape)
        self.dataset = data = study.dataset
        self.subject = _subject_of(data)
        self.give("x", "x", data.x.values)
        self.give("y", "y", data.y.values)
        self.give("n", "n", data.n)
        return study

    def draw_unseen(self, shape: Shape) -> Study:
        """Draws pairs that the student sees only as a plot or a summary."""
        study = shape(self.draw)
        self.drawn.append((shape, study))
        self.subject = _subject_of(study.dataset)
        return study

    def require(self, holds: bool, reason: str) -> None:
        """Drawn data that fails is redrawn, and the user's own is refused."""
        if not holds:
            raise InputError(f"This dataset does not suit the question: {reason}.") if self.own_data else Redraw(reason)

    def prefer(self, holds: bool) -> None:
        """Drawn data that fails is redrawn, and the user's own is taken as it is."""
        if not (holds or self.own_data):
            raise Redraw

    def column(self, text: str) -> Column:
        """The value of a formula, such as the name of a step."""
        try:
            return cells(self.workings.evaluate(text))
        except Undefined as error:
            if not self.own_data:
                raise Redraw(str(error)) from error
            undefined = analyse(self.own_data.x.values, self.own_data.y.values).undefined
            reason = undefined.get(str(error)) or next(iter(undefined.values()), "it would divide by zero")
            raise InputError(f"This dataset does not suit the question: {error} is undefined, as {reason}.") from error

    def __getitem__(self, text: str) -> Decimal:
        return self.column(text)[0]

    def shown(self, text: str) -> str:
        """A value at the usual precision, for a sentence."""
        return shown(self[text])

    def section(self, prompt: str, *exhibits: Block) -> None:
        self._sections.append(_OpenSection(prompt, exhibits))

    def explain(self, *blocks: Block | str) -> None:
        self._sections[-1].solution += (Text(text=block) if isinstance(block, str) else block for block in blocks)

    def check(self, text: str) -> None:
        self.explain(Text(text=text, role="check"))

    def work(self, *names: str, route: str | None = None, method: str | None = None) -> None:
        """Works steps out in the solution, by their first route unless another is named."""
        for name in names:
            self.column(name)
            index = self.workings.steps[name].routes.index(route) if route else 0
            self.explain(Working(step=name, route=index, method=method))

    def number(
        self, name: str, marks: float, *, label: str | None = None, unit: str = "", working: bool = False
    ) -> None:
        """A number box, with its worked line in the solution."""
        self.box(name, marks, label=label, unit=unit, working=working)
        self.work(name)

    def box(
        self,
        name: str,
        marks: float,
        *,
        cell: int | None = None,
        label: str | None = None,
        unit: str = "",
        working: bool = False,
        method: str | None = None,
    ) -> Slot:
        """A number box with no line in the solution."""
        value = self.column(name)[cell or 0]
        step = self.workings.ask(name) if name not in self.asked else self.workings.steps[name]
        self.asked.add(name)
        decimals = step.decimals(value)
        part = NumberPart(
            id=name if cell is None else f"{name}_{cell + 1}",
            label=label or f"{step.label}, ${step.symbol}$",
            marks=marks,
            key=typed(value, decimals),
            section=self.place,
            method=method,
            step=name,
            cell=cell or 0,
            decimals=decimals,
            unit=unit,
            working=working,
        )
        self.add(part)
        return Slot(part=part.id)

    def boxes(self, name: str, marks: float, labels: Sequence[str], *, working: bool = False) -> list[Slot]:
        """A box for each cell of a column. They share the marks."""
        return [
            self.box(name, marks / len(labels), cell=cell, label=label, working=working)
            for cell, label in enumerate(labels)
        ]

    def grid(self, header: Sequence[str], rows: Sequence[Sequence[str | Slot]]) -> None:
        self._sections[-1].grids.append(Grid(header=tuple(header), rows=tuple(map(tuple, rows))))

    def choice(
        self, name: str, marks: float, label: str, right: Choice, wrong: Sequence[Choice]
    ) -> dict[Choice, tuple[str, str]]:
        """Shuffles the options. Returns each one's (part, option), for a later part to follow on from."""
        letters = dict(zip(self.draw.shuffled([right, *wrong]), ascii_lowercase, strict=False))
        options = tuple(Option(id=letter, **vars(choice)) for choice, letter in letters.items())
        for option in options:
            if option.when:
                self.column(option.when)
        self.add(ChoicePart(id=name, label=label, marks=marks, key=letters[right], section=self.place, options=options))
        self.explain(Text(text=right.text, role="model"), literal(right.feedback))
        return {choice: (name, letter) for choice, letter in letters.items()}

    @property
    def place(self) -> int:
        """The number of the open section."""
        return len(self._sections) - 1

    def add(self, part: Part) -> None:
        self._parts.append(part)

    def text(
        self,
        name: str,
        marks: float,
        rubric_name: str,
        model: str,
        *,
        label: str = PLAIN_LABEL,
        figures: Mapping[str, str] | None = None,
        points: Sequence[str] | Mapping[str, float] | None = None,
        about: Subject | None = None,
    ) -> None:
        """A written part. `model` is plain text. `points` picks, and may weight, some of the rubric's points."""
        weights = {point.id: point.weight for point in rubric(rubric_name).point if not points or point.id in points}
        weights = dict(points) if isinstance(points, Mapping) else weights
        total = math.fsum(weights.values())
        for text in (figures or {}).values():
            self.column(text)
        self.add(
            TextPart(
                id=name,
                label=label,
                marks=marks,
                key=model,
                section=self.place,
                rubric=rubric_name,
                points={point: marks * weight / total for point, weight in weights.items()},
                figures=dict(figures or {}),
                subject=about or self.subject,
            )
        )
        self.explain(Text(text=literal(model), role="model"))

    def question(self, family: str, title: str, topic: str, seed: int | None, marks: int, minutes: int) -> Question:
        usual = (None, *(method.id for method in self.methods[:1]))
        at = self.workings.givens["at"].value if "at" in self.workings.givens else None
        return Question(
            family=family,
            title=title,
            topic=topic,
            seed=seed,
            marks=marks,
            minutes=minutes,
            prompt=self.prompt,
            dataset=self.dataset,
            at=None if isinstance(at, tuple) else at,
            exhibits=tuple(self.exhibits),
            sections=tuple(
                Section(prompt=s.prompt, exhibits=s.exhibits, grids=tuple(s.grids), solution=tuple(s.solution))
                for s in self._sections
            ),
            parts=tuple(part for part in self._parts if part.method in usual),
            other_parts=tuple(part for part in self._parts if part.method not in usual),
            methods=tuple(self.methods),
            conventions=tuple(self.conventions),
            givens=self.workings.givens,
            steps=self.workings.in_order(),
        )


def _subject_of(data: Dataset) -> Subject:
    return Subject(x=data.x.names(), y=data.y.names(), confounders=data.confounders)
