from question_bank.datasets.shapes import Linear, has_ties, is_clear_of_band_edges, observational
from question_bank.families.common.exhibits import present
from question_bank.families.common.interpretations import strength
from question_bank.families.common.ranking import ask_rank_correlation, ask_spearman
from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.blocks import Table
from question_bank.model.markup import literal

_CONTESTS = ("cakes at a village show", "skaters in a contest", "choirs at a festival", "photographs in a competition")


@family("Spearman's rank correlation", marks=5, minutes=10)
def spearman(q: Sheet) -> None:
    judged = not q.own_data and q.draw.chance(0.3)
    if judged:
        _present_judges(q)
    else:
        data = present(q, Linear(8, ("strong", "strong", "moderate"), suits=observational, distinct=True)).dataset
        q.require(not has_ties(data), "it has tied values")
    q.section(
        r"Rank both variables, from either end but both the same way. With $d$ as the difference in ranks,"
        r" check $\sum d$, and calculate Spearman's coefficient, $\rho$."
    )
    ask_spearman(q, ranks=1, check=0.25, squares=1, rho=1.25)
    rho = q["spearman_rho"]
    q.prefer(is_clear_of_band_edges(float(rho)))
    if not judged:
        ask_rank_correlation(q, "interpretation", 1.5)
        return
    q.section(r"What does your $\rho$ say about the judges? Give the direction and the strength.")
    model = f"There is {strength(rho)} {'agreement' if rho > 0 else 'disagreement'} between the two judges."
    q.text("interpretation", 1.5, "agreement", model, figures={"r": "spearman_rho"}, points=("agreement", "strength"))


def _present_judges(q: Sheet) -> None:
    first = q.draw.sample(range(55, 96), 8)
    tendency = q.draw.pick((1, 1, 1, -1))
    second = [75 + round(tendency * 0.8 * (score - 75) + q.draw.between(-9, 9)) for score in first]
    q.prefer(len(set(second)) == len(second))
    for name, value in (("x", first), ("y", second)):
        q.give(name, name, value)
    q.give("n", "n", len(first))
    judges = f"{literal(q.draw.name())} ($x$) and {literal(q.draw.name())} ($y$)"
    q.prompt = f"Two judges, {judges}, each gave a score out of 100 to {len(first)} {q.draw.pick(_CONTESTS)}."
    q.exhibits.append(Table(rows=(("$x$", *map(str, first)), ("$y$", *map(str, second))), row_headings=True))
