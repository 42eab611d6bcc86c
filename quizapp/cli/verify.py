"""The command that tries the bank on many seeds."""

import os
from concurrent.futures import ProcessPoolExecutor

import click
from rich.console import Console
from rich.progress import track

from question_bank import list_families
from question_bank.families.family import find_family
from question_bank.verify import faults

_SHOWN_A_FAMILY = 3


@click.command()
@click.argument("family", nargs=-1)
@click.option(
    "--seeds", type=click.IntRange(min=1), default=50, show_default=True, help="Try the seeds from 0 up to this."
)
@click.option(
    "--jobs", type=click.IntRange(1, 61), default=min(os.cpu_count() or 1, 8), help="How many processes to use."
)
def verify(family: tuple[str, ...], seeds: int, jobs: int) -> None:
    """Try each FAMILY, or the whole bank, on many seeds, and name any seed that fails."""
    names = [find_family(name).id for name in family] or [each.id for each in list_families()]
    trials = [(name, seed) for name in names for seed in range(seeds)]
    failures = dict.fromkeys(names, 0)
    with ProcessPoolExecutor(jobs) as pool:
        results = zip(trials, pool.map(faults, *zip(*trials, strict=True), chunksize=25), strict=True)
        for (name, seed), found in track(results, "Verifying", total=len(trials), console=Console(stderr=True)):
            failures[name] += bool(found)
            if found and failures[name] <= _SHOWN_A_FAMILY:
                click.echo(f"{name} --seed {seed}: {found[0]}")
    if failed := [f"{name} ({count})" for name, count in failures.items() if count]:
        raise click.ClickException(f"Some seeds failed: {', '.join(failed)}.")
    click.echo(f"All passed. Families: {len(names)}. Seeds for each: {seeds}.")
