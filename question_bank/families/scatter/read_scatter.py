from question_bank.datasets.irregular import Cloud, Look
from question_bank.datasets.shapes import facts
from question_bank.families.common.by_eye import STRENGTHS
from question_bank.families.common.concepts import ask_one_of
from question_bank.families.common.plots import scatter_plot
from question_bank.families.common.wording import introduction
from question_bank.families.family import family
from question_bank.families.sheet import Choice, Sheet

_DIRECTIONS = {
    "positive": Choice("Positive", "Positive means that the points rise from left to right."),
    "negative": Choice("Negative", "Negative means that the points fall from left to right."),
    "none": Choice("No direction", "With no direction, the cloud is as high on the left as on the right."),
}
_FORMS = {
    "linear": Choice("Roughly linear", "In a linear pattern the points lie evenly about one straight line."),
    "curved": Choice("Curved", "In a curved pattern the points bend steadily away from any straight line."),
    "none": Choice("No pattern", "With no pattern, the points follow neither a line nor a curve."),
}
_KEYS: dict[Look, tuple[str, str]] = {
    "tight": ("linear", "tight"),
    "wide": ("linear", "wide"),
    "curved": ("curved", "tight"),
    "shapeless": ("none", "none"),
}


@family("Reading a scatter plot", marks=2, minutes=2)
def read_scatter(q: Sheet) -> None:
    look = q.draw.pick(list(_KEYS))
    study = q.draw_unseen(Cloud(look))
    q.prompt = introduction(q, study)
    q.exhibits.append(scatter_plot(study.dataset))
    q.section("Describe the pattern in the scatter plot.")
    direction = "none" if look == "shapeless" else "positive" if facts(study)["sxy"] > 0 else "negative"
    ask_one_of(q, "direction", 0.75, "Direction", _DIRECTIONS, direction)
    ask_one_of(q, "form", 0.5, "Form", _FORMS, _KEYS[look][0])
    ask_one_of(q, "strength", 0.75, "Strength", STRENGTHS, _KEYS[look][1])
