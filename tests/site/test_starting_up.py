"""The server says that it is serving only once it can store answers."""

import os
import subprocess
import sys

from quizapp.attempts.models import Heartbeat
from quizapp.database import db

_FAILS_IN_A_CHILD = "import os, sys\nif 'quizapp.server.answering' in sys.orig_argv:\n    os._exit(7)\n"


def test_a_server_whose_answer_process_fails_says_so_and_ends_with_no_heartbeat(app, school, todays_exam, tmp_path):
    school.start(school.new_student("ana"), todays_exam)
    (tmp_path / "sitecustomize.py").write_text(_FAILS_IN_A_CHILD)
    settings = {f"QUIZAPP_{name}": str(app.config[name]) for name in ("DATA_DIR", "DATABASE_URL", "REDIS_URL")}
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    with subprocess.Popen(
        [sys.executable, "-m", "quizapp", "serve", "--port", "0"],
        env=os.environ | settings | {"PYTHONPATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            for line in server.stdout:
                assert "Serving on" not in line
            assert "The process that stores answers did not start." in server.stderr.read()
            assert server.wait(60) != 0
        finally:
            server.kill()
    with app.app_context():
        assert db.session.get(Heartbeat, 1) is None
