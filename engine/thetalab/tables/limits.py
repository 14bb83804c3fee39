"""How much the reader takes on."""

from thetalab.numbers import grouped
from thetalab.refusal import InputError

MAX_ROWS = 2_000_000
MAX_COLUMNS = 16_384
MAX_CELLS = 100_000_000
MAX_LINE = 2_000_000
MAX_BYTES = 200_000_000
MAX_WORKBOOK_CELLS = 5_000_000
MAX_VALUE = 1e15

# A table's form is judged from its first rows, so it has to start within them.
HEAD_ROWS = 1_000
HEAD_CELLS = 100_000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"The data takes more than the limit of {MAX_BYTES // 1_000_000} MB.")


def check_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"The table has more than the limit of {grouped(MAX_ROWS)} rows.")


def check_columns(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"The table has more than the limit of {grouped(MAX_COLUMNS)} columns.")


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"The table spans more than the limit of {grouped(MAX_CELLS)} cells.")


def check_line(letters: int) -> None:
    if letters > MAX_LINE:
        raise InputError(f"A line is longer than the limit of {grouped(MAX_LINE)} characters.")


def check_workbook_cells(cells: int) -> None:
    if cells > MAX_WORKBOOK_CELLS:
        raise InputError(
            f"The workbook spans more than the limit of {grouped(MAX_WORKBOOK_CELLS)} cells. "
            "Delete stray cells far from the table, or save it as CSV."
        )
