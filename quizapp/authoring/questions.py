"""A teacher's questions: their drafts, their versions, and who may use them."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, select
from sqlalchemy.orm import joinedload

from question_bank import Family, InputError
from question_bank.authoring.inheriting import table_in
from question_bank.authoring.record import Raw
from question_bank.authoring.sharing import parsed
from question_bank.toml_file import MAX_BYTES, parse
from quizapp.accounts.models import User
from quizapp.authoring.checking import Check, checked
from quizapp.authoring.editor.file_text import rewritten
from quizapp.authoring.models import Opening, OwnQuestion, Version
from quizapp.classes.models import Course
from quizapp.database import db, writing
from quizapp.refusals import Refused, Stale

BLANK = 'title = "New question"\nminutes = 5\ntext = ""\n\n[[section]]\nask = ""\n'
_LATEST = (Version.question_id == OwnQuestion.id) & (Version.number == OwnQuestion.version)


class OpenPage(NamedTuple):
    """An editor's page, and the revision of the draft that it began from."""

    key: str
    revision: int


class Offered(NamedTuple):
    question: OwnQuestion
    family: Family


def questions_of(teacher: User) -> Sequence[OwnQuestion]:
    return db.session.scalars(select(OwnQuestion).filter_by(owner_id=teacher.id).order_by(OwnQuestion.id.desc())).all()


def offered_to(teacher: User) -> dict[str, Offered]:
    """By family: the latest version of each of their own questions, and of those that colleagues share."""
    visible = (OwnQuestion.owner_id == teacher.id) | OwnQuestion.is_shared
    both = select(OwnQuestion, Version).join(Version, _LATEST).where(visible).options(joinedload(OwnQuestion.owner))
    rows = db.session.execute(both.order_by(OwnQuestion.id.desc()))
    return {question.family_id: Offered(question, version.family) for question, version in rows}


def open_to(courses: Sequence[Course]) -> list[Family]:
    opened = select(Opening.question_id).where(Opening.course_id.in_([course.id for course in courses]))
    latest = select(Version).join(OwnQuestion, _LATEST).where(OwnQuestion.id.in_(opened)).order_by(OwnQuestion.id)
    return [version.family for version in db.session.scalars(latest)]


def is_deleted(question_id: int) -> bool:
    return db.session.get(OwnQuestion, question_id) is None


def versions_of(question: OwnQuestion) -> Sequence[Version]:
    return db.session.scalars(select(Version).filter_by(question_id=question.id).order_by(Version.number.desc())).all()


def _title_in(source: str, otherwise: str) -> str:
    with suppress(InputError):
        return " ".join(str(parsed(source).get("title", "")).replace("\0", "").split())[:120] or otherwise
    return otherwise


def _check_size(source: str) -> None:
    if len(source.encode()) > MAX_BYTES:
        raise Refused(
            f"A question may have at most {MAX_BYTES:,} bytes, so this is not saved. Remove a picture or some data."
        )


def create_question(teacher: User, source: str, now: datetime) -> OwnQuestion:
    _check_size(source)
    question = OwnQuestion(owner_id=teacher.id, title=_title_in(source, "Untitled"), draft=source, edited_at=now)
    with writing() as session:
        session.add(question)
    return question


def titled(source: str, title: str) -> str:
    """A draft that is not TOML keeps the title that it has."""
    with suppress(InputError):
        return rewritten(source, parse(source, "file") | {"title": title})
    return source


def as_own(family: Family, title: str) -> str:
    """Its file, with its topic and with the shared phrases that it prints, so that those can be reworded too."""
    raw: Raw = parse(family.source, "file") | {"title": title}
    if family.topic in family.topics:
        raw["topic"] = family.topic
    shared = {name: words for _, text in family.shared for name, words in table_in(parsed(text), "words").items()}
    own = {name for draft in family.script.drafts.values() for name in draft.file.named}
    while wanted := [name for name in re.findall(r"\{(\w+)[:}]", str(raw)) if name in shared and name not in own]:
        own.add(wanted[0])
        raw.setdefault("words", {})[wanted[0]] = shared[wanted[0]]
    return rewritten(family.source, raw)


def save_draft(
    question: OwnQuestion,
    source: str,
    page: OpenPage | None,
    now: datetime,
    *,
    stays_open: bool = False,
    undo_to: str = "",
) -> None:
    """With no `page`, it replaces whatever is there. A page that `stays_open` may save again."""
    _check_size(source)
    title = _title_in(source, question.title)
    with writing() as session:
        if source == question.draft and (stays_open or not question.saved_by):
            return
        if page and page.revision != question.revision and page.key != question.saved_by and source != question.draft:
            raise Stale("The draft was changed in another tab or window after you opened this page.")
        latest = session.get(Version, (question.id, question.version))
        question.draft, question.undone_draft = source, undo_to
        question.title, question.edited_at = title, now
        question.revision += 1
        question.saved_by = page.key if page and stays_open else ""
        question.has_changes = not latest or latest.source != source


def make_version(question: OwnQuestion, now: datetime, *, despite_faults: bool = False) -> Check:
    """Checks the draft and, if it passes, makes it the version that is used from now on."""
    source = question.draft
    check = checked(question.family_id, source)
    if check.fatal or (check.faults and not despite_faults):
        return check
    with writing() as session:
        if question.draft != source:
            raise Stale("The draft changed while it was being checked. Check it again.")
        if question.has_changes:
            question.version, question.has_changes = question.version + 1, False
            session.add(Version(question_id=question.id, number=question.version, source=source, at=now))
    return check


def import_question(teacher: User, source: str, now: datetime) -> tuple[OwnQuestion, Check]:
    """Raises InputError, and keeps nothing, if it cannot be used. One with lesser faults is left as a draft."""
    question = create_question(teacher, source, now)
    check = make_version(question, now)
    if fault := check.fatal:
        delete_question(question)
        raise InputError(fault.text)
    return question, check


def classes_practising(question: OwnQuestion) -> list[int]:
    return list(db.session.scalars(select(Opening.course_id).filter_by(question_id=question.id)))


def set_sharing(question: OwnQuestion, course_ids: Collection[int], *, with_colleagues: bool) -> None:
    with writing() as session:
        question.is_shared = with_colleagues
        session.execute(delete(Opening).filter_by(question_id=question.id))
        present = session.scalars(select(Course.id).where(Course.id.in_(course_ids))).all()
        session.add_all(Opening(question_id=question.id, course_id=each) for each in present)


def delete_question(question: OwnQuestion) -> None:
    with writing() as session:
        session.delete(question)
