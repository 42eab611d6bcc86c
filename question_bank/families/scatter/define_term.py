from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.markup import literal

# The rubric has the points NAME_1 and NAME_2 for each term.
TERMS = {
    "bivariate": ("bivariate data", "Two variables are measured on each individual, so the values come in pairs."),
    "scatter": ("a scatter plot", "It is a graph of two variables, in which each pair of values is shown as a point."),
    "correlation": ("correlation", "It measures the strength and direction of the relationship between two variables."),
    "covariance": (
        "covariance",
        "It is the average product of the deviations from the means. It shows whether two variables move together.",
    ),
    "spearman": (
        "Spearman's coefficient",
        "It is a correlation calculated from ranks. It measures how monotonic a relationship is.",
    ),
    "regression": (
        "regression",
        "It fits a line or equation to data, so that one variable can be predicted from another.",
    ),
    "least_squares": (
        "the principle of least squares",
        "The best line is the one that minimises the sum of the squared residuals.",
    ),
    "residual": ("a residual", "It is the observed value minus the value predicted by the line."),
    "r_squared": (
        "the coefficient of determination",
        "It is the proportion of the variation in y that is explained by the model.",
    ),
    "extrapolation": ("extrapolation", "It is making a prediction outside the range of the observed data."),
    "confounder": ("a confounder", "It is a third variable that affects both of the variables being studied."),
    "outlier": ("an outlier", "It is a point that lies far from the pattern of the other points."),
    "multicollinearity": (
        "multicollinearity",
        "Two or more predictors in a regression are strongly correlated with each other.",
    ),
    "multiple": ("multiple regression", "It predicts one outcome from two or more predictors."),
    "monotonic": (
        "a monotonic relationship",
        "As one variable increases, the other always rises or always falls, though not necessarily in a straight line.",
    ),
    "heteroscedasticity": ("heteroscedasticity", "The spread of the residuals is not constant along the line."),
}


@family("Defining a term", marks=2, minutes=3)
def define_term(q: Sheet) -> None:
    name = q.draw.pick(list(TERMS))
    term, model = TERMS[name]
    q.prompt = f"{literal(q.draw.name())} missed a lesson, and asks you about a term in the notes."
    q.section(f"In one or two sentences, explain what is meant by {term}.")
    q.text("answer", 2, "definitions", model, points=(f"{name}_1", f"{name}_2"))
