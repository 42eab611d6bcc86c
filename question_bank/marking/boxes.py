"""The ways of reading a number box. Which one applies depends on what is asked, and never on the key."""

from question_bank.marking.affixes import counts_in_multiples
from question_bank.marking.notation import Reading, read_number
from question_bank.model.question import Question
from question_bank.model.steps import Step


def number_box(question: Question, step: Step) -> str:
    if step.exact:
        return "exact"
    if step.is_proportion:
        return "proportion"
    headings = [column.heading for column in question.dataset.columns.values()] if question.dataset else []
    wording = (question.prompt, *headings, *(section.prompt for section in question.sections))
    return "multiples" if any(map(counts_in_multiples, wording)) else "number"


def read_in(box: str, text: str, *, decimal_comma: bool = False) -> list[Reading]:
    return read_number(
        text, proportion=box == "proportion", in_multiples=box == "multiples", decimal_comma=decimal_comma
    )
