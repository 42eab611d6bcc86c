from question_bank.datasets.shapes import Linear, observational
from question_bank.families.common.exhibits import present
from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.markup import literal


@family("Correlation and cause", marks=2, minutes=3)
def correlation_and_cause(q: Sheet) -> None:
    study = present(q, Linear(10, ("strong", "moderate"), suits=observational))
    data, scenario = study.dataset, study.scenario
    claim = scenario.claim if scenario else f"a change in {data.x} causes a change in {data.y}"
    q.prompt += (
        f" The correlation coefficient is $r$ = {q.shown('pearson_r')}."
        f" {literal(q.draw.name())} claims that this shows that {claim}."
    )
    q.section("Comment on the claim, and offer another explanation of the correlation.")
    example = f", such as {data.confounders[0]}," if data.confounders else ""
    alternative = scenario.alternative if scenario else f"A third variable{example} could affect both."
    q.text("answer", 2, "cause", f"A correlation does not establish cause. {alternative}")
