"""Rows that sum up the others, and would pull the line far off."""

import re
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

_LABEL = (
    r"(?:(?:grand |sub-? ?|column )?(?:totals?|totale|totaal|sums?|summe|somme|suma|soma)|gesamt|mean"
    r"|average|avg\.?|mittelwert|moyenne|median|std\.? ?dev\.?|standard deviation|Σ)(?: \(.*\))?:?"
)
LABEL = re.compile(rf"^{_LABEL}$", re.IGNORECASE | re.MULTILINE)
# These may be someone's name or a film's, so they count only in the closing rows.
_CLOSING = re.compile(rf"{_LABEL}|(?:min|max)(?:imum)?:?|(?:count|n|sd|std|variance|range):?|total .+", re.I)


def labelled_rows(batches: list[str]) -> list[int]:
    """Which of a column's cells say Total, Mean or the like."""
    rows, count = [], 0
    for batch in batches:
        if batch.encode(errors="replace").translate(None, b"0123456789.,e+-\n\f") and LABEL.search(batch):
            rows += [row for row, cell in enumerate(batch.split("\n"), count) if LABEL.match(cell)]
        count += batch.count("\n") + 1
    last = "\n".join(batches[-2:]).lower().split("\n")
    closing = list(takewhile(_CLOSING.fullmatch, reversed(last)))
    are_statistics = len(set(closing)) == len(closing) > 1 or (len(closing) == 1 and "total" in closing[0])
    rows = rows if 2 * len(rows) <= count else []  # else "Total" is a category
    return [*rows, *range(count - len(closing) * are_statistics, count)]


def ends_with_sum(values: NDArray[np.float64]) -> bool:
    """False under fewer than five rows, where it happens by chance: 0, 1, 2, 3."""
    return len(values) > 5 and bool(abs(values[:-1].sum() - values[-1]) < 1e-9 * abs(values[-1]))
