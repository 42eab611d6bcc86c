"""The ways in which students write a figure down. The marker and the exports follow the same ones."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

from question_bank.model.rounding import ROOMY, to_figures, unit


@dataclass(frozen=True, eq=False, slots=True)
class Rounding:
    places: Callable[[int, Decimal], int]
    """From the decimals that are due, and the figure."""
    way: str = ROUND_HALF_UP

    def of(self, figure: Decimal, due: int) -> Decimal:
        """Of a settled figure. One that does not change is given back itself, since a new one is slow to hash."""
        rounded = figure.quantize(unit(self.places(due, figure)), self.way, ROOMY)
        return figure if rounded == figure else rounded


AS_ASKED = Rounding(lambda due, _: due)
CUT_SHORT = Rounding(lambda due, _: due, ROUND_DOWN)
LONGER = (Rounding(lambda due, _: due + 1), Rounding(lambda due, _: due + 2))
ALL_ALIKE = (
    # The marker takes two decimals, or as many more as keep two figures. So 0.096 may be 0.10.
    Rounding(lambda _, figure: max(2, 1 - to_figures(figure, 1).adjusted())),
    Rounding(lambda _, figure: max(3, 1 - figure.adjusted())),
    Rounding(lambda _, figure: max(4, 1 - figure.adjusted())),
    Rounding(lambda _, figure: 2 - figure.adjusted()),
    Rounding(lambda _, figure: 3 - figure.adjusted()),
)
"""To 2, 3 or 4 decimals, or to 3 or 4 figures, whatever is due."""
