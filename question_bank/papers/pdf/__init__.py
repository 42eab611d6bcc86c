"""Papers, mark schemes and the table of answers, as PDF through Typst."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from question_bank.model.marks import worth
from question_bank.model.rounding import PRECISION_NOTE
from question_bank.papers.paper_set import Cover, NewFile, Variant
from question_bank.papers.pdf.compiler import check_fonts, compile_pdf, compile_pictures, give_back_memory, make_room
from question_bank.papers.pdf.joining import JoinedPdf
from question_bank.papers.pdf.paper import formulas, paper_data
from question_bank.papers.pdf.scheme import final_answers, scheme_data
from question_bank.papers.plan import Plan

# A large set is made a few variants at a time.
_QUESTIONS_AT_ONCE = 24
_DATA_ROWS_A_QUESTION = 80
# Memory that is given back is slow to take again.
_QUESTIONS_BEFORE_GIVING_BACK = 100
_ROWS = 40


def write_pdfs(cover: Cover, plan: Plan, variants: Iterator[Variant], new_file: NewFile) -> None:
    shared, paper = _shared(cover, plan), _paper(cover, plan)
    check_fonts(
        [cover.title, cover.institution, *plan.instructions.splitlines(), *(each.text for each in plan.headings)]
    )
    papers, schemes, table = (JoinedPdf(new_file(f"{name}.pdf")) for name in ("papers", "mark-schemes", "answers"))
    answers: list[list[str]] = []
    made = 0
    for first in variants:
        batch = [first, *islice(variants, 1 if 2 * _size(first) <= _QUESTIONS_AT_ONCE else 0)]
        check_fonts(
            text for variant in batch for text in (variant.name, variant.number, *(q.prompt for q in variant.questions))
        )
        questions = sum(map(_size, batch))
        papers.add(compile_pdf("paper", paper | {"variants": [paper_data(plan, v) for v in batch]}))
        make_room(questions)
        schemes.add(compile_pdf("scheme", shared | {"variants": list(map(scheme_data, batch))}))
        make_room(questions)
        answers += map(final_answers, batch)
        if (made := made + questions) >= _QUESTIONS_BEFORE_GIVING_BACK:
            give_back_memory()
            made = 0
    for page, start in enumerate(range(0, len(answers), _ROWS), 1):
        rows = {"questions": len(plan.slots), "rows": answers[start : start + _ROWS], "page": page}
        table.add(compile_pdf("answers", shared | rows))
        make_room(len(plan.slots))
        give_back_memory()
    for file in (papers, schemes, table):
        file.finish()


def _size(variant: Variant) -> int:
    """In questions, of which one on a long dataset takes the memory of several."""
    return sum(1 + (each.dataset.n // _DATA_ROWS_A_QUESTION if each.dataset else 0) for each in variant.questions)


def first_page(cover: Cover, plan: Plan, variant: Variant) -> bytes:
    """Of one student's paper, as a PNG."""
    return compile_pictures("paper", _paper(cover, plan) | {"variants": [paper_data(plan, variant)]})[0]


def _shared(cover: Cover, plan: Plan) -> dict[str, Any]:
    return {"cover": cover.to_json() | {"seed": str(cover.seed), "worth": worth(plan.marks)}}


def _paper(cover: Cover, plan: Plan) -> dict[str, Any]:
    sheet = formulas(plan) if cover.formula_sheet else []
    return _shared(cover, plan) | {
        "precision": PRECISION_NOTE,
        "formulas": sheet,
        "instructions": plan.instructions.splitlines(),
    }
