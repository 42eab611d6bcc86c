"""The things that a student answers. Each `key` is a model answer, as it would be typed."""

from typing import Annotated, Literal

from pydantic import Field

from question_bank.model.dataset import Names
from question_bank.model.record import FormulaText, Record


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


class ChoicePart(_Part):
    kind: Literal["choice"] = "choice"
    options: tuple[Option, ...]


class Subject(Record):
    """What a written answer is about."""

    x: Names
    y: Names
    confounders: tuple[str, ...] = ()


class TextPart(_Part):
    """A written answer. The rubric is named, not copied, so that a better marker can re-mark it."""

    kind: Literal["text"] = "text"
    rubric: str
    points: dict[str, float]
    """The marks for each of the rubric's points that this part asks for."""
    figures: dict[str, FormulaText] = {}
    """The rubric's parameters, as formulas, so that they can follow the student's own working."""
    subject: Subject | None = None


Part = Annotated[NumberPart | ChoicePart | TextPart, Field(discriminator="kind")]
