from question_bank.datasets.scenario import scenarios
from question_bank.families.common.concepts import concept
from question_bank.families.common.exhibits import figures
from question_bank.families.common.library import LIBRARY
from question_bank.families.common.ranking import allow_either_order, row_names
from question_bank.families.common.wording import somebody
from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.blocks import Table
from question_bank.model.rounding import shown

_RANKS = LIBRARY["rank_x"].model_copy(update={"slips": LIBRARY["rank_x"].slips[:1]})


@family("Ranking with ties", marks=2, minutes=3)
def rank_with_ties(q: Sheet) -> None:
    scenario = q.draw.pick(scenarios())
    low, high = map(scenario.y.in_steps, scenario.y.usual)
    pair, triple, *singles = q.draw.sample(range(low, high + 1), 5)
    values = [scenario.y.from_steps(steps) for steps in q.draw.shuffled([pair] * 2 + [triple] * 3 + singles)]
    q.give("x", "x", values)
    q.declare(_RANKS)
    allow_either_order(q)
    q.prompt = (
        f"{somebody(q, scenario.who)} recorded {scenario.y} (in {scenario.y.units}) for {len(values)} {scenario.items}."
    )
    q.section("Rank the values, from either end, ready for Spearman's coefficient.")
    rows = row_names(len(values))
    boxes = q.boxes("rank_x", 1.5, [f"Rank of {row}" for row in rows])
    q.grid(("", "Value", "Rank"), list(zip(rows, figures(values), boxes, strict=True)))
    in_order = sorted(zip(values, q.column("rank_x"), strict=True))
    places = tuple(str(place + 1) for place in range(len(values)))
    table = (
        ("Value", *figures([v for v, _ in in_order])),
        ("Place", *places),
        ("Rank", *(shown(rank) for _, rank in in_order)),
    )
    q.explain(
        "Put the values in order. Tied values share the mean of the places that they fill.",
        Table(rows=table, row_headings=True),
    )
    q.check("The ranks add up to 36, as the places 1 to 8 do.")
    concept(
        "Which spreadsheet function gives these ranks?",
        ("RANK.AVG", "It gives tied values the mean of their places."),
        ("RANK", "RANK gives every tied value the first of their places."),
        ("RANK.EQ", "RANK.EQ is the newer name of RANK, and does not average ties."),
        ("PERCENTRANK", "That gives a position from 0 to 1, not a rank."),
        ("SORT", "That reorders the values and gives no ranks."),
    ).ask(q, "function", 0.5)
