import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats

from question_bank import InputError, analyse
from question_bank.stats import QUANTITIES
from tests.examples import FIVE_PAIRS, JUDGES, STUDY_HOURS


def of(data):
    return analyse(data.x.values, data.y.values)


def test_the_five_pair_example():
    found = of(FIVE_PAIRS)
    assert round(found["pearson_r"], 4) == 0.7746
    assert (found["intercept"], found["slope"]) == (2.2, 0.6)


def test_the_two_judges():
    assert round(of(JUDGES)["spearman_rho"], 3) == 0.905


def test_the_study_hours_anova():
    found = of(STUDY_HOURS)
    assert [round(found[name], 2) for name in ("ss_regression", "ss_residual", "f")] == [1527.58, 6.42, 1902.26]
    assert f"{found['p']:.1e}" == "8.4e-11"


tenths = st.integers(1, 999).map(lambda whole: whole / 10)


@given(st.lists(st.tuples(tenths, tenths), min_size=5, max_size=25))
def test_agrees_with_scipy(pairs):
    x, y = zip(*pairs, strict=True)
    found = analyse(x, y)
    assume(not found.undefined and found["r_squared"] < 0.999)
    line, back, curve = stats.linregress(x, y), stats.linregress(y, x), stats.linregress(x, np.log(y))
    expected = {
        "pearson_r": line.rvalue,
        "spearman_rho": stats.spearmanr(x, y).statistic,
        "slope": line.slope,
        "intercept": line.intercept,
        "se_slope": line.stderr,
        "p": line.pvalue,
        "slope_x_on_y": back.slope,
        "intercept_x_on_y": back.intercept,
        "cov_sample": np.cov(x, y)[0, 1],
        "cov_population": np.cov(x, y, bias=True)[0, 1],
        "exponential_a": math.exp(curve.intercept),
        "exponential_b": math.exp(curve.slope),
    } | dict(zip(("parabola_c", "parabola_b", "parabola_a"), np.polyfit(x, y, 2), strict=True))
    assert {name: found[name] for name in expected} == pytest.approx(expected, rel=1e-6, abs=1e-7)


def test_years_as_x_cost_no_accuracy():
    years = range(2001, 2013)
    found = analyse(years, [3 * year**2 - 5 * year + 7 for year in years])
    assert [found[f"parabola_{name}"] for name in "abc"] == [7, -5, 3]


def test_a_nearly_perfect_fit_keeps_its_residual():
    assert analyse([1, 2, 3], [1_000_000, 2_000_000.000003, 3_000_000])["ss_residual"] == pytest.approx(
        6e-12, rel=1e-12
    )


@pytest.mark.parametrize(
    ("x", "y", "name", "reason"),
    [
        ([0.1, 0.1, 0.1], [1, 2, 3], "slope", "x has the same value"),
        ([1, 2, 3], [4, 4, 4], "pearson_r", "y has the same value"),
        ([1, 2], [3, 5], "f", "at least 3 pairs"),
        ([0.1, 0.2, 0.3], [0.3, 0.6, 0.9], "t", "passes through every point"),
        ([1, 2, 3], [1, 0, 3], "exponential_a", "above 0"),
        ([1, 1, 2], [1, 2, 3], "parabola_c", "3 different values"),
        ([2001, 2002, 2003], [1, 100, 10001], "exponential_a", "too large or too small"),
    ],
)
def test_an_undefined_quantity_has_a_reason(x, y, name, reason):
    found = analyse(x, y)
    assert sorted([*found.values, *found.undefined]) == sorted(QUANTITIES)
    assert all(map(math.isfinite, found.values.values()))
    with pytest.raises(InputError, match=reason):
        found[name]


@pytest.mark.parametrize(("x", "y"), [([1], [2]), ([1, 2], [1]), ([1, math.nan], [1, 2])])
def test_unusable_pairs_are_refused(x, y):
    with pytest.raises(InputError):
        analyse(x, y)
