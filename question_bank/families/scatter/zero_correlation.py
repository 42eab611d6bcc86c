from question_bank.datasets.curves import Turning
from question_bank.datasets.shapes import facts
from question_bank.families.common.plots import scatter_plot
from question_bank.families.common.wording import introduction
from question_bank.families.family import family
from question_bank.families.sheet import Sheet
from question_bank.model.rounding import shown


@family("When r is near zero", marks=2, minutes=3)
def zero_correlation(q: Sheet) -> None:
    study = q.draw_unseen(Turning(9, "middle"))
    data, found = study.dataset, facts(study)
    q.prompt = f"{introduction(q, study)} The correlation coefficient is $r$ = {shown(found['pearson_r'], 2)}."
    q.exhibits.append(scatter_plot(data))
    q.section(f"What does this value of $r$ show? Does it mean that {data.x} and {data.y} are unrelated?")
    turn = "falls and then rises" if found["parabola_c"] > 0 else "rises and then falls"
    model = f"It shows that there is no linear relationship. They are still related by a curve: {data.y.name} {turn}."
    q.text("answer", 2, "zero-correlation", model)
    q.explain("The rising half and the falling half cancel in $r$. Always plot the data before relying on it.")
