"""The command that tries the bank on many seeds."""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import click
from rich.console import Console
from rich.progress import track

from question_bank import Family, built_in
from question_bank.verify import faults, ways_to_learn

_SHOWN_A_FAMILY = 5


@click.command()
@click.argument("family", nargs=-1)
@click.option(
    "--seeds", type=click.IntRange(min=1), default=50, show_default=True, help="Try the seeds from 0 up to this."
)
@click.option(
    "--jobs", type=click.IntRange(1, 61), default=min(os.cpu_count() or 1, 8), help="How many processes to use."
)
def verify(family: tuple[str, ...], seeds: int, jobs: int) -> None:
    """Try each FAMILY, or the whole bank, on its worked examples and on many seeds, and name any that fails.

    FAMILY is an id, or the path of a .toml file.
    """
    names = list(dict.fromkeys(family)) or [each.id for each in built_in().families]
    for name in names:
        _family(name)
    trials = [(name, seed) for name in names for seed in (None, *range(seeds))]
    failures: dict[str, list[str]] = {name: [] for name in names}
    with ProcessPoolExecutor(jobs) as pool:
        results = zip(trials, pool.map(_faults, trials, chunksize=25), strict=True)
        for (name, seed), found in track(results, "Verifying", total=len(trials), console=Console(stderr=True)):
            for fault in found if seed is None else found[:1]:
                if fault not in failures[name] and len(failures[name]) < _SHOWN_A_FAMILY:
                    click.echo(f"{name}{'' if seed is None else f' --seed {seed}'}: {fault}")
                failures[name].append(fault)
    if failed := [f"{name} ({len(found)})" for name, found in failures.items() if found]:
        raise click.ClickException(f"Some examples or seeds failed: {', '.join(failed)}.")
    click.echo(f"All passed. Families: {len(names)}. Seeds for each: {seeds}.")


@cache
def _family(name: str) -> Family:
    return built_in().family_or_file(name)


def _faults(trial: tuple[str, int | None]) -> list[str]:
    family, seed = _family(trial[0]), trial[1]
    return faults(family, seed) + (ways_to_learn(family) if seed is None else [])
