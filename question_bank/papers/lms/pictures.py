"""Plots as PNG files, since both systems may strip inline SVG."""

import hashlib
from functools import lru_cache

import typst

from question_bank.model.blocks import Plot
from question_bank.papers.lms.xml_tree import legal
from question_bank.render.plots import WIDTH, plot_svg

_PAGE = (
    "#set page(width: auto, height: auto, margin: 0pt, fill: white)\n"
    f'#image(bytes(sys.inputs.svg), format: "svg", width: {WIDTH}pt)'
).encode()
_TWICE_THE_SIZE = 144


@lru_cache(maxsize=128)
def picture(plot: Plot) -> tuple[str, bytes]:
    """A file name that gives nothing away, and the file."""
    # Typst's own font gives the same bytes on every machine.
    svg = legal(plot_svg(plot)).replace("<svg ", '<svg font-family="Libertinus Serif" ', 1)
    png = typst.compile(_PAGE, format="png", ppi=_TWICE_THE_SIZE, sys_inputs={"svg": svg}, ignore_system_fonts=True)
    assert isinstance(png, bytes), "one page gives one image"
    return f"plot-{hashlib.sha256(png).hexdigest()[:16]}.png", png
