from question_bank.datasets.shapes import Linear, Study
from question_bank.families.common.concepts import Concept, concept
from question_bank.families.common.plots import scatter_plot
from question_bank.families.common.wording import introduction
from question_bank.families.family import family
from question_bank.families.sheet import Sheet


def _pools(q: Sheet, study: Study) -> dict[str, list[Concept]]:
    x, y = study.dataset.x, study.dataset.y
    by_regression = ("Regression", "Regression gives an equation, from which values and rates of change are read.")
    by_correlation = ("Correlation", "Correlation gives one number for the strength and direction of the association.")
    either = (
        "Either, as they are the same thing",
        "They are related, but one measures association and the other predicts.",
    )
    ends = ("A number from −1 to 1", "A correlation is a single number between −1 and 1.")
    line = ("An equation", "Regression gives an equation, with an intercept and a slope.")
    verdict = ("A verdict on cause", "Neither method can show cause.")
    return {
        "purpose": [
            concept(
                f"Which method would estimate {y} for a new case, given its {x}?", by_regression, by_correlation, either
            ),
            concept(
                f"Which method would say by how much {y} differs for each unit of {x}?",
                by_regression,
                by_correlation,
                either,
            ),
            concept(
                f"Which method would say only how closely {x} and {y} go together?",
                by_correlation,
                by_regression,
                either,
            ),
        ],
        "symmetry": [
            concept(
                f"If {x} and {y} swap roles, what changes?",
                (
                    "The regression line, but not the correlation",
                    "r treats both alike, but each line minimises errors in its own outcome.",
                ),
                ("The sign of the correlation, but not the line", "Swapping the variables leaves r as it is."),
                ("Neither", "The line of x on y is a different line, unless r is ±1."),
                ("Both", "r is symmetric, so it stays the same."),
            )
        ],
        "output": [
            concept("What is the result of a regression?", line, ends, verdict),
            concept("What is the result of a correlation analysis?", ends, line, verdict),
        ],
        "roles": [
            concept(
                "Which method treats the two variables alike?",
                ("Only correlation", "Regression predicts one variable from the other, so their roles differ."),
                ("Only regression", "Regression must be told which variable to predict."),
                ("Both", "Swapping the variables gives a different regression line."),
                ("Neither", "Correlation gives the same answer whichever variable comes first."),
            ),
            concept(
                "Which method needs one variable to be named as dependent?",
                ("Only regression", "Regression predicts one variable from the other. Correlation treats both alike."),
                ("Only correlation", "Correlation treats the two variables alike."),
                ("Both", "Correlation gives the same answer whichever variable comes first."),
                ("Neither", "Regression must be told which variable to predict."),
            ),
        ],
        "units": [
            concept(
                f"Which result has the units of {y} divided by the units of {x}?",
                ("The slope", "It is a change in y for each unit of x."),
                ("The correlation", "r has no units."),
                ("The intercept", "The intercept is in the units of y alone."),
                ("Both the slope and the correlation", "The units cancel in r."),
            ),
            concept(
                f"If {y} were recorded in a unit {q.draw.pick(('ten', 'a hundred'))} times smaller, what would change?",
                (
                    "The slope and intercept, but not the correlation",
                    "The line is in the units of the data, and r has none.",
                ),
                ("The correlation, but not the line", "r has no units, so it cannot change."),
                ("The slope, the intercept and the correlation", "The units cancel in r."),
                ("Nothing", "The line must give its predictions in the new unit."),
            ),
        ],
    }


@family("Correlation or regression?", marks=5, minutes=5)
def correlation_vs_regression(q: Sheet) -> None:
    study = q.draw_unseen(Linear(12, ("strong", "moderate")))
    q.prompt = f"{introduction(q, study)} Both correlation and regression could be used."
    q.exhibits.append(scatter_plot(study.dataset))
    q.section("Compare the two methods.")
    for name, pool in _pools(q, study).items():
        q.draw.pick(pool).ask(q, name, 1)
