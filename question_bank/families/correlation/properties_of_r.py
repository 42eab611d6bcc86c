from question_bank.datasets.scenario import Scenario, scenarios
from question_bank.families.common.concepts import Concept, concept
from question_bank.families.common.exhibits import (
    somebody,
)
from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.rounding import decimal, shown


def _pool(q: Sheet, scenario: Scenario) -> list[Concept]:
    x, y, draw = scenario.x, scenario.y, q.draw
    size, small = draw.whole(55, 92) / 100, draw.whole(15, 45) / 100
    r, too_big = size * scenario.direction, draw.pick((-1, 1)) * draw.whole(105, 160) / 100
    possible = "Any value from −1 to 1 is possible, both ends included."
    factor, side = draw.pick((10, 100, 1000)), draw.pick(("above", "below"))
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
            rf"A point is {side} the mean in $x$ and {side} the mean in $y$. What does it add to $\sum(x - \bar{{x}})(y - \bar{{y}})$?",
            ("A positive amount", "Its two deviations have the same sign, so their product is positive."),
            ("A negative amount", "A product is negative only when one deviation is positive and the other negative."),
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
            f"Study A finds $r$ = {shown(-size)}, and study B finds $r$ = {shown(small)}. Which linear relationship is stronger?",
            ("A, because its $r$ is further from 0", "The size gives the strength, and the sign only the direction."),
            ("B, because its $r$ is positive", "A negative correlation is not a weak one."),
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
