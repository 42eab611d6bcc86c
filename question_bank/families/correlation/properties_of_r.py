from question_bank.datasets.scenario import Scenario, scenarios
from question_bank.families.common.concepts import Concept, concept
from question_bank.families.common.wording import somebody
from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.rounding import decimal, shown


def _pool(q: Sheet, scenario: Scenario) -> list[Concept]:
    x, y, draw = scenario.x, scenario.y, q.draw
    size, small = draw.whole(55, 92) / 100, draw.whole(15, 45) / 100
    r, too_big = size * scenario.direction, draw.pick((-1, 1)) * draw.whole(105, 160) / 100
    possible = "Any value from −1 to 1 is possible, both ends included."
    factor, side = draw.pick((10, 100, 1000)), draw.pick(("above", "below"))
    other_side = draw.pick(("above", "below"))
    alike = (
        "Its deviations have the same sign when it is on the same side of both means,"
        " and then their product is positive."
    )
    amounts = ["A positive amount", "A negative amount"][:: 1 if side == other_side else -1]
    (stronger, weaker), sign = draw.shuffled("AB"), draw.pick((1, -1, -1))
    studies = {stronger: sign * size, weaker: -sign * small}
    return [
        concept(
            "Which of these cannot be a value of $r$?",
            (shown(too_big), "r always lies between −1 and 1, so this must be a slip."),
            *((shown(value), possible) for value in (-size, 0, -1, 1, small)),
        ),
        concept(
            f"The correlation of {x} with {y} is {shown(r)}. What is the correlation of {y} with {x}?",
            (shown(r), "The formula treats x and y alike, so swapping them changes nothing."),
            (shown(-r), "Swapping the variables does not reverse the direction."),
            (shown(1 / r, 2), "r is not a slope, and it cannot be beyond ±1."),
            ("It cannot be known without the data.", "r is symmetric in x and y, so it is known."),
        ),
        concept(
            f"With $r$ = {shown(r)}, every value of {y} is multiplied by {factor} to change its unit. What is $r$ now?",
            (shown(r), "The factor appears in the covariance and in the standard deviation, and cancels."),
            (shown(decimal(r) * factor), "It is the covariance that is multiplied. r has no units."),
            (shown(decimal(r) / factor), "r has no units, so a change of unit leaves it alone."),
            ("It cannot be known without the data.", "A positive factor never changes r."),
        ),
        concept(
            f"For {x} in {x.units} and {y} in {y.units}, what are the units of $r$?",
            ("It has none.", "Dividing by both standard deviations cancels the units."),
            (f"{y.units} for each unit of {x}", "Those are the units of the slope."),
            (f"{x.units} times {y.units}", "Those are the units of the covariance."),
            ("per cent", "r is not a percentage of anything."),
        ),
        concept(
            rf"A point is {side} the mean in $x$ and {other_side} the mean in $y$."
            rf" What does it add to $\sum(x - \bar{{x}})(y - \bar{{y}})$?",
            *((amount, alike) for amount in amounts),
            ("Nothing, as the deviations cancel", "The deviations are multiplied, not added."),
        ),
        concept(
            "Why is $r$ negative when $y$ tends to fall as $x$ rises?",
            (
                "Most points are above one mean and below the other.",
                "Their products of deviations are negative, and so is the total.",
            ),
            ("Most values of $y$ are negative.", "Only deviations from the mean count, not the signs of the values."),
            ("The standard deviation of $y$ is negative.", "A standard deviation is never negative."),
            ("Most points are below both means.", "Two negative deviations have a positive product."),
        ),
        concept(
            "Study A finds $r$ ="
            f" {shown(studies['A'])},"
            f" and study B finds $r$ = {shown(studies['B'])}."
            " Which linear relationship is stronger?",
            *(
                (f"Study {study}", "The size of r gives the strength, and its sign only the direction.")
                for study in studies
            ),
            (
                "Whichever has the steeper line",
                "Strength is how closely the points follow the line, not how steep it is.",
            ),
        ),
        concept(
            f"What would $r$ = {shown(scenario.direction)} tell you about {x} and {y}?",
            ("Every point lies on one straight line.", "Only an exact straight line gives a correlation of size 1."),
            (
                f"The slope of the line is {shown(scenario.direction)}.",
                "The line may have any steepness. r measures closeness to it.",
            ),
            ("One is the cause of the other.", "Even a perfect correlation does not show cause."),
            ("The two have the same mean.", "r ignores the means, as it works from deviations."),
        ),
    ]


@family("Properties of r", marks=2, minutes=2)
def properties_of_r(q: Sheet) -> None:
    scenario = q.draw.pick([scenario for scenario in scenarios() if "moderate" in scenario.strengths])
    q.prompt = f"{somebody(q, scenario.who)} is using Pearson's $r$ to study {scenario.x} and {scenario.y}."
    q.section("Answer both questions.")
    pool = _pool(q, scenario)
    # Neighbours in the pool are on the same idea, and would give each other away.
    first = q.draw.whole(0, len(pool) - 1)
    for name, place in (("first", first), ("second", (first + q.draw.whole(3, len(pool) - 3)) % len(pool))):
        pool[place].ask(q, name, 1)
