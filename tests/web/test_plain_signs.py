"""Labels and signs that must not mislead."""

import io

from tests.web.school import OWN_QUESTION
from tests.web.visitor import soup


def test_a_question_with_blank_boxes_is_not_ticked_as_answered(school, ana):
    attempt = school.start(ana, school.assign())
    ana.save(attempt, q=2, sxx="9")
    first, second = ana.page(attempt).select(".navigator button")[:2]
    assert (first.text, second.text, second["aria-label"]) == ("1", "2 •", "Question 2, started")
    assert "left blank" in ana.text(f"{attempt}/summary")


def test_a_number_that_the_editor_named_needs_a_label(school):
    question = school.write_question(OWN_QUESTION)
    form = school.teacher.form(question, "#editor")
    add = form.page.find("button", string="Add a number")
    school.teacher.page(form.send({add["name"]: add["value"]}).location or question)
    source = school.teacher.client.get(f"{question}/export").text.replace('formula = ""', 'formula = "6 * 7"')
    assert 'name = "answer1"' in source

    refusal = school.teacher.post("/questions", {"file": (io.BytesIO(source.encode()), "own.toml")})
    assert "“Label”: This is still needed." in soup(refusal).text
    for mended in ('name = "answer1"\nlabel = "Total"', 'name = "total"', 'name = "answer1"\nsymbol = "T"'):
        assert "Answer1" not in school.teacher.text(
            school.write_question(source.replace('name = "answer1"', mended)) + "/preview"
        )


def test_the_preview_says_that_it_guessed_the_order_of_names_and_lets_it_be_changed(school):
    preview = school.preview("Eve,Stone\n")
    assert preview.page.select_one("tbody th").text == "Stone Eve"
    assert preview.page.select("#name-order") and preview.page.select("#columns[open]")
    again = preview.after({"column-first": 0, "column-last": 1}, update="")
    assert again.page.select_one("tbody th").text == "Eve Stone" and not again.page.select("#name-order")
    again.send()
    assert list(school.gradebook()) == ["Eve Stone"]
    assert not school.preview("First name,Surname\nAl,Wood\n").page.select("#name-order")
