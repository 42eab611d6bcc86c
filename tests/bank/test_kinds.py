"""What every kind of part must have, and that nothing else needs to know the kinds."""

import re
from pathlib import Path
from typing import get_args

import pytest

import question_bank
import quizapp
from question_bank import InputError, Question, generate
from question_bank.kinds import KINDS, kind_of
from question_bank.model.parts import Part
from question_bank.verify.fairness import key_faults

BANK, APP = (Path(package.__file__).parent for package in (question_bank, quizapp))
RECORDS = get_args(get_args(Part)[0])


def test_every_record_has_a_kind_and_no_two_kinds_share_a_box():
    assert {kind.name for kind in KINDS} == {record.model_fields["kind"].default for record in RECORDS}
    boxes = [box for kind in KINDS for box in (kind.name, *kind.other_boxes)]
    assert len(boxes) == len(set(boxes))


@pytest.mark.parametrize("name", [kind.name for kind in KINDS])
def test_a_kind_has_a_template_for_each_output(name):
    assert (BANK / f"papers/pdf/kinds/{name}.typ").is_file()
    assert {file.name for file in (APP / "templates/kinds" / name).iterdir()} == {"input.html", "marked.html"}


def test_only_the_accessor_for_numbers_tests_the_kind_of_a_part():
    records = "|".join(record.__name__ for record in RECORDS)
    testing = re.compile(rf"(isinstance\(.*|case )\b({records})\b|part(\.kind|\[.kind.\]) (==|!=|in|not in) ")
    sources = (file for root in (BANK, APP) for file in root.rglob("*") if file.suffix in (".py", ".html", ".typ"))
    assert [file.name for file in sources for _ in testing.finditer(file.read_text("utf-8"))] == ["question.py"]


def test_a_teacher_reads_a_choice_as_its_words_and_other_answers_as_typed():
    choice, points, *_ = generate("draw-scatter", 1).parts
    choice = choice.model_copy(update={"options": [choice.options[0].model_copy(update={"text": "It's $x$ & y"})]})
    assert [kind_of(choice).in_words(choice, typed) for typed in ("a", "z")] == ["It's x & y", ""]
    assert kind_of(points).in_words(points, "(1, 2)") == "(1, 2)"


def test_verify_expects_the_key_to_earn_the_marks_unless_the_kind_is_marked_by_hand(monkeypatch):
    question = generate("interpret-slope", 1)
    (part,) = question.parts
    question = question.model_copy(update={"parts": (part.model_copy(update={"key": "See the teacher."}),)})
    assert list(key_faults(question))
    monkeypatch.setattr(type(kind_of(part)), "by_hand", True)
    assert not list(key_faults(question))


def test_the_key_of_a_choice_is_one_of_its_options():
    frozen = generate("draw-scatter", 1).to_json()
    frozen["parts"][0]["key"] = "z"
    with pytest.raises(InputError, match="is not one of its options"):
        Question.from_json(frozen)
