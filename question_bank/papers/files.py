"""The files for each format."""

from collections.abc import Iterable, Iterator

from question_bank.papers.lms import moodle_xml, qti_zip
from question_bank.papers.paper_set import Cover, OnProgress, Variant
from question_bank.papers.plan import Plan


def make_files(
    kind: str, cover: Cover, plan: Plan, variants: Iterable[Variant], progress: OnProgress = lambda done: None
) -> dict[str, bytes]:
    if kind == "pdf":
        # Typst and pypdf are slow to import.
        from question_bank.papers.pdf import pdf_files

        return pdf_files(cover, plan, variants, progress)
    by_code = {variant.code: variant.questions for variant in _reporting(variants, progress)}
    return (
        {"moodle.xml": moodle_xml(cover.title, by_code)}
        if kind == "moodle"
        else {"canvas-qti.zip": qti_zip(cover.title, by_code)}
    )


def _reporting(variants: Iterable[Variant], progress: OnProgress) -> Iterator[Variant]:
    for variant in variants:
        yield variant
        progress(1)
