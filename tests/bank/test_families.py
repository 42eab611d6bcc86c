import os
import re
import subprocess
import sys
from functools import cache, partial
from pathlib import Path

import numpy as np
import pytest

from question_bank import Dataset, Family, InputError, Question, analyse, built_in, generate, list_families, mark
from question_bank.authoring.sharing import parsed
from question_bank.marking.faults import marker_slips
from question_bank.model.steps import foundations
from question_bank.verify import faults, ways_to_learn
from question_bank.verify.content import route_faults, text_faults
from scripts.bank_page import up_to_date
from tests.examples import STUDY_HOURS, dataset, issued, keys

DOCS = Path(__file__).parents[2] / "docs"
FAMILIES = [family.id for family in list_families()]


@pytest.fixture
def written_once(family, monkeypatch):
    """Three of the checks would each write the same seeds of this family."""
    ours, write = built_in().family(family), Family.write
    plain = cache(partial(write, ours))

    def remembered(self, seed, wishes=None, told=frozenset()):
        return plain(seed) if self is ours and not (wishes or told) else write(self, seed, wishes, told)

    monkeypatch.setattr(Family, "write", remembered)


@pytest.mark.parametrize("family", FAMILIES)
def test_verifies(family, written_once):
    assert {seed: found for seed in (None, *range(8)) if (found := faults(built_in().family(family), seed))} == {}
    assert ways_to_learn(built_in().family(family)) == []


@pytest.mark.parametrize("family", FAMILIES)
def test_variants_differ_and_nonsense_earns_nothing(family):
    questions = [issued(family, seed) for seed in range(10)]
    assert len({str(question.to_json() | {"seed": 0}) for question in questions}) == 10
    nonsense = {"number": "987654.321", "text": "My bus was late this morning.", "choice": "z", "points": "(-5, -5)"}
    nonsense |= {"line": "(0, 900) (1, 9000)", "hypotheses": "H0: x̄ > 987; H1: x̄ = 987", "bars": "999 999 999 999 999"}
    nonsense["box"] = "9001 9002 9003 9004 9005"
    assert [mark(q, {part.id: nonsense[part.kind] for part in q.parts}).score for q in questions] == [0] * 10


def test_the_right_option_moves_independently_between_parts():
    places = [[part.key for part in generate("correlation-vs-regression", seed).parts] for seed in range(60)]
    assert all(len(set(column)) >= 3 for column in zip(*places, strict=True))
    assert sum(len(set(row)) == 1 for row in places) <= 3


def test_verify_finds_a_route_that_disagrees():
    frozen = generate("pearson", 1).to_json()
    next(step for step in frozen["steps"] if step["id"] == "sxy")["routes"].append("sum_xy")
    assert "the formula sum_xy" in next(route_faults(Question.from_json(frozen)))


@pytest.mark.parametrize("prompt", ["It is 0.3333333333333.", "It is -0.00.", "y = 2 + -3x", "Hello ."])
def test_verify_finds_ugly_text(prompt):
    assert list(text_faults(generate("pearson", 1).model_copy(update={"prompt": prompt})))


def test_the_bank_page_lists_every_family():
    page = (DOCS / "teachers/question-bank.md").read_text("utf-8")
    assert f"The {len(FAMILIES)} question families" in (DOCS.parent / "README.md").read_text("utf-8")
    assert page == up_to_date(page)


@pytest.mark.parametrize("family", FAMILIES)
def test_steps_on_pairs_agree_with_the_numeric_core(family):
    for question in (issued(family, seed) for seed in range(4)):
        data = question.dataset
        core = analyse(data.x.values, data.y.values).values if data and data.is_pairs else {}
        # The parabola's working has a p of its own, and a figure that is given may be rounded.
        rounded = question.givens.keys() & {"slope"}
        names = core.keys() - {
            "p",
            *rounded,
            *(name for name, each in foundations(question.steps).items() if each & rounded),
        }
        found = {name: float(value) for name, value in question.values().items() if name in names}
        assert found == pytest.approx({name: core[name] for name in found}, rel=1e-9, abs=1e-11)


def test_a_slip_is_worded_one_way_throughout_the_bank():
    bank = built_in()
    files = [parsed(text) for family in bank.families for text in (family.source, *dict(family.shared).values())]
    reports = {pair for file in files for pair in file.get("report", {}).items()} | marker_slips().items()
    assert reports == bank.slip_words.items()


def test_a_seed_gives_the_same_question_in_every_process():
    program = (
        "from question_bank import *\nprint([generate(f, s).to_json() for f in list_families() for s in range(4)])"
    )
    other_hashes = os.environ | {"PYTHONHASHSEED": "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"}
    there = subprocess.check_output([sys.executable, "-X", "utf8", "-c", program], env=other_hashes, encoding="utf-8")
    assert there == f"{[issued(family, seed).to_json() for family in FAMILIES for seed in range(4)]}\n"


@pytest.mark.parametrize(
    ("family", "data", "reason"),
    [
        ("pearson", dataset([1, 1, 1], [1, 2, 3]), "x has the same value"),
        ("full-analysis", dataset([1, 2, 3], [2, 4, 6]), "passes through every point"),
        ("spearman", dataset([1, 2, 2, 4], [1, 2, 3, 4]), "tied values"),
        ("pearson", dataset([1, 2], [1, 2]), "from 3 to 500 pairs"),
    ],
)
def test_an_unsuitable_dataset_is_refused_with_the_reason(family, data, reason):
    with pytest.raises(InputError, match=reason):
        generate(family, 0, dataset=data)


def test_the_study_hours_keys():
    found = keys(generate("full-analysis", 0, dataset=STUDY_HOURS, at=7.5))
    assert [found[name] for name in ("slope", "intercept", "prediction", "f")] == ["4.30", "43.03", "75.30", "1902.26"]


@pytest.mark.parametrize(
    ("family", "x_power", "y_power"),
    [
        ("normal-equations", -8, -8),
        ("fit-parabola", -3, 0),
        ("fit-exponential", 16, 0),
        ("residual-analysis", -8, -8),
        ("two-lines-analysis", -8, -8),
        ("least-squares-principle", 0, -8),
    ],
)
def test_powers_of_ten_are_written_out(family, x_power, y_power):
    xs, ys = [float(f"{x}e{x_power}") for x in (1, 2, 3, 4, 5)], [float(f"{y}e{y_power}") for y in (3, 5, 4, 9, 12)]
    question = generate(family, 1, dataset=dataset(xs, ys))
    texts = [question.prompt, *(section.prompt for section in question.sections)]
    texts += (block.text for section in question.sections for block in section.solution if block.kind == "text")
    assert [text for text in texts if re.search(r"\de-?\d", text)] == []


def test_the_strength_of_a_drawn_scatter_plot_cannot_be_guessed():
    choices = [generate("draw-scatter", seed).parts[-1] for seed in range(60)]
    right = [option.text for part in choices for option in part.options if option.id == part.key]
    assert 18 <= sum(text.startswith("Strong") for text in right) <= 42


def test_a_scatter_plot_to_draw_can_be_plotted_with_a_finger_and_judged_by_eye():
    for plot in (generate("draw-scatter", seed).part("points") for seed in range(60)):
        xs, ys = zip(*sorted(plot.points), strict=True)
        size = abs(np.corrcoef(xs, ys)[0, 1])
        assert size > 0.87 or 0.55 < size < 0.68
        assert min(np.diff(xs)) >= 1.9 * plot.across.step


@pytest.mark.parametrize("family", ["describe-sample", "standard-deviation", "quartiles-and-box-plot"])
def test_the_largest_dataset_is_listed_in_full_however_long_its_values(family):
    values = [1000 + place / 7 for place in range(500)]
    question = generate(family, 0, dataset=Dataset.from_json({"x": {"name": "mass", "values": values}}))
    assert ", ".join(str(value).removesuffix(".0") for value in values) in question.prompt
    assert mark(question, keys(question)).score == question.marks


def test_every_correlation_in_a_matrix_has_two_places():
    tables = [issued("spot-multicollinearity", seed).exhibits[0] for seed in range(30)]
    figures = {cell for table in tables for row in table.rows for cell in row[1:] if cell}
    assert "0.00" in figures
    assert "−0.00" not in figures
    assert all(re.fullmatch(r"−?\d\.\d\d", figure) for figure in figures)


def test_own_data_that_a_family_cannot_work_out_is_refused():
    years = {"name": "year", "values": [2007, 2006, 2008, 2008, 2007]}
    steep = Dataset.from_json({"x": years, "y": {"name": "cases", "values": [3, 1, 4, 6, 4]}})
    with pytest.raises(InputError, match="too large or too small"):
        generate("fit-exponential", 1, dataset=steep, at=0)
