"""Reads users' data tables: bytes to rows of text, and rows to (x, y) pairs."""

from question_bank.tables.limits import MAX_FILE_BYTES
from question_bank.tables.pairs import Pairs, column_choices, pick_pairs
from question_bank.tables.reader import read_table
from question_bank.tables.table import FileTable, Row

__all__ = ["MAX_FILE_BYTES", "FileTable", "Pairs", "Row", "column_choices", "pick_pairs", "read_table"]
