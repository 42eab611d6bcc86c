from question_bank.datasets.shapes import Linear, observational
from question_bank.families.common.exhibits import present
from question_bank.families.common.interpretations import ask_correlation
from question_bank.families.family import family
from question_bank.families.sheet import Sheet


@family("Interpreting a correlation", marks=2, minutes=3)
def interpret_correlation(q: Sheet) -> None:
    present(q, Linear(10, ("strong", "moderate", "weak"), suits=observational))
    q.prompt += f" The correlation coefficient is $r$ = {q.shown('pearson_r')}."
    q.section("Say what this shows about the relationship, and what it does not show.")
    ask_correlation(q, "answer", 2)
