"""Data in each released format still opens, shows and gets the same marks. make_stored.py wrote the samples."""

import json
import lzma
from pathlib import Path

import pytest
from sqlalchemy import select

from question_bank import Question, mark
from question_bank.papers.adjusting import rescaled
from quizapp.accounts.services import register
from quizapp.attempts.marks import current
from quizapp.attempts.models import Item
from quizapp.classes.models import Member
from quizapp.cli.terminal import print_question
from quizapp.clock import now
from quizapp.database import db, writing
from tests.site.databases import sql
from tests.web.school import PASSWORD
from tests.web.visitor import Visitor

STORED = Path(__file__).parents[1] / "data/stored"
every_format = pytest.mark.parametrize("folder", sorted(STORED.iterdir()), ids=lambda folder: folder.name)


@pytest.fixture
def open_stored(new_app, run, database_url, tmp_path):
    def unpack(folder, *statements):
        (tmp_path / "data").mkdir()
        (file := tmp_path / "data/quizapp.sqlite").write_bytes(
            lzma.decompress((folder / "site.sqlite.xz").read_bytes())
        )
        for statement in statements:
            sql(file, statement)
        assert not database_url or run("move-to-postgresql").exit_code == 0
        return new_app()

    return unpack


@every_format
def test_a_stored_site(folder, open_stored, clock):
    clock.advance(days=1)
    app, facts = open_stored(folder), json.loads((folder / "site.json").read_text())
    for username in ("ada", "teacher"):
        visitor = Visitor(app)
        assert visitor.enter("/sign-in", username=username, password=PASSWORD).status_code == 303
        for address in facts[username]:
            visitor.page(address)
    rows = visitor.page(f"{facts['teacher'][0]}/gradebook").select(".gradebook tbody tr")
    assert {row.th.text: [cell.text for cell in row.select("td")[1:]] for row in rows if row.th} == facts["gradebook"]
    with app.app_context():
        items = db.session.scalars(select(Item).where(Item.score.is_not(None))).all()
        assert len(items) == facts.get("items", 5)
        for item in items:
            assert mark(item.question, item.typed).score == pytest.approx(item.score)


def test_a_cookie_from_before_the_upgrade_still_signs_in_and_can_sign_out(open_stored):
    app = open_stored(STORED / "0002", "UPDATE users SET token = 'earlier' WHERE username = 'teacher'")
    teacher = Visitor(app)
    with teacher.client.session_transaction() as session:
        session["token"] = "earlier"
    assert "signed in as teacher" in teacher.text("/account")
    copy = teacher.after_restart(app)
    teacher.post("/sign-out")
    assert copy.client.get("/account").status_code == 302


def test_a_teachers_mark_from_the_first_revision_still_applies(open_stored):
    overriding = "SELECT item_id, edited_at, part, 0.25, '' FROM answers WHERE text = 'No idea.'"
    app = open_stored(STORED / "0001", f"INSERT INTO overrides (item_id, at, part, score, comment) {overriding}")
    with app.app_context():
        assert current(db.session.scalars(select(Item).join(Item.overrides)).one()).score == 0.25


def test_marks_from_paper_keep_their_set(open_stored):
    app = open_stored(STORED / "0002", "UPDATE assignments SET on_paper = 1", "UPDATE paper_sets SET assignment_id = 1")
    teacher = Visitor(app)
    teacher.enter("/sign-in", username="teacher", password=PASSWORD)
    assert teacher.page("/papers/1").select("a[href='/assignments/1/marks']")
    assert teacher.page("/assignments/1/marks").select("a[href='/papers/1']")


@pytest.mark.parametrize("rule", ["release = 'by_teacher', released_at = closes_at", "release = 'after_close'"])
def test_the_upgrade_gives_no_zero_for_a_paper_that_was_already_released(open_stored, clock, rule):
    absent = "UPDATE attempts SET assignment_id = NULL WHERE user_id = (SELECT id FROM users WHERE username = 'ben')"
    clock.advance(days=1)
    teacher = Visitor(open_stored(STORED / "0002", f"UPDATE assignments SET on_paper = 1, {rule}", absent))
    teacher.enter("/sign-in", username="teacher", password=PASSWORD)
    assert "missing" not in teacher.page("/classes/1/gradebook").select_one(".gradebook").text
    teacher.form("/assignments/1/settings", "form:has([name=weight])").send({"zero_if_absent": "y"})
    teacher.form("/assignments/1/settings", "form:has([name=weight])").send({"title": "Renamed"})
    assert "missing" in teacher.page("/classes/1/gradebook").select_one(".gradebook").text


def test_extra_time_on_an_account_stays_in_each_of_its_classes_and_no_id_is_used_twice(open_stored):
    last_id = "UPDATE sqlite_sequence SET seq = 90 WHERE name = 'users'"
    app = open_stored(STORED / "0012", "UPDATE users SET extra_time = 25 WHERE username = 'ada'", last_id)
    with app.app_context():
        given = [(each.user.username, each.extra_time) for each in db.session.scalars(select(Member))]
        assert {each for each in given if each[1] or each[0] == "ada"} == {("ada", 25)}
        assert register("New", "new", PASSWORD, now()).id == 91


def test_whole_marks_survive_the_upgrade_to_fractions_and_no_id_is_used_twice(open_stored):
    app = open_stored(STORED / "0003", "UPDATE sqlite_sequence SET seq = 90 WHERE name = 'items'")
    with app.app_context():
        items = db.session.scalars(select(Item)).all()
        assert [repr(item.marks) for item in items] == [repr(item.question.marks) for item in items]
        assert any(item.answers and item.gradings for item in items)
        with writing():
            items[0].attempt.items.append(added := Item.issuing(rescaled(items[0].question, 3.5), 9))
        assert added.id == 91
        assert db.session.scalar(select(Item.marks).filter_by(id=91)) == 3.5


@every_format
def test_stored_questions(folder, capsys):
    for line in lzma.decompress((folder / "questions.jsonl.xz").read_bytes()).splitlines():
        sample = json.loads(line)
        question = Question.from_json(sample["question"])
        print_question(question)
        assert capsys.readouterr().out
        for answers, score in sample["marked"]:
            assert mark(question, answers).score == pytest.approx(score), question.family
