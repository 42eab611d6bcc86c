from question_bank.datasets.irregular import Cloud
from question_bank.families.common.coefficients import Feature, ask_why
from question_bank.families.common.concepts import ask_one_of
from question_bank.families.common.plots import scatter_plot
from question_bank.families.common.wording import introduction
from question_bank.families.family import family
from question_bank.families.sheet import Choice, Sheet
from question_bank.model.markup import literal

_RANKINGS = (
    ("Two judges each put {n} cakes in order, from best to worst.", "the judges agree"),
    ("A coach and a journalist each list {n} players from first to last.", "the two lists agree"),
    ("For {n} runners, only the finishing positions in two races are known.", "the results of the races agree"),
    ("{n} essays are placed in order of merit by a teacher, and again by an examiner.", "the two orders agree"),
)


@family("Pearson or Spearman?", marks=2, minutes=3)
def choose_coefficient(q: Sheet) -> None:
    feature: Feature = q.draw.pick(("straight", "straight", "outlier", "curve", "ranks"))
    if feature == "ranks":
        setting, aim = q.draw.pick(_RANKINGS)
        q.prompt = f"{setting.format(n=q.draw.whole(7, 15))} {literal(q.draw.name())} wants to measure how well {aim}."
    else:
        study = q.draw_unseen(Cloud("outlier" if feature == "outlier" else "curved" if feature == "curve" else "tight"))
        q.prompt = introduction(q, study)
        q.exhibits.append(scatter_plot(study.dataset))
    q.section("Choose the more suitable correlation coefficient, and say what it is about the data that decides it.")
    options = {
        "pearson": Choice(
            "Pearson's $r$", "Pearson's r suits measurements that follow a straight line with no outliers."
        ),
        "spearman": Choice(r"Spearman's $\rho$", "Spearman's ρ is for ranks, steady curves and data with outliers."),
    }
    ask_one_of(q, "coefficient", 1, "The coefficient", options, "pearson" if feature == "straight" else "spearman")
    ask_why(q, 1, feature, "Your reason", explained=False)
