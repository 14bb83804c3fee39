"""How much the reader takes on."""

from dataclasses import dataclass

from thetalab.base.limits import MOST_POINTS
from thetalab.base.number_text import grouped
from thetalab.refusal import InputError

# A table's form is judged from its first rows, so it has to start within them.
HEAD_ROWS = 1_000
HEAD_CELLS = 100_000


@dataclass
class Limit:
    most: int
    refusal: str

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise InputError(self.refusal.format(grouped(self.most)))


BYTES = Limit(200_000_000, "The data takes more than the limit of 200 MB.")
ROWS = Limit(MOST_POINTS, "The table has more than the limit of {} rows.")
COLUMNS = Limit(16_384, "The table has more than the limit of {} columns.")
CELLS = Limit(100_000_000, "The table spans more than the limit of {} cells.")
LINE = Limit(2_000_000, "A line is longer than the limit of {} characters.")
WORKBOOK_CELLS = Limit(
    5_000_000,
    "The workbook spans more than the limit of {} cells. "
    "Delete stray cells far from the table, or save it as CSV.",
)
