"""How large a table may be."""

from question_bank.errors import InputError

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 10 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_ROWS = 100_000
MAX_COLUMNS = 20_000
MAX_SHEETS = 20
MAX_CELLS = 5_000_000


def check_row_count(count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(f"The table has more than {MAX_ROWS:,} rows, which is the limit. Use a smaller part of it.")


def check_area(height: int, width: int) -> None:
    """Blank cells count too: one stray cell in a far corner makes a tiny file a huge grid."""
    if width > MAX_COLUMNS:
        raise InputError(
            f"The table has more than {MAX_COLUMNS:,} columns, which is the limit. Put a pair in each row."
        )
    if height * width > MAX_CELLS:
        raise InputError(
            f"The table spans {height:,} rows and {width:,} columns, past the limit of {MAX_CELLS:,} cells. "
            "Delete the columns you do not need and any stray cells far from the data."
        )
