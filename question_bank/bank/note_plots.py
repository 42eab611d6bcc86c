"""The plots of the revision notes. Every line and quoted figure is computed from the note's data."""

from collections.abc import Callable
from typing import Any

import numpy as np

from question_bank.model.blocks import Curve, Landmark, Plot
from question_bank.stats import analyse


def plot_of(spec: dict[str, Any]) -> Plot:
    xs, ys = spec["x"], spec["y"]
    fit = analyse(xs, ys)
    mean_x, mean_y = fit["mean_x"], fit["mean_y"]
    points = tuple(zip(xs, ys, strict=True))
    means = (Landmark(x=mean_x, y=mean_y, label="Means"),)
    curves: tuple[Curve, ...] = ()
    landmarks: tuple[Landmark, ...] = ()

    def line(x: float) -> float:
        return fit["intercept"] + fit["slope"] * x

    def across(height: Callable[[float], float], count: int = 2, **style: Any) -> Curve:
        return Curve(points=tuple((x, height(x)) for x in np.linspace(min(xs), max(xs), count).tolist()), **style)

    def upwards(slope: float, **style: Any) -> Curve:
        return Curve(points=tuple((mean_x + slope * (y - mean_y), y) for y in (min(ys), max(ys))), **style)

    match spec["kind"]:
        case "points":
            pass
        case "quadrants":
            curves, landmarks = (across(lambda _: mean_y, dashed=True), upwards(0, dashed=True)), means
        case "line":
            curves, landmarks = (across(line),), means
        case "two_lines":
            curves = (across(line, label="y on x"), upwards(fit["slope_x_on_y"], label="x on y", dashed=True))
            landmarks = means
        case "exponential":
            curves = (across(lambda x: fit["exponential_a"] * fit["exponential_b"] ** x, count=40),)
        case "residuals":
            points, curves = tuple((x, y - line(x)) for x, y in points), (across(lambda _: 0, dashed=True),)
        case "against_flat":
            curves = (across(line, label="Fitted"), across(lambda _: mean_y, label="No slope", dashed=True))
        case "held_fixed":
            name, others = spec["second"]["name"], spec["second"]["values"]
            a, b, c = np.linalg.lstsq(np.column_stack([np.ones(len(xs)), xs, others]), ys, rcond=None)[0].tolist()
            curves = tuple(
                Curve(
                    points=tuple((x, a + b * x + c * held) for x in (min(xs), max(xs))),
                    label=f"{name}: {held}",
                    dashed=held == min(others),
                )
                for held in sorted(set(others))
            )
        case kind:
            raise ValueError(f"there is no plot of the kind {kind!r}")
    return Plot(
        description=spec["description"].format(**fit.values),
        x_label=spec["x_label"],
        y_label=spec["y_label"],
        points=points,
        curves=curves,
        landmarks=landmarks,
    )
