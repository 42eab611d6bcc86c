import re
from pathlib import Path

import pytest

import quizapp

STATIC = Path(quizapp.__file__).parent / "static"


@pytest.mark.parametrize("script", sorted(STATIC.glob("*.js")), ids=lambda script: script.name)
def test_a_script_is_sent_whole_and_for_keeping(app, script):
    reply = app.test_client().get(f"{app.static_url_path}/{script.name}")
    assert reply.mimetype == "text/javascript" and reply.cache_control.max_age > 86400 and not reply.vary
    assert not re.search(r"^import\b", reply.text, re.MULTILINE)
    assert reply.text.count("\nexport ") == script.read_text(encoding="utf-8").count("\nexport ")


def test_no_imported_module_keeps_state():
    imported = {name for each in STATIC.glob("*.js") for name in re.findall(r'"\./(.+?)";', each.read_text("utf-8"))}
    assert imported and not [name for name in imported if "\nlet " in (STATIC / name).read_text("utf-8")]
