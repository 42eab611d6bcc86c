"""The written parts that families share, each with its model answer."""

from decimal import Decimal

import simplemma

from question_bank.families.sheet import Sheet
from question_bank.model.dataset import Names
from question_bank.model.parts import Subject
from question_bank.model.rounding import Number, shown, to_figures

RANGE = {"low": "min(x)", "high": "max(x)"}


def subject_of(q: Sheet) -> Subject:
    if q.subject is None:
        raise ValueError("a written part about x and y needs the sheet's subject")
    return q.subject


def amount(value: Number, names: Names) -> str:
    """Such as "4.3 marks", or "1 hour"."""
    first, *rest = (names.unit or "units").split()
    if abs(value) == 1 and first.endswith("s") and first.islower():
        first = (
            simplemma.lemmatize(first, lang="en", low_memory=True)
            if simplemma.is_known(first, lang="en", low_memory=True)
            else first[:-1]
        )
    return " ".join([shown(value), first, *rest])


def strength(r: Decimal) -> str:
    size = abs(r)
    return (
        "perfect"
        if size == 1
        else "strong"
        if size > Decimal("0.7")
        else "moderate"
        if size >= Decimal("0.4")
        else "weak"
    )


def say_correlation(q: Sheet, r: str = "pearson_r") -> str:
    about, value = subject_of(q), q[r]
    x, y = about.x.name, about.y.name
    found = (
        f"There is a {strength(value)} {'positive' if value > 0 else 'negative'} linear relationship: "
        f"higher values of {x} tend to go with {'higher' if value > 0 else 'lower'} values of {y}."
        if value
        else f"Any linear trend is too weak to see: there is no direction, positive or negative, linking {x} and {y}."
    )
    return f"{found} This does not show that one causes the other."


def ask_correlation(q: Sheet, name: str, marks: float, r: str = "pearson_r") -> None:
    q.text(name, marks, "correlation", say_correlation(q, r), label="What $r$ shows", figures={"r": r})


def say_slope(q: Sheet, name: str = "slope", about: Subject | None = None) -> str:
    about, slope = about or subject_of(q), q[name]
    return (
        f"Each increase of {amount(1, about.x)} in {about.x.name} is associated with a "
        f"{'fall' if slope < 0 else 'rise'} of about {amount(abs(slope), about.y)} in {about.y.name}, on average."
    )


def ask_slope(q: Sheet, name: str, marks: float) -> None:
    q.text(name, marks, "slope", say_slope(q), label="What the slope means", figures={"slope": "slope"})


def ask_slope_of_x_on_y(q: Sheet, name: str, marks: float) -> None:
    about = Subject(x=subject_of(q).y, y=subject_of(q).x, swapped=True)
    model = say_slope(q, "slope_x_on_y", about)
    q.text(name, marks, "slope", model, label="What $b_{xy}$ means", figures={"slope": "slope_x_on_y"}, about=about)


def say_intercept(q: Sheet) -> str:
    about = subject_of(q)
    trust = "the figure is meaningful" if _is_inside(q, 0) else "the figure is an extrapolation and may be unreliable"
    if not _is_inside(q, 0) and q["intercept"] < 0 < q["min(y)"]:
        trust = "the figure is an extrapolation, and one with no practical meaning"
    return (
        f"When {about.x.name} is 0, the predicted value of {about.y.name} is {amount(q['intercept'], about.y)}. "
        f"Zero lies {_placed(q, 0)}, so {trust}."
    )


def ask_intercept(q: Sheet, name: str, marks: float) -> None:
    figures = {"intercept": "intercept", **RANGE}
    q.text(name, marks, "intercept", say_intercept(q), label="What the intercept means", figures=figures)


def ask_trust(q: Sheet, name: str, marks: float) -> None:
    at = q["at"]
    verdict = (
        "interpolation and the line may be used" if _is_inside(q, at) else "extrapolation and should not be trusted"
    )
    model = f"The value {shown(at)} lies {_placed(q, at)}, so this is {verdict}."
    q.text(name, marks, "prediction", model, label="Your verdict and reason", figures={"at": "at", **RANGE})


def say_r_squared(q: Sheet) -> str:
    about = subject_of(q)
    return (
        f"About {shown(to_figures(q['100 * r_squared'], 3))}% of the variation "
        f"in {about.y.name} is explained by its linear relationship with {about.x.name}."
    )


def ask_r_squared(q: Sheet, name: str, marks: float) -> None:
    q.text(name, marks, "r-squared", say_r_squared(q), label="What $R^2$ means", figures={"r_squared": "r_squared"})


def say_conclusion(q: Sheet, p: str) -> str:
    about = subject_of(q)
    decision, evidence = ("Reject", "evidence") if q[f"{p} < 0.05"] else ("Do not reject", "not enough evidence")
    return (
        f"{decision} H₀ at the 5% level. "
        f"There is {evidence} of a linear relationship between {about.x.name} and {about.y.name}."
    )


def ask_conclusion(q: Sheet, name: str, marks: float, p: str) -> None:
    """`p` is a formula for the p-value, so that the conclusion can follow the student's own statistic."""
    q.text(name, marks, "slope-test", say_conclusion(q, p), label="Your decision and what it means", figures={"p": p})


def _is_inside(q: Sheet, value: Number) -> bool:
    return q["min(x)"] <= value <= q["max(x)"]


def _placed(q: Sheet, value: Number) -> str:
    side = "inside" if _is_inside(q, value) else "outside"
    return f"{side} the observed range of {q.shown('min(x)')} to {q.shown('max(x)')}"
