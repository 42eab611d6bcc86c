from question_bank.datasets.shapes import Linear
from question_bank.families.common.concepts import ask_by_figures
from question_bank.families.common.declare import step
from question_bank.families.common.exhibits import present, working_table
from question_bank.families.common.plots import scatter_plot
from question_bank.families.family import family
from question_bank.families.sheet import Choice, Sheet
from question_bank.model.steps import Step

_DIVISORS = {"sample": "(n - 1)", "population": "n"}


def _covariance(kind: str) -> Step:
    other = next(divisor for name, divisor in _DIVISORS.items() if name != kind)
    said = "A sample covariance divides by n − 1, and a population covariance by n."
    slips = {
        "other-divisor": (f"sxy / {other}", said),
        "not-divided": ("sxy", f"That is the sum of the products. {said}"),
    }
    return step(
        f"cov_{kind}", f"{kind.capitalize()} covariance", r"\text{Cov}(x, y)", f"sxy / {_DIVISORS[kind]}", slips=slips
    )


@family("Covariance", marks=2, minutes=5)
def covariance(q: Sheet) -> None:
    data = present(q, Linear(5, ("strong", "moderate"), distinct=True), plot=False).dataset
    kind = q.draw.pick(list(_DIVISORS))
    q.declare(_covariance(kind))
    q.section(
        f"Calculate the {kind} covariance, dividing by ${_DIVISORS[kind].strip('()')}$, and say what it tells you."
    )
    q.box("sxy", 0.5, working=True)
    q.work("mean_x", "mean_y")
    columns = {
        r"x - \bar{x}": "x - mean_x",
        r"y - \bar{y}": "y - mean_y",
        r"(x - \bar{x})(y - \bar{y})": "(x - mean_x) * (y - mean_y)",
    }
    q.explain(working_table(q, columns, caption="Deviations from the means, and their products."))
    q.number(f"cov_{kind}", 1)
    sign = "The sign of a covariance gives the direction: positive for moving together, negative for moving oppositely."
    ask_by_figures(
        q,
        "meaning",
        0.5,
        "What does it tell you?",
        Choice(f"Higher {data.x} tends to go with higher {data.y}.", sign, when=f"cov_{kind} > 0"),
        Choice(f"Higher {data.x} tends to go with lower {data.y}.", sign, when=f"cov_{kind} < 0"),
        Choice(
            "Its size shows how strong the relationship is.",
            "Its size depends on the units, so only its sign can be read directly.",
            "size-as-strength",
        ),
        Choice(
            f"Changing {data.x} would change {data.y}.",
            "A covariance shows association, not cause.",
            "causal-claim",
        ),
    )
    q.explain(scatter_plot(data))
