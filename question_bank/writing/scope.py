"""The names of one question. Each is worked out from its definition when it is first needed, and then kept."""

from collections.abc import Container, Mapping
from typing import Any, ClassVar

from question_bank.errors import InputError
from question_bank.model.conventions import USUAL_CONVENTIONS
from question_bank.model.dataset import About, Dataset, Names
from question_bank.model.steps import Step
from question_bank.model.values import charge
from question_bank.recipes.draw import Draw, Redraw

_DEEPEST = 120
TOO_DEEP = "Its names rest on each other too deeply. Use fewer steps in a row."


class FileFault(InputError):
    """A mistake in a family's file. `near` is text from the file, by which its line is found."""

    def __init__(self, message: str, near: str = "") -> None:
        super().__init__(message)
        self.near = near


class Missing(FileFault):
    """A name cannot be had. Another formula for the same step may do without it."""


class NoValue(Redraw):
    """A name or a formula is undefined for these figures."""

    def __init__(self, what: str, why: str = "") -> None:
        super().__init__(f"{what} has no value{f' ({why})' if why else ''}", what)
        self.why = why


class NoRightOption(Redraw):
    """The conditions of a choice leave a gap."""


class Definition:
    """What a name stands for."""

    is_given: ClassVar[bool] = False
    is_step: ClassVar[bool] = False

    def value(self, scope: "Scope", name: str) -> Any:
        raise NotImplementedError


class Scope(dict[str, Any]):
    """A value is a number, a column, words in the notation of `markup`, a table or a plot."""

    def __init__(self, draw: Draw, fixed: Mapping[str, Any], own_data: Dataset | None, *, lenient: bool) -> None:
        self.draw, self.own_data = draw, own_data
        self.fixed = fixed
        """Figures to use in place of the drawn ones."""
        self.lenient = lenient
        """What the file only prefers is not insisted on."""
        self.conventions = USUAL_CONVENTIONS
        self.about: About | None = None
        """A context to use in place of the drawn one."""
        self.pinned: Mapping[str, Any] = {}
        """What the other variants of the same paper drew."""
        self.definitions: Mapping[str, Definition] = {}
        self.steps: dict[str, Step] = {}
        self.variables: dict[str, Names] = {}
        self.confounders: tuple[str, ...] = ()
        self.by_convention: Container[str] = ()
        self.cells: dict[Any, list[Any]] = {}
        """What the formulas in each cell of a table came to."""
        self._under_way: list[str] = []

    def __missing__(self, name: str) -> Any:
        charge(20)
        if name in self._under_way:
            circle = " needs ".join([*self._under_way[self._under_way.index(name) :], name])
            raise Missing(f"These go round in a circle: {circle}. Work one of them out from the givens.", name)
        if name not in self.definitions:
            raise Missing(f"Nothing is called “{name}” here. Add it under [given], [words] or [variable].", name)
        if len(self._under_way) >= _DEEPEST:
            raise FileFault(TOO_DEEP, name)
        self._under_way.append(name)
        try:
            self[name] = value = self.definitions[name].value(self, name)
        finally:
            self._under_way.pop()
        return value

    def trial(self, draw: Draw, definitions: Mapping[str, Definition]) -> "Scope":
        """A copy, in which names can be worked out without bringing their steps into the question."""
        other = Scope(draw, self.fixed, self.own_data, lenient=self.lenient)
        other.update(self)
        other.conventions, other.about, other.pinned = self.conventions, self.about, self.pinned
        other.definitions, other.by_convention = definitions, self.by_convention
        other.variables, other.confounders = self.variables, self.confounders
        return other

    def work_out(self, name: str) -> None:
        """Works a name out now, if it has not been. That fixes the order of random draws, and brings in its steps."""
        self[name]

    def is_given(self, name: str) -> bool:
        return name in self.definitions and self.definitions[name].is_given

    def is_settled(self, name: str) -> bool:
        """Whether it is the same however a student works: no step, and no given that a convention changes."""
        return name not in self.by_convention and not (name in self.definitions and self.definitions[name].is_step)

    def prefer(self, holds: bool, reason: str, near: str = "") -> None:
        """Raises `Redraw` for a preference that fails, unless the figures are to be taken as they are."""
        if not (holds or self.lenient):
            raise Redraw(reason, near)
