from question_bank.datasets.scenario import scenarios
from question_bank.families.common.concepts import concept
from question_bank.families.common.wording import somebody
from question_bank.families.family import family
from question_bank.families.sheet import Choice, Sheet
from question_bank.model.markup import sentence_case


@family("Choosing the axes", marks=2, minutes=2)
def choose_axes(q: Sheet) -> None:
    scenario = q.draw.pick(scenarios())
    x, y, items, n = scenario.x, scenario.y, scenario.items, q.draw.whole(12, 40)
    aim = q.draw.pick((f"whether {y} depends on {x}", f"whether {x} helps to predict {y}", f"how {y} responds to {x}"))
    q.prompt = f"{somebody(q, scenario.who)} wants to know {aim}, and plans a scatter plot."
    q.section("Plan the study.")

    role, right, other = q.draw.pick((("independent", x, y), ("dependent", y, x)))
    why = f"The outcome, {y.name}, is the dependent variable. What may explain it, {x.name}, is the independent one."
    mistaken = Choice(sentence_case(str(other)), why, "roles-swapped")
    chosen = q.choice(
        "variable", 0.75, f"Which is the {role} variable?", Choice(sentence_case(str(right)), why), [mistaken]
    )

    placed, axis, wrong_axis = q.draw.pick(((x, "horizontal", "vertical"), (y, "vertical", "horizontal")))
    rule = "The independent variable goes along the horizontal axis, and the dependent one up the vertical axis."
    wrong = [
        Choice(f"The {wrong_axis} axis", rule, "axes-swapped", after=chosen[mistaken]),
        Choice("Whichever axis fits its values better", f"The roles decide it, not the values. {rule}"),
    ]
    q.choice("axis", 0.5, f"On which axis should {placed} go?", Choice(f"The {axis} axis", rule), wrong)

    concept(
        "Which plan gives bivariate data?",
        (
            f"Record both {x} and {y} for each of {n} {items}.",
            "Each one then gives a pair of values, which is one point.",
        ),
        (
            f"Record both {x} and {y}, each for its own {n} {items}.",
            "The values are not paired, so there are no points to plot.",
        ),
        (
            f"Record only {y}, for two groups of {n} {items}.",
            "That is two samples of one measurement, not two measurements of each.",
        ),
        (f"Record only {x}, for {2 * n} {items}.", "However many there are, one measurement of each is univariate."),
    ).ask(q, "bivariate", 0.75)
