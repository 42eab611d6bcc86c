"""The `quizapp` command."""

import atexit
import gc
import io
import sys
from importlib import import_module
from types import ModuleType

import click

from quizapp.imports import lighten_imports

# Each command's module and summary. Only the one that is run is imported, so that help comes at once.
_COMMANDS = {
    "serve": ("serve", "Bring the database up to date, and serve the site."),
    "demo": ("demo", "Serve a throw-away site with an invented class."),
    "families": ("bank", "List the question families."),
    "generate": ("bank", "Print fresh questions, with their keys."),
    "source": ("bank", "Print a family's file, to save and change."),
    "mark": ("bank", "Mark answers that are given as JSON."),
    "solve": ("solve", "Print a worked analysis of a table."),
    "verify": ("verify", "Try families on their examples and on many seeds."),
    "paper": ("paper", "Make variants of a paper, with their keys."),
    "reset-password": ("accounts", "Print a one-time code for a new password."),
    "close-account": ("accounts", "Close a teacher's account."),
    "rotate-lti-key": ("accounts", "Sign messages to an LMS with a new key."),
    "backup": ("backup", "Copy the database to a file."),
    "restore": ("backup", "Make a backup the site's database."),
    "move-to-postgresql": ("backup", "Move a SQLite site into PostgreSQL."),
}
# A command leaves few cycles, and is mostly done before it has made this many. The server sets its own number.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def _tune_interpreter() -> None:
    """Before the heavy imports."""
    lighten_imports()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Python would end with a search of everything that was imported for garbage.
    atexit.register(gc.freeze)


def _imported(name: str) -> ModuleType:
    """The little garbage that importing leaves is not worth a search, now or later."""
    module = f"{__name__}.{name}"
    if module in sys.modules:
        return import_module(module)
    gc.disable()
    try:
        return import_module(module)
    finally:
        gc.freeze()
        gc.enable()


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            return None
        command: click.Command = getattr(_imported(_COMMANDS[name][0]), name.replace("-", "_"))
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> object:
        _tune_interpreter()
        try:
            return super().invoke(ctx)
        except ValueError as error:
            from question_bank import InputError

            if isinstance(error, InputError):
                raise click.ClickException(str(error)) from error
            raise


@click.group(cls=_Commands)
@click.version_option(package_name="quizapp")
def main() -> None:
    """Practice and exams for a first course in statistics, marked as a fair examiner would mark them."""
    # Windows would otherwise write piped output in a code page that has no Σ.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
