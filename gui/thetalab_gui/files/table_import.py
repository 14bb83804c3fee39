"""One attempt at reading a table. It runs on a worker, so a refusal comes back as a value."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from thetalab.examples import Example
from thetalab.refusal import InputError
from thetalab.regression.points import Points
from thetalab.tables import (
    AmbiguityError,
    Area,
    DateOrder,
    DecimalMark,
    Progress,
    Source,
    Table,
    load_file,
    load_text,
)
from thetalab.tables.options import CHOICES

Change = Callable[[Source, Progress], Source]
"""Moves a source to other cells, or turns it."""

# How to answer each of the reader's questions in the window.
_ADVICE = {
    "columns": "Check the x and y columns, or drag over the cells to use.",
    "rows": "Check the coloured cells. To use others, click a table or drag over them.",
    "sheet": "Check the sheet.",
    "decimal": "Choose which above.",
    "dates": "Choose which above.",
    "encoding": "If it is text, choose its encoding in File ▸ Open with preview.",
}


@dataclass(frozen=True)
class Request:
    """A table to read, and the choices made about it so far."""

    content: Path | str  # a file, or pasted text
    sheet: str | None = None
    encoding: str | None = None
    x: int | None = None
    y: int | None = None
    decimal: DecimalMark | None = None
    dates: DateOrder | None = None


@dataclass(frozen=True)
class Reading:
    """The result of a Request: the points, or else a question or a refusal."""

    request: Request
    source: Source | None
    data: Example | None
    message: str  # the rows used and skipped, or else a question or a refusal
    asks: str | None = None  # the option that would answer the question
    question: str = ""  # why the points that are offered may not be the ones wanted
    pair: tuple[int, int] | None = None  # the numbers of the columns that were read

    @property
    def needs_preview(self) -> bool:
        return self.source is not None and bool(self.asks or self.question or not self.source.is_clear)


def read(
    request: Request, source: Source | None, progress: Progress, change: Change | None = None
) -> Reading:
    """`source` is that of an earlier reading with the same sheet and encoding, if there was one."""
    question, pair = "", None

    def loading(fraction: float) -> None:
        progress(0.6 * fraction)

    def converting(fraction: float) -> None:
        progress(0.6 + 0.4 * fraction)

    def take(source: Source, x: int | None, y: int | None) -> Table:
        return source.table(x, y, decimal=request.decimal, dates=request.dates, progress=converting)

    try:
        source = source or _load(request, loading)
        source = change(source, loading) if change else source
        x, y = (column.number for column in source.pair(request.x, request.y))
        pair, table = (x, y), None
        if request.x is None and request.y is None:
            try:
                table = take(source, None, None)
            except AmbiguityError as doubt:
                if doubt.option in CHOICES:
                    raise
                question = f"{doubt.question} {_ADVICE[doubt.option]}"
                if doubt.option == "rows":
                    first, last = doubt.choices[0].split(":")
                    source = source.at(Area(int(first), int(last) if last else None), loading)
                    x, y = (column.number for column in source.pair())
        pair, table = (x, y), table or take(source.confirmed(), x, y)
        data = Example(Points.of(table.x, table.y), table.x_name, table.y_name)
    except AmbiguityError as error:
        message = f"{error.question} {_ADVICE[error.option]}"
        return Reading(request, source, None, message, error.option, pair=pair)
    except InputError as error:
        return Reading(request, source, None, str(error), question=question, pair=pair)
    return Reading(request, source, data, table.summary, question=question, pair=pair)


def _load(request: Request, progress: Progress) -> Source:
    if isinstance(request.content, str):
        return load_text(request.content, progress=progress)
    return load_file(request.content, sheet=request.sheet, encoding=request.encoding, progress=progress)
