"""The teacher's reports for 500 students and 20 assignments. Run: python -m benchmarks.gradebook"""

import statistics
import tempfile
import time
from pathlib import Path

from sqlalchemy import event

from benchmarks.filling import add_history, new_class
from quizapp import clock
from quizapp.accounts.services import sign_in
from quizapp.cli.site import open_site
from quizapp.database import engine_of

STUDENTS, ASSIGNMENTS = 500, 20


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = open_site(DATA_DIR=Path(folder), DATABASE_URL="", PUBLIC_URL="")
        with app.app_context():
            teacher, course, students = new_class(STUDENTS, clock.now())
            tests = add_history(course, students, ASSIGNMENTS, clock.now())
            pages = {
                "gradebook": f"/classes/{course.id}/gradebook",
                "item analysis": f"/assignments/{tests[-1].id}/analysis",
            }
            token = sign_in(teacher, clock.now())
        client = app.test_client()
        with client.session_transaction() as session:
            session["token"] = token
        statements: list[str] = []
        event.listen(engine_of(app), "before_cursor_execute", lambda *details: statements.append(details[2]))
        for name, address in pages.items():
            times = []
            for _ in range(7):
                statements.clear()
                start = time.perf_counter()
                assert client.get(address).status_code == 200
                times.append(time.perf_counter() - start)
            print(
                f"{name}: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s,"
                f" {len(statements)} statements"
            )
        print(f"database: {sum(file.stat().st_size for file in Path(folder).iterdir()) / 1e6:.0f} MB")
        engine_of(app).dispose()


if __name__ == "__main__":
    main()
