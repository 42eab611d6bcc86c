from question_bank.datasets.scenario import Measure, Scenario
from question_bank.datasets.shapes import Linear, facts
from question_bank.families.common.by_eye import STRENGTHS
from question_bank.families.common.concepts import ask_one_of
from question_bank.families.common.exhibits import figures
from question_bank.families.common.plots import scatter_plot
from question_bank.families.common.wording import somebody
from question_bank.families.family import family
from question_bank.families.sheet import Choice, Sheet
from question_bank.model.blocks import Table
from question_bank.model.dataset import Variable
from question_bank.model.markup import literal, sentence_case
from question_bank.model.parts import PointsPart, Scale

_MOST_STEPS = 24


def _is_plottable(scenario: Scenario) -> bool:
    """Few enough places along each axis for a finger to hit one."""
    return all(m.in_steps(m.usual[1] - m.usual[0]) <= _MOST_STEPS for m in (scenario.x, scenario.y))


def _scale(variable: Variable, measure: Measure) -> Scale:
    low, high = (measure.in_steps(end(variable.values)) for end in (min, max))
    # One or two steps of margin, to start and end on an even step.
    first, last = low - 1 - (low - 1) % 2 if low else 0, high + 1 + (high + 1) % 2
    return Scale(
        label=variable.heading, low=measure.from_steps(first), high=measure.from_steps(last), step=measure.step
    )


@family("Drawing a scatter plot", marks=5, minutes=7)
def draw_scatter(q: Sheet) -> None:
    study = q.draw_unseen(Linear(7, ("strong", "moderate"), suits=_is_plottable))
    data, scenario = study.dataset, study.drawn_for
    q.give("r", "r", facts(study)["pearson_r"])
    strength = "tight" if q["abs(r)"] > 0.87 else "wide"
    # With so few points, the eye cannot place a middling r or see the direction of a smaller one.
    q.prefer(strength == "tight" or 0.55 < q["abs(r)"] < 0.65)
    q.prompt = (
        f"{somebody(q, scenario.who)} wants to predict {data.y} from {data.x},"
        f" and has data on {data.n} {scenario.items}."
    )
    rows = tuple((literal(v.heading), *figures(v.values)) for v in q.draw.shuffled((data.x, data.y)))
    q.exhibits.append(Table(rows=rows, row_headings=True))

    q.section("Choose the axes, and plot the points.")
    rule = "The variable that is used to predict goes along the horizontal axis."
    swapped = Choice(sentence_case(str(data.y)), rule, "axes-swapped")
    chosen = q.choice(
        "axes", 1, "Which variable goes on the horizontal axis?", Choice(sentence_case(str(data.x)), rule), [swapped]
    )
    points = tuple(zip(data.x.values, data.y.values, strict=True))
    q.add(
        PointsPart(
            id="points",
            label="The points",
            marks=2.5,
            key=" ".join(f"({x}, {y})" for x, y in points),
            section=q.place,
            across=_scale(data.x, scenario.x),
            up=_scale(data.y, scenario.y),
            points=points,
            swapped_by=chosen[swapped],
        )
    )
    q.explain("Each pair is one point, and the points are not joined.", scatter_plot(data))

    q.section("Describe the direction and form of the pattern.")
    model = f"There is a {'positive' if q['r'] > 0 else 'negative'} linear relationship."
    q.text("pattern", 1, "correlation", model, figures={"r": "r"}, points=("direction", "linear"))

    q.section("Judge how closely the points follow that pattern.")
    ask_one_of(q, "strength", 0.5, "Strength", {name: STRENGTHS[name] for name in ("tight", "wide")}, strength)
