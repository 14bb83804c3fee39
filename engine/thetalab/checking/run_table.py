"""A student's run of descent, read from a table that has columns for θ0 and θ1."""

import re
from typing import NamedTuple

import numpy as np

from thetalab.base.arrays import Floats
from thetalab.base.limits import quoted
from thetalab.base.number_text import grouped
from thetalab.refusal import InputError
from thetalab.tables import Column, Source, load_text
from thetalab.tables.columns import folded, listed
from thetalab.tables.table import Converter

# Headers, in lower case and with only their letters and digits.
_NAMES = {
    "theta0": r"(theta|θ|th|t|w|b|beta)0|b|c|bias|intercept",
    "theta1": r"(theta|θ|th|t|w|b|beta)1|w|m|weight|slope",
    "step": r"steps?|iter(ation)?s?|it|epochs?|[ikn]|index",
    "alpha": r"alpha|α|lr|learningrate",
    "cost": r"j|cost|loss|mse|jtheta|jθ",
}
# A name's length is limited, or a long line would be searched again from each of its words.
_LABELLED = re.compile(
    r"\b([^\W\d][\w\[\]]{0,30})[ :=]+([-+]?(?:\d*\.?\d+(?:e[-+]?\d+)?|nan|inf))", re.IGNORECASE
)
_NOT_FINITE = re.compile(r"[-+−]?(nan|inf(inity)?)|na|#num!|", re.IGNORECASE)


class RunTable(NamedTuple):
    """The rows of θ that were read from a student's table."""

    rows: Floats  # θ0 and θ1, with NaN where the run was not finite
    stride: int  # steps from one row to the next
    alpha: float | None  # if the table gives it
    notes: tuple[str, ...]  # what the reader decided


def load_printed(text: str) -> Source:
    """Pasted text: a table, or lines that name their numbers, such as "step 3: w = 0.5, b = 1"."""
    lines = ({_role(name): value for name, value in _LABELLED.findall(line)} for line in text.splitlines())
    steps = [each for each in lines if {"theta0", "theta1"} <= each.keys()]
    if not steps:
        return load_text(text)
    names = [name for name in _NAMES if all(name in each for each in steps)]
    return load_text("\n".join(map(",".join, [names, *([each[name] for name in names] for each in steps)])))


def read_run(source: Source) -> RunTable:
    """Raises InputError unless the columns' names, or their number, say which are θ0 and θ1."""
    columns = [each for each in source.columns if each.is_numeric or _role(each.header)]
    named = {_role(each.header): each for each in reversed(columns)}
    rest = [each for each in columns if not _role(each.header)]
    step, notes = named.get("step"), []
    missing = [role for role in ("theta0", "theta1") if role not in named]
    if step is None and len(rest) > len(missing) and _counts_steps(_values(source, rest[0])):
        step = rest.pop(0)
    if missing and len(rest) != len(missing):
        raise InputError(
            f"The columns are {listed(source.columns)}. Add a first line that names them, "
            "with theta0 and theta1 among the names."
        )
    named |= dict(zip(missing, rest, strict=False))
    pair = named["theta0"], named["theta1"]
    if missing:
        notes.append(f"{quoted(pair[0].name)} was read as θ₀, and {quoted(pair[1].name)} as θ₁.")
    rows = np.column_stack([_values(source, each) for each in pair])
    used = _are_steps(pair, rows)
    stride, count = _spacing(_values(source, step)[used]) if step else (1, int(used.sum()))
    if count < used.sum():
        notes.append(f"Only the first {grouped(count)} rows were used: after them the steps are not even.")
    alpha = float(_values(source, named["alpha"])[0]) if "alpha" in named else np.nan
    return RunTable(rows[used][:count], stride, alpha if alpha > 0 else None, tuple(notes))


def _role(header: str) -> str:
    name = re.sub(r"[\W_]", "", folded(header))
    return next((role for role, pattern in _NAMES.items() if re.fullmatch(pattern, name)), "")


def _values(source: Source, column: Column) -> Floats:
    return Converter(source.body, "point", "day-first").values(column)  # as a program writes 1.234


def _are_steps(pair: tuple[Column, Column], rows: Floats) -> np.ndarray:
    """False for a row of words, such as a repeated header. A row of NaN is a step."""
    used = np.ones(len(rows), bool)
    for axis, column in enumerate(pair):
        cells = list(column.cells())
        for row in np.flatnonzero(np.isnan(rows[:, axis])):
            used[row] &= bool(_NOT_FINITE.fullmatch(cells[row].strip()))
    return used


def _counts_steps(values: Floats) -> bool:
    values = values[np.isfinite(values)]
    return bool((values == values.round()).all() and (np.diff(values) > 0).all())


def _spacing(steps: Floats) -> tuple[int, int]:
    """The steps between rows, and how many rows keep to that."""
    gaps = np.diff(np.where(np.isfinite(steps), steps, np.nan))
    if not gaps.size:
        return 1, len(steps)
    if not (1 <= gaps[0] <= 1e9 and gaps[0] == round(gaps[0])):
        raise InputError("The column of steps must count upwards in whole numbers.")
    uneven = np.flatnonzero(gaps != gaps[0])
    return int(gaps[0]), int(uneven[0]) + 1 if uneven.size else len(steps)
