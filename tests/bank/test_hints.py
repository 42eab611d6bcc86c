import pytest

from question_bank import Question, generate, list_families
from question_bank.model.markup import latex_number
from question_bank.render.hints import Hints
from question_bank.render.maths import to_html
from quizapp.attempts import guidance
from quizapp.attempts.models import Attempt, Item
from quizapp.database import packed
from tests.examples import issued


@pytest.mark.parametrize(
    "family", [f.id for f in list_families() if any(p.kind == "number" for p in issued(f.id, 1).parts)]
)
def test_every_step_has_hints_that_stop_short_of_its_answer(family):
    question = issued(family, 1)
    hints = Hints(question)
    for part in (part for part in question.all_parts if part.kind == "number"):
        stages = hints.stages(part.step, part.method or question.usual_method)
        assert 1 <= len(stages) <= 3
        assert all(map(to_html, stages))
        assert not any(stage.endswith(f"= {latex_number(part.key)}$") for stage in stages)


def test_a_guided_page_works_its_question_out_once(app, monkeypatch):
    item = Item(frozen=packed(generate("full-analysis", 1).to_json()), method="sums", attempt=Attempt())
    calls, values = [], Question.values
    monkeypatch.setattr(Question, "values", lambda question: calls.append(1) or values(question))
    assert all(guidance.stages(item, part.id) for part in item.question.parts_for("sums") if part.kind == "number")
    assert len(calls) == 1
