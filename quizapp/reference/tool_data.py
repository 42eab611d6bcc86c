"""The data that the tools start from."""

from question_bank import Question
from question_bank.model.blocks import Table
from question_bank.model.rounding import aligned


def shown_pairs(question: Question) -> list[tuple[str, ...]]:
    """The pairs as the question prints them. Data that it holds but does not print could give an answer away."""
    if not (question.dataset and question.dataset.is_pairs):
        return []
    x, y = (tuple(aligned(column.values, at_most=20)) for column in (question.dataset.x, question.dataset.y))
    rows = tuple(zip(x, y, strict=True))
    tables = (block.rows for block in question.exhibits if isinstance(block, Table))
    if not any(printed == rows or [line[1:] for line in printed] == [x, y] for printed in tables):
        return []
    # A spreadsheet takes a true minus sign for text.
    return [tuple(cell.replace("−", "-") for cell in row) for row in rows]
