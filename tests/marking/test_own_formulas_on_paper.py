"""Rounding on paper in a teacher's own formulas, whose shapes and sizes the bank does not have."""

import pytest

from question_bank import generate, mark
from question_bank.marking.pauses import with_pauses
from question_bank.model.rounding import decimal, typed

ONE_FORMULA = """
title = "One formula"
minutes = 5
text = "Some figures."
given = {{ {given} }}

[[section]]
ask = "Work it out."
part = [{{ name = "answer", marks = 1, formula = "{formula}" }}]
"""
LONG_SUMS = """
title = "Long sums and a short one"
minutes = 30
text = "Some readings, and another sample with n = {size} and s = {spread}."

[given]
x = "sequence(1, 500) / 8"
y = "3 + 2 * x + mod(sequence(1, 500), 13)"
size = 11
spread = 35

[step]
mean_x = { formula = "sum(x) / 500" }
mean_y = { formula = "sum(y) / 500" }
b = { formula = "sum((x - mean_x) * (y - mean_y)) / sum((x - mean_x)^2)" }
a = { formula = "mean_y - b * mean_x" }

[[section]]
ask = "Work these out."
part = [
  { name = "sse", marks = 1, formula = "sum((y - a - b * x)^2)" },
  { name = "ssr", marks = 1, formula = "sum((a + b * x - mean_y)^2)" },
  { name = "error", marks = 1, formula = "100 * sum(abs((y - a - b * x) / y)) / 500" },
  { name = "se", marks = 1, formula = "spread / sqrt(size)" },
]
"""
ABC = "a = 79, b = 15, c = 415"


@pytest.fixture
def written(tmp_path):
    def question(text):
        (path := tmp_path / "own.toml").write_text(text, encoding="utf-8")
        return generate(path, 0)

    return question


@pytest.fixture
def earns(written):
    def score(formula, given, answer):
        return mark(written(ONE_FORMULA.format(formula=formula, given=given)), {"answer": answer}).score

    return score


@pytest.mark.parametrize(
    ("formula", "honest", "guess"),
    [
        # 415 × 5.27
        ("c * a / b", "2187.05", "2186.50"),
        ("a * c / b", "2187.05", "2186.50"),
        ("c * min(a / b, 10)", "2187.05", "2186.50"),
        ("if(a > b, c * (a / b), 0)", "2187.05", "2186.50"),
        ("round(c * (a / b), 2)", "2187.05", "2186.50"),
        # 415 × ln 5.27, and 415 × 1.66
        ("c * ln(a / b)", "689.74", "689.60"),
        ("c * ln(a / b)", "688.90", "689.20"),
        # 415 × e^−0.190
        ("c * exp(-b / a)", "343.19", "343.12"),
        # 415 × (5.27 + 0.190) / 2
        ("c * mean([a / b, b / a])", "1132.95", "1132.60"),
    ],
)
def test_a_figure_may_be_written_down_whatever_the_shape_of_the_formula(earns, formula, honest, guess):
    assert earns(formula, ABC, honest)
    assert not earns(formula, ABC, guess)


def test_a_critical_value_may_be_copied_from_its_table_while_a_root_is_rounded(earns):
    # 843 + 2.145 × 257 / 3.87
    assert earns("m + t_inverse(0.975, n - 1) * s / sqrt(n)", "m = 843, s = 257, n = 15", "985.45")


def test_a_root_may_be_rounded_and_the_rest_kept_in_the_calculator(earns):
    # z = 18 / (59 / 4.80) = 1.4644…
    assert earns("normal_above(d / (s / sqrt(n)))", "d = 18, s = 59, n = 23", "0.0715")


@pytest.mark.parametrize(
    ("formula", "given", "guess"),
    [
        # The key is 0.0000207, and the table has 0.0000.
        ("normal_above(z)", "z = 4.1", "0.0000190"),
        # The key is 0.000400, and 1 − 1.00 is 0.
        ("1 - (a / b)^2", "a = 9998, b = 10000", "0.000432"),
    ],
)
def test_a_result_that_rounds_away_to_nothing_explains_no_guess(earns, formula, given, guess):
    assert not earns(formula, given, guess)


@pytest.mark.parametrize("formula", ["a / b", "abs(a / b)", "max(a / b, 1)", "min(a / b, 2)", "abs(-(a / b))"])
def test_the_result_itself_is_not_rounded_twice(earns, formula):
    # The key is 1.2346, which is more than 0.01 away.
    assert not earns(formula, "a = 100, b = 81", "1.22")


@pytest.mark.parametrize("formula", ["round(a / b)", "round_up(a / b)", "round_down(a / b)"])
def test_what_is_rounded_by_the_formula_is_not_rounded_first(formula):
    assert not with_pauses(formula)


def test_near_misses_in_long_sums_cost_an_unrelated_box_nothing(written):
    question = written(LONG_SUMS)
    misses = {name: typed(decimal(float(question.part(name).key) * 0.96)) for name in ("sse", "ssr", "error")}
    # 35 / 3.32
    result = mark(question, misses | {"se": "10.54"})
    assert [name for name, part in result.parts.items() if part.score] == ["se"]
