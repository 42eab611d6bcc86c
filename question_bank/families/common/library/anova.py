"""The analysis of variance of a simple regression, R², and the test of the slope."""

from question_bank.families.common.declare import SHARE, SQUARES, step
from question_bank.model.steps import Bounds

_N_MINUS_1 = "You used n − 1. Two coefficients were estimated, so the residual has n − 2 degrees of freedom."

STEPS = [
    step("ss_total", "Total sum of squares", r"SS_{\text{total}}", "syy", bounds=SQUARES),
    step(
        "ss_regression",
        "Regression sum of squares",
        r"SS_{\text{reg}}",
        "sxy**2 / sxx",
        "slope * sxy",
        "slope**2 * sxx",
        "pearson_r**2 * syy",
        bounds=SQUARES,
        slips={
            "sums-of-squares-swapped": ("syy - sxy**2 / sxx", "That is the residual sum of squares."),
            "r-not-squared": ("abs(pearson_r) * syy", "You multiplied Syy by r. The explained share is r²."),
        },
    ),
    step(
        "ss_residual",
        "Residual sum of squares",
        r"SS_{\text{res}}",
        "ss_total - ss_regression",
        "syy * (1 - pearson_r**2)",
        "sum((y - intercept - slope * x)**2)",
        bounds=SQUARES,
        slips={
            "added-not-subtracted": ("ss_total + ss_regression", "You added. The residual is what the total leaves.")
        },
    ),
    step(
        "df_regression",
        "Regression degrees of freedom",
        r"df_{\text{reg}}",
        "1",
        exact=True,
        slips={
            "intercept-counted": ("2", "The regression has one degree of freedom for each predictor, and there is one.")
        },
    ),
    step(
        "df_residual",
        "Residual degrees of freedom",
        r"df_{\text{res}}",
        "n - 2",
        "df_total - df_regression",
        exact=True,
        slips={"n-minus-1": ("n - 1", _N_MINUS_1)},
    ),
    step(
        "df_total",
        "Total degrees of freedom",
        r"df_{\text{total}}",
        "n - 1",
        exact=True,
        slips={"n-for-n-minus-1": ("n", "The mean uses one degree of freedom, so the total has n − 1.")},
    ),
    step(
        "ms_regression", "Regression mean square", r"MS_{\text{reg}}", "ss_regression / df_regression", bounds=SQUARES
    ),
    step(
        "ms_residual",
        "Residual mean square",
        r"MS_{\text{res}}",
        "ss_residual / df_residual",
        bounds=SQUARES,
        slips={
            "n-minus-1": ("ss_residual / (n - 1)", _N_MINUS_1),
            "divided-by-n": ("ss_residual / n", "You divided by n. The residual has n − 2 degrees of freedom."),
            "sum-for-mean-square": ("ss_residual", "That is the sum of squares. Divide it by its degrees of freedom."),
            "upside-down": ("df_residual / ss_residual", "The ratio is upside down. A mean square is SS over df."),
        },
    ),
    step(
        "f",
        "Variance ratio",
        "F",
        "ms_regression / ms_residual",
        "ms_regression / (ss_residual / df_residual)",
        "df_residual * pearson_r**2 / (1 - pearson_r**2)",
        bounds=Bounds(low=0, check="F is a ratio of mean squares, so it cannot be negative"),
        slips={
            "sum-for-mean-square": (
                "ss_regression / ss_residual",
                "You divided the sums of squares. F divides the mean squares.",
            ),
            "upside-down": (
                "ms_residual / ms_regression",
                "The ratio is upside down. The regression mean square goes on top.",
            ),
            "n-minus-1": ("ms_regression / (ss_residual / (n - 1))", _N_MINUS_1),
            "t-for-f": ("sqrt(ms_regression / ms_residual)", "That is the size of t. F is its square."),
        },
    ),
    step(
        "r_squared",
        "Coefficient of determination",
        "R^2",
        "ss_regression / ss_total",
        "1 - ss_residual / ss_total",
        "pearson_r**2",
        bounds=SHARE,
        slips={
            "unexplained-share": ("ss_residual / ss_total", "That is the unexplained share. R² is 1 minus it."),
            "r-for-r-squared": ("pearson_r", "sqrt(ss_regression / ss_total)", "That is r. Square it."),
            "percent-sign-missing": (
                "100 * ss_regression / ss_total",
                "That is R² as a percentage. Add the % sign, or give the proportion.",
            ),
        },
    ),
    step(
        "se_slope",
        "Standard error of the slope",
        "SE(b)",
        "sqrt(ms_residual / sxx)",
        bounds=Bounds(low=0, check="a standard error cannot be negative"),
        slips={
            "no-square-root": ("ms_residual / sxx", "You left out the square root."),
            "sum-for-mean-square": (
                "sqrt(ss_residual / sxx)",
                "You used the residual sum of squares. Use its mean square.",
            ),
            "n-minus-1": ("sqrt(ss_residual / (n - 1) / sxx)", _N_MINUS_1),
            "upside-down": ("sqrt(sxx / ms_residual)", "The ratio is upside down. The mean square goes on top."),
        },
    ),
    step(
        "t",
        "Test statistic",
        "t",
        "slope / se_slope",
        slips={
            "upside-down": ("se_slope / slope", "The ratio is upside down. t is the slope over its standard error."),
            "f-for-t": ("(slope / se_slope)**2", "That is F, the square of t."),
        },
    ),
]
