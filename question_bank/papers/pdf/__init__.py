"""Papers, mark schemes and the table of answers, as PDF through Typst."""

from collections.abc import Iterator
from typing import Any

from question_bank.model.marks import worth
from question_bank.model.rounding import PRECISION_NOTE
from question_bank.papers.paper_set import Cover, NewFile, OnProgress, Variant, batches
from question_bank.papers.pdf.compiler import check_fonts, compile_pdf, compile_pictures, give_back_memory, make_room
from question_bank.papers.pdf.joining import JoinedPdf
from question_bank.papers.pdf.paper import formulas, paper_data
from question_bank.papers.pdf.scheme import final_answers, scheme_data
from question_bank.papers.plan import Plan

# Short variants are typeset two at a time.
_LONGEST_OF_A_PAIR = 12
_LARGEST_DOCUMENT, _PIECE = 60, 30
# Memory that is given back is slow to take again.
_QUESTIONS_BEFORE_GIVING_BACK = 100
_ROWS = 40


def write_pdfs(cover: Cover, plan: Plan, variants: Iterator[Variant], new_file: NewFile, progress: OnProgress) -> None:
    shared, paper = _shared(cover, plan), _paper(cover, plan)
    check_fonts(
        [cover.title, cover.institution, *plan.instructions.splitlines(), *(each.text for each in plan.headings)]
    )
    papers, schemes, table = (JoinedPdf(new_file(f"{name}.pdf")) for name in ("papers", "mark-schemes", "answers"))
    answers: list[list[str]] = []
    made = 0
    for batch in batches(variants):
        check_fonts(
            text for variant in batch for text in (variant.name, variant.number, *(q.prompt for q in variant.questions))
        )
        as_papers, as_schemes = paper_data(plan, batch), scheme_data(batch)
        answers += map(final_answers, batch)
        together = 2 if batch[0].size <= _LONGEST_OF_A_PAIR else 1
        for some in (slice(start, start + together) for start in range(0, len(batch), together)):
            questions = sum(variant.size for variant in batch[some])
            _add(papers, "paper", paper, as_papers[some], questions)
            _add(schemes, "scheme", shared, as_schemes[some], questions)
            progress(len(batch[some]))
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


def _add(file: JoinedPdf, template: str, shared: dict[str, Any], variants: list[dict[str, Any]], size: int) -> None:
    if size <= _LARGEST_DOCUMENT:
        file.add(compile_pdf(template, shared | {"variants": variants}))
        make_room(size)
        return
    # It comes alone, and is made in pieces whose questions and pages are numbered on.
    (variant,), pages_before = variants, file.page_count
    questions = variant["questions"]
    step = len(questions) * _PIECE // size or 1
    for start in range(0, len(questions), step):
        piece = {"before": start, "page": file.page_count - pages_before + 1, "ends": start + step >= len(questions)}
        some = variant | {"questions": questions[start : start + step], "piece": piece}
        file.add(compile_pdf(template, shared | {"variants": [some]}))
        make_room(_PIECE)
        give_back_memory()


def first_page(cover: Cover, plan: Plan, variant: Variant) -> bytes:
    """Of one student's paper, as a PNG."""
    return compile_pictures("paper", _paper(cover, plan) | {"variants": paper_data(plan, [variant])})[0]


def _shared(cover: Cover, plan: Plan) -> dict[str, Any]:
    return {"cover": cover.to_json() | {"seed": str(cover.seed), "worth": worth(plan.marks)}}


def _paper(cover: Cover, plan: Plan) -> dict[str, Any]:
    sheet = formulas(plan) if cover.formula_sheet else []
    return _shared(cover, plan) | {
        "precision": PRECISION_NOTE,
        "formulas": sheet,
        "instructions": plan.instructions.splitlines(),
    }
