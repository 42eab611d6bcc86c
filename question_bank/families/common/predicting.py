"""Choosing the value of x to predict at."""

from question_bank.datasets.shapes import Study
from question_bank.families.common.wording import in_latex
from question_bank.families.sheet import Sheet
from question_bank.model.rounding import decimal, plain, to_figures


def give_at(q: Sheet, study: Study, *, outside: bool) -> str:
    """Sets the given `at`, clearly inside or clearly outside the data, and returns "x = …" as markup."""
    at = q.requested_at if q.requested_at is not None else _choose(q, study, outside)
    q.give("at", "x", at)
    return f"$x = {in_latex(at, at_most=15)}$"


def _choose(q: Sheet, study: Study, outside: bool) -> float:
    seen = study.dataset.x.values
    low, span = min(seen), max(seen) - min(seen)
    if not study.scenario:
        share = q.draw.between(1.3, 1.8) if outside else q.draw.between(0.25, 0.75)
        return plain(decimal(low) + to_figures(decimal(span * share), 2))
    measure = study.scenario.x
    shares = [(1.3, 1.8), (-0.7, -0.3)] if outside else [(0.1, 0.9)]
    wanted = (low + span * q.draw.between(*q.draw.pick(shares)) for _ in range(20))
    candidates = (measure.from_steps(measure.in_steps(value)) for value in wanted)
    at = next((at for at in candidates if measure.allows(at) and at not in (*seen, 0, sum(seen) / len(seen))), None)
    q.prefer(at is not None)
    return at or 0
