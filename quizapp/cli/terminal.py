"""Questions and worked solutions as text in a terminal."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table as RichTable

from question_bank import Question
from question_bank.kinds import kind_of
from question_bank.model.blocks import Block, Drawing, Picture, Table, Text, Working
from question_bank.model.marks import worth
from question_bank.model.markup import literal
from question_bank.model.parts import Part
from question_bank.model.rounding import rounded
from question_bank.model.values import Values
from question_bank.render.maths import latex_to_text, to_text
from question_bank.render.working import worked_line

_LEADS = {"plain": "", "check": "Check: ", "model": "» "}
_UNSQUEEZED = 400


def console() -> Console:
    # Headings from a user's file must never be read as styles or emoji codes.
    return Console(markup=False, emoji=False, highlight=False)


def printable(text: str) -> str:
    """Without the control characters that a terminal would act on."""
    return "".join(character if character.isprintable() else " " for character in text)


def print_list(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    """Its first column is never wrapped."""
    table = RichTable(*headings, box=None)
    table.columns[0].no_wrap = True
    for row in rows:
        table.add_row(*row)
    console().print(table)


def print_question(question: Question) -> None:
    page = _Page(question)
    page.heading(f"{question.title} ({worth(question.marks)}, {question.minutes} minutes, seed {question.seed})")
    page.say(question.prompt)
    page.blocks(question.exhibits)
    for index, section in enumerate(question.sections):
        page.heading(f"{question.letter(index)} {to_text(section.prompt)}".strip())
        page.blocks(section.exhibits)
        page.keys(question.parts_in(index))
        page.say("Solution:")
        page.blocks(section.solution)


def print_analysis(analysis: Question) -> None:
    page = _Page(analysis)
    page.say(analysis.prompt)
    for section in analysis.sections:
        page.heading(to_text(section.prompt))
        page.blocks(section.solution)


class _Page:
    def __init__(self, question: Question) -> None:
        self._question, self._console = question, console()
        self._values: Values = question.values()

    def heading(self, text: str) -> None:
        self._console.print(f"\n{printable(text)}", style="bold")

    def say(self, markup: str) -> None:
        self._console.print(printable(to_text(markup)))

    def keys(self, parts: Iterable[Part]) -> None:
        rows = []
        for part in parts:
            options = kind_of(part).options(part)
            label = "\n".join([to_text(part.label), *(f"{option.id}. {to_text(option.text)}" for option in options)])
            marks = f"{part.marks:.3g}" if part.marks < 1 else f"{rounded(part.marks, 2):g}"
            rows.append((part.id, label, marks, part.key))
        table = RichTable("Part", "Asks for", "Marks", "Key", box=box.SIMPLE_HEAD)
        table.columns[0].no_wrap = True
        for row in rows:
            table.add_row(*row)
        self._console.print(table)

    def blocks(self, blocks: Iterable[Block]) -> None:
        usual = (None, self._question.usual_method)
        for block in (block for block in blocks if block.method in usual):
            if isinstance(block, Text):
                self.say(_LEADS[block.role] + block.text)
            elif isinstance(block, Working):
                sides = worked_line(self._question, block, self._values)
                self._console.print("  " + " = ".join(map(latex_to_text, sides)), soft_wrap=True)
            elif isinstance(block, Table):
                self._table(block)
            elif isinstance(block, Picture | Drawing):
                self.say(literal(f"[Picture: {block.description}]"))

    def _table(self, block: Table) -> None:
        table = RichTable(
            box=box.SIMPLE, show_header=bool(block.header), show_footer=bool(block.totals), padding=(0, 0, 0, 1)
        )
        for column in range(len(block.rows[0])):
            heading, total = (printable(to_text(row[column])) if row else "" for row in (block.header, block.totals))
            table.add_column(heading, total, justify="left" if block.row_headings and not column else "right")
        for row in block.rows:
            table.add_row(*(printable(to_text(cell)) for cell in row))
        if block.caption:
            self.say(block.caption)
        # A narrow terminal would otherwise cut digits from the numbers.
        Console(markup=False, emoji=False, highlight=False, width=_UNSQUEEZED).print(table)
