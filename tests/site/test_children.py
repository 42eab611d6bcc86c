"""How the server's other processes start."""

import os

from quizapp.server.children import run_child

_CHILD = """
import gc, sys
from quizapp.app import bare_app
from quizapp.server.children import child_app

assert (__name__, sys.argv[1:]) == ("__main__", ["7"])
assert not gc.isenabled()
child_app(bare_app)
assert gc.isenabled()
sys.exit(3)
"""


def test_a_child_gets_its_arguments_and_collects_garbage_once_it_has_started(app, tmp_path, monkeypatch):
    (tmp_path / "child.py").write_text(_CHILD)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with app.app_context():
        assert run_child("A child", "child", "7") == 3
