"""A Moodle backup with a finished quiz for each variant.

An import of questions can carry neither a quiz's settings nor a cloze question's true marks, and a backup can.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import BinaryIO
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from question_bank.lms.xml_tree import DECLARATION, document, fields, node, written, zip_entry
from question_bank.papers.lms.moodle_backup_bank import NEVER_CHANGED, NULL, Bank, as_html, record
from question_bank.papers.lms.moodle_questions import MoodleQuestion, as_name
from question_bank.papers.paper_set import Cover

_VERSION, _RELEASE = 2022112800, "4.1"
_COURSE_CONTEXT = 1_000_000
_DURING, _AFTER_CLOSE = 0x10000, 0x10
_SECRET_UNTIL_CLOSE = ("correctness", "marks", "specificfeedback", "generalfeedback", "rightanswer", "overallfeedback")
_AS_AN_EXAM = {
    "attempts_number": 1,
    "overduehandling": "autosubmit",
    "preferredbehaviour": "deferredfeedback",
    "reviewattempt": _DURING | _AFTER_CLOSE,
    "reviewmaxmarks": _DURING | _AFTER_CLOSE,
    **{f"review{name}": _AFTER_CLOSE for name in _SECRET_UNTIL_CLOSE},
    **{"timeopen": 0, "timeclose": 0, "grademethod": 1, "decimalpoints": 2, "questiondecimalpoints": -1},
    **{"questionsperpage": 0, "navmethod": "free", "shuffleanswers": 0, "password": "", "subnet": ""},
    **{"browsersecurity": "-", **NEVER_CHANGED},
}
_INCLUDED = {
    **dict.fromkeys(("activities", "files", "questionbank", "groups", "filters"), 1),
    **dict.fromkeys(("users", "anonymize", "blocks"), 0),
}
_FILTER_OFF = -1


def write_backup(cover: Cover, mark: str, variants: Mapping[str, Sequence[MoodleQuestion]], file: BinaryIO) -> None:
    bank, paper = Bank(mark), as_name(cover.title) or "Paper"
    names = {quiz: f"{paper} (variant {code})" for quiz, code in enumerate(variants, 1)}
    roots = {"moodle_backup.xml": _contents(paper, mark, names), **_course(paper, len(names))}
    with ZipFile(file, "w") as archive:
        with archive.open(zip_entry("questions.xml"), "w") as listing:
            listing.write(DECLARATION + b"<question_categories>\n")
            for (quiz, name), questions in zip(names.items(), variants.values(), strict=True):
                categories, ids = bank.categories_for(quiz, name, questions)
                listing.writelines(map(written, categories.values()))
                slots, folder = dict(zip(ids, questions, strict=True)), f"activities/quiz_{quiz}"
                roots |= {
                    f"{folder}/module.xml": _module(quiz, len(names)),
                    f"{folder}/quiz.xml": _quiz(quiz, name, cover.minutes, slots),
                    f"{folder}/inforef.xml": _references("question_category", list(categories)),
                    f"{folder}/grades.xml": _grade_column(quiz, name, _total(questions)),
                    f"{folder}/roles.xml": node("roles"),
                    f"{folder}/filters.xml": _without_emoticons(),
                }
            listing.write(b"</question_categories>\n")
        for path, content in ({path: document(root) for path, root in roots.items()} | bank.files()).items():
            archive.writestr(zip_entry(path), content)


def _contents(paper: str, mark: str, names: Mapping[int, str]) -> Element:
    def listed(tag: str, **values: object) -> Element:
        return node(tag, *fields(values))

    about = {"name": "moodle-quizzes.mbz", "moodle_version": _VERSION, "moodle_release": _RELEASE, "backup_date": 0}
    about |= {"backup_version": _VERSION, "backup_release": _RELEASE, "mnet_remoteusers": 0, "include_files": 1}
    origin = {"wwwroot": "", "site_identifier_hash": mark, "system_contextid": 0, "course_contextid": _COURSE_CONTEXT}
    origin |= {"course_id": 1, "course_format": "topics", "course_fullname": paper, "course_shortname": mark}
    origin |= {"course_startdate": 0, "course_enddate": 0}
    detail = listed("detail", type="course", format="moodle2", interactive=1, mode=10, execution=1, executiontime=0)
    detail.set("backup_id", mark)
    quizzes = (
        listed("activity", moduleid=k, sectionid=1, modulename="quiz", title=name, directory=f"activities/quiz_{k}")
        for k, name in names.items()
    )
    section = listed("section", sectionid=1, title=0, directory="sections/section_1")
    course = listed("course", courseid=1, title=mark, directory="course")
    settings = [listed("setting", level="root", name=name, value=value) for name, value in _INCLUDED.items()]
    for level, each in [("section", "section_1"), *(("activity", f"quiz_{quiz}") for quiz in names)]:
        for name, value in (("included", 1), ("userinfo", 0)):
            settings.append(listed("setting", level=level, **{level: each}, name=f"{each}_{name}", value=value))
    information = node(
        "information",
        *fields(about | {f"original_{name}": value for name, value in origin.items()}),
        node("details", detail),
        node("contents", node("activities", *quizzes), node("sections", section), course),
        node("settings", *settings),
    )
    return node("moodle_backup", information)


def _course(paper: str, quizzes: int) -> dict[str, Element]:
    """Moodle uses any group that the course already has by one of these names."""
    keys = range(1, quizzes + 1) if quizzes > 1 else ()
    blank = {"idnumber": "", **as_html(description=""), "enrolmentkey": "", "picture": 0, **NEVER_CHANGED}
    groups = (record("group", key, {"name": f"Variant {key}", **blank}) for key in keys)
    about = {"shortname": paper[:90], "fullname": paper, "idnumber": "", **as_html(summary=""), "format": "topics"}
    course = record("course", 1, about | {"startdate": 0, "enddate": 0, **NEVER_CHANGED})
    course.set("contextid", str(_COURSE_CONTEXT))
    section = {"number": 0, "name": NULL, **as_html(summary=""), "sequence": "", "visible": 1, "availabilityjson": NULL}
    return {
        "course/course.xml": course,
        "course/inforef.xml": _references("group", keys),
        "course/roles.xml": node("roles"),
        "course/filters.xml": node("filters"),
        "sections/section_1/section.xml": record("section", 1, section),
        "sections/section_1/inforef.xml": node("inforef"),
        "groups.xml": node("groups", *groups),
        "roles.xml": node("roles_definition"),
        "scales.xml": node("scales_definition"),
        "outcomes.xml": node("outcomes_definition"),
    }


def _references(kind: str, keys: Sequence[int]) -> Element:
    return node("inforef", node(f"{kind}ref", *(node(kind, node("id", str(key))) for key in keys)))


def _module(quiz: int, quizzes: int) -> Element:
    """Hidden, as it has no dates yet. Whoever is in no other's group gets the last, so everybody has one."""
    if quiz < quizzes:
        rule = {"op": "&", "c": [{"type": "group", "id": quiz}], "showc": [False]}
    else:
        rule = {
            "op": "!|",
            "c": [{"type": "group", "id": other} for other in range(1, quiz)],
            "showc": [False] * (quiz - 1),
        }
    values = {"modulename": "quiz", "sectionid": 1, "sectionnumber": 0, "idnumber": "", "added": 0, "visible": 0}
    values |= {"visibleold": 0, "groupmode": 0, "groupingid": 0, "completion": 0, "completionexpected": 0}
    module = record("module", quiz, values | {"availability": json.dumps(rule) if quizzes > 1 else NULL})
    module.set("version", str(_VERSION))
    return module


def _without_emoticons() -> Element:
    """Moodle would show signs that happen to make a face, such as :( or 8-), as an icon."""
    emoticons = node("filter_active", *fields({"filter": "emoticon", "active": _FILTER_OFF}))
    return node("filters", node("filter_actives", emoticons))


def _total(questions: Iterable[MoodleQuestion]) -> str:
    return f"{sum(question.marks for question in questions):.5f}"


def _grade_column(quiz: int, name: str, total: str) -> Element:
    values = {"itemname": name, "itemtype": "mod", "itemmodule": "quiz", "itemnumber": 0, "sortorder": quiz}
    values |= {"gradetype": 1, "grademin": 0, "grademax": total, "hidden": 1}
    column = record("grade_item", quiz, values | dict.fromkeys(("categoryid", "scaleid", "outcomeid"), NULL))
    return node("activity_gradebook", node("grade_items", column))


def _quiz(quiz: int, name: str, minutes: int, questions: Mapping[int, MoodleQuestion]) -> Element:
    slots = []
    for slot, (key, question) in enumerate(questions.items(), 1):
        use = {"usingcontextid": quiz, "component": "mod_quiz", "questionarea": "slot", "questionbankentryid": key}
        place: dict[str, object] = {"quizid": quiz, "slot": slot, "page": question.number, "requireprevious": 0}
        place |= {"displaynumber": question.shown_as, "maxmark": f"{question.marks:.7f}"}
        reference = record("question_reference", key, use | {"version": NULL})
        slots.append(record("question_instance", key, place, reference))
    total = _total(questions.values())
    values = {"name": name, **as_html(intro=""), "timelimit": 60 * minutes, "sumgrades": total, "grade": total}
    section = record("section", quiz, {"firstslot": 1, "heading": "", "shufflequestions": 0})
    inside = record("quiz", quiz, values | _AS_AN_EXAM, node("question_instances", *slots), node("sections", section))
    return node("activity", inside, id=str(quiz), moduleid=str(quiz), modulename="quiz", contextid=str(quiz))
