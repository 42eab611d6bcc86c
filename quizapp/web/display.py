"""Template filters: question text, plots, marks and times."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from flask import Flask
from markupsafe import Markup

from question_bank import built_in
from question_bank.kinds import kind_of
from question_bank.model.rounding import PRECISION_NOTE, for_reading, shown, to_decimals
from question_bank.render.charts import histogram_svg, trend_svg
from question_bank.render.drawings import figures_in, svg_of
from question_bank.render.maths import mathml, to_html, to_text
from question_bank.render.plots import graph_paper_svg, paper_svg
from question_bank.render.working import worked_line
from quizapp.phrases import countdown, duration, local
from quizapp.web.mark_style import init_mark_style


def init_display(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        bank=built_in(),
        PRECISION_NOTE=PRECISION_NOTE,
        enumerate=enumerate,
        zip=zip,
        kind_of=kind_of,
        worked_line=worked_line,
        graph_paper=_trusted(graph_paper_svg),
        histogram=_trusted(histogram_svg),
        trend=_trusted(trend_svg),
    )
    app.jinja_env.filters.update(
        rich=_trusted(to_html),
        plain=to_text,
        equation=_trusted(partial(mathml, large=True)),
        svg=_trusted(svg_of),
        paper=_trusted(paper_svg),
        figures_in=figures_in,
        figure=for_reading,
        unit_title=built_in().unit_titles.get,
    )
    for each in (fixed, countdown, duration, when, local):
        app.add_template_filter(each)
    init_mark_style(app)


def _trusted(render: Callable[..., str]) -> Callable[..., Markup]:
    """For a renderer that escapes its own text."""
    return lambda *arguments, **options: Markup(render(*arguments, **options))


def fixed(value: float | None, decimals: int) -> str:
    """Rounds half up, where a format string would round to even."""
    if value is None:
        return "–"
    return shown(value, decimals) if to_decimals(value, decimals) else f"{0:.{decimals}f}"


def when(moment: datetime) -> Markup:
    """A script rewrites this in the reader's own time zone."""
    return Markup('<time datetime="{}">{}</time>').format(moment.isoformat(), local(moment, UTC))
