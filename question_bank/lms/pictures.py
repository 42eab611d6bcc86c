"""Plots as files, since both systems may strip inline SVG."""

import hashlib
from functools import lru_cache

from question_bank.model.blocks import Plot
from question_bank.render.plots import plot_svg


@lru_cache(maxsize=128)
def picture(plot: Plot) -> tuple[str, bytes]:
    """A file name that gives nothing away, and the file."""
    svg = plot_svg(plot).replace("<svg ", '<svg font-family="sans-serif" style="background: white" ', 1).encode()
    return f"plot-{hashlib.sha256(svg).hexdigest()[:16]}.svg", svg
