from question_bank.datasets.shapes import Linear, observational
from question_bank.families.common.exhibits import present
from question_bank.families.common.interpretations import ask_correlation
from question_bank.families.common.sums import ask_sums
from question_bank.families.family import family
from question_bank.families.sheet import Sheet


@family("Pearson's correlation coefficient", marks=5, minutes=10)
def pearson(q: Sheet) -> None:
    present(q, Linear(6, ("strong", "strong", "moderate", "weak"), suits=observational))
    q.section("Calculate Pearson's correlation coefficient, $r$.")
    ask_sums(q, mean_x=0.25, mean_y=0.25, sxx=0.5, syy=0.5, sxy=0.5)
    q.number("pearson_r", 1)
    q.section(
        "Interpret your value of $r$. Describe the direction, strength and form of the relationship,"
        " and say what can be concluded about cause."
    )
    ask_correlation(q, "interpretation", 2)
