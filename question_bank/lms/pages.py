"""The pieces of a question as HTML, shared by both formats."""

import base64
import hashlib
from collections.abc import Callable, Iterable
from functools import cached_property

from question_bank.lms.accepted import accepted
from question_bank.lms.markup import attribute, maths, paragraph, rich, table, words
from question_bank.lms.pictures import picture
from question_bank.model.blocks import Block, Table
from question_bank.model.question import Grid, Question
from question_bank.model.rounding import PRECISION_NOTE, settle
from question_bank.model.values import Values, cells
from question_bank.render.drawings import figures_in
from question_bank.render.printed_tables import TABLED
from question_bank.render.svg import HEIGHT, WIDTH
from question_bank.render.working import worked_line

# English Moodle reads 0,77 as 77 and 60% as 60.
_FORMAT_HINT = (
    f"Fill in every box. {PRECISION_NOTE} Type plain numbers with a decimal point, such as -1234.56: "
    "no commas, fractions, units or % signs."
)
_TABLES_HINT = (
    "Use statistical tables or a calculator. Give a p-value as one number, estimated between two columns if need be."
)
_LONGEST_ALT = 600
_LEADS = {"plain": "", "check": "Check:", "model": "Model answer:"}


class Pages:
    """Writes one question, and keeps the pictures that it refers to under `folder`."""

    def __init__(self, question: Question, folder: str) -> None:
        self.question, self._folder = question, folder
        self.accepted = accepted(question, self.values) if question.numbers() else {}
        self._by_other_conventions = list(map(question.values, question.conventions[1:] if self.accepted else ()))
        self.pictures: dict[str, bytes] = {}

    @cached_property
    def values(self) -> Values:
        return self.question.values()

    def stem(self) -> str:
        return paragraph(rich(self.question.prompt)) + self._blocks(self.question.exhibits)

    def how_to_answer(self) -> str:
        hints = [_FORMAT_HINT, *([_TABLES_HINT] if TABLED.keys() & set(self.question.tables or ()) else ())]
        return paragraph(f"<em>{' '.join(hints)}</em>") if self.accepted else ""

    def instruction(self, section: int) -> str:
        asked = self.question.sections[section]
        prompt = asked.prompt.removesuffix(asked.leeway or "").rstrip()
        return paragraph(rich(prompt), words(self.question.letter(section))) + self._blocks(asked.exhibits)

    def only_way(self, section: int) -> str:
        """Which of the section's methods and conventions the quiz can mark, if it has a choice of either."""
        return self._method(section) + self._convention(section)

    def _method(self, section: int) -> str:
        if all(part.section != section for part in self.question.other_parts):
            return ""
        return paragraph(f"{words(self.question.methods[0].label)}.", "Method for this quiz:")

    def _convention(self, section: int) -> str:
        """Boxes are marked one by one, so accepting every convention would also accept a muddle of them."""
        for other in self._by_other_conventions:
            for box in self.question.numbers(self.question.parts_in(section)):
                if settle(cells(other[box.step])[box.cell]) != settle(cells(self.values[box.step])[box.cell]):
                    return paragraph(f"use {words(self.question.conventions[0].label)}.", "In this quiz,")
        return ""

    def grids(self, section: int) -> list[Grid]:
        asked = {part.id for part in self.question.parts}
        return [grid for grid in self.question.sections[section].grids if asked.issuperset(grid.part_ids)]

    def grid(self, grid: Grid, box: Callable[[str], str]) -> str:
        rows = ([rich(cell) if isinstance(cell, str) else box(cell.part) for cell in row] for row in grid.rows)
        return table([rich(cell) for cell in grid.header], rows, row_headings=True)

    def solution_lines(self, section: int) -> list[str]:
        heading = paragraph(words(self.question.letter(section)), "Solution")
        return [heading, *self._lines(self.question.sections[section].solution)]

    def _blocks(self, blocks: Iterable[Block]) -> str:
        return "".join(self._lines(blocks))

    def _lines(self, blocks: Iterable[Block]) -> list[str]:
        shown = None, self.question.usual_method
        return [self._block(block) for block in blocks if block.method in shown]

    def _block(self, block: Block) -> str:
        if block.kind == "text":
            return paragraph(rich(block.text), _LEADS[block.role])
        if block.kind == "working":
            # Each side is its own formula, so that a long line wraps at an equals sign.
            sides = worked_line(self.question, block, self.values)
            return paragraph(" = ".join([maths(rf"\displaystyle {side}") for side in sides]))
        if block.kind == "table":
            return _table(block)
        if block.kind == "picture":
            name = f"picture-{hashlib.sha256(block.data.encode()).hexdigest()[:16]}.{block.format}"
            self.pictures[name] = base64.b64decode(block.data)
            source = f'src="{self._folder}/{name}" alt="{attribute(block.description)}"'
            return paragraph(f'<img {source} style="max-width: min(100%, 36em)">')
        name, self.pictures[name] = picture(block)
        size = f'width="{WIDTH}" height="{HEIGHT}" style="max-width: 100%; height: auto"'
        figures = figures_in(block)
        said = f"{block.description} {figures}".strip() if len(figures) <= _LONGEST_ALT else block.description
        return paragraph(f'<img src="{self._folder}/{name}" alt="{attribute(said)}" {size}>')


def _table(block: Table) -> str:
    rows = [list(map(rich, row)) for row in block.rows]
    if block.totals:
        rows.append([f"Σ {rich(block.totals[0])}", *map(rich, block.totals[1:])])
    caption = paragraph(rich(block.caption)) if block.caption else ""
    return caption + table([rich(cell) for cell in block.header], rows, row_headings=block.row_headings)
