"""What a mark scheme shows: steps, marks, accepted answers, likely slips and marking points."""

from collections.abc import Iterator
from typing import Any

from question_bank.marking.faults import slip_words
from question_bank.marking.tolerance import attempt, from_rounded_keys, shorter_roundings, stays_close
from question_bank.marking.written import point_guidance
from question_bank.model.blocks import Working
from question_bank.model.formula import Scope, Value, cells, formula
from question_bank.model.markup import latex_number
from question_bank.model.parts import ChoicePart, NumberPart, Part, TextPart
from question_bank.model.question import Question
from question_bank.model.rounding import for_reading, in_quarters, shown, to_decimals, typed
from question_bank.papers.paper_set import Variant
from question_bank.papers.pdf.content import block_data, maths, runs
from question_bank.render.working import worked_line

_LIKELY_SLIPS = 3


def scheme_data(variant: Variant) -> dict[str, Any]:
    questions = [
        {
            "title": q.title,
            "marks": q.marks,
            "exhibits": [block_data(b) for b in q.exhibits if b.kind == "table"],
            "rows": list(_rows(q)),
        }
        for q in variant.questions
    ]
    return {"code": variant.code, "name": variant.name, "questions": questions}


def final_answers(variant: Variant) -> list[str]:
    def of(question: Question) -> str:
        results = [p for p in question.parts if isinstance(p, NumberPart) and _is_final(question, p)]
        choices = "".join(part.key.upper() for part in question.parts if isinstance(part, ChoicePart))
        return ", ".join(filter(None, [*(for_reading(part.key) for part in results), choices])) or "written"

    return [f"{variant.code} {variant.name}".strip(), *map(of, variant.questions)]


def _is_final(question: Question, part: NumberPart) -> bool:
    """A grid counts as working, apart from a cell that the others lead up to, such as F in an ANOVA table."""
    if part.working:
        return False
    if not (grid := question.grid_of(part)):
        return True
    in_grid = (p.step for p in question.parts if isinstance(p, NumberPart) and p.id in grid.part_ids)
    return not question.leads_on(part) and not question.step(part.step).inputs.isdisjoint(in_grid)


def _rows(question: Question) -> Iterator[dict[str, Any]]:
    values = question.values()
    for place, section in enumerate(question.sections):
        worked = {
            b.step: b for b in section.solution if isinstance(b, Working) and b.method in (None, question.usual_method)
        }
        parts = question.parts_in(place)
        columns = {p.step for p in parts if isinstance(p, NumberPart) and isinstance(values[p.step], tuple)}
        for part in parts:
            row = {
                "letter": question.letter(place) if part is parts[0] else "",
                "label": runs(part.label),
                "marks": in_quarters(part.marks),
            }
            if not isinstance(part, NumberPart):
                yield row | _answer_and_notes(part, values)
            elif part.step not in columns:
                line = worked_line(question, worked[part.step], values) if part.step in worked else None
                answer = [[maths(" = ".join(line))]] if line else [shown(cells(values[part.step])[0])]
                yield row | {"answer": answer, "notes": _number_notes(question, part, values)}
            elif part.cell == 0:
                column = [each for each in parts if isinstance(each, NumberPart) and each.step == part.step]
                whole = {
                    "label": runs(question.step(part.step).label),
                    "marks": in_quarters(sum(each.marks for each in column)),
                }
                others = [
                    f"With {c.label}: {_listed(question.values(c)[part.step])}." for c in question.conventions[1:]
                ]
                yield row | whole | {"answer": [_in_tens([for_reading(each.key) for each in column])], "notes": others}
        if others_working := [
            part for part in question.other_parts if part.section == place and isinstance(part, NumberPart)
        ]:
            sums = r", \quad ".join(
                f"{question.step(part.step).symbol} = {latex_number(typed(cells(values[part.step])[0]))}"
                for part in others_working
            )
            yield {
                "letter": "",
                "label": ["Or, for the working marks"],
                "marks": "",
                "answer": [[maths(sums)]],
                "notes": [],
            }


def _listed(column: Value) -> str:
    return _in_tens(list(map(shown, cells(column))))


def _in_tens(figures: list[str]) -> str:
    """A long list is set ten to a line, and each line says which rows it is for."""
    if len(figures) <= 20:
        return ", ".join(figures)
    lines = ((start, figures[start : start + 10]) for start in range(0, len(figures), 10))
    return "\n".join(["by row", *(f"[{start + 1}–{start + len(ten)}]  {', '.join(ten)}" for start, ten in lines)])


def _number_notes(question: Question, part: NumberPart, values: Scope) -> list[str]:
    step, key = question.step(part.step), cells(values[part.step])[0]
    notes = []
    if not step.exact and not part.working:
        rounded = (result[0] for result in from_rounded_keys(step, values, [each.id for each in question.steps]))
        points = [key, *(point for point in rounded if stays_close(point, key))]
        low, high = to_decimals(min(points), part.decimals), to_decimals(max(points), part.decimals)
        if low != high:
            notes.append(f"Accept {shown(low, part.decimals)} to {shown(high, part.decimals)}.")
        # Of the shorter roundings that the marker takes, the shortest shows how far a student may go.
        notes += (f"Also accept {shown(each)}." for each in shorter_roundings(step, key)[:1] if not low <= each <= high)
    for convention in question.conventions[1:]:
        if shown(other := cells(question.values(convention)[part.step])[0]) != shown(key):
            notes.append(f"With {convention.label}: {shown(other)}.")
    for slip in step.slips[: 1 if part.working else _LIKELY_SLIPS]:
        if made := attempt(formula(slip.formulas[0]), values):
            notes.append(f"{shown(made[0])}: {slip_words().get(slip.id, slip.feedback)}.")
    return notes


def _answer_and_notes(part: Part, values: Scope) -> dict[str, Any]:
    if isinstance(part, ChoicePart):
        right = next(option for option in part.options if option.id == part.key)
        return {"answer": [f"{right.id.upper()}  ", *runs(right.text)], "notes": []}
    if isinstance(part, TextPart):
        figures = {name: cells(formula(text)(values))[0] for name, text in part.figures.items()}
        return {
            "answer": [part.key],
            "notes": [f"[{in_quarters(marks)}] {said}" for marks, said in point_guidance(part, figures)],
        }
    return {"answer": [part.key], "notes": ["An equal share for each point that is right for the axes chosen."]}
