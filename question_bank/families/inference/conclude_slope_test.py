from question_bank.datasets.shapes import Linear
from question_bank.families.common.anova import HYPOTHESIS, P_OF_T
from question_bank.families.common.exhibits import present
from question_bank.families.common.interpretations import ask_conclusion
from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.rounding import decimals_for, shown


@family("Concluding a test of the slope", marks=2, minutes=3)
def conclude_slope_test(q: Sheet) -> None:
    present(q, Linear(q.draw.whole(8, 14), ("strong", "moderate", "moderate", "weak")))
    p = q[P_OF_T]
    q.prefer(not 0.04 < p < 0.06)
    q.prompt += (
        rf" A two-sided test of {HYPOTHESIS}, where $\beta_1$ is the population slope,"
        f" gives $t$ = {q.shown('t')} and $p$ = {shown(p, decimals_for(p, 2))}."
    )
    q.section("State your decision at the 5% level, and say what it means in this context.")
    q.explain(f"The $p$-value is {'below' if p < 0.05 else 'not below'} 0.05.")
    ask_conclusion(q, "answer", 2, P_OF_T)
