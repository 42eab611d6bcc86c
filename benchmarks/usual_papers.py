"""Three papers of 50 marks, as 0.1.0 drew them. Their families are named, so that every version does the same work."""

from question_bank.papers.blueprint import Blueprint
from question_bank.papers.plan import Plan

# The questions of 2, 5 and 10 marks.
_FAMILIES = {
    1: (
        "interpret-slope rank-with-ties spot-multicollinearity residual r-from-coefficients",
        "normal-equations slope-test draw-scatter pearson",
        "explain-correlation-and-regression multiple-regression",
    ),
    2: (
        "adjusted-r-squared correlation-and-cause interpret-r-squared spot-the-error choose-coefficient",
        "anova-table draw-scatter recover-from-lines normal-equations",
        "pearson-and-spearman explain-correlation-and-regression",
    ),
    3: (
        "covariance define-term interpret-r-squared spot-the-error conclude-slope-test",
        "angle-between-lines compare-models normal-equations spearman-ties",
        "pearson-and-spearman explain-correlation-and-regression",
    ),
}
NUMBERS = tuple(_FAMILIES)


def usual_paper(number: int = 1) -> Plan:
    sections = [{"families": names.split()} for names in _FAMILIES[number]]
    return Blueprint.from_json({"section": sections}).plan(number)
