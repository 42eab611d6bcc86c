"""A short way to write a step."""

from collections.abc import Mapping

from question_bank.model.steps import Bounds, Slip, Step

CORRELATION = Bounds(low=-1, high=1, check="a correlation always lies between −1 and 1")
SQUARES = Bounds(low=0, check="a sum or mean of squares cannot be negative")
SHARE = Bounds(low=0, high=1, check="R² always lies between 0 and 1")


def step(
    name: str,
    label: str,
    symbol: str,
    *routes: str,
    slips: Mapping[str, tuple[str, ...]] | None = None,
    bounds: Bounds | None = None,
    exact: bool = False,
    figures: int = 3,
) -> Step:
    """Each slip is its formulas, then its feedback."""
    return Step(
        id=name,
        label=label,
        symbol=symbol,
        routes=routes,
        slips=tuple(Slip(id=slip, formulas=said[:-1], feedback=said[-1]) for slip, said in (slips or {}).items()),
        bounds=bounds,
        exact=exact,
        figures=figures,
    )
