"""The least-squares line of y on x, a prediction from it, and a residual."""

from question_bank.families.common.declare import step

STEPS = [
    step(
        "slope",
        "Slope",
        "b",
        "sxy / sxx",
        "pearson_r * sqrt(syy / sxx)",
        slips={
            "x-on-y": ("sxy / syy", "That is the slope of x on y. To predict y, divide Sxy by Sxx."),
            "upside-down": ("sxx / sxy", "The ratio is upside down. The slope is Sxy over Sxx."),
            "r-for-slope": ("pearson_r", "That is the correlation r. The slope is Sxy over Sxx."),
        },
    ),
    step(
        "intercept",
        "Intercept",
        "a",
        "mean_y - slope * mean_x",
        slips={
            "added-not-subtracted": ("mean_y + slope * mean_x", "You added bx̄ to ȳ. The intercept is ȳ − bx̄."),
            "means-swapped": ("mean_x - slope * mean_y", "You swapped the means. The intercept is ȳ − bx̄."),
        },
    ),
    step(
        "prediction",
        "Prediction",
        r"\hat{y}",
        "intercept + slope * at",
        "mean_y + slope * (at - mean_x)",
        slips={
            "intercept-left-out": ("slope * at", "You left out the intercept. The prediction is a + bx."),
            "coefficients-swapped": (
                "slope + intercept * at",
                "You swapped a and b. It is the slope that multiplies x.",
            ),
            "solved-for-x": ("(at - intercept) / slope", "You put the value in for y. It is a value of x."),
        },
    ),
    # A family declares `fitted` from the line that it shows.
    step(
        "residual",
        "Residual",
        "e",
        "y - fitted",
        slips={
            "fitted-minus-observed": ("fitted - y", "A residual is observed minus fitted, not the other way round.")
        },
    ),
]
