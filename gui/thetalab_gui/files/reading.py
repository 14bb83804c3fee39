"""One attempt at reading a table. It runs on a worker, so a refusal comes back as a value."""

from dataclasses import dataclass
from pathlib import Path

from thetalab.examples import Example
from thetalab.points import Points
from thetalab.refusal import InputError
from thetalab.tables import AmbiguityError, DateOrder, DecimalMark, Progress, Source, load_file, load_text
from thetalab.tables.options import part_of

# The reader words its advice for the command line.
_IN_THE_WINDOW = {"(--encoding)": "(File ▸ Open with preview)", " (--x 1 --y 2)": ""}


@dataclass(frozen=True)
class Request:
    content: Path | str  # a file, or pasted text
    sheet: str | None = None
    encoding: str | None = None
    x: int | None = None
    y: int | None = None
    decimal: DecimalMark | None = None
    dates: DateOrder | None = None


@dataclass(frozen=True)
class Reading:
    request: Request
    source: Source | None
    data: Example | None
    message: str  # the rows used and skipped, or else a question or a refusal
    asks: str | None = None  # the option that would answer the question

    @property
    def needs_preview(self) -> bool:
        return self.source is not None and (self.asks is not None or not self.source.is_clear)


def read(request: Request, source: Source | None, progress: Progress) -> Reading:
    """`source` is that of an earlier reading with the same sheet and encoding, if there was one."""
    loading, converting = part_of(progress, 0, 0.6), part_of(progress, 0 if source else 0.6, 1)
    try:
        source = source or _load(request, loading)
        table = source.table(
            request.x, request.y, decimal=request.decimal, dates=request.dates, progress=converting
        )
        data = Example(Points.of(table.x, table.y), table.x_name, table.y_name)
    except AmbiguityError as error:
        return Reading(request, source, None, f"{error.question} Choose which above.", error.option)
    except InputError as error:
        message = str(error)
        for advice, instead in _IN_THE_WINDOW.items():
            message = message.replace(advice, instead)
        return Reading(request, source, None, message)
    return Reading(request, source, data, table.summary)


def _load(request: Request, progress: Progress) -> Source:
    if isinstance(request.content, str):
        return load_text(request.content, progress=progress)
    return load_file(request.content, sheet=request.sheet, encoding=request.encoding, progress=progress)
