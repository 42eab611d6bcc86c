from question_bank import built_in
from quizapp.demo_class import build_demo
from tests.web.visitor import Visitor


def test_the_demo_is_a_term_in_progress(app, clock):
    with app.app_context():
        struggling = build_demo("a password", clock())[1][1].name
    teacher = Visitor(app)
    teacher.enter("/sign-in", username="teacher", password="a password")
    book = teacher.page("/classes/1/gradebook").select_one("tbody")
    assert len(book.select("tr")) == 30 and all(words in book.text for words in ("resit", "so far", "missing"))
    assert all(
        words in teacher.text("/classes/1") for words in ("to review", "1 new query", "Closes in", "not started")
    )
    assert any(f"of 30 {words}" in teacher.text("/assignments/2/analysis") for words in built_in().slip_words.values())
    first = teacher.page("/classes/1/help").select_one("#concerns li").text
    assert all(words in first for words in (struggling, "Missing", "Weak in"))
    assert "Ice creams and temperature" in teacher.text("/questions") and "Unit test" in teacher.text("/papers")
