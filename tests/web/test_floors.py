"""What import-linter cannot see, because it knows modules and not the names in them."""

import re
from pathlib import Path

import quizapp


def test_only_services_open_transactions():
    root = Path(quizapp.__file__).parent
    above = [file for folder in ("cli", "server", "pages", "web") for file in (root / folder).rglob("*.py")]
    assert above
    opening = re.compile(r"\b(writing|write_in_turns)\(")
    assert [file for file in (root / "app.py", *above) if opening.search(file.read_text("utf-8"))] == []
