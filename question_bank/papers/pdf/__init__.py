"""Papers, mark schemes and the table of answers, as PDF through Typst."""

import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from pypdf import PdfWriter

from question_bank.papers.blueprint import Plan
from question_bank.papers.paper_set import Cover, Progress, Variant
from question_bank.papers.pdf.compiler import check_fonts, compile_pdf
from question_bank.papers.pdf.paper import formulas, paper_data
from question_bank.papers.pdf.scheme import final_answers, scheme_data

# Typst keeps the layout of its last ten documents in memory, so a large set is made a few variants at a time.
_AT_ONCE = 2


def pdf_files(
    cover: Cover, plan: Plan, variants: Iterable[Variant], progress: Progress = lambda done: None
) -> dict[str, bytes]:
    shared = {"cover": cover.to_json() | {"seed": str(cover.seed), "marks": plan.marks}}
    check_fonts([cover.title, cover.institution])
    papers, schemes = [], []
    answers: list[list[str]] = []
    for batch in _batches(iter(variants)):
        check_fonts(
            text for variant in batch for text in (variant.name, variant.number, *(q.prompt for q in variant.questions))
        )
        sheet = formulas() if cover.formula_sheet else []
        papers.append(
            compile_pdf("paper", shared | {"formulas": sheet, "variants": [paper_data(plan, v) for v in batch]})
        )
        schemes.append(compile_pdf("scheme", shared | {"variants": list(map(scheme_data, batch))}))
        answers += map(final_answers, batch)
        progress(len(batch))
    table: dict[str, Any] = shared | {"rows": answers, "questions": len(plan.slots)}
    return {
        "papers.pdf": _joined(papers),
        "mark-schemes.pdf": _joined(schemes),
        "answers.pdf": compile_pdf("answers", table),
    }


def _batches(variants: Iterator[Variant]) -> Iterator[list[Variant]]:
    return iter(lambda: list(islice(variants, _AT_ONCE)), [])


def _joined(files: list[bytes]) -> bytes:
    if len(files) == 1:
        return files[0]
    writer, joined = PdfWriter(), io.BytesIO()
    for file in files:
        writer.append(io.BytesIO(file), import_outline=False)
    writer.write(joined)
    return joined.getvalue()
