"""What a mark scheme shows: steps, marks, accepted answers, likely slips and marking points."""

from collections.abc import Iterator, Sequence
from typing import Any

from question_bank.kinds import kind_of
from question_bank.kinds.base import SchemeRow
from question_bank.model.marks import adding_up, worth
from question_bank.model.markup import latex_number
from question_bank.model.parts import NumberPart
from question_bank.model.question import Question
from question_bank.model.rounding import for_reading, in_quarters, typed
from question_bank.model.values import Values, cells
from question_bank.papers.paper_set import Variant, by_question
from question_bank.papers.pdf.content import block_data
from question_bank.papers.pdf.measuring import fits
from question_bank.papers.pdf.words import runs

# Only a row with a very long list or very long names is let run over a page.
_LONG_ROW = 1200
# In ems.
_LABEL_WIDTH = 13.6


def scheme_data(batch: Sequence[Variant]) -> list[dict[str, Any]]:
    """For each variant."""
    shown = zip(batch, by_question(batch, _question), strict=True)
    return [{"code": variant.code, "name": variant.name, "questions": questions} for variant, questions in shown]


def _question(question: Question) -> dict[str, Any]:
    tables = (block_data(block) for block in question.exhibits if block.kind == "table")
    rows = list(_rows(question))
    return {
        "title": question.title,
        "worth": worth(question.marks),
        "runs_on": question.marks > 5 or any(row["runs_on"] for row in rows),
        "exhibits": [table for table in tables if table["row_count"] <= 6],
        "rows": rows,
    }


def final_answers(variant: Variant) -> list[str]:
    def of(question: Question) -> str:
        results = [p for p in question.numbers() if _is_final(question, p)]
        choices = "".join(part.key.upper() for part in question.parts if kind_of(part).options(part))
        return ", ".join(filter(None, [*(for_reading(part.key) for part in results), choices])) or "written"

    return [f"{variant.code} {variant.name}".strip(), *map(of, variant.questions)]


def _is_final(question: Question, part: NumberPart) -> bool:
    """A grid counts as working, apart from a cell that the others lead up to, such as F in an ANOVA table."""
    if part.working:
        return False
    if not (grid := question.grid_of(part)):
        return True
    in_grid = (p.step for p in question.numbers() if p.id in grid.part_ids)
    return not question.leads_on(part) and not question.step(part.step).inputs.isdisjoint(in_grid)


def _rows(question: Question) -> Iterator[dict[str, Any]]:
    values = question.values()
    for place in range(len(question.sections)):
        rows = [kind_of(part).scheme_row(part, question, values) for part in question.parts_in(place)]
        shown = list(filter(None, [*rows, *_other_method(question, place, values)]))
        for count, (row, marks) in enumerate(zip(shown, adding_up([row.marks for row in shown]), strict=True)):
            label, answer = runs(row.label), runs(row.answer) or [""]
            letters = sum(len(run if isinstance(run, str) else run[0]) for run in (*answer, *row.notes))
            yield {
                "letter": "" if count else question.letter(place),
                "label": label,
                # A short label takes no height of its own, so it needs an answer beside it.
                "has_short_label": bool(row.answer.strip()) and fits(label, _LABEL_WIDTH),
                "marks": in_quarters(marks) if marks else "",
                "answer": answer,
                "is_formula": len(answer) == 1 and isinstance(answer[0], list),
                "notes": row.notes,
                "runs_on": letters > _LONG_ROW,
            }


def _other_method(question: Question, section: int, values: Values) -> Iterator[SchemeRow]:
    """Its working shares a line, and each of its results has a row, with all that is accepted."""
    boxes = [box for box in question.numbers(question.other_parts) if box.section == section]
    sums = r", \quad ".join(
        f"{question.step(box.step).symbol} = {latex_number(typed(cells(values[box.step])[0]))}"
        for box in boxes
        if box.working
    )
    if sums:
        yield SchemeRow("Or, for the working marks", 0, f"${sums}$", [])
    for row in filter(None, (kind_of(box).scheme_row(box, question, values) for box in boxes if not box.working)):
        yield SchemeRow(f"Or, for the same marks: {row.label}", 0, row.answer, row.notes)
