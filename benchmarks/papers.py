"""CPU time and memory for sets of the default paper. Run: python -m benchmarks.papers [--large]"""

import multiprocessing
import resource
import sys
import time
from itertools import islice

from question_bank.papers.blueprint import Blueprint
from question_bank.papers.files import make_files
from question_bank.papers.paper_set import Cover, variants

# A seed chooses the families too, so each run is a different paper.
SEEDS = (1, 2, 3)


def measure(kind: str, count: int, seed: int) -> tuple[float, float]:
    """Milliseconds of CPU for each question, with its generation, and the peak memory in MB."""
    start = time.process_time()
    plan = Blueprint().plan(seed)
    cover = Cover(title="Benchmark", minutes=plan.minutes, seed=seed)
    make_files(kind, cover, plan, islice(variants(plan, seed), count))
    each = (time.process_time() - start) * 1000 / (count * len(plan.slots))
    return each, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    large = "--large" in sys.argv
    for kind, count in (("moodle", 1000), ("pdf", 1000)) if large else (("moodle", 100), ("pdf", 30)):
        for seed in SEEDS[:1] if large else SEEDS:
            # A new process starts with empty caches, as the command does.
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                each, peak = pool.apply(measure, (kind, count, seed))
            print(f"{kind}, {count} variants, seed {seed}: {each:.1f} ms a question, {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
