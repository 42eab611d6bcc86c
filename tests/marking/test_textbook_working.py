"""Students who work a question by another textbook's route, in their own arithmetic, and round as the boxes ask."""

import math
import statistics
from decimal import ROUND_HALF_UP, Decimal
from types import SimpleNamespace

import pytest

from question_bank import generate, mark
from tests.examples import issued
from tests.marking.scripts import lost

SEEDS = range(12)


def places(value):
    """At least 2 decimals and 3 significant figures."""
    return max(2, 2 - math.floor(math.log10(abs(value)))) if abs(value) > 1e-9 else 2


def written(value, decimals=None):
    return float(Decimal(f"{value:.10f}").quantize(Decimal(10) ** -(decimals or places(value)), ROUND_HALF_UP))


def exact_figures(question):
    values = question.values().items()
    return SimpleNamespace(**{name: list(map(float, v)) if isinstance(v, tuple) else float(v) for name, v in values})


def typed(question, results):
    answers = {}
    for box in question.numbers():
        if box.step in results:
            value = results[box.step][box.cell] if isinstance(results[box.step], list) else results[box.step]
            answers[box.id] = f"{written(value):.{places(value)}f}"
    assert answers
    return answers


def mean_by_step_deviations(v):
    assumed = v.midpoints[2]
    total = sum(f * (x - assumed) / v.w for f, x in zip(v.frequency, v.midpoints, strict=True))
    return {"mean": assumed + v.w * written(total / v.n, 2)}


def mean_by_relative_frequencies(v):
    return {"mean": sum(written(f / v.n) * x for f, x in zip(v.frequency, v.midpoints, strict=True))}


def variance_from_a_calculator(v):
    sd = written(statistics.stdev(v.x))
    return {"sd": sd, "variance": sd**2}


def standard_error_by_two_roots(v):
    pooled = written((v.successes_1 + v.successes_2) / (v.n_1 + v.n_2))
    spread, sizes = written(math.sqrt(pooled * (1 - pooled))), written(math.sqrt(1 / v.n_1 + 1 / v.n_2))
    return {"pooled": pooled, "se": spread * sizes}


def indices_with_the_gap_shared(v):
    ratios = [written(100 * y / trend) for y, trend in zip(v.middle, [v.first_trend, *v.later_trend], strict=True)]
    means = [written((ratios[place] + ratios[place + 4]) / 2) for place in (2, 3, 0, 1)]
    indices = [written(mean + (400 - sum(means)) / 4) for mean in means]
    forecast = v.future_trend * indices[int(v.forecast_quarter) - 1] / 100
    return {"ratios": ratios, "means": means, "indices": indices, "forecast": forecast}


def r_with_divisor(v, divisor):
    sd_x, sd_y = written(math.sqrt(v.sxx / divisor)), written(math.sqrt(v.syy / divisor))
    return {"pearson_r": written(v.sxy / divisor) / (sd_x * sd_y)}


def r_by_two_roots(v):
    return r_with_divisor(v, 1)


def r_by_population_covariance(v):
    return r_with_divisor(v, v.n)


def r_by_sample_covariance(v):
    return r_with_divisor(v, v.n - 1)


def slope_by_covariance(v):
    return {"slope": written(v.sxy / v.n) / written(v.sxx / v.n)}


def residual_sum_by_shortcut(v):
    slope = written(v.sxy / v.sxx)
    intercept = written(v.mean_y - slope * v.mean_x)
    residual = written(v.sum_yy - intercept * v.sum_y - slope * v.sum_xy)
    return {"slope": slope, "intercept": intercept, "ss_residual": residual, "ss_regression": v.syy - residual}


def t_by_the_standard_error_of_r(v):
    return {"t": v.r / written(math.sqrt(written((1 - written(v.r**2)) / (v.n - 2))))}


def log_slope_by_means(v):
    logs = [written(math.log10(y)) for y in v.y]
    total, products = written(sum(logs)), written(sum(x * log for x, log in zip(v.x, logs, strict=True)))
    slope = (products - v.n * v.mean_x * written(total / v.n)) / v.sxx
    return {"log_y": logs, "sum_log": total, "sum_x_log": products, "log_b": slope}


def expected_by_row_shares(v):
    return {"expected": [written(row / v.n) * column for row in v.row_sums for column in v.column_sums]}


def expected_by_column_shares(v):
    return {"expected": [row * written(column / v.n, 3) for row in v.row_sums for column in v.column_sums]}


def between_groups_by_squared_means(v):
    grand = written(statistics.mean(v.groups))
    between = v.sizes[0] * sum(mean**2 for mean in v.means) - v.total_count * grand**2
    return {"means": v.means, "grand_mean": grand, "ss_between": between}


def between_groups_by_variance_of_means(v):
    mean_square = v.sizes[0] * written(statistics.variance(v.means))
    return {"means": v.means, "ss_between": mean_square * (v.k - 1), "ms_between": mean_square}


@pytest.mark.parametrize(
    ("family", "student", "seeds"),
    [
        ("grouped-data", mean_by_step_deviations, SEEDS),
        ("grouped-data", mean_by_relative_frequencies, SEEDS),
        ("standard-deviation", variance_from_a_calculator, SEEDS),
        # At seed 8 this working gives the same figure as not pooling.
        ("two-proportion-test", standard_error_by_two_roots, range(8)),
        ("seasonal-indices", indices_with_the_gap_shared, range(3)),
        ("full-analysis", r_by_two_roots, [28]),
        ("full-analysis", r_by_population_covariance, SEEDS),
        ("full-analysis", r_by_sample_covariance, SEEDS),
        ("regression-line", slope_by_covariance, SEEDS),
        ("line-from-sums", slope_by_covariance, [16, 19]),
        ("full-analysis", residual_sum_by_shortcut, SEEDS),
        ("test-correlation", t_by_the_standard_error_of_r, SEEDS),
        ("fit-exponential", log_slope_by_means, SEEDS),
        ("chi-square-independence", expected_by_row_shares, SEEDS),
        ("chi-square-independence", expected_by_column_shares, SEEDS),
        ("one-way-anova", between_groups_by_variance_of_means, SEEDS),
    ],
)
def test_another_route_loses_nothing(family, student, seeds):
    for seed in seeds:
        question = issued(family, seed)
        assert not lost(question, typed(question, student(exact_figures(question)))), seed


def test_a_rounded_grand_mean_is_followed_through_raw_squares():
    groups = [[21, 24, 24, 25, 24], [28, 23, 24, 30, 26], [23, 28, 24, 26, 26]]
    question = generate("one-way-anova", given={"groups": groups})
    assert not lost(question, typed(question, between_groups_by_squared_means(exact_figures(question))))


def test_seasonal_indices_that_are_not_adjusted_still_lose_their_marks():
    question = issued("seasonal-indices", 0)
    means = exact_figures(question).means
    wrong = lost(question, typed(question, {"means": means, "indices": means}))
    assert [part.slip for part in wrong.values()] == ["not-rescaled"] * 4


def test_a_size_of_sample_may_be_worked_from_a_rounded_square():
    question = generate("sample-size", given={"case": "mean", "sd": 12, "margin": 1, "level": 0.95})
    assert not lost(question, {"critical": "1.96", "unrounded": "552.96", "size": "553"})


def test_a_drawn_size_from_a_rounded_square_is_not_taken_as_rounded_down():
    for seed in range(60):
        question = issued("sample-size", seed)
        v = exact_figures(question)
        if v.level == 0.95:
            size = math.ceil(round(3.84 * v.unrounded / v.critical**2, 6))
            assert not lost(question, {"size": str(size)}), seed
        assert lost(question, {"size": str(math.floor(v.unrounded))}), seed


@pytest.mark.parametrize(
    ("given", "entry", "slip"),
    [
        ({"case": "proportion", "has_guess": 1, "guess": 0.2, "margin": 0.04}, "600.25", "estimate-ignored"),
        ({"case": "proportion", "has_guess": 1, "guess": 0.2, "margin": 0.04}, "15.37", "not-squared"),
        ({"case": "mean", "sd": 9, "margin": 2}, "8.64", "not-squared"),
        ({"case": "mean", "sd": 9, "margin": 2}, "155.58", "not-squared"),
    ],
)
def test_slips_in_a_size_of_sample_are_named(given, entry, slip):
    question = generate("sample-size", given=given | {"level": 0.95})
    assert lost(question, {"unrounded": entry})["unrounded"].slip == slip


@pytest.mark.parametrize("entry", ["1.93", "1.99"])
def test_a_standard_error_for_the_other_divisor_is_named(entry):
    question = generate("two-sample-t", given={"n_1": 10, "n_2": 12, "sd_1": 5, "sd_2": 3.6})
    assert lost(question, {"se": entry})["se"].slip == "other-divisor"


@pytest.mark.parametrize("family", ["mean-interval", "one-sample-t", "two-sample-t"])
def test_a_quoted_standard_deviation_has_its_divisor(family):
    assert "dividing by $n - 1$" in issued(family, 0).prompt


@pytest.mark.parametrize("family", ["proportion-interval", "one-proportion-test", "two-proportion-test"])
def test_proportions_are_asked_for_as_decimals(family):
    assert "Write proportions as decimals." in issued(family, 0).model_dump_json()


def test_a_proportion_with_a_per_cent_sign_is_still_right():
    question = generate("proportion-interval", given={"n": 240, "successes": 130})
    assert mark(question, {"p_hat": "54.17%"}).parts["p_hat"].status == "right"


def test_a_low_outlier_is_not_near_zero():
    samples = [exact_figures(issued("quartiles-and-box-plot", seed)).x for seed in range(60)]
    assert min(min(x) / statistics.median(x) for x in samples) > 0.3
