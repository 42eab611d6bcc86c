import math
import os
import subprocess
import sys

import pytest

from question_bank import InputError, analyse, generate, list_families, mark
from question_bank.datasets.scenario import scenarios
from tests.examples import STUDY_HOURS, dataset, keys

FAMILIES = [family.id for family in list_families()]


@pytest.mark.parametrize("family", FAMILIES)
def test_the_key_earns_every_mark_and_a_blank_none(family):
    for seed in range(15):
        question = generate(family, seed)
        assert math.fsum(part.marks for part in question.parts) == pytest.approx(question.marks)
        assert mark(question, keys(question)).score == question.marks
        assert mark(question, {}).score == 0


def test_every_route_agrees_with_the_numeric_core():
    for seed in range(20):
        question = generate("full-analysis", seed)
        core = analyse(question.dataset.x.values, question.dataset.y.values).values
        values = question.values()
        assert {name: float(values[name]) for name in core if name in values} == pytest.approx(
            {name: value for name, value in core.items() if name in values}
        )


def test_a_seed_gives_the_same_question_in_every_process():
    program = (
        "from question_bank import *\nprint([generate(f, s).to_json() for f in list_families() for s in range(4)])"
    )
    runs = [
        subprocess.check_output(
            [sys.executable, "-X", "utf8", "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    ]
    assert runs[0] == runs[1]


def test_there_are_scenarios_in_every_field():
    assert len(scenarios()) >= 30
    assert len({scenario.field for scenario in scenarios()}) == 7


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
