"""Variants differ where that stops rote learning, and agree where that keeps a paper fair."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from question_bank import built_in, generate, list_families
from question_bank.authoring.sharing import parsed
from question_bank.papers.blueprint import Blueprint
from question_bank.papers.building import Placed
from question_bank.papers.variants import repeats_itself, variant
from question_bank.verify.rote import rote_faults, rote_share
from tests.bank.files import FIXED, changed, family, with_parts
from tests.examples import STUDY_HOURS, dataset, issued

every_family = pytest.mark.parametrize("each", list_families(), ids=lambda each: each.id)


def work_in(question):
    """How many boxes and rows it has, and whether any mean that it asks for is fractional."""
    boxes, values = {part.id for part in question.numbers()}, question.values()
    rows = question.dataset.n if question.dataset and boxes else 0
    return len(question.parts), rows, any(values[name] % 1 for name in boxes & {"mean_x", "mean_y"})


@every_family
def test_the_variants_of_a_paper_ask_for_the_same_work(each):
    for seed in range(3):
        plan = Blueprint.from_json({"section": [{"marks": each.marks, "families": [each.id]}]}).plan(seed)
        assert len({work_in(variant(plan, seed, label)[0]) for label in "ABCDEF"}) == 1


@pytest.mark.parametrize(
    "part",
    [
        '{ name = "size", marks = 1, formula = "n + late" }',
        '{ name = "size", marks = 1, version = [{ formula = "n + late" }, { formula = "late + n" }] }',
    ],
)
def test_variants_agree_on_what_is_drawn_or_defined_only_in_a_section(part):
    source = f"""
        title = "Late"
        minutes = 1
        same = ["size > 10", "late > 5"]
        text = "There are {{n}}."
        given = {{ n = "whole(1, 9)" }}
        step.size.formula = "n"
        section = [{{ ask = "Add {{late}}.", given = {{ late = "whole(1, 9)" }}, part = [{part}] }}]
    """
    for pattern in range(6):
        values = [replace(family(source), pattern=pattern).generate(seed).values() for seed in range(10)]
        assert len({(each["size"] > 10, each["late"] > 5) for each in values}) == 1


def test_practice_varies_the_work():
    assert len({work_in(generate("pearson-from-sums", seed)) for seed in range(20)}) > 1


@every_family
def test_each_step_has_a_hint_and_marks_in_quarters(each):
    for question in (issued(each.id, seed) for seed in range(4)):
        worth = dict.fromkeys((part.step_name for part in question.parts), 0.0)
        for part in question.parts:
            worth[part.step_name] += part.marks
        assert [name for name, marks in worth.items() if round(marks * 4, 6) % 1] == []
        assert [part.id for part in question.all_parts if not part.hint] == []


def test_little_of_the_bank_can_be_learnt_by_rote():
    shares = {each: rote_share([issued(each.id, seed) for seed in range(8)]) for each in list_families()}
    assert np.average(list(shares.values()), weights=[each.marks for each in shares]) < 0.2


def choice(options):
    return f'{{ name = "which", marks = 1, label = "Which?", {options} }}'


@pytest.mark.parametrize(
    ("part", "fault"),
    [
        ('{ name = "df", marks = 1, formula = "n / n" }', "is right in every other"),
        (choice('right.Yes = "So.", wrong.No = "Not so."'), "never changes"),
        (choice('right."It is surely {n} or so" = "So.", wrong.Less = "No.", wrong.More = "No."'), "the longest"),
    ],
)
def test_verify_finds_an_answer_that_needs_no_reading(part, fault):
    (found,) = rote_faults(with_parts(part, given='n = "whole(1, 500)"', top='show = [{ figures = ["n"] }]'))
    assert fault in found


def test_a_question_with_fixed_figures_is_not_said_to_be_rote():
    assert list(rote_faults(family(FIXED))) == []


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("spearman", dataset(list(range(200)), [x * 7 % 200 for x in range(200)]), "too many rows"),
        ("correlation-and-cause", dataset([1, 2, 3, 4, 5], [2, 4, 1, 4, 2]), "too weak"),
    ],
)
def test_a_dataset_is_offered_only_where_it_makes_sense(name, data, reason):
    assert reason in built_in().family(name).unsuited(data)
    assert built_in().family(name).unsuited(STUDY_HOURS) == ""


def test_the_time_allowed_grows_with_the_rows():
    pearson = built_in().family("pearson")
    long = dataset(list(range(30)), [x + x % 4 for x in range(30)])
    assert pearson.minutes < pearson.minutes_on(STUDY_HOURS) < pearson.minutes_on(long)


@pytest.mark.parametrize("n", [6, 7, 8])
def test_the_table_for_spearman_s_coefficient_counts_every_ordering(n):
    rhos = 1 - 6 * ((np.array(list(permutations(range(n)))) - np.arange(n)) ** 2).sum(axis=1) / (n**3 - n)
    given = parsed(built_in().family("test-spearman").source)["given"]
    least = [min(rho for rho in set(rhos) if np.mean(rhos >= rho) <= area) for area in given["areas"]]
    assert given["points"][n - 6] == [round(rho, 3) for rho in least]


def test_a_question_that_same_leaves_nothing_to_vary_in_is_known_to_be_fixed():
    pinned = family(changed("[given]", 'same = ["n", "sd"]\n[given]'))
    assert not repeats_itself(pinned)
    assert Placed(pinned, 5).slot(None).is_fixed


def test_extra_minutes_that_cannot_be_worked_out_redraw_the_figures():
    timed = family(changed("[given]", 'extra_minutes = "sqrt(n - 20)"\n[given]'))
    assert all(timed.generate(seed).givens["n"].value >= 20 for seed in range(10))


def test_a_file_that_names_no_points_gets_none_that_is_optional():
    source = built_in().family("zero-correlation").source.replace('points = ["no_linear", "{case}"]', "")
    assert list(family(source).generate(1).parts[0].points) == ["no_linear", "curved"]
