"""Papers, mark schemes and the table of answers, as PDF through Typst."""

import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from pypdf import PdfReader, PdfWriter

from question_bank.model.marks import worth
from question_bank.model.rounding import PRECISION_NOTE
from question_bank.papers.paper_set import Cover, OnProgress, Variant
from question_bank.papers.pdf.compiler import check_fonts, compile_pdf, compile_pictures
from question_bank.papers.pdf.paper import formulas, paper_data
from question_bank.papers.pdf.scheme import final_answers, scheme_data
from question_bank.papers.plan import Plan

# Typst keeps the layout of its last ten documents in memory, so a large set is made a few variants at a time.
_AT_ONCE = 2
_ROWS = 40


def pdf_files(cover: Cover, plan: Plan, variants: Iterable[Variant], progress: OnProgress) -> dict[str, bytes]:
    shared, paper = _shared(cover, plan), _paper(cover, plan)
    check_fonts(
        [cover.title, cover.institution, *plan.instructions.splitlines(), *(each.text for each in plan.headings)]
    )
    papers, schemes = [], []
    answers: list[list[str]] = []
    for batch in _batches(iter(variants)):
        check_fonts(
            text for variant in batch for text in (variant.name, variant.number, *(q.prompt for q in variant.questions))
        )
        papers.append(compile_pdf("paper", paper | {"variants": [paper_data(plan, v) for v in batch]}))
        schemes.append(compile_pdf("scheme", shared | {"variants": list(map(scheme_data, batch))}))
        answers += map(final_answers, batch)
        progress(len(batch))
    table = shared | {"questions": len(plan.slots)}
    pages = [
        compile_pdf("answers", table | {"rows": answers[start : start + _ROWS], "page": start // _ROWS + 1})
        for start in range(0, len(answers), _ROWS)
    ]
    return {"papers.pdf": _joined(papers), "mark-schemes.pdf": _joined(schemes), "answers.pdf": _joined(pages)}


def _batches(variants: Iterator[Variant]) -> Iterator[list[Variant]]:
    return iter(lambda: list(islice(variants, _AT_ONCE)), [])


def _joined(files: list[bytes]) -> bytes:
    """Empties `files` as it goes, to keep a thousand variants to about a gigabyte."""
    if len(files) == 1:
        return files[0]
    whole = PdfWriter()
    while files:
        part = PdfReader(io.BytesIO(files.pop(0)))
        for page in part.pages:
            whole.add_page(page)
        # The writer would otherwise keep every part that it has copied from.
        whole.reset_translation(part)
    with io.BytesIO() as joined:
        whole.write(joined)
        return joined.getvalue()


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
