"""Moodle XML, for the question bank. Each variant has its own category.

It is written as text, which takes a third of the time that a tree does.
"""

import base64
from collections.abc import Iterable, Iterator

from question_bank.lms.gaps import Gap
from question_bank.lms.xml_tree import DECLARATION, as_is
from question_bank.papers.lms.moodle_questions import MoodleQuestion, as_name

BANK_START, BANK_END = DECLARATION + b"<quiz>\n", b"</quiz>\n"


def bank_entries(title: str, mark: str, code: str, questions: Iterable[MoodleQuestion], scale: int) -> Iterator[bytes]:
    """Of one variant. `mark` keeps this paper's categories apart from those of another with its title."""
    yield _category(title, mark, code).encode()
    for question in questions:
        yield (_cloze(question) if question.gaps else _essay(question, scale)).encode()


def _cloze(question: MoodleQuestion) -> str:
    return _entry(question, "cloze", sum(weight for _, weight in question.gaps))


def _essay(question: MoodleQuestion, scale: int) -> str:
    settings = [f"  <{name}>{value}</{name}>\n" for name, value in question.essay_settings().items()]
    guide, template = _field("graderinfo", question.guide, question), _field("responsetemplate", "", question)
    return _entry(question, "essay", question.marks * scale, *settings, guide, template)


def _entry(question: MoodleQuestion, kind: str, grade: float, *more: str) -> str:
    return _question(
        kind,
        f"  <name>\n{_text(question.name)}  </name>\n",
        _field("questiontext", question.stem + question.with_gaps(Gap.source), question),
        _field("generalfeedback", question.solution, question),
        f"  <defaultgrade>{grade:g}</defaultgrade>\n",
        *more,
    )


def _question(kind: str, *inside: str) -> str:
    return f'<question type="{kind}">\n{"".join(inside)}</question>\n'


def _text(text: str) -> str:
    return f"    <text>{as_is(text)}</text>\n" if text else "    <text />\n"


def _field(tag: str, text: str, question: MoodleQuestion) -> str:
    # A picture is named by its digest, so the name needs no escaping.
    files = [
        f'    <file name="{name}" path="/" encoding="base64">{base64.b64encode(content).decode()}</file>\n'
        for name, content in question.pictures_in(text).items()
    ]
    return f'  <{tag} format="html">\n{_text(text)}{"".join(files)}  </{tag}>\n'


def _category(title: str, mark: str, code: str) -> str:
    # A slash in a name is doubled, and a space keeps it from joining the slash before the name.
    paper = as_name(title).replace("/", "//") or "Paper"
    path = f"$course$/top/{' ' * paper.startswith('/')}{paper} ({mark})/Variant {code}"
    return _question("category", f"  <category>\n{_text(path)}  </category>\n")
