"""The normal equations of a polynomial, as a grid."""

from question_bank.families.common.declare import step
from question_bank.families.common.library import LIBRARY
from question_bank.families.common.wording import in_latex
from question_bank.families.sheet import Sheet
from question_bank.model.question import Slot

POWER_SUMS = ("n", "sum_x", "sum_xx", "sum_xxx", "sum_xxxx")
RIGHT_SIDES = ("sum_y", "sum_xy", "sum_xxy")


def ask_equations(q: Sheet, marks: float, unknowns: str) -> None:
    """Declares a step for each cell: e1a is the coefficient of a in equation 1, and e1y its right-hand side."""
    size, rows = len(unknowns), []
    for row in range(size):
        sums = [*POWER_SUMS[row : row + size], RIGHT_SIDES[row]]
        cells: list[str | Slot] = [f"({row + 1})"]
        symbols = []
        for column, name in zip([*unknowns, "y"], sums, strict=True):
            q.column(name)
            symbols.append("n" if name == "n" else q.workings.steps[name].symbol)
            label = f"Equation {row + 1}, " + ("right-hand side" if column == "y" else f"coefficient of ${column}$")
            cell = step(f"e{row + 1}{column}", label, symbols[-1], name, exact=name == "n")
            q.declare(cell.model_copy(update={"slips": LIBRARY[name].slips if name in LIBRARY else ()}))
            cells.append(q.box(f"e{row + 1}{column}", marks / (size * (size + 1)), label=label))
        rows.append(cells)
        general = " + ".join(f"{unknown} {symbol}" for unknown, symbol in zip(unknowns, symbols, strict=False))
        numbers = "".join(
            f" {'-' if q[name] < 0 else '+'} {in_latex(abs(q[name]))}{unknown}"
            for unknown, name in zip(unknowns, sums, strict=False)
        )
        q.explain(
            f"({row + 1}) ${general} = {symbols[-1]}$ gives ${numbers.removeprefix(' + ')} = {in_latex(q[sums[-1]])}$"
        )
    q.grid(
        ("", *(rf"${'+' * bool(place)} \ldots {unknown}$" for place, unknown in enumerate(unknowns)), r"$= \ldots$"),
        rows,
    )
