"""The command-line options that say how to read a table."""

import argparse
from pathlib import Path

from thetalab.refusal import InputError
from thetalab.tables import Table, read_table
from thetalab.tables.options import CHOICES
lazy from thetalab.saving import is_saved

TABLE_OPTIONS = ("x", "y", "rows", "sheet", "encoding", "decimal", "dates")


def add_table_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading the table")
    group.add_argument("--x", metavar="COL", help="a header name, else a number from 1")
    group.add_argument("--y", metavar="COL", help="both are needed when more than two columns hold numbers")
    group.add_argument("--rows", metavar="FIRST:LAST", help="the lines that hold the table, from 1")
    group.add_argument("--sheet", metavar="NAME", help="which sheet of a workbook")
    group.add_argument("--encoding", metavar="NAME", help="needed beyond UTF-8, UTF-16 and Windows-1252")
    group.add_argument("--decimal", choices=CHOICES["decimal"], help="settles whether 1,234 is near one")
    group.add_argument("--dates", choices=CHOICES["dates"], help="settles 01/02/2024")


def table_from(options: argparse.Namespace) -> Table:
    if is_saved(Path(options.file)) and Path(options.file).exists():
        advice = "`thetalab export FILE points.csv` writes its points as one."
        raise InputError(f"This is a saved Theta Lab file, not a table. {advice}")
    return read_table(options.file, **{name: getattr(options, name) for name in TABLE_OPTIONS})
