from xml.etree.ElementTree import fromstring

import pytest

from question_bank import generate
from question_bank.model.blocks import Plot, Working
from question_bank.render.drawings import svg_of
from question_bank.render.latex import to_latex
from question_bank.render.maths import latex_to_text, to_html, to_text
from question_bank.render.working import worked_line
from tests.examples import STUDY_HOURS, dataset

HOSTILE = '<script>"a"</script> $x$ \\'


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("a - (b - c)", "a − (b − c)"),
        ("(a + b) / (c - 1)", "(a + b) / (c − 1)"),
        ("(-a)**2", "(−a)²"),
        ("sum(a)**2", "(Σa)²"),
        ("sum(a**2)", "Σa²"),
        ("a / sqrt(b * c)", "a / √(b c)"),
        ("(a / b)**2", "(a / b)²"),
    ],
)
def test_a_printed_formula_keeps_its_meaning(text, printed):
    assert latex_to_text(to_latex(text, str)) == printed


def test_the_numbers_put_in_reproduce_the_result():
    question = generate("full-analysis", 0, dataset=STUDY_HOURS, at=7.5)
    line = worked_line(question, Working(step="intercept"), question.values())
    assert " = ".join(map(latex_to_text, line)) == "a = ȳ − b x̄ = 71 − 4.303 × 6.5 = 43.03".replace("ȳ", "y\u0304")


def test_a_variable_name_stays_text():
    question = generate("pearson", 0, dataset=dataset([1, 2, 3], [1, 3, 2], x_name=HOSTILE))
    assert HOSTILE in to_text(question.prompt)
    assert "<script>" not in to_html(question.prompt)
    picture = fromstring(svg_of(next(block for block in question.exhibits if isinstance(block, Plot))))
    assert HOSTILE in picture.attrib["aria-label"]
    assert any(HOSTILE in (node.text or "") for node in picture.iter())


def test_a_plot_is_well_formed_whatever_its_labels_hold():
    plot = Plot(description="a\x00b", x_label="c\x0bd", y_label="y", points=((1, 2), (3, 4)))
    assert fromstring(svg_of(plot)).attrib["aria-label"] == "a b"


def test_a_long_chain_of_equations_can_wrap_at_each_sign_outside_brackets():
    assert to_html(r"$\sum d^2 = (1 - \rho)n(n^2 - 1)/6 = (1 - 0.7167) \times 720/6$").count("<wbr>") == 3
