"""What a student's paper shows. It is built only from prompts and labels, so that no key can reach it."""

from collections.abc import Sequence
from functools import partial
from string import ascii_uppercase
from typing import Any

from question_bank.bank import built_in
from question_bank.kinds import kind_of
from question_bank.model.marks import worth
from question_bank.model.parts import PLAIN_LABEL, Part
from question_bank.model.question import Grid, Question, Slot
from question_bank.model.rounding import in_quarters
from question_bank.papers.paper_set import Variant, by_question
from question_bank.papers.pdf.content import block_data
from question_bank.papers.pdf.folding import slabs
from question_bank.papers.pdf.lining import lined
from question_bank.papers.pdf.paging import in_pages
from question_bank.papers.pdf.words import maths, runs
from question_bank.papers.plan import Plan
from question_bank.render.printed_tables import printed_tables


def paper_data(plan: Plan, batch: Sequence[Variant]) -> list[dict[str, Any]]:
    """For each variant."""
    return list(map(partial(_paper, _headings(plan)), batch, by_question(batch, _question)))


def _paper(headings: dict[int, list[str]], variant: Variant, shown: Sequence[dict[str, Any]]) -> dict[str, Any]:
    questions = [question | {"headings": headings.get(place, [])} for place, question in enumerate(shown)]
    needed = printed_tables({name for question in variant.questions for name in question.tables or ()})
    tables = [
        {"title": title, "caption": table.caption, "rows": [table.header, *table.rows]}
        for title, table in needed.items()
    ]
    whose = {"code": variant.code, "name": variant.name, "number": variant.number}
    return whose | {"questions": questions, "tables": tables}


def _headings(plan: Plan) -> dict[int, list[str]]:
    """Unless the paper has its own, neighbouring questions that are worth the same make a section."""
    marks = [slot.marks for slot in plan.slots]
    if plan.headings or any(slot.seed is not None for slot in plan.slots):
        return {place: plan.headings_before(place) for place in range(len(marks))}
    starts = [place for place in range(len(marks)) if place == 0 or marks[place] != marks[place - 1]]
    lettered = zip(starts, ascii_uppercase, strict=False)
    return {place: [f"Section {letter}"] for place, letter in lettered} if 1 < len(starts) <= 4 else {}


def formulas(plan: Plan) -> list[dict[str, Any]]:
    bank = built_in()
    units = {plan.family(slot).unit for slot in plan.slots}
    sheet = bank.formula_sheet(units, plan.conventions) or bank.formula_sheet([bank.usual_unit], plan.conventions)
    return [
        {"heading": heading, "rows": [[name, maths(latex)] for name, latex in named.items()]}
        for heading, named in sheet.items()
    ]


def _question(question: Question) -> dict[str, Any]:
    sections = []
    for place, section in enumerate(question.sections):
        parts = question.parts_in(place)
        grids = list(map(_grid, section.grids))
        sections.append(
            {
                "letter": question.letter(place),
                "prompt": runs(section.prompt),
                "marks": in_quarters(sum(part.marks for part in parts)),
                "exhibits": list(map(block_data, section.exhibits)),
                "grids": grids,
                "room": min(sum(part.marks for part in question.numbers(parts)), 3.5) * (9 if grids else 19),
                # On paper the working is the student's own to set out.
                "parts": [
                    _part(part, _alternative(question, part))
                    for part in parts
                    if not (question.grid_of(part) or question.can_hide(part))
                ],
            }
        )
    exhibits = list(map(block_data, question.exhibits))
    repeated = [each for each in exhibits if each["kind"] == "table" and each["row_count"] <= 6]
    opening = {"prompt": runs(question.prompt), "exhibits": exhibits, "repeated": repeated}
    return opening | {"worth": worth(question.marks), "pages": in_pages(opening, sections)}


def _grid(grid: Grid) -> dict[str, Any]:
    cut = slabs(grid.header, [[None if isinstance(cell, Slot) else cell for cell in row] for row in grid.rows])
    parts = [[[None if cell is None else runs(cell) for cell in row] for row in part] for part in cut.parts]
    common = {"row_counts": list(map(len, parts[:: cut.across]))}
    if not cut.compact and (laid_out := lined(parts[0], to_fill_in=True)):
        return common | {"lined": laid_out}
    return common | {"parts": parts, "across": cut.across, "compact": cut.compact}


def _alternative(question: Question, part: Part) -> str:
    """The label of the one result that another method gives in its place."""
    others = [box for box in question.numbers(question.other_parts) if box.section == part.section and not box.working]
    return f", or {others[0].label[:1].lower()}{others[0].label[1:]}" if part.method and len(others) == 1 else ""


def _part(part: Part, alternative: str) -> dict[str, Any]:
    label = runs("" if part.label == PLAIN_LABEL else part.label + alternative)
    options = [[option.id.upper(), runs(option.text)] for option in kind_of(part).options(part)]
    figure = {"figure": block_data(plot)} if (plot := kind_of(part).figure(part)) else {}
    return {"kind": part.kind, "label": label, "options": options, "height": 0} | figure | kind_of(part).on_paper(part)
