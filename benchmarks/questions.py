"""CPU time to generate and to mark questions. Run: python benchmarks/questions.py"""

import random
import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial

from question_bank import Dataset, Question, generate, list_families, mark
from question_bank.authoring.wishes import MAX_ROWS
from question_bank.model.rounding import typed

SEEDS = range(200)


def milliseconds(jobs: Iterable[Callable[[], object]]) -> list[float]:
    times = []
    for job in jobs:
        start = time.process_time()
        job()
        times.append(1000 * (time.process_time() - start))
    return times


def report(name: str, times: list[float]) -> None:
    print(f"{name:<52} median {statistics.median(times):5.2f} ms   p95 {statistics.quantiles(times, n=20)[-1]:5.2f} ms")


def script(question: Question, wrong: Callable[[str], bool]) -> dict[str, str]:
    """The model answers, with the chosen numbers off by 7 to 20%."""
    rng = random.Random(question.seed)
    return {part.id: part.key for part in question.parts} | {
        box.id: typed(float(box.key) * rng.uniform(0.8, 0.93), box.decimals)
        for box in question.numbers()
        if wrong(box.id)
    }


def most_pairs(seed: int) -> Dataset:
    """As many as a teacher's own data may have."""
    rng = random.Random(seed)
    x = [round(rng.uniform(1, 90), 2) for _ in range(MAX_ROWS)]
    y = [round(80 + 2 * value + rng.gauss(0, 15), 1) for value in x]
    return Dataset.from_json({"x": {"name": "x", "values": x}, "y": {"name": "y", "values": y}})


def main() -> None:
    # The first questions load name lists, the dictionary and the rubrics.
    for seed in range(1000, 1050):
        question = generate("full-analysis", seed)
        mark(question, script(question, lambda name: False))
    report("generate full-analysis", milliseconds(partial(generate, "full-analysis", seed) for seed in SEEDS))
    questions = [generate("full-analysis", seed) for seed in SEEDS]
    scripts: dict[str, Callable[[str], bool]] = {
        "all right": lambda name: False,
        "Sxy wrong": lambda name: name == "sxy",
        "every number wrong": lambda name: True,
    }
    for name, wrong in scripts.items():
        report(f"mark full-analysis, {name}", milliseconds([partial(mark, q, script(q, wrong)) for q in questions]))
    for family_id in ("full-analysis", "spearman-ties"):
        large = [generate(family_id, seed, dataset=most_pairs(seed)) for seed in SEEDS[:20]]
        for name in ("all right", "every number wrong"):
            jobs = [partial(mark, q, script(q, scripts[name])) for q in large]
            report(f"mark {family_id} on {MAX_ROWS} pairs, {name}", milliseconds(jobs))
    medians = {
        family.id: statistics.median(milliseconds(partial(generate, family, seed) for seed in SEEDS[:60]))
        for family in list_families()
    }
    slowest = max(medians, key=medians.__getitem__)
    print(f"generate, median of {len(medians)} families: {statistics.median(medians.values()):.2f} ms")
    print(f"generate, slowest family ({slowest}): {medians[slowest]:.2f} ms")


if __name__ == "__main__":
    main()
