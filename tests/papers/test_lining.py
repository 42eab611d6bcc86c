"""Small tables are laid out before Typst sees them, so each word must be shown to land in its own cell."""

import shutil
from bisect import bisect

import pytest

from question_bank.model.blocks import Table
from question_bank.papers.blueprint import Blueprint
from question_bank.papers.paper_set import Cover, Variant, variants
from question_bank.papers.pdf.content import block_data
from tests.papers.making import make_files
from tests.papers.test_legibility import pages_of_words

POINTS_AN_EM = 11
# Of the room between a question's number and its marks, on A4.
MIDDLE = (26 + 155 / 2) * 72 / 25.4


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler's pdftotext")
@pytest.mark.parametrize(
    "table",
    [
        Table(
            header=("Who", "WWWWWWWW", "Élan", "$S_{xx}$", "Last"),
            rows=(("One", "−1.25", "", "7777777.7", "11.1"), ("Two", "0.50", "none", "−300", "404")),
        ),
        Table(
            rows=(("Weekly practice for the exam, $x$", "1.5", "−22.75", "333"), ("Mark", "600", "7.0", "81818")),
            row_headings=True,
        ),
    ],
    ids=["header", "wrapped heading"],
)
def test_every_word_is_inside_its_own_column(table):
    plan = Blueprint.from_json({"section": [{"families": ["covariance"]}]}).plan(1)
    (variant,) = variants(plan, 1, 1)
    question = variant.questions[0].model_copy(update={"exhibits": (table,), "prompt": "Look."})
    files = make_files("pdf", Cover(title="Test", minutes=1, seed=1), plan, [Variant("AAAA", [question])])
    *_, words = next(pages_of_words(files["papers.pdf"]))
    found = {word: (left, right) for word, left, _, right, _ in words}
    ems = block_data(table)["lined"]["edges"]
    edges = [MIDDLE + (edge - ems[-1] / 2) * POINTS_AN_EM for edge in ems]
    for row in (table.header, *table.rows):
        for column, cell in enumerate(row, 1):
            if cell and "$" not in cell:
                left, right = found[cell]
                assert bisect(edges, left - 5) == bisect(edges, right + 5) == column
                assert left + right == pytest.approx(edges[column - 1] + edges[column], abs=0.2)


@pytest.mark.parametrize(
    "rows",
    [
        (("גובה", "1", "2"),),
        ((r"$\frac{1}{2}$", "1", "2"),),
        (("a", "1", "2"),) * 13,
        (("W" * 50, "1", "2"),),
    ],
    ids=["right to left", "a fraction", "long", "wide"],
)
def test_a_table_that_cannot_be_measured_or_may_not_fit_is_left_to_typst(rows):
    assert "lined" not in block_data(Table(rows=rows))
