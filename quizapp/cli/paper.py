"""The command that makes exam variants."""

import secrets
import shutil
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import BinaryIO, Literal

import click
from rich.console import Console
from rich.progress import Progress

from question_bank.model.marks import worth
from question_bank.papers.blueprint import Blueprint
from question_bank.papers.files import made_files
from question_bank.papers.paper_set import FORMATS, MAX_VARIANTS, Cover, variants
from question_bank.toml_file import MAX_BYTES


@click.command()
@click.argument("blueprint", type=click.File("rb"), required=False)
@click.option(
    "--variants", "count", type=click.IntRange(1, MAX_VARIANTS), default=1, show_default=True, help="How many variants."
)
@click.option(
    "--seed", type=click.IntRange(min=0), help="The same seed gives the same papers. By default, a secret one."
)
@click.option("--format", "kind", type=click.Choice(list(FORMATS)), default="pdf", show_default=True)
@click.option("--page-size", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", show_default=True)
@click.option("--formula-sheet", is_flag=True, help="End each paper with the formula sheet.")
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The folder for the files."
)
@click.option("--overwrite", is_flag=True, help="Replace different files of the same names.")
def paper(
    blueprint: BinaryIO | None,
    count: int,
    seed: int | None,
    kind: str,
    page_size: Literal["a4", "letter"],
    formula_sheet: bool,
    out: Path,
    overwrite: bool,
) -> None:
    """Make equally hard variants of a paper, with their keys, from a BLUEPRINT in TOML.

    With no blueprint, a paper has five 2-mark, four 5-mark and two 10-mark questions.
    """
    folder = Path(getattr(blueprint, "name", "")).parent
    wanted = Blueprint.from_toml(blueprint.read(MAX_BYTES + 1), folder) if blueprint else Blueprint()
    seed = secrets.randbits(128) if seed is None else seed
    plan = wanted.plan(seed)
    for note in plan.notes:
        click.echo(note, err=True)
    cover = Cover(
        title=wanted.heading,
        institution=wanted.institution,
        minutes=wanted.minutes or plan.minutes,
        seed=seed,
        page_size=page_size,
        formula_sheet=formula_sheet,
    )
    console = Console(stderr=True)
    chosen = variants(plan, seed, count)
    with ExitStack() as stack:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            advance = partial(bar.advance, bar.add_task("Making variants", total=count))
            files = stack.enter_context(made_files(kind, cover, plan, chosen, advance))
        _write(files, out, overwrite=overwrite)
    click.echo(f"{worth(plan.marks)}. Variants: {count}. Seed: {seed}")


def _write(files: dict[str, BinaryIO], folder: Path, *, overwrite: bool) -> None:
    try:
        # An earlier run's keys may be the only ones for papers that have been printed.
        for name, made in files.items():
            if not overwrite and (folder / name).exists() and _differ(made, folder / name):
                raise click.ClickException(
                    f"{folder / name} is already there. Choose another folder, or add --overwrite."
                )
        folder.mkdir(parents=True, exist_ok=True)
        for name, made in files.items():
            made.seek(0)
            with (folder / name).open("wb") as file:
                shutil.copyfileobj(made, file)
            click.echo(folder / name)
    except OSError as error:
        raise click.ClickException(f"Cannot write to {folder}: {error.strerror}.") from error


def _differ(made: BinaryIO, path: Path) -> bool:
    with path.open("rb") as earlier:
        return any(earlier.read(len(piece)) != piece for piece in made) or bool(earlier.read(1))
