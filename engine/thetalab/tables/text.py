"""Text: choosing the separator and splitting the lines into cells."""

import csv
import io
import re
from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, groupby

from thetalab.base.number_text import grouped
from thetalab.refusal import InputError
from thetalab.tables import limits
from thetalab.tables.blocks import Block
from thetalab.tables.cells import SPACED, WIDE_GAP, WRAP, Row, is_value
from thetalab.tables.grid import Grid
from thetalab.tables.options import Progress

_NEVER_IN_NUMBERS = ("\t", ";", "|")
SEPARATORS = (*_NEVER_IN_NUMBERS, ",", *SPACED)
_CHUNK = re.compile(r"(?s).{1,65536}([^\n]*\n?)")  # and on to the end of its last line
_LATEX_COMMAND = re.compile(r"\\(?:text\w+|math\w+)|\\[a-z]+(?:\{.*\})?|\\\\|[{}$\\]")
# Words keep their single spaces, and so do the groups of 1 234. Other numbers stand apart.
_SPACED_CELL = re.compile(r"\S+(?:(?: \d{3}\b| [^\s\d.+-]|(?<!\d) \S)\S*)*")


def text_grid(text: str, separator: str) -> Grid:
    return Grid(partial(_rows, text, separator), separator)


def choose_separator(text: str) -> str | None:
    """The separator that makes the best table of the first rows."""
    best: dict[str, Block] = {}
    for separator in SEPARATORS:
        with suppress(InputError):  # a fault with one separator may be none with another
            if blocks := text_grid(text, separator).blocks():
                best[separator] = blocks[0]
    wide, single = best.get(WIDE_GAP), best.get(" ")
    if wide and single and wide.width == single.width and not any(wide.header):
        names = text.split("\n", wide.area.first)[wide.area.first - 1]
        if re.match(r" *#.*\w  +\w", names):  # its words may match the columns in number by chance
            del best[" "]
    full = {each: [row for _, row in block.rows if len(row) == block.width] for each, block in best.items()}

    def merit(separator: str) -> tuple[bool, bool, bool, int, bool]:
        block, is_sure = best[separator], separator in _NEVER_IN_NUMBERS
        # Tabs that only line columns up leave rows of unequal length.
        is_padding = separator == "\t" and len(full.get(" ", ())) > len(full[separator]) and "\t\t" in text
        is_long = 2 * len(block.rows) > max(map(len, full.values())) or (is_sure and any(block.header))
        digits = sum(sum(map(str.isdigit, cell)) for row in full[separator] for cell in row if is_value(cell))
        return is_long, is_sure and not is_padding, any(block.header), digits, separator != ","

    return max(best, key=merit, default=None)


def with_tabs(text: str) -> str:
    """Puts tabs in a LaTeX table, and in columns lined up with spaces where some cells are left empty."""
    opening = text[: limits.HEAD_CELLS]
    if "\\begin{tabular" in opening:
        return _LATEX_COMMAND.sub("", text).replace("&", "\t")
    if re.search(r"[\t;|]|\d,", opening) or not (ends := _column_ends(opening)):
        return text
    lines, width = [], len(ends) + 1
    for line in text.split("\n"):
        cells, found = [""] * width, list(_SPACED_CELL.finditer(line))
        for at, cell in enumerate(found):
            at = at if len(found) == width else bisect(ends, cell.start())
            cells[at] = f"{cells[at]} {cell[0]}".strip()
        lines.append("\t".join(line.split() if len(line.split()) == width else cells))
    return "\n".join(lines)


def _column_ends(opening: str) -> list[int]:
    """Where each column but the last ends on the line, if the rows line up and some lack a cell."""
    rows = [list(_SPACED_CELL.finditer(line)) for line in opening.split("\n")[:-1][: limits.HEAD_ROWS]]
    runs = groupby(rows, lambda row: any(is_value(cell[0]) for cell in row) and row[0][0][0] != "#")
    rows = max(([*run] for has_values, run in runs if has_values), key=len, default=[])
    width = max(map(len, rows), default=0)
    ends = [max(row[at].end() for row in rows if len(row) == width) for at in range(width - 1)]
    are_apart = all(len({bisect(ends, cell.start()) for cell in row}) == len(row) for row in rows)
    are_narrow = all(bisect(ends, c.end()) <= bisect(ends, c.start()) + 1 for row in rows for c in row)
    return ends if are_apart and are_narrow and any(len(row) < width for row in rows) else []


def _rows(text: str, separator: str, progress: Progress) -> Iterator[Row]:
    lines = chain.from_iterable(map(io.StringIO, _chunks(text, separator, progress)))
    reader = csv.reader(lines, delimiter="\t" if separator == WIDE_GAP else separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            joined = "".join(cells)
            if "\n" in joined:
                cells = [_unwrap(cell, separator, line) for cell in cells]
            if joined.strip():
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        fault = f"Line {grouped(line)} has a cell that is too long, or a quotation mark that is never closed."
        raise InputError(fault) from error


def _chunks(text: str, separator: str, progress: Progress) -> Iterator[str]:
    """Some whole lines at a time, with their spacing made plain for the csv module."""
    for match in _CHUNK.finditer(text):
        progress(match.start() / len(text))
        limits.LINE.check(len(match[1]))
        chunk = match[0].replace("\f", " ")  # a form feed would mark a stored number
        if separator in SPACED:
            chunk = "\n".join(map(str.strip, chunk.split("\n")))
            chunk = chunk.replace("\t", " ") if separator == " " else re.sub(r"[ \t]{2,}", "\t", chunk)
        yield chunk


def _unwrap(cell: str, separator: str, line: int) -> str:
    """A quoted cell of several lines as one line, unless it has swallowed rows of data."""
    for swallowed in cell.split("\n")[1:]:
        if sum(is_value(part.strip(' "')) for part in swallowed.split(separator)) >= 2:
            raise InputError(f"Line {grouped(line)} opens a quotation mark that runs on over rows of data.")
    return cell.replace("\n", WRAP)
