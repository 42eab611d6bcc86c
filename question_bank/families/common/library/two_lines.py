"""The line of x on y, and a prediction of x from the given `at_y`."""

from question_bank.families.common.declare import step

STEPS = [
    step(
        "slope_x_on_y",
        "Coefficient of $x$ on $y$",
        "b_{xy}",
        "sxy / syy",
        "pearson_r * sqrt(sxx / syy)",
        slips={
            "y-on-x": ("sxy / sxx", "That is the coefficient of y on x. To predict x, divide Sxy by Syy."),
            "line-inverted": (
                "sxx / sxy",
                "That is 1 over the coefficient of y on x. The second line is not the first one rearranged.",
            ),
            "upside-down": ("syy / sxy", "The ratio is upside down. The coefficient is Sxy over Syy."),
        },
    ),
    step(
        "intercept_x_on_y",
        "Intercept of $x$ on $y$",
        "a_{xy}",
        "mean_x - slope_x_on_y * mean_y",
        slips={
            "added-not-subtracted": (
                "mean_x + slope_x_on_y * mean_y",
                "You added. The intercept is x̄ minus the coefficient times ȳ.",
            ),
            "means-swapped": (
                "mean_y - slope_x_on_y * mean_x",
                "You swapped the means. This line predicts x, so start from x̄.",
            ),
        },
    ),
    step(
        "prediction_x",
        "Prediction",
        r"\hat{x}",
        "intercept_x_on_y + slope_x_on_y * at_y",
        "mean_x + slope_x_on_y * (at_y - mean_y)",
        slips={
            "line-inverted": (
                "(at_y - intercept) / slope",
                "You rearranged the line of y on x. To predict x, use the line of x on y.",
            ),
            "wrong-line": (
                "intercept + slope * at_y",
                "You put a value of y into the line of y on x. Use the line of x on y.",
            ),
        },
    ),
]
