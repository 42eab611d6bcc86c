"""Data in each released format still opens, shows and gets the same marks. make_stored.py wrote the samples."""

import json
import lzma
from pathlib import Path

import pytest
from sqlalchemy import select

from question_bank import Question, mark
from quizapp.attempts.models import Item
from quizapp.cli.terminal import print_question
from quizapp.database import db
from tests.web.school import PASSWORD
from tests.web.visitor import Visitor

pytestmark = pytest.mark.parametrize(
    "folder", sorted((Path(__file__).parents[1] / "data/stored").iterdir()), ids=lambda folder: folder.name
)


def test_a_stored_site(folder, new_app, clock, tmp_path, run, database_url):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/quizapp.sqlite").write_bytes(lzma.decompress((folder / "site.sqlite.xz").read_bytes()))
    if database_url:
        assert run("move-to-postgresql").exit_code == 0
    clock.advance(days=1)
    app, facts = new_app(), json.loads((folder / "site.json").read_text())
    for username in ("ada", "teacher"):
        visitor = Visitor(app)
        assert visitor.enter("/sign-in", username=username, password=PASSWORD).status_code == 303
        for address in facts[username]:
            visitor.page(address)
    rows = visitor.page(f"{facts['teacher'][0]}/gradebook").select(".gradebook tbody tr")
    assert {row.th.text: [cell.text for cell in row.select("td")[1:]] for row in rows if row.th} == facts["gradebook"]
    with app.app_context():
        items = db.session.scalars(select(Item)).all()
        assert len(items) == 5
        for item in items:
            assert mark(item.question, item.typed).score == pytest.approx(item.score)


def test_stored_questions(folder, capsys):
    for line in lzma.decompress((folder / "questions.jsonl.xz").read_bytes()).splitlines():
        sample = json.loads(line)
        question = Question.from_json(sample["question"])
        print_question(question)
        assert capsys.readouterr().out
        for answers, score in sample["marked"]:
            assert mark(question, answers).score == pytest.approx(score), question.family
