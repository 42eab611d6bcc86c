"""Choosing between Pearson's r and Spearman's ρ."""

from typing import Literal

from question_bank.families.sheet import Sheet

Feature = Literal["straight", "outlier", "curve", "ranks"]

_REASONS: dict[Feature, tuple[str, str]] = {
    "straight": ("The points follow a straight line, with no outliers.", "Pearson's r measures linear association."),
    "outlier": (
        "One point is an outlier.",
        "It distorts Pearson's r, while Spearman's ρ uses ranks and so resists it.",
    ),
    "curve": (
        "The relationship is curved, though it keeps one direction.",
        "Pearson's r measures only linear association, while Spearman's ρ uses ranks and measures any monotonic one.",
    ),
    "ranks": ("The data are ranks, so they are ordinal.", "Spearman's ρ needs only their order."),
}


def ask_why(q: Sheet, marks: float, feature: Feature, label: str, *, explained: bool) -> None:
    """The student names the feature of the data and, if `explained`, says how the two coefficients treat it."""
    points = [feature, "how"] if explained else [feature]
    q.text("reason", marks, "coefficient", " ".join(_REASONS[feature]), label=label, points=points)
