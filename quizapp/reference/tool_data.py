"""The data that the tools start from."""

from question_bank import Question
from question_bank.families.common.exhibits import data_table
from question_bank.model.blocks import Table


def shown_pairs(question: Question) -> list[tuple[str, ...]]:
    """The pairs as the question prints them. Data that it holds but does not print could give an answer away."""
    if not question.dataset:
        return []
    table = data_table(question.dataset)
    if not any(isinstance(block, Table) and block.rows == table.rows for block in question.exhibits):
        return []
    rows = list(zip(*table.rows, strict=True))[1:] if table.row_headings else table.rows
    # A spreadsheet takes a true minus sign for text.
    return [tuple(cell.replace("−", "-") for cell in row) for row in rows]
