"""Distributions. SciPy is imported on first use, since most commands never need it.

Parameters that no distribution has raise ValueError. A value beyond a distribution's range has its probability, 0 or 1.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache

_MOST = 10**9


@lru_cache(maxsize=4096)
def special(name: str, *arguments: float) -> float:
    """The function of this name in `scipy.special`."""
    import scipy.special

    return float(getattr(scipy.special, name)(*arguments))


def with_df(name: str, *df_then_value: float) -> float:
    *df, value = df_then_value
    if min(df) <= 0:
        raise ValueError("degrees of freedom must be above 0")
    return special(name, *df, value)


def two_sided_p(t: float, df: float) -> float:
    return 2 * special("stdtr", df, -abs(t))


def critical_t(df: int, level: float = 0.05) -> float:
    """The two-sided critical value."""
    return special("stdtrit", df, 1 - level / 2)


def critical_f(df_regression: int, df_residual: int, level: float = 0.05) -> float:
    return special("fdtri", df_regression, df_residual, 1 - level)


def _binomial(n: float, p: float) -> None:
    if not (0 <= n <= _MOST and n == int(n) and 0 <= p <= 1):
        raise ValueError("n must be a count, and p a probability")


def _poisson(rate: float) -> None:
    if not 0 <= rate <= _MOST / 2:
        raise ValueError("the rate must be 0 or more")


def binomial_exactly(k: float, n: float, p: float) -> float:
    _binomial(n, p)
    if not (0 <= k <= n and k == int(k)):
        return 0
    if n <= 1000:
        return math.comb(int(n), int(k)) * math.pow(p, k) * math.pow(1 - p, n - k)
    ways = -math.log(n + 1) - special("betaln", k + 1, n - k + 1)
    return math.exp(ways + special("xlogy", k, p) + special("xlog1py", n - k, -p))


def binomial_at_most(k: float, n: float, p: float) -> float:
    _binomial(n, p)
    k = math.floor(k)
    return special("betaincc", k + 1, n - k, p) if 0 <= k < n else float(k >= 0)


def binomial_at_least(k: float, n: float, p: float) -> float:
    _binomial(n, p)
    k = math.ceil(k)
    return special("betainc", k, n - k + 1, p) if 0 < k <= n else float(k <= 0)


def poisson_exactly(k: float, rate: float) -> float:
    _poisson(rate)
    return math.exp(special("xlogy", k, rate) - rate - math.lgamma(k + 1)) if k >= 0 and k == int(k) else 0


def poisson_at_most(k: float, rate: float) -> float:
    _poisson(rate)
    return special("gammaincc", math.floor(k) + 1, rate) if k >= 0 else 0


def poisson_at_least(k: float, rate: float) -> float:
    _poisson(rate)
    return special("gammainc", math.ceil(k), rate) if k > 0 else 1


def least_count(at_most: Callable[..., float], share: float, *parameters: float) -> float:
    """The smallest count that has this share at or below it."""
    if not 0 < share < 1:
        raise ValueError("the share must be between 0 and 1")
    return bisect_left(range(_MOST), share * (1 - 1e-13), key=lambda count: at_most(count, *parameters))
