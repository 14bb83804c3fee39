"""Rows that sum up the others, and would pull the line far off."""

import re
from collections.abc import Iterator
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from thetalab.tables.limits import MAX_VALUE

_LABEL = (
    r"(?:(?:grand |sub-? ?|column )?(?:totals?|totale|totaal|sums?|summe|somme|suma|soma)|gesamt|mean"
    r"|average|avg\.?|mittelwert|moyenne|median|std\.? ?dev\.?|standard deviation|Σ)(?: \(.*\))?:?"
)
_LABEL_LINE = re.compile(rf"\n{_LABEL}(?=\n)", re.IGNORECASE)
# These may be someone's name or a film's, so they count only in the closing rows.
_CLOSING_LABEL = re.compile(
    rf"{_LABEL}|(?:min|max)(?:imum)?:?|(?:count|n|sd|std|variance|range):?|total .+", re.IGNORECASE
)
_FEWEST_ROWS_UNDER_A_SUM = 5  # with fewer, a row can be the sum of the others by chance: 0, 1, 2, 3


def labelled_rows(block: str) -> Iterator[int]:
    """Which of a block's cells, one a line, say Total, Mean or the like."""
    if not block.encode(errors="replace").translate(None, b"0123456789.,e+-\n"):
        return  # far quicker than the search
    padded = f"\n{block}\n"
    row = position = 0
    for match in _LABEL_LINE.finditer(padded):
        row += padded.count("\n", position, match.start())
        position = match.start()
        yield row


def closing_rows(blocks: list[str]) -> int:
    """How many cells at the end of a column label statistics, as Min above Max does."""
    cells = "\n".join(blocks[-2:]).split("\n")
    labels = [cell.lower() for cell in takewhile(_CLOSING_LABEL.fullmatch, reversed(cells))]
    are_statistics = len(set(labels)) == len(labels) > 1 or (len(labels) == 1 and "total" in labels[0])
    return len(labels) if are_statistics else 0


def ends_with_sum(values: NDArray[np.float64]) -> bool:
    if len(values) <= _FEWEST_ROWS_UNDER_A_SUM or np.abs(values).max() > MAX_VALUE or values[-1] == 0:
        return False
    return bool(abs(values[:-1].sum() - values[-1]) <= 1e-9 * abs(values[-1]))
