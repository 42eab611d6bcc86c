from question_bank.datasets.shapes import Linear, observational
from question_bank.families.common import anova, interpretations
from question_bank.families.common.exhibits import present
from question_bank.families.common.plots import line_plot, residual_plot
from question_bank.families.common.predicting import give_at
from question_bank.families.common.sums import ask_sums
from question_bank.families.common.wording import fitted_equation
from question_bank.families.family import family
from question_bank.families.sheet import Sheet


@family("A full regression analysis", marks=10, minutes=25)
def full_analysis(q: Sheet) -> None:
    study = present(q, Linear(8, ("strong", "strong", "strong", "moderate"), suits=observational))
    data = study.dataset
    at = give_at(q, study, outside=False)

    q.section(
        "Calculate Pearson's correlation coefficient, $r$. Describe the direction,"
        " strength and form of the relationship, and say what can be concluded about cause."
    )
    ask_sums(q, mean_x=0.25, mean_y=0.25, sxx=0.25, syy=0.25, sxy=0.25)
    q.number("pearson_r", 0.75)
    interpretations.ask_correlation(q, "interpret_r", 1)

    q.section(rf"Find the least-squares line $\hat{{y}} = a + bx$, predict {data.y} at {at}, and interpret the slope.")
    q.number("slope", 0.75)
    q.number("intercept", 0.5)
    q.explain(f"The line is {fitted_equation(q)}.")
    q.number("prediction", 0.5, unit=data.y.unit)
    q.explain(line_plot(q, data, q["at"]))
    interpretations.ask_slope(q, "interpret_slope", 1)

    q.section("Complete the analysis of variance table.")
    anova.ask_anova(q, 2.25)
    anova.work_anova(q)
    anova.check_t_squared(q)

    q.section(f"Test {anova.HYPOTHESIS}, that the population slope is zero, at the 5% level.", anova.f_table(q))
    anova.compare_with_critical_f(q)
    interpretations.ask_conclusion(q, "conclusion", 1, anova.P_OF_F)

    q.section("Calculate $R^2$, and say what it means.")
    q.number("r_squared", 0.5)
    anova.check_r_squared(q)
    interpretations.ask_r_squared(q, "interpret_r_squared", 0.5)
    q.explain("A curve or a funnel in the residuals would count against the line.", residual_plot(q))
