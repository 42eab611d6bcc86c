"""CPU time and memory for sets of papers. Run: python -m benchmarks.papers [--large]"""

import multiprocessing
import resource
import sys
import time

from benchmarks.usual_papers import NUMBERS, usual_paper
from question_bank.papers.blueprint import Blueprint
from question_bank.papers.files import made_files
from question_bank.papers.paper_set import Cover, variants
from quizapp.imports import lighten_imports

LONGEST = {"section": [{"marks": 10, "count": 60}]}
# The kind, how many variants, and whether it is the longest paper that is allowed.
USUAL = (("moodle", 100, False), ("pdf", 30, False))
LARGE = (("moodle", 1000, False), ("pdf", 1000, False), ("moodle", 40, True), ("qti", 40, True), ("pdf", 100, True))


def measure(kind: str, count: int, seed: int, *, longest: bool = False) -> tuple[float, float]:
    """Milliseconds of CPU for each question, with its generation, and the peak memory in MB."""
    start = time.process_time()
    plan = Blueprint.from_json(LONGEST).plan(seed) if longest else usual_paper(seed)
    cover = Cover(title="Benchmark", minutes=plan.minutes, seed=seed)
    with made_files(kind, cover, plan, variants(plan, seed, count)):
        each = (time.process_time() - start) * 1000 / (count * len(plan.slots))
    return each, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    large = "--large" in sys.argv
    for kind, count, longest in LARGE if large else USUAL:
        for seed in NUMBERS[:1] if large else NUMBERS:
            # A new process starts as the command does, with empty caches.
            with multiprocessing.get_context("spawn").Pool(1, lighten_imports) as pool:
                each, peak = pool.apply(measure, (kind, count, seed), {"longest": longest})
            print(
                f"{kind}, {count} variants{' of 60' * longest}, seed {seed}: {each:.1f} ms a question, {peak:.0f} MB",
                flush=True,
            )


if __name__ == "__main__":
    main()
