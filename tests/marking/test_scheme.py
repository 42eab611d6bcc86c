"""A printed mark scheme tells a teacher to accept only what the marker accepts."""

import re

import pytest

from question_bank import generate, mark
from question_bank.papers.paper_set import Variant
from question_bank.papers.pdf.content import runs
from question_bank.papers.pdf.scheme import scheme_data
from tests.examples import dataset, issued
from tests.marking.scripts import WITH_NUMBERS

OTHER = "Or, for the same marks: "


def accepted_figures(question):
    """For each label, the figures that follow "Accept"."""
    (shown,) = scheme_data([Variant(code="A", name="", questions=(question,))])[0]["questions"]
    notes = ((row["label"], note) for row in shown["rows"] for note in row["notes"])
    return [
        (label, re.findall(r"−?[\d.]*\d", note))
        for label, note in notes
        if re.match(r"(Accept|Also accept) −?\d", note)
    ]


@pytest.mark.parametrize("family", WITH_NUMBERS)
def test_every_accepted_figure_earns_the_marks(family):
    question = issued(family, 2)
    for label, figures in accepted_figures(question):
        part = next(part for part in question.all_parts if label in map(runs, (part.label, OTHER + part.label)))
        assert all(mark(question, {part.id: figure}).parts[part.id].score for figure in figures), (part.id, figures)


def test_the_shortest_right_rounding_is_printed():
    gentle = dataset([10, 20, 30, 40, 50], [5.1, 4.13, 3.4, 2.5, 1.555])
    assert any("−0.087" in figures for _, figures in accepted_figures(generate("regression-line", 1, dataset=gentle)))
