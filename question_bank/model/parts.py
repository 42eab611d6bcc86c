"""The things that a student answers. Each `key` is a model answer, as it would be typed."""

from typing import Annotated, Literal

from pydantic import Field

from question_bank.model.dataset import Names
from question_bank.model.record import FormulaText, Record

PLAIN_LABEL = "Your answer"
"""For a written part whose instruction says it all."""


class _Part(Record):
    id: str
    label: str
    marks: float = Field(gt=0, le=100)
    key: str
    section: int = Field(default=0, ge=0)
    method: str | None = None
    """Offered only with this method of working."""


class NumberPart(_Part):
    """A box for a step, or for one cell of a step that is a column."""

    kind: Literal["number"] = "number"
    step: str
    cell: int = Field(default=0, ge=0)
    decimals: int
    unit: str = ""
    working: bool = False
    """Credited when left blank, if the results of its section are right."""


class Option(Record):
    id: str
    text: str
    feedback: str
    slip: str | None = None
    when: FormulaText | None = None
    """The option follows through when this holds for the student's own figures."""
    after: tuple[str, str] | None = None
    """The option follows through when the student chose this (part, option) earlier."""


class ChoicePart(_Part):
    kind: Literal["choice"] = "choice"
    options: tuple[Option, ...]


class Subject(Record):
    """What a written answer is about."""

    x: Names
    y: Names
    confounders: tuple[str, ...] = ()
    swapped: bool = False
    """The question's own letters are the other way round: the student's "y" is this x."""


class TextPart(_Part):
    """A written answer. The rubric is named, not copied, so that a better marker can re-mark it."""

    kind: Literal["text"] = "text"
    rubric: str
    points: dict[str, float]
    """The marks for each of the rubric's points that this part asks for."""
    figures: dict[str, FormulaText] = {}
    """The rubric's parameters, as formulas, so that they can follow the student's own working."""
    subject: Subject | None = None


class Scale(Record):
    """An axis on which a point can be put at every `step`."""

    label: str
    low: float
    high: float
    step: float = Field(gt=0)


class PointsPart(_Part):
    """Points plotted on axes, typed as "(2, 52) (3, 55)". Each right point earns an equal share."""

    kind: Literal["points"] = "points"
    across: Scale
    up: Scale
    points: tuple[tuple[float, float], ...] = Field(min_length=1)
    swapped_by: tuple[str, str]
    """The (part, option) that puts the variables on each other's axes. Points plotted that way follow through."""


Part = Annotated[NumberPart | ChoicePart | TextPart | PointsPart, Field(discriminator="kind")]
