"""The backup is read as Moodle's restore reads it."""

import hashlib
import io
import json
import re
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import pytest

from question_bank import generate
from question_bank.papers.lms.moodle import MOST_QUIZZES
from tests.papers.making import moodle_files
from tests.papers.test_lms import FAMILIES, issued, own_data
from tests.papers.test_lms_safety import HOSTILE


def backup(variants):
    package = ZipFile(io.BytesIO(moodle_files("Paper", 90, variants)["moodle-quizzes.mbz"]))
    return package, {name: fromstring(package.read(name)) for name in package.namelist() if name.endswith(".xml")}


def test_a_quiz_has_every_question_with_its_true_marks_gaps_and_pictures():
    questions = [*map(issued, FAMILIES), generate("covariance", 1, dataset=own_data(HOSTILE))]
    package, files = backup({"A": questions})
    quiz, stored = files["activities/quiz_1/quiz.xml"], files["questions.xml"].findall(".//questions/question")
    by_id, marks = {each.get("id"): each for each in stored}, [0] * len(questions)
    for slot in quiz.iter("question_instance"):
        marks[int(slot.findtext("page")) - 1] += (most := float(slot.findtext("maxmark")))
        question = by_id[slot.findtext(".//questionbankentryid")]
        gaps = [by_id[each] for each in question.findtext(".//sequence", "").split(",") if each]
        places = re.findall(r"\{#(\d+)\}", question.findtext("questiontext"))
        assert list(map(int, places)) == list(range(1, len(gaps) + 1))
        assert not gaps or sum(float(gap.findtext("defaultmark")) for gap in gaps) == pytest.approx(most, abs=1e-5)
        assert all(gap.find(".//answer[fraction='1']") is not None for gap in gaps)
    assert marks == pytest.approx([each.marks for each in questions])
    column = files["activities/quiz_1/grades.xml"].findtext(".//grademax")
    assert float(quiz.findtext("quiz/grade")) == float(column) == pytest.approx(sum(marks))
    listed = {tuple(map(each.findtext, ("itemid", "filearea", "filename"))): each for each in files["files.xml"]}
    assert listed.keys() == {
        (question.get("id"), area, name)
        for question in stored
        for area in ("questiontext", "generalfeedback", "graderinfo")
        for name in re.findall(r'@@PLUGINFILE@@/([^"]+)"', question.findtext(f".//{area}", ""))
    }
    for digest in (each.findtext("contenthash") for each in listed.values()):
        assert hashlib.sha1(package.read(f"files/{digest[:2]}/{digest}")).hexdigest() == digest


def test_a_quiz_starts_hidden_with_one_timed_attempt_and_shows_nothing_before_it_closes():
    _, files = backup({"A": [issued("pearson")]})
    quiz, module = files["activities/quiz_1/quiz.xml"].find("quiz"), files["activities/quiz_1/module.xml"]
    assert (module.findtext("visible"), quiz.findtext("attempts_number"), quiz.findtext("timelimit")) == (
        "0",
        "1",
        "5400",
    )
    while_open = 0x1100
    assert not any(int(each.text) & while_open for each in quiz if each.tag.startswith("review"))
    assert "group" not in module.findtext("availability") and not len(files["groups.xml"])


def test_each_quiz_turns_off_emoticons_and_the_course_keeps_its_own_filters():
    _, files = backup({code: [issued("pearson")] for code in "AB"})
    settings = {each.findtext("name"): each.findtext("value") for each in files["moodle_backup.xml"].iter("setting")}
    assert settings["filters"] == "1" and not len(files["course/filters.xml"])
    for quiz in (1, 2):
        changed = files[f"activities/quiz_{quiz}/filters.xml"].findall("filter_actives/filter_active")
        assert [(each.findtext("filter"), each.findtext("active")) for each in changed] == [("emoticon", "-1")]


@pytest.mark.parametrize(("group", "shown"), [("Variant 1", 1), ("Variant 2", 2), ("Variant 3", 3), ("Choir", 3)])
def test_every_student_is_offered_one_quiz(group, shown):
    _, files = backup({code: [generate("pearson", seed)] for seed, code in enumerate("ABC")})
    names = {int(each.get("id")): each.findtext("name") for each in files["groups.xml"]}

    def is_offered(quiz):
        rule = json.loads(files[f"activities/quiz_{quiz}/module.xml"].findtext("availability"))
        met = [names[each["id"]] == group for each in rule["c"]]
        return {"&": all(met), "!|": not any(met)}[rule["op"]]

    assert list(filter(is_offered, (1, 2, 3))) == [shown]


def test_very_many_variants_go_only_to_the_question_bank():
    variants = {f"V{place}": [issued("match-r")] for place in range(MOST_QUIZZES + 1)}
    assert list(moodle_files("Paper", 90, variants)) == ["moodle.xml"]
