"""A built paper as one file, which holds the text of any question that is not the bank's."""

from string import ascii_lowercase
from typing import Annotated, Any, Self

import tomlkit
from pydantic import Field, model_validator

from question_bank.bank import Family, built_in
from question_bank.model.dataset import Dataset
from question_bank.model.record import STORABLE, Entry
from question_bank.papers.blueprint import MAX_QUESTIONS
from question_bank.papers.building import Placed, laid_out, new_seed
from question_bank.papers.plan import Plan
from question_bank.toml_file import parse, text_of

MOST_BYTES = 5_000_000
LONGEST_INSTRUCTIONS, LONGEST_HEADING = 2000, 120


class QuestionEntry(Entry):
    what = "question"

    family: str = ""
    source: Annotated[str, STORABLE] = ""
    heading: Annotated[str, Field(max_length=LONGEST_HEADING), STORABLE] = ""
    marks: float | None = Field(default=None, strict=True)
    without: tuple[Annotated[str, Field(pattern="^[a-z]$")], ...] = Field(default=(), max_length=26)
    dataset: Dataset | None = None

    @model_validator(mode="after")
    def _names_one_question(self) -> Self:
        if bool(self.family) == bool(self.source):
            raise ValueError("give either a family or a source")
        return self

    def placed(self, family: Family) -> Placed:
        dropped = tuple(map(ascii_lowercase.index, self.without))
        return Placed(family, new_seed(), self.heading, self.dataset, dropped, self.marks)


class PaperFile(Entry):
    what = "paper"

    title: Annotated[str, Field(min_length=1, max_length=120), STORABLE]
    instructions: Annotated[str, Field(max_length=LONGEST_INSTRUCTIONS), STORABLE] = ""
    question: tuple[QuestionEntry, ...] = Field(default=(), max_length=MAX_QUESTIONS)

    @classmethod
    def from_toml(cls, data: bytes) -> Self:
        return cls.from_json(parse(text_of(data, "paper", MOST_BYTES), "paper"))


def paper_toml(title: str, plan: Plan) -> str:
    """It holds no seed, so it says nothing about the figures of papers that were printed."""
    questions = []
    for each in laid_out(plan):
        entry: dict[str, Any] = {
            "heading": each.heading,
            "marks": each.marks,
            "without": [ascii_lowercase[place] for place in each.dropped],
            **(
                {"family": each.family.id}
                if each.family in built_in().families
                else {"source": _block(each.family.source)}
            ),
            "dataset": each.dataset and each.dataset.to_json(),
        }
        questions.append({key: value for key, value in entry.items() if value})
    return tomlkit.dumps({"title": title, "instructions": plan.instructions, "question": questions})


def _block(source: str) -> object:
    return tomlkit.string(source, multiline=True)
