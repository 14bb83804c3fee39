"""Reading people's tables: text files, workbooks and pasted text. See docs/tables.md."""

from thetalab.tables.blocks import Area
from thetalab.tables.columns import Column
from thetalab.tables.load import load_file, load_text, read_table
from thetalab.tables.options import AmbiguityError, DateOrder, DecimalMark, Progress
from thetalab.tables.source import Source
from thetalab.tables.table import Skip, Table

__all__ = [
    "AmbiguityError",
    "Area",
    "Column",
    "DateOrder",
    "DecimalMark",
    "Progress",
    "Skip",
    "Source",
    "Table",
    "load_file",
    "load_text",
    "read_table",
]
