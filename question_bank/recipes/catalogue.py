"""The shapes that a file's [data] may name."""

from question_bank.recipes.curves import Exponential, Levelling, Turning
from question_bank.recipes.draw import Draw
from question_bank.recipes.irregular import Cloud, Outlier, Residuals, Tied
from question_bank.recipes.multiple import SeveralPredictors
from question_bank.recipes.recipe import Recipe
from question_bank.recipes.scenario import Strength, scenarios
from question_bank.recipes.shapes import Linear
from question_bank.recipes.study import STORY_OFFERS, Story


class StoryAlone(Recipe):
    """A scenario with no figures."""

    takes_n = False
    offers = {
        **STORY_OFFERS,
        "y.low": lambda story, draw: story.scenario.y.nearest(story.scenario.y.usual[0]),
        "y.high": lambda story, draw: story.scenario.y.nearest(story.scenario.y.usual[1]),
    }

    strength: Strength | None = None

    def draw(self, draw: Draw, n: int) -> Story:
        return Story(draw.pick([each for each in scenarios() if self.strength in (None, *each.strengths)]))


SHAPES: dict[str, type[Recipe]] = {
    "story": StoryAlone,
    "linear": Linear,
    "tied": Tied,
    "outlier": Outlier,
    "cloud": Cloud,
    "turning": Turning,
    "levelling": Levelling,
    "exponential": Exponential,
    "residuals": Residuals,
    "survey": SeveralPredictors,
}
