import pytest

from question_bank import generate, list_families
from question_bank.model.markup import latex_number
from question_bank.render.hints import hints
from question_bank.render.maths import to_html


@pytest.mark.parametrize(
    "family", [f.id for f in list_families() if any(p.kind == "number" for p in generate(f, 1).parts)]
)
def test_every_step_has_hints_that_stop_short_of_its_answer(family):
    question = generate(family, 1)
    for part in (part for part in question.all_parts if part.kind == "number"):
        stages = hints(question, part.step, part.method or question.usual_method)
        assert 1 <= len(stages) <= 3
        assert all(map(to_html, stages))
        assert not any(stage.endswith(f"= {latex_number(part.key)}$") for stage in stages)
