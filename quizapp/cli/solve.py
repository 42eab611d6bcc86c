"""The command that analyses a user's own table."""

import json
from typing import BinaryIO, Literal

import click

from question_bank import Dataset, analyse
from question_bank.stats import QUANTITIES
from question_bank.tables import MAX_FILE_BYTES, pick_pairs, read_table
from question_bank.tables.guess import has_numbers
from question_bank.worked_analysis import worked_analysis
from quizapp.cli.bank import as_json
from quizapp.cli.terminal import print_analysis, printable


@click.command()
@click.argument("table", type=click.File("rb"))
@click.option("--x", metavar="COLUMN", help="The heading or number of the column for x.")
@click.option("--y", metavar="COLUMN", help="The heading or number of the column for y.")
@click.option(
    "--sheet", metavar="SHEET", help="The name or number of a workbook's sheet. By default, the first that suits."
)
@click.option("--along", type=click.Choice(["columns", "rows"]), help="Whether each variable fills a column or a row.")
@click.option("--keep", metavar="ROW", type=int, multiple=True, help="Use a row that would be left out. Repeatable.")
@click.option("--leave-out", metavar="ROW", type=int, multiple=True, help="Leave out a row. Repeatable.")
@as_json
def solve(
    table: BinaryIO,
    x: str | None,
    y: str | None,
    sheet: str | None,
    along: Literal["columns", "rows"] | None,
    keep: tuple[int, ...],
    leave_out: tuple[int, ...],
    as_json: bool,
) -> None:
    """Print a worked analysis of TABLE, a CSV or xlsx file. With more than two numeric columns, give --x and --y."""
    chosen = [choice for choice in (x, y) if choice]
    found_table = read_table(table.read(MAX_FILE_BYTES + 1), sheet, prefer=lambda each: has_numbers(each, chosen))
    # Said at once, because a wrong sheet may be why the pairs cannot be read.
    for note in found_table.notes:
        click.echo(printable(note), err=True)
    pairs = pick_pairs(found_table, x, y, along=along, keep=keep, leave_out=leave_out)
    for note in pairs.notes[len(found_table.notes) :]:
        click.echo(printable(note), err=True)
    if as_json:
        found = analyse(pairs.xs, pairs.ys)
        click.echo(json.dumps({name: found.values.get(name) for name in QUANTITIES} | {"undefined": found.undefined}))
        return
    variables = {
        "x": {"name": pairs.x_name[:200], "unit": pairs.x_unit[:200], "values": pairs.xs},
        "y": {"name": pairs.y_name[:200], "unit": pairs.y_unit[:200], "values": pairs.ys},
    }
    print_analysis(worked_analysis(Dataset.from_json(variables)))
