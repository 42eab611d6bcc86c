"""The server backs itself up, keeps a rotation, and says how that went."""

import shutil
from datetime import timedelta

import pytest

from quizapp.accounts.models import User
from quizapp.clock import system_time
from quizapp.storage.backups import connect, kept_name
from quizapp.storage.rotation import backups_in


@pytest.fixture
def folder(app):
    return app.config["DATA_DIR"] / "backups"


@pytest.fixture
def ana(school):
    return school.new_student("ana")


def later(app, clock, **time):
    clock.advance(**time)
    with app.app_context():
        app.extensions["backups"].make_if_due(clock())


def test_one_is_made_each_day_and_holds_the_answers(app, school, ana, clock, folder):
    school.sit(ana, school.assign())
    assert "has not done so yet" in school.teacher.text("/classes")
    for hours in (0, 23, 2):
        later(app, clock, hours=hours)
    first, _ = backups_in(folder, clock())
    backup = connect(first)
    assert backup.execute("SELECT score FROM attempts").fetchall() == [(7,)]
    backup.close()
    assert "last backed up" in school.teacher.text("/classes")


def test_the_newest_seven_and_one_a_week_are_kept_and_no_other_file_is_touched(app, clock, folder):
    folder.mkdir(exist_ok=True)
    names = ["before-upgrade-from-0002-keep-this", "automatic-keep-this", "automatic-20271340-000000-abcd"]
    from_a_wrong_clock = [f"automatic-2031010{day}-000000-abcd" for day in range(1, 9)]
    others = [folder / f"{name}.sqlite" for name in names + from_a_wrong_clock] + [folder / ".quizapp-old"]
    for file in others:
        file.touch()
    for days in [7] * 7 + [1] * 8:
        later(app, clock, days=days)
    ages = [(clock() - made) // timedelta(days=1) for made in backups_in(folder, clock()).values()]
    assert ages[-7:] == [6, 5, 4, 3, 2, 1, 0] and ages[:3] == [29, 22, 15] and len(ages) <= 12
    assert all(file.exists() for file in others)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_copies_from_before_an_upgrade_a_restore_or_a_move_go_in_their_turn(app, clock, folder, tmp_path, elsewhere):
    app.config["BACKUP_DIR"] = str(tmp_path / "disk") if elsewhere else ""
    reasons = ("before-upgrade-from-0002", "before-restore", "before-move")
    copies = [kept_name(app.config["DATA_DIR"], reason) for reason in reasons]
    copies.append(copies[1].with_suffix(".sqlite-wal"))
    clock.time = system_time()
    for file in copies:
        file.touch()
    for days in [1] * 8 + [26]:
        later(app, clock, days=days)
    assert all(file.exists() for file in copies)
    later(app, clock, days=2)
    assert not any(file.exists() for file in copies)


def test_such_a_copy_waits_for_seven_newer_backups(app, clock, folder):
    folder.mkdir(exist_ok=True)
    (old := folder / "before-upgrade-from-0002-20200101-000000-abcd.sqlite").touch()
    for _ in range(7):
        assert old.exists()
        later(app, clock, days=1)
    assert not old.exists()


def test_it_waits_for_an_exam(app, school, ana, clock, folder):
    attempt = school.start(ana, school.assign())
    later(app, clock)
    assert not backups_in(folder, clock())
    ana.submit(attempt, {"anyway": ""})
    school.work()
    later(app, clock)
    assert backups_in(folder, clock())


def test_a_disk_that_is_nearly_full_is_left_alone_and_teachers_are_told(app, school, clock, folder, monkeypatch):
    later(app, clock)
    with monkeypatch.context() as patched:
        nearly_full = shutil.disk_usage(folder)._replace(free=10**6)
        patched.setattr(shutil, "disk_usage", lambda _: nearly_full)
        later(app, clock, days=1)
    assert "MB free" in school.teacher.page("/classes").select_one("#backup-failure").text
    later(app, clock, minutes=5)
    assert len(backups_in(folder, clock())) == 1
    later(app, clock, hours=1)
    assert len(backups_in(folder, clock())) == 2 and not school.teacher.page("/classes").select("#backup-failure")


def test_they_can_go_elsewhere_or_be_turned_off(app, school, clock, folder, tmp_path):
    for setting, said in ((tmp_path / "unplugged/disk", "No backup can be kept"), (tmp_path, "last backed up")):
        app.config["BACKUP_DIR"] = str(setting)
        later(app, clock, hours=2)
        assert said in school.teacher.text("/classes")
    app.config["BACKUP_DIR"] = "off"
    later(app, clock, days=2)
    assert "set to make no backups" in school.teacher.text("/classes")
    assert (len(backups_in(tmp_path, clock())), len(backups_in(folder, clock()))) == (1, 0)


def test_deleting_a_student_says_that_backups_keep_them(school, ana):
    asked = school.teacher.post(f"{school.course}/students/change", {"action": "delete", "who": ana.id})
    assert "until they rotate out" in asked.text


def test_the_demo_leaves_the_real_sites_backups_alone(clock, run, monkeypatch, tmp_path):
    monkeypatch.setenv("QUIZAPP_BACKUP_DIR", str(tmp_path))
    monkeypatch.setattr("quizapp.demo_class.build_demo", lambda *_: (User(username="a"), [User(username="b")]))
    monkeypatch.setattr("quizapp.cli.demo.run_server", lambda app, *_: later(app, clock))
    assert run("demo").exit_code == 0 and not backups_in(tmp_path, clock())
