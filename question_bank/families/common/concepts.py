"""Choices about ideas, drawn from a pool."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from question_bank.families.sheet import Choice, Sheet


@dataclass(frozen=True)
class Concept:
    """Each option is (its text, its feedback), and the right one comes first."""

    label: str
    options: Sequence[tuple[str, str]]

    def ask(self, q: Sheet, name: str, marks: float) -> None:
        """Shows at most three of the wrong options."""
        right, *wrong = (Choice(*option) for option in self.options)
        q.choice(name, marks, self.label, right, q.draw.sample(wrong, 3))


def concept(label: str, *options: tuple[str, str]) -> Concept:
    return Concept(label, options)


def ask_one_of(
    q: Sheet, name: str, marks: float, label: str, options: Mapping[str, Choice], right: str
) -> dict[str, tuple[str, str]]:
    """A choice among fixed options, any of which may be the right one. Returns each one's (part, option) by name."""
    letters = q.choice(name, marks, label, options[right], [option for key, option in options.items() if key != right])
    return {key: letters[option] for key, option in options.items()}


def ask_by_figures(q: Sheet, name: str, marks: float, label: str, *options: Choice) -> None:
    """The right option is the one whose `when` holds. The others follow through if it holds for the student."""
    right = next((option for option in options if option.when and q[option.when]), None)
    q.require(right is not None, "its figures lie exactly on the edge between two answers")
    q.choice(name, marks, label, right or options[0], [option for option in options if option is not right])
