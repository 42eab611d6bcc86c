"""The files for each format. They are written as their variants are made, so that a set of any size fits in memory."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryFile
from typing import BinaryIO

from question_bank.papers.lms import write_moodle, write_qti
from question_bank.papers.paper_set import Cover, OnProgress, Variant
from question_bank.papers.plan import Plan

# Making questions leaves few cycles, and at Python's usual 700 the search for them takes a tenth of the time.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


@contextmanager
def made_files(
    kind: str, cover: Cover, plan: Plan, variants: Iterable[Variant], progress: OnProgress = lambda done: None
) -> Iterator[dict[str, BinaryIO]]:
    """By name. They have no name on the disk, so even a process that is killed leaves no keys behind."""
    files: dict[str, BinaryIO] = {}

    def counted() -> Iterator[Variant]:
        for variant in variants:
            yield variant
            progress(1)

    with ExitStack() as stack:
        stack.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)

        def new_file(name: str) -> BinaryIO:
            files[name] = stack.enter_context(TemporaryFile())
            return files[name]

        if kind == "pdf":
            # Typst is slow to import.
            from question_bank.papers.pdf import write_pdfs

            write_pdfs(cover, plan, iter(variants), new_file, progress)
        else:
            (write_moodle if kind == "moodle" else write_qti)(cover, counted(), new_file)
        for file in files.values():
            file.seek(0)
        yield files
