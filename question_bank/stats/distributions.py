"""Distributions. SciPy is imported on first use, since most commands never need it."""


def special(name: str, *arguments: float) -> float:
    """The function of this name in `scipy.special`."""
    import scipy.special

    return float(getattr(scipy.special, name)(*arguments))


def two_sided_p(t: float, df: float) -> float:
    return 2 * special("stdtr", df, -abs(t))


def critical_t(df: int, level: float = 0.05) -> float:
    """The two-sided critical value."""
    return special("stdtrit", df, 1 - level / 2)


def critical_f(df_regression: int, df_residual: int, level: float = 0.05) -> float:
    return special("fdtri", df_regression, df_residual, 1 - level)
