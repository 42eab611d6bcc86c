"""Checks on a question's data, figures and text."""

import math
import re
from collections.abc import Iterable, Iterator

from question_bank.datasets.shapes import Shape, Study
from question_bank.kinds import kind_of
from question_bank.model.blocks import Block, Plot, Table, Text
from question_bank.model.formula import Undefined, cells, formula
from question_bank.model.question import Question
from question_bank.render.maths import latex_to_text, to_text
from question_bank.render.plots import plot_svg
from question_bank.render.working import worked_line
from question_bank.stats import analyse

_UGLY = re.compile(
    r"\b(?:nan|inf|NaN|None|Decimal)\b|[-−]0(?:\.0+)?(?!\d|\.\d)|[-+−] +[-−] ?\d|[{}\\$]|\d\.\d{12}| [,.](?!\d)"
)


def data_faults(drawn: Iterable[tuple[Shape, Study]]) -> Iterator[str]:
    for shape, study in drawn:
        if not shape.holds(study):
            yield f"the data does not have the shape {type(shape).__name__}"
        for variable, measure in ((study.dataset.x, study.drawn_for.x), (study.dataset.y, study.drawn_for.y)):
            if not all(map(measure.allows, variable.values)):
                yield f"{variable.name} is outside its limits"


def route_faults(question: Question) -> Iterator[str]:
    data = question.dataset
    core = analyse(data.x.values, data.y.values).values if data else {}
    for convention in question.conventions or [None]:
        values = question.values(convention)
        for step in question.steps:
            # A one-letter name may be a family's own symbol and not the core's quantity.
            is_core = step.id in core and (len(step.id) > 1 or step.label)
            due = [core[step.id]] if is_core else list(map(float, cells(values[step.id])))
            for route in step.routes:
                try:
                    found = list(map(float, cells(formula(route)(values))))
                except Undefined:
                    found = [math.nan] * len(due)
                if not all(math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-11) for a, b in zip(found, due, strict=True)):
                    yield f"the route {route} gives {found[0]} for {step.id}, not {due[0]}"


def text_faults(question: Question) -> Iterator[str]:
    for text in _texts(question):
        if found := _UGLY.search(text):
            yield f"{found[0]!r} appears in {text!r}"
    for part in question.parts:
        yield from kind_of(part).faults(part, question)


def _texts(question: Question) -> Iterator[str]:
    markup = [question.prompt, *(section.prompt for section in question.sections)]
    for part in question.all_parts:
        markup.append(part.label)
        yield part.key
        for option in kind_of(part).options(part):
            markup.append(option.text)
            yield option.feedback
    blocks: list[Block] = list(question.exhibits)
    for section in question.sections:
        blocks += (*section.exhibits, *section.solution)
        markup += (
            cell for grid in section.grids for row in (grid.header, *grid.rows) for cell in row if isinstance(cell, str)
        )
    values = question.values()
    for block in blocks:
        if isinstance(block, Text):
            markup.append(block.text)
        elif isinstance(block, Table):
            markup += (block.caption, *block.header, *block.totals, *(cell for row in block.rows for cell in row))
        elif isinstance(block, Plot):
            yield from re.findall(r">([^<\n]+)<", plot_svg(block))
        else:
            yield from map(latex_to_text, worked_line(question, block, values))
    yield from map(to_text, markup)
    yield from (slip.feedback for step in question.steps for slip in step.slips)
