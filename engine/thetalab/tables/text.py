"""Text files: decoding them, choosing the separator and splitting them into rows."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby
from typing import NamedTuple

from thetalab.numbers import grouped
from thetalab.refusal import InputError
from thetalab.tables.cells import Row, is_value, take_head
from thetalab.tables.layout import Layout, find_layout
from thetalab.tables.limits import HEAD_ROWS, check_line, check_rows
from thetalab.tables.options import Progress, no_progress, quoted

WIDE_GAP = "  "  # two spaces or more, so that a cell may hold single ones
SPACED = (WIDE_GAP, " ")
_NEVER_IN_NUMBERS = ("\t", ";", "|")
_SEPARATORS = (*_NEVER_IN_NUMBERS, *SPACED, ",")
_USUAL_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252"]
_BLOCK_LETTERS = 65_536
_FEWEST_PLAIN_ROWS = 50  # a very wide table would otherwise be stored in countless small blocks
_GAP = re.compile(r"[ \t]{2,}|\t")


class _Block(NamedTuple):
    """Some whole lines of the text."""

    line: int
    start: int
    text: str


class PlainRows(NamedTuple):
    lines: range
    columns: list[str]
    """For each column, its cells, one a line."""


Part = PlainRows | Iterator[Row]


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    from charset_normalizer import from_bytes

    # At the default threshold, a table full of signs such as € is dismissed as too messy to be text.
    matches = from_bytes(data, cp_isolation=[encoding] if encoding else _USUAL_ENCODINGS, threshold=10)
    # Other text is hardly ever valid UTF-8 by chance, yet the library can rank it below Windows-1252.
    match = min(matches, key=lambda each: each.encoding != "utf_8" or b"\0" in data, default=None)
    if match is None and encoding:
        raise InputError(f"The file cannot be read in the encoding {quoted(encoding)}.")
    if match is None:
        raise InputError("The file is not text or a workbook, or its encoding has to be named (--encoding).")
    return str(match), match.encoding.replace("_", "-")


def prepare(text: str) -> str:
    """The text with plain line endings, once it is known to be worth splitting."""
    # DOS ended files with Ctrl-Z.
    text = text.removeprefix("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise InputError("There is nothing to read: it is empty.")
    if "\0" in text:
        raise InputError("The file holds binary data, not a table.")
    check_rows(text.count("\n") - 2 * text.count("\n\n") - HEAD_ROWS)  # a quick lower bound
    return text


def choose_separator(text: str) -> tuple[str, Layout] | None:
    """The separator that makes the best table of the first rows."""
    layouts: dict[str, Layout] = {}
    refusals: list[InputError] = []
    for separator in _SEPARATORS:
        try:
            head = take_head(split_rows(text, separator, no_progress))
        except InputError as refusal:
            refusals.append(refusal)
            continue
        if layout := find_layout(head, spaced=separator in SPACED):
            layouts[separator] = layout
    if not layouts:
        if refusals:
            raise refusals[0]
        return None
    full_rows = {separator: layout.full_rows for separator, layout in layouts.items()}
    most = max(map(len, full_rows.values()))

    def merit(separator: str) -> tuple[bool, bool, bool, int]:
        layout, rows = layouts[separator], full_rows[separator]
        # Tabs that only line columns up leave rows of unequal length.
        is_padding = separator == "\t" and len(full_rows.get(" ", ())) > len(rows)
        digits_read = sum(sum(map(str.isdigit, cell)) for cells in rows for cell in cells if is_value(cell))
        return (
            2 * len(rows) > most or (separator in _NEVER_IN_NUMBERS and len(layout.header) >= layout.width),
            separator in _NEVER_IN_NUMBERS and not is_padding,
            len(layout.header) == layout.width,
            digits_read,
        )

    best = max(layouts, key=merit)
    return best, layouts[best]


def split_rows(text: str, separator: str, progress: Progress) -> Iterator[Row]:
    return _rows(_blocks(text, progress), separator)


def split_parts(text: str, separator: str, layout: Layout, width: int, progress: Progress) -> Iterator[Part]:
    """The same rows as `split_rows`, but long stretches of bare numbers come by column, far more quickly."""
    # Well clear of the rows that the table is judged by, and of any quoted cell.
    least_line, least_start = layout.rows[0][0] + HEAD_ROWS, text.rfind('"') + _BLOCK_LETTERS

    def plain(block: _Block) -> PlainRows | None:
        clear = block.line > least_line and block.start > least_start
        return _plain_rows(block, separator, width) if clear else None

    pairs = ((block, plain(block)) for block in _blocks(text, progress))
    for is_plain, group in groupby(pairs, key=lambda pair: pair[1] is not None):
        if is_plain:
            yield from (rows for _, rows in group if rows)
        else:
            yield _rows((block for block, _ in group), separator)


def _plain_rows(block: _Block, separator: str, width: int) -> PlainRows | None:
    """None unless each line is `width` cells made only of digits, signs and decimal marks."""
    count = block.text.count("\n")
    if separator == WIDE_GAP or count < _FEWEST_PLAIN_ROWS or len(block.text) > 2 * _BLOCK_LETTERS:
        return None
    mark = separator.encode()
    outline = block.text.encode(errors="replace").translate(None, b"0123456789.,eE+-".replace(mark, b""))
    if outline != (mark * (width - 1) + b"\n") * count or not block.text.endswith("\n"):
        return None
    cells = block.text[:-1].replace("\n", separator).split(separator)
    columns = ["\n".join(cells[index::width]) for index in range(width)]
    return PlainRows(range(block.line, block.line + count), columns) if all(cells) else None


def _rows(blocks: Iterator[_Block], separator: str) -> Iterator[Row]:
    first = next(blocks, _Block(1, 0, ""))
    # A form feed is white space here; from a workbook it would mark a stored number.
    lines = (line for block in chain([first], blocks) for line in io.StringIO(block.text.replace("\f", " ")))
    if separator == WIDE_GAP:
        lines = (_GAP.sub("\t", line.strip(" \t\n")) + "\n" for line in lines)
    elif separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter="\t" if separator == WIDE_GAP else separator, skipinitialspace=True)
    line = first.line
    with suppress(csv.Error):
        for cells in reader:
            joined = "".join(cells)
            if "\n" in joined:
                cells = [_unwrap(cell, separator, line) for cell in cells]
            if joined.strip():
                yield line, cells
            line = reader.line_num + first.line
        return
    raise InputError(
        f"Line {grouped(line)} has a cell that is too long, or a quotation mark that is never closed."
    )


def _blocks(text: str, progress: Progress) -> Iterator[_Block]:
    line, start = 1, 0
    while start < len(text):
        progress(start / len(text))
        end = text.find("\n", start + _BLOCK_LETTERS) + 1 or len(text)
        check_line(end - start - _BLOCK_LETTERS)
        yield _Block(line, start, text[start:end])
        line, start = line + text.count("\n", start, end), end


def _unwrap(cell: str, separator: str, line: int) -> str:
    """A quoted cell of several lines as one line, unless it has swallowed rows of data."""
    for swallowed in cell.split("\n")[1:]:
        if sum(is_value(part.strip(' "')) for part in swallowed.split(separator)) >= 2:
            raise InputError(f"Line {grouped(line)} opens a quotation mark that runs on over rows of data.")
    return " ".join(cell.split())
