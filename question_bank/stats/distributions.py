"""Student's t and F. SciPy is imported on first use, since most commands never need it."""


def two_sided_p(t: float, df: int) -> float:
    from scipy.special import stdtr

    return float(2 * stdtr(df, -abs(t)))


def critical_t(df: int, level: float = 0.05) -> float:
    """The two-sided critical value."""
    from scipy.special import stdtrit

    return float(stdtrit(df, 1 - level / 2))


def critical_f(df_regression: int, df_residual: int, level: float = 0.05) -> float:
    from scipy.special import fdtri

    return float(fdtri(df_regression, df_residual, 1 - level))
