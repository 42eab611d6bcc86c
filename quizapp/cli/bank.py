"""Commands that list, generate and mark questions."""

import json
import secrets
from typing import TYPE_CHECKING, BinaryIO

import click

import question_bank

if TYPE_CHECKING:
    from question_bank.requests import Request

MAX_LINE_BYTES = 2_000_000

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON for a program to read.")


@click.command()
@as_json
def families(as_json: bool) -> None:
    """List the question families."""
    columns = ("id", "marks", "topic", "title", "minutes", "unit")
    rows = [{column: getattr(family, column) for column in columns} for family in question_bank.list_families()]
    if as_json:
        click.echo(json.dumps([row | {"editable": True} for row in rows]))
        return
    # It is slow to import, and a program that asks for JSON does not need it.
    from quizapp.cli.terminal import print_list

    print_list([column.capitalize() for column in columns[:-1]], [list(map(str, row.values()))[:-1] for row in rows])


@click.command()
@click.argument("family")
@click.option("--seed", type=click.IntRange(min=0), help="The first seed. By default, a random one.")
@click.option("--count", type=click.IntRange(min=1), default=1, help="How many questions, for seeds S, S+1 and so on.")
@as_json
def generate(family: str, seed: int | None, count: int, as_json: bool) -> None:
    """Print fresh questions of FAMILY, with their keys. FAMILY is an id, or the path of a .toml file."""
    chosen = question_bank.built_in().family_or_file(family)
    first = secrets.randbelow(10**12) if seed is None else seed
    for each in range(first, first + count):
        question = chosen.generate(each)
        if as_json:
            click.echo(json.dumps(question.to_json()))
        else:
            from quizapp.cli.terminal import print_question

            print_question(question)


@click.command()
@click.argument("family")
def source(family: str) -> None:
    """Print the file of FAMILY, to save and change."""
    click.echo(question_bank.built_in().family(family).source, nl=False)


@click.command()
@click.argument("file", type=click.File("rb"))
def mark(file: BinaryIO) -> None:
    """Mark the requests in FILE, one JSON object a line. Use - for standard input.

    A request has "answers", and "question", or "family" with "seed", "dataset" or "given". Each gets a line back.
    """
    bad = 0
    for line in file:
        if not line.strip():
            continue
        try:
            result = _request(line).marked().to_json()
        except question_bank.InputError as error:
            result, bad = {"error": str(error)}, bad + 1
        click.echo(json.dumps(result))
    if bad:
        raise click.ClickException(f'{bad} of the requests could not be marked. Each has an "error" in its place.')


def _request(line: bytes) -> "Request":
    from question_bank.requests import Request

    if len(line) > MAX_LINE_BYTES:
        raise question_bank.InputError(f"A request may have at most {MAX_LINE_BYTES:,} bytes.")
    try:
        parsed = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise question_bank.InputError(f"This line is not one JSON object in UTF-8: {error}") from error
    return Request.from_json(parsed)
