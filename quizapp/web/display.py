"""Template filters: question text, plots, marks and times."""

from collections.abc import Sequence
from datetime import datetime

from flask import Flask
from markupsafe import Markup

from question_bank import TOPICS
from question_bank.model.blocks import Plot
from question_bank.model.parts import Scale
from question_bank.model.rounding import PRECISION_NOTE, for_reading, in_quarters, shown, to_decimals
from question_bank.render.charts import histogram_svg, trend_svg
from question_bank.render.maths import mathml, to_html, to_text
from question_bank.render.plots import graph_paper_svg, plot_svg
from question_bank.render.working import worked_line
from quizapp.phrases import countdown, duration, local


def init_display(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        TOPICS=TOPICS,
        PRECISION_NOTE=PRECISION_NOTE,
        worked_line=worked_line,
        graph_paper=graph_paper,
        histogram=histogram,
        trend=trend,
    )
    app.jinja_env.filters.update(
        rich=rich,
        plain=to_text,
        equation=equation,
        svg=svg,
        figure=for_reading,
        marks=marks,
        fixed=fixed,
        worth=worth,
        countdown=countdown,
        duration=duration,
        when=when,
        local=local,
    )


def rich(markup: str) -> Markup:
    return Markup(to_html(markup))


def equation(latex: str) -> Markup:
    return Markup(mathml(latex, large=True))


def svg(plot: Plot) -> Markup:
    return Markup(plot_svg(plot))


def graph_paper(across: Scale, up: Scale) -> Markup:
    return Markup(graph_paper_svg(across, up))


def histogram(percentages: Sequence[float], description: str) -> Markup:
    return Markup(histogram_svg(percentages, description))


def trend(values: Sequence[float], x_label: str, y_label: str, top: float | None = None) -> Markup:
    return Markup(trend_svg(values, x_label, y_label, top))


def marks(value: float | None) -> str:
    return "–" if value is None else in_quarters(value)


def fixed(value: float | None, decimals: int) -> str:
    """Rounds half up, where a format string would round to even."""
    if value is None:
        return "–"
    return shown(value, decimals) if to_decimals(value, decimals) else f"{0:.{decimals}f}"


def worth(value: float) -> str:
    return f"{in_quarters(value)} {'marks' if value > 1 + 1e-6 else 'mark'}"


def when(moment: datetime) -> Markup:
    """A script rewrites this in the reader's own time zone."""
    return Markup('<time datetime="{}">{}</time>').format(moment.isoformat(), f"{moment:%d %b %Y, %H:%M} UTC")
