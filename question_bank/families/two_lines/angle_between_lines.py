from question_bank.families.common import two_lines
from question_bank.families.common.concepts import ask_one_of
from question_bank.families.common.declare import step
from question_bank.families.common.exhibits import give_summary
from question_bank.families.family import family
from question_bank.families.sheet import Choice, Sheet
from question_bank.model.steps import Bounds

_FORMULA = r"$\tan\theta = \frac{1 - r^2}{|r|} \cdot \frac{\sigma_x \sigma_y}{\sigma_x^2 + \sigma_y^2}$"
_STEPS = (
    step(
        "r_factor",
        r"$(1 - r^2) / |r|$",
        r"f_1",
        "(1 - r**2) / abs(r)",
        slips={
            "r-not-squared": ("(1 - abs(r)) / abs(r)", "Square r before taking it from 1."),
            "square-taken-as-negative": (
                "(1 + r**2) / abs(r)",
                "The square of a negative r is positive, so it is still subtracted.",
            ),
        },
    ),
    step(
        "sd_factor",
        r"$\sigma_x \sigma_y / (\sigma_x^2 + \sigma_y^2)$",
        r"f_2",
        "sd_x * sd_y / (sd_x**2 + sd_y**2)",
        slips={
            "sds-not-squared": ("sd_x * sd_y / (sd_x + sd_y)", "Square each standard deviation underneath."),
            "square-of-sum": ("sd_x * sd_y / (sd_x + sd_y)**2", "Square each standard deviation, then add."),
        },
    ),
    step("tangent", "Tangent of the angle", r"\tan\theta", "r_factor * sd_factor"),
    step(
        "angle",
        "The angle",
        r"\theta",
        "atan(tangent)",
        bounds=Bounds(low=0, high=90, check="the acute angle between two lines is from 0° to 90°"),
        slips={
            "radians": ("atan(tangent) * 3.14159265 / 180", "That is in radians. Set the calculator to degrees."),
            "complement": ("90 - atan(tangent)", "That is 90° minus the angle. The tangent was used upside down."),
        },
    ),
)
_CASES = {
    "perpendicular": Choice(
        "They are at right angles.", "Right angles need r = 0, where tan θ is infinite, so θ = 90°."
    ),
    "same": Choice("They are the same line.", "One shared line needs r = ±1, where tan θ = 0, so θ = 0°."),
    "parallel": Choice("They are parallel and never meet.", "The two lines always meet, at the means."),
    "half": Choice("They meet at 45°.", "Put the value of r into the formula: tan θ is either 0 or infinite."),
}


@family("The angle between the lines", marks=5, minutes=7)
def angle_between_lines(q: Sheet) -> None:
    sd_x, sd_y = q.draw.sample(range(2, 13), 2)
    r = q.draw.pick((1, -1)) * q.draw.whole(6, 18) * 5 / 100
    give_summary(q, r=("r", r), sd_x=(r"\sigma_x", sd_x), sd_y=(r"\sigma_y", sd_y))
    q.prompt = rf"The acute angle $\theta$ between the two regression lines of a dataset is given by {_FORMULA}."
    q.declare(*_STEPS)
    q.section(r"Find $\theta$, in decimal degrees, for the figures in the table.")
    for name, label in ((factor.id, factor.label) for factor in _STEPS[:2]):
        q.number(name, 0.5, label=label, working=True)
    q.number("tangent", 1)
    q.number("angle", 1, unit="degrees")
    q.explain("The nearer $r$ is to ±1, the narrower the angle.")
    q.explain(two_lines.both_lines_plot((0, 0), (sd_x, sd_y), r).model_copy(update={"equal_scales": True}))
    q.section("Describe the two lines in the extreme cases.")
    ask_one_of(q, "uncorrelated", 1, "When $r = 0$", _CASES, "perpendicular")
    ask_one_of(q, "perfect", 1, f"When $r = {q.draw.pick((1, -1))}$", _CASES, "same")
