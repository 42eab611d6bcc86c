import json
import subprocess
import sys
from decimal import Decimal

import pytest

from question_bank import InputError, Question, generate, mark
from question_bank.model.formula import FormulaError, formula
from question_bank.model.rounding import decimals_for, shown, typed
from question_bank.model.values import Undefined
from question_bank.recipes.draw import Draw
from tests.examples import keys


@pytest.mark.parametrize(
    "text",
    ["__import__('os')", "x.real", "x[0]", "open(x)", "'a'", "lambda: 1", "1 if x else 2", "1 +", "sum(x, y)", "1e999"],
)
def test_only_arithmetic_is_a_formula(text):
    with pytest.raises(FormulaError):
        formula(text)


@pytest.mark.parametrize("text", ["1 / 0", "sqrt(-1)", "log(0, 10)", "9 ** 9 ** 9 ** 9"])
def test_a_formula_with_no_value_says_so(text):
    with pytest.raises(Undefined):
        formula(text)({})


def test_cancellation_leaves_an_exact_zero():
    assert formula("sum(x - sum(x) / 3)")({"x": (Decimal(1), Decimal(2), Decimal(7))}) == 0


@pytest.mark.parametrize(("value", "decimals"), [("1902.26", 2), ("4.303", 2), ("0.7746", 3), ("-0.008", 5), ("0", 2)])
def test_the_last_place_asked_for(value, decimals):
    assert decimals_for(Decimal(value)) == decimals


def test_figures_round_half_up_and_never_show_minus_zero():
    assert [typed(2.345, 2), typed(-0.001, 2), shown(-8.4e-11)] == ["2.35", "0", "−8.4 × 10⁻¹¹"]


def test_a_frozen_question_is_marked_without_its_family():
    frozen = json.loads(json.dumps(generate("full-analysis", 5).to_json()))
    question = Question.from_json(frozen | {"family": "since-removed"})
    assert mark(question, keys(question)).score == 10


@pytest.mark.parametrize("change", [{"format": 99}, {"givens": {}}, {"steps": []}, {"sections": []}])
def test_a_damaged_question_is_refused(change):
    with pytest.raises(InputError):
        Question.from_json(generate("pearson", 1).to_json() | change)


def test_the_bank_loads_neither_flask_nor_sqlalchemy():
    program = (
        "import importlib, pkgutil, sys, question_bank\n"
        "for module in pkgutil.walk_packages(question_bank.__path__, 'question_bank.'):\n"
        "    importlib.import_module(module.name)\n"
        "print(sorted({'flask', 'sqlalchemy', 'werkzeug', 'quizapp'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


def test_a_part_knows_its_grid_and_asking_leaves_the_question_as_it_was():
    question = generate("full-analysis", 1)
    frozen = question.to_json()
    grids = {part.id: question.grid_of(part) for part in question.all_parts}
    assert grids["f"] is grids["ss_total"] is question.sections[2].grids[0]
    assert grids["slope"] is grids["sum_x"] is None
    assert (question.to_json(), question) == (frozen, Question.from_json(frozen))


def test_the_people_in_one_question_have_different_names():
    for seed in range(50):
        draw = Draw(seed, "any")
        assert len({draw.name() for _ in range(10)}) == 10


def test_a_question_that_needs_no_distribution_loads_neither_numpy_nor_scipy():
    code = (
        "import sys, question_bank; [question_bank.generate('pearson', seed) for seed in range(10)];"
        "print(sorted({'numpy', 'scipy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"
