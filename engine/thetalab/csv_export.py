"""Points, working and steps as CSV: every digit, in the data's own units."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from thetalab.base.atomic_write import replacing
from thetalab.explain import cost_working
from thetalab.model.frame import Frame
from thetalab.model.scene import Scene
from thetalab.refusal import InputError
from thetalab.tables.cells import kind_of

Columns = Sequence[NDArray[Any]]
_ROWS_AT_ONCE = 8192
# How a formula, a comment, or text that is already marked as text begins.
_SPECIAL_START = re.compile(r"\s*[-=+@#%/']")


class CsvSnapshot(NamedTuple):
    """A snapshot that shares no trace with the window, so any thread may write it."""

    headings: Sequence[str]
    length: int
    between: Callable[[int, int], Columns]


def points_sheet(scene: Scene) -> CsvSnapshot:
    _need_points(scene)
    points = scene.points
    return CsvSnapshot((scene.x_name, scene.y_name), len(points), lambda *span: list(points.between(*span)))


def working_sheet(scene: Scene) -> CsvSnapshot:
    """The working panel's table, for the line at the scene's step."""
    _need_points(scene)
    frame = Frame(scene)
    _ = frame.line  # read from the trace now, on this thread
    index, _x, _y, *derived = cost_working.headings(frame)
    headings = (index, scene.x_name, scene.y_name, *derived)

    def between(first: int, stop: int) -> Columns:
        columns = cost_working.row(frame, *scene.points.between(first, stop))
        return [np.arange(first, stop) + 1, *columns][: len(headings)]

    return CsvSnapshot(headings, len(scene.points), between)


def steps_sheet(scene: Scene) -> CsvSnapshot:
    """θ and J from the start to the scene's step. Kept runs come first, told apart by three more columns."""
    frame = Frame(scene)
    if frame.problem.blank:
        raise InputError("There are no steps to export until there is a point.")
    parts = []
    for place, run in enumerate(frame.runs, 1):
        trace, count = run.trace, run.step + 1
        which = (place, trace.run.label, trace.alpha) if frame.kept else ()
        lines = trace.problem.scaling.original(*trace.path(run.step))
        labels = (np.full(count, each) for each in which)
        parts.append([*labels, np.arange(count), *lines, trace.costs(run.step)])
    columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
    headings = [
        frame.in_notation(name) for name in ("run", "method", "α", "step", "θ₀", "θ₁", "J")[-len(columns) :]
    ]
    return CsvSnapshot(headings, len(columns[0]), lambda first, stop: [each[first:stop] for each in columns])


SHEETS = {"points": points_sheet, "working": working_sheet, "steps": steps_sheet}


def write_csv(sheet: CsvSnapshot, path: Path, progress: Callable[[float], None] = lambda _: None) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(_header(sheet.headings))
        for first in range(0, sheet.length, _ROWS_AT_ONCE):
            progress(first / sheet.length)
            file.write(_lines(sheet.between(first, min(first + _ROWS_AT_ONCE, sheet.length))))


def _header(headings: Sequence[str]) -> bytes:
    text = io.StringIO()
    # All quoted, or a spreadsheet that splits at semicolons could find a formula inside a name.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerow(map(_as_text, headings))
    # Excel needs the byte order mark to read UTF-8, and some other programs trip over it.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig", "replace")


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from running =1+1, and a reader from taking 2020 for data."""
    return f"'{name}" if _SPECIAL_START.match(name) or kind_of(name) != "text" else name


def _lines(columns: Columns) -> bytes:
    """JSON's rows are CSV's but for the brackets, and msgspec finds exact digits far faster than `repr`."""
    rows = msgspec.json.encode(list(zip(*(column.tolist() for column in columns), strict=True)))
    return rows[2:-2].replace(b"],[", b"\r\n") + b"\r\n"


def _need_points(scene: Scene) -> None:
    if scene.hilly:
        raise InputError("The hilly landscape has no points. Export its steps, or leave it first.")
    if not scene.points:
        raise InputError("There are no points to export.")
