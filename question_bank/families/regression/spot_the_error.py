from dataclasses import dataclass

from question_bank.datasets.shapes import Linear, Study, facts, has_ties, observational
from question_bank.families.common import interpretations
from question_bank.families.common.concepts import ask_one_of
from question_bank.families.common.declare import SHARE, step
from question_bank.families.common.exhibits import give_summary
from question_bank.families.common.library import LIBRARY
from question_bank.families.common.wording import introduction
from question_bank.families.family import family
from question_bank.families.sheet import Choice, Sheet
from question_bank.model.markup import literal
from question_bank.model.rounding import decimal, in_full, plain, rounded, shown, to_figures, typed
from question_bank.render.latex import to_latex
from question_bank.stats import average_ranks


@dataclass(frozen=True)
class _Calculation:
    aim: str
    given: tuple[str, ...]
    # What each mistake was, by the name of its slip in the library.
    mistakes: dict[str, str]
    myths: tuple[str, ...]
    """Things that sound like mistakes here, and are not."""


_RESIDUAL = step(
    "residual",
    "Residual",
    "e",
    "observed - fitted",
    slips={"fitted-minus-observed": ("fitted - observed", "A residual is observed minus fitted.")},
)
_SYMBOLS = {"n": "n", "observed": "y", "fitted": r"\hat{y}"}
_CALCULATIONS = {
    "slope": _Calculation(
        "the slope of $y$ on $x$",
        ("sxx", "syy", "sxy"),
        {
            "x-on-y": "The slope of $x$ on $y$ was found.",
            "upside-down": "The ratio is upside down.",
            "r-for-slope": "The correlation was found instead.",
        },
        ("A sum should have been divided by $n$ first.",),
    ),
    "intercept": _Calculation(
        "the intercept of the line of $y$ on $x$",
        ("mean_x", "mean_y", "slope"),
        {
            "added-not-subtracted": "A term was added, not subtracted.",
            "means-swapped": "The two means were swapped.",
        },
        ("The slope should divide, not multiply.", "The slope should have been squared."),
    ),
    "pearson_r": _Calculation(
        "the correlation coefficient",
        ("sxx", "syy", "sxy"),
        {
            "no-square-root": "A square root was left out.",
        },
        ("The ratio is upside down.", "The lower sums should be added.", "The top should be divided by $n$."),
    ),
    "r_squared": _Calculation(
        "$R^2$",
        ("ss_residual", "ss_total"),
        {
            "unexplained-share": "The unexplained share was found.",
        },
        ("The ratio is upside down.", "The result should have been squared.", "Mean squares should have been used."),
    ),
    "ms_residual": _Calculation(
        "the residual mean square",
        ("n", "ss_residual"),
        {
            "n-minus-1": "The divisor used was $n - 1$.",
            "divided-by-n": "The divisor used was $n$.",
        },
        ("A square root was left out.", "The ratio is upside down."),
    ),
    "spearman_rho": _Calculation(
        "Spearman's coefficient",
        ("n", "sum_d_squared"),
        {
            "no-one-minus": "The fraction was not taken from 1.",
            "no-six": "A constant factor was left out.",
        },
        ("A square root was left out.", "The fraction is upside down."),
    ),
    "residual": _Calculation(
        "the residual of one observation",
        ("observed", "fitted"),
        {
            "fitted-minus-observed": "The subtraction is the wrong way round.",
        },
        (
            "The difference should have been squared.",
            "The mean of $y$ should have been used.",
            "The difference should be divided by $n$.",
        ),
    ),
}


@family("Spot the error", marks=2, minutes=3)
def spot_the_error(q: Sheet) -> None:
    study = q.draw_unseen(Linear(10, suits=observational))
    q.prompt = introduction(q, study)
    (_in_working if q.draw.chance(0.7) else _in_a_conclusion)(q, study, literal(q.draw.name()))


def _in_working(q: Sheet, study: Study, student: str) -> None:
    name = q.draw.pick(list(_CALCULATIONS))
    task, data, found = _CALCULATIONS[name], study.dataset, facts(study)
    ranks = (average_ranks(variable.values) for variable in (data.x, data.y))
    known = found.values | {
        "sum_d_squared": sum((a - b) ** 2 for a, b in zip(*ranks, strict=True)),
        "observed": data.y.values[0],
        "fitted": found["intercept"] + found["slope"] * data.x.values[0],
    }
    q.prefer(name != "spearman_rho" or not has_ties(data))
    symbols = {given: _SYMBOLS.get(given) or LIBRARY[given].symbol for given in task.given}
    give_summary(
        q, **{given: (symbol, plain(to_figures(decimal(known[given]), 4))) for given, symbol in symbols.items()}
    )
    q.declare(_RESIDUAL)
    q.column(name)
    slips = {slip.id: slip for slip in q.workings.ask(name).slips if slip.id in task.mistakes}
    made = q.draw.pick(list(task.mistakes))
    q.prefer(made in slips)
    # The library writes this slip as the step's own name, which would show no working.
    text = slips[made].formulas[0].replace("pearson_r", "sxy / sqrt(sxx * syy)")
    working = to_latex(text, lambda given: in_full(q[given]), total=str)
    q.section(
        f"Asked for {task.aim}, {student} writes ${q.workings.steps[name].symbol} = {working} = {typed(q[text])}$."
    )
    others = [
        Choice(said, "That would give another figure. Compare the working with the formula.")
        for key, said in task.mistakes.items()
        if key != made
    ]
    q.choice(
        "mistake",
        1,
        "What is the mistake?",
        Choice(task.mistakes[made], "Compare it with the right formula."),
        others + [Choice(myth, "That is not part of the right formula.") for myth in task.myths],
    )
    q.number(name, 1, label=f"The correct value of ${q.workings.steps[name].symbol}$")


def _in_a_conclusion(q: Sheet, study: Study, student: str) -> None:
    x, y, r = study.dataset.x, study.dataset.y, rounded(facts(study)["pearson_r"], 2)
    q.give("r", "r", r)
    way = "raise" if r > 0 else "lower"
    faults = {
        "cause": (
            f"so increasing {x} will {way} {y}",
            Choice(
                "It treats association as cause.",
                "That fault is claiming that changing one variable changes the other.",
            ),
        ),
        "percentage": (
            f"so {x} explains {abs(r):.0%} of the variation in {y}",
            Choice("It reads $r$ as a percentage.", "That fault is giving r as the share explained, which is r²."),
        ),
        "slope": (
            f"so {y} changes by {shown(r)} for each unit of {x}",
            Choice("It reads $r$ as a slope.", "That fault is using r as a rate of change. r has no units."),
        ),
        "weak": (
            "so the relationship is only weak",
            Choice(
                "It misjudges the strength.",
                "That fault is misreading the size of r. Over 0.7 is strong, whatever the sign.",
            ),
        ),
    }
    made = q.draw.pick(list(faults))
    q.section(f"{student} concludes: “The correlation is {shown(r)}, {faults[made][0]}.”")
    ask_one_of(q, "mistake", 1, "What is the mistake?", {key: option for key, (_, option) in faults.items()}, made)
    if made == "percentage":
        q.declare(
            step(
                "r_squared",
                "Share explained",
                "R^2",
                "r**2",
                bounds=SHARE,
                slips={
                    "r-for-r-squared": ("abs(r)", "That is the same mistake again. Square r."),
                    "percent-sign-missing": ("100 * r**2", "Add the % sign, or give the proportion."),
                },
            )
        )
        q.number("r_squared", 1, label="The correct share, as a proportion or with a % sign")
    elif made == "cause":
        model = "The two are associated, but this does not show that one causes the other."
        q.text(
            "correction",
            1,
            "correlation",
            model,
            label="A corrected conclusion",
            figures={"r": "r"},
            points=("no_causation",),
        )
    else:
        model = interpretations.say_correlation(q, "r")
        q.text(
            "correction",
            1,
            "correlation",
            model,
            label="A correct description of the direction and strength",
            figures={"r": "r"},
            points=("direction", "strength"),
        )
