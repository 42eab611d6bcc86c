from question_bank import built_in
from quizapp.demo_class import build_demo
from tests.web.visitor import Visitor


def test_the_demo_class_has_marks_slips_and_answers_to_review(app, clock):
    with app.app_context():
        build_demo("a password", clock())
    teacher = Visitor(app)
    teacher.enter("/sign-in", username="teacher", password="a password")
    assert len(teacher.page("/classes/1/gradebook").select("tbody tr")) == 30
    assert "to review" in teacher.text("/classes/1")
    assert any(f"of 29 {words}" in teacher.text("/assignments/2/analysis") for words in built_in().slip_words.values())
