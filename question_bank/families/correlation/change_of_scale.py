from question_bank.datasets.shapes import Linear, facts
from question_bank.families.common.declare import CORRELATION, step
from question_bank.families.common.exhibits import give_summary
from question_bank.families.common.wording import introduction, three_figures
from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.rounding import rounded

_UNCHANGED = "Adding a constant changes nothing, but multiplying does."
_STEPS = {
    "r": step(
        "new_r",
        "Correlation of $u$ and $v$",
        "r_{uv}",
        "sign(a * c) * r",
        bounds=CORRELATION,
        slips={
            "negative-factor-ignored": ("r", "Exactly one factor is negative, which reverses the direction."),
            "sign-reversed": ("-r", "The sign of r changes only when exactly one factor is negative."),
            "r-scaled": ("a * c * r", "a * r", "c * r", "r has no units, so scaling cannot change its size."),
        },
    ),
    "covariance": step(
        "new_covariance",
        "Covariance of $u$ and $v$",
        r"\text{Cov}(u, v)",
        "a * c * covariance",
        slips={
            "left-unchanged": ("covariance", f"{_UNCHANGED} The covariance is multiplied by both factors."),
            "one-factor": ("a * covariance", "c * covariance", "The covariance is multiplied by both factors."),
            "factors-squared": ("a**2 * c**2 * covariance", "It is a variance that takes a factor squared."),
        },
    ),
    "slope": step(
        "new_slope",
        "Slope of $v$ on $u$",
        "b_{vu}",
        "c / a * slope",
        slips={
            "left-unchanged": ("slope", f"{_UNCHANGED} A slope is in units of v for each unit of u."),
            "upside-down": ("a / c * slope", "The factors are the wrong way up: the one for y goes on top."),
            "both-multiplied": (
                "a * c * slope",
                "That is the rule for a covariance. A slope is divided by the factor for x.",
            ),
        },
    ),
}


@family("Changing origin and scale", marks=2, minutes=3)
def change_of_scale(q: Sheet) -> None:
    study = q.draw_unseen(Linear(10, ("strong", "moderate")))
    found = facts(study)
    other = q.draw.pick(("covariance", "slope"))
    given = {"covariance": (r"\text{Cov}(x, y)", found["cov_sample"]), "slope": ("b_{yx}", found["slope"])}[other]
    give_summary(q, r=("r_{xy}", rounded(found["pearson_r"], 2)), **{other: (given[0], three_figures(given[1]))})
    a, c = (size * q.draw.pick((1, 1, -1)) for size in q.draw.sample((0.5, 2, 3, 4, 5, 10), 2))
    q.give("a", "a", a)
    q.give("c", "c", c)
    q.prefer(abs(a * c) != 1)
    u, v = (f"{factor}{name} {q.draw.pick('+-')} {q.draw.whole(2, 30)}" for factor, name in ((a, "x"), (c, "y")))
    q.prompt = f"{introduction(q, study)} The data are then recoded as $u = {u}$ and $v = {v}$."
    q.declare(_STEPS["r"], _STEPS[other])
    q.section(
        "Find the correlation of $u$ and $v$,"
        f" and {'their covariance' if other == 'covariance' else 'the slope of $v$ on $u$'}."
    )
    q.explain(f"The added constants move the origin, which changes nothing. The factors are $a = {a}$ and $c = {c}$.")
    q.explain(
        "The size of $r$ stays the same, and its sign"
        f" {'changes, as one factor is' if a * c < 0 else 'stays, as both factors or neither are'} negative."
    )
    q.number("new_r", 1)
    q.number(f"new_{other}", 1)
