"""Ranking two variables, from either end."""

from string import ascii_uppercase

from question_bank.families.common.exhibits import figures, working_table
from question_bank.families.common.interpretations import strength, subject_of
from question_bank.families.sheet import Sheet
from question_bank.model.steps import Convention


def allow_either_order(q: Sheet) -> None:
    q.give("order", r"\pm", 1)
    q.conventions = [
        Convention(id="smallest-first", label="rank 1 for the smallest value"),
        Convention(id="largest-first", label="rank 1 for the largest value", givens={"order": -1}),
    ]


def row_names(count: int) -> list[str]:
    return list(ascii_uppercase[:count]) if count <= len(ascii_uppercase) else [str(row + 1) for row in range(count)]


def ask_spearman(q: Sheet, *, ranks: float, squares: float, rho: float, check: float = 0) -> None:
    """The ranks, Σd² and ρ, for data with no ties."""
    ask_ranks(q, ranks)
    if check:
        q.box("sum_d", check, working=True)
    q.box("sum_d_squared", squares, working=True)
    columns = {"R_x": "rank_x", "R_y": "rank_y", "d = R_x - R_y": "d", "d^2": "d**2"}
    q.explain(working_table(q, columns, caption="Ranks, with 1 for the smallest value."))
    q.check(r"$\sum d = 0$, as it always must be. This catches a slip in subtracting, but not a wrong order.")
    q.number("spearman_rho", rho)


def ask_ranks(q: Sheet, marks: float) -> None:
    """A grid with a row for each pair. The two columns of ranks share the marks."""
    allow_either_order(q)
    x, y = figures(q.column("x")), figures(q.column("y"))
    rows = row_names(len(x))
    ranks = (
        q.boxes(f"rank_{v}", marks / 2, [f"Rank of ${v}$ in pair {row}" for row in rows], working=True) for v in "xy"
    )
    q.grid(("Pair", "$x$", "$y$", "Rank of $x$", "Rank of $y$"), list(zip(rows, x, y, *ranks, strict=True)))


def ask_rank_correlation(q: Sheet, name: str, marks: float, *, cause: bool = True) -> None:
    """Opens a section for the interpretation of ρ."""
    about, rho = subject_of(q), q["spearman_rho"]
    q.require(rho != 0, "the rank correlation is exactly 0, so there is no direction to describe")
    model = (
        f"There is a {strength(rho)} {'positive' if rho > 0 else 'negative'} association between the rankings: "
        f"higher values of {about.x.name} tend to go with {'higher' if rho > 0 else 'lower'} values of {about.y.name}."
    )
    ending = ", and say what can be concluded about cause." if cause else "."
    q.section(rf"Describe the direction and strength of the relationship that your $\rho$ shows{ending}")
    model += " This does not show that one causes the other." if cause else ""
    points = ("direction", "strength", "no_causation")[: 3 if cause else 2]
    q.text(name, marks, "correlation", model, label=r"What $\rho$ shows", figures={"r": "spearman_rho"}, points=points)
