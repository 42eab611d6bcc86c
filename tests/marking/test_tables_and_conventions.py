"""Work from printed tables is honest, and so is any textbook's convention that is kept to."""

import random
from decimal import Decimal

import pytest

from question_bank import Conventions, built_in, generate, mark
from question_bank.render.printed_tables import printed_tables

T_TEST = {"n": 13, "mean": 60.8, "sd": 8.9, "null_value": 66.5, "tail": "lower", "alpha": 0.05}
TWO_MEANS = {"n_1": 12, "n_2": 15, "mean_1": 54.5, "mean_2": 50, "sd_1": 5.1, "sd_2": 3.2, "tail": "two", "alpha": 0.05}
NINE = {"x": [12, 15, 19, 24, 30, 37, 45, 54, 64]}
PRINTED = {(title, row[0]): row[1:] for title, table in printed_tables().items() for row in table.rows}


def lost(family, given, answers, **settled):
    question = built_in().family(family).under(Conventions(**settled)).generate(0, given=given)
    return [name for name, part in mark(question, answers).parts.items() if name in answers and part.score < part.marks]


def area_below(z):
    size = f"{abs(z):.2f}"
    area = Decimal(PRINTED["Normal", size[:3]][int(size[3])])
    return area if z >= 0 else 1 - area


@pytest.mark.parametrize(("low", "high"), [("-0.38", "0.63"), ("-0.37", "0.62"), ("-0.38", "0.62")])
def test_a_z_that_ends_in_a_half_may_be_looked_up_on_either_side(low, high):
    question = generate("normal-probability", 0, given={"mean": 50, "sd": 8, "low": 47, "high": 55})
    between = area_below(Decimal(high)) - area_below(Decimal(low))
    assert mark(question, {"between": str(between)}).parts["between"].score


@pytest.mark.parametrize("seed", range(20))
def test_the_sites_own_normal_table_earns_full_marks(seed):
    question = generate("normal-probability", seed)
    low, high = (round(question.values()[name], 2) for name in ("z_low", "z_high"))
    answers = {"z_low": str(low), "z_high": str(high), "between": str(area_below(high) - area_below(low))}
    for typed in (answers, {"between": answers["between"]}):
        assert all(mark(question, typed).parts[name].score for name in typed)


@pytest.mark.parametrize("n", random.Random(1).sample(range(42, 200), 8))
def test_a_missing_row_of_the_t_table_is_read_from_the_row_before(n):
    row = max(df for df in (40, 50, 60, 80, 100, 120) if df < n)
    critical = Decimal(PRINTED["t", str(row)][4])
    answers = {"critical": str(critical), "high": f"{500 + critical * 90 / Decimal(n).sqrt():.2f}"}
    assert lost("mean-interval", {"n": n, "mean": 500, "sd": 90, "level": 0.99}, answers) == []


@pytest.mark.parametrize(
    ("typed", "slip"),
    [
        *((each, None) for each in ("0.020", "0.01 < p < 0.025", "between 1% and 2.5%", "0.01-0.025", "(0.01, 0.05)")),
        ("p < 0.05", "range-too-wide"),
        ("0.025 < p < 0.05", "one-tail-for-two"),
    ],
)
def test_a_p_value_may_be_the_range_between_two_columns(typed, slip):
    result = mark(generate("one-sample-t", 0, given=T_TEST), {"p": typed}).parts["p"]
    assert (bool(result.score), result.slip) == (not slip, slip)


@pytest.mark.parametrize(
    "typed", ["1.782", "-1.782", "±1.782", "-1.782 and 1.782", "t < -1.782", "t(12, 0.05) = 1.782"]
)
def test_a_critical_value_as_it_is_written(typed):
    assert lost("one-sample-t", T_TEST, {"critical": typed}) == []


def test_the_size_of_a_statistic_will_do_only_in_a_two_sided_test():
    assert lost("one-sample-t", T_TEST | {"tail": "two"}, {"t": "2.31", "p": "0.040"}) == []
    assert lost("one-sample-t", T_TEST | {"tail": "two", "null_value": 55.1}, {"t": "-2.31"}) == ["t"]
    assert lost("one-sample-t", T_TEST, {"t": "2.31"}) == ["t"]


@pytest.mark.parametrize(("q1", "q3"), [("17", "49.5"), ("19", "45"), ("18", "47.25"), ("16", "43")])
def test_any_rule_for_quartiles_that_is_kept_to(q1, q3):
    assert lost("quartiles-and-box-plot", NINE, {"q1": q1, "q3": q3}) == []


def test_rules_for_quartiles_may_not_be_mixed_and_a_class_may_fix_one():
    assert len(lost("quartiles-and-box-plot", NINE, {"q1": "17", "q3": "45"})) == 1
    assert lost("quartiles-and-box-plot", NINE, {"q1": "19", "q3": "45"}, quartiles="hinges") == []
    assert lost("quartiles-and-box-plot", NINE, {"q1": "19", "q3": "45"}, quartiles="halves") == ["q1", "q3"]


@pytest.mark.parametrize(
    ("method", "answers"),
    [
        ("welch", {"t": "2.67", "df": "17.64", "p": "0.016"}),
        ("welch", {"t": "2.67", "df": "17", "critical": "2.110"}),
        ("conservative", {"t": "2.67", "df": "11", "p": "0.022"}),
        ("pooled", {"t": "2.80", "df": "25", "p": "0.0096"}),
    ],
)
def test_two_means_by_any_method_unless_the_class_has_fixed_another(method, answers):
    assert lost("two-sample-t", TWO_MEANS, answers) == lost("two-sample-t", TWO_MEANS, answers, two_means=method) == []
    assert "df" in lost("two-sample-t", TWO_MEANS, answers, two_means="welch" if method != "welch" else "pooled")


def test_a_pooled_statistic_does_not_go_with_welchs_degrees_of_freedom():
    assert len(lost("two-sample-t", TWO_MEANS, {"t": "2.80", "df": "17.64"})) == 1


@pytest.mark.parametrize(("cut", "area"), [("34.5", "0.837"), ("35", "0.862"), ("34", "0.809")])
def test_the_continuity_correction_is_optional_unless_it_is_asked_for(cut, area):
    fewer_than_35, answers = {"n": 100, "p": 0.3, "k": 35, "phrase": 4}, {"cut": cut, "tail_area": area}
    assert lost("normal-approximation", fewer_than_35 | {"is_asked_for": 0}, answers) == []
    assert lost("normal-approximation", fewer_than_35, answers, continuity="always") == ["cut"] * (cut != "34.5")


def test_a_sample_size_is_not_rounded_before_it_is_rounded_up():
    given = {"case": "proportion", "guess": 0.5, "margin": 0.03, "level": 0.95}
    assert [lost("sample-size", given, {"size": size}) for size in ("1068", "1067")] == [[], ["size"]]


@pytest.mark.parametrize("typed", ["330", "11C4", "C(11, 4)", "11!/(4! 7!)", "11P4 / 4!"])
def test_a_count_may_be_left_as_it_is_worked(typed):
    assert lost("counting", {"case": "selection", "first": 6, "second": 5, "k": 4}, {"selections": typed}) == []


def test_a_percentage_is_not_also_read_as_its_hundredth():
    given = {"x": [99, 100, 101]}
    assert [lost("standard-deviation", given, {"cv": cv}) for cv in ("1%", "100%")] == [[], ["cv"]]
