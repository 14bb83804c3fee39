"""Text files: decoding them, choosing the separator and splitting them into rows."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby, takewhile
from typing import NamedTuple

lazy from charset_normalizer import from_bytes

from thetalab.base.limits import quoted
from thetalab.base.number_text import grouped
from thetalab.refusal import InputError
from thetalab.tables import limits
from thetalab.tables.blocks import Block, find_blocks
from thetalab.tables.cells import SPACED, WIDE_GAP, WRAP, Row, is_value, take_head
from thetalab.tables.options import AmbiguityError, Progress, no_progress

_NEVER_IN_NUMBERS = ("\t", ";", "|")
SEPARATORS = (*_NEVER_IN_NUMBERS, *SPACED, ",")
_USUAL_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252"]
_CHUNK_LETTERS = 65_536
_FEWEST_PLAIN_ROWS = 50  # a very wide table would otherwise be stored in countless small batches
_GAP = re.compile(r"[ \t]{2,}|\t")


class _Chunk(NamedTuple):
    """Some whole lines of the text."""

    line: int
    start: int
    text: str


class PlainRows(NamedTuple):
    lines: range
    columns: list[str]  # for each, its cells, one a line


Part = PlainRows | Iterator[Row]


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    # At the default threshold, a table full of signs such as € is dismissed as too messy to be text.
    matches = from_bytes(data, cp_isolation=[encoding] if encoding else _USUAL_ENCODINGS, threshold=10)
    # Other text is hardly ever valid UTF-8 by chance, yet the library can rank it below Windows-1252.
    match = min(matches, key=lambda each: each.encoding != "utf_8" or b"\0" in data, default=None)
    if match is None and encoding:
        raise InputError(f"The file cannot be read in the encoding {quoted(encoding)}.")
    if match is None:
        raise AmbiguityError("The file is not a workbook, or text in a usual encoding.", "encoding")
    return str(match), match.encoding.replace("_", "-")


def prepare(text: str) -> str:
    """The text with plain line endings, once it is known to be worth splitting."""
    # DOS ended files with Ctrl-Z.
    text = text.removeprefix("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise InputError("There is nothing to read: it is empty.")
    if "\0" in text:
        raise InputError("The file holds binary data, not a table.")
    limits.ROWS.check(text.count("\n") - 2 * text.count("\n\n") - limits.HEAD_ROWS)  # a quick lower bound
    return text


def choose_separator(text: str) -> str | None:
    """The separator that makes the best table of the first rows."""
    best: dict[str, Block] = {}
    refusals: list[InputError] = []
    for separator in SEPARATORS:
        try:
            blocks = find_blocks(take_head(split_rows(text, separator, no_progress)), separator)
        except InputError as refusal:
            refusals.append(refusal)
            continue
        if blocks and len(blocks[0].numeric) > 1:
            best[separator] = blocks[0]
    if refusals and not best:
        raise refusals[0]
    wide, single = best.get(WIDE_GAP), best.get(" ")
    if wide and single and wide.width == single.width and not any(wide.header):
        names = text.split("\n", wide.area.first)[wide.area.first - 1]
        if re.match(r" *#.*\w  +\w", names):  # its words may match the columns in number by chance
            del best[" "]
    full = {each: [row for _, row in block.rows if len(row) == block.width] for each, block in best.items()}

    def merit(separator: str) -> tuple[bool, bool, bool, int]:
        block, is_sure = best[separator], separator in _NEVER_IN_NUMBERS
        # Tabs that only line columns up leave rows of unequal length.
        is_padding = separator == "\t" and len(full.get(" ", ())) > len(full[separator]) and "\t\t" in text
        return (
            2 * len(block.rows) > max(map(len, full.values())) or (is_sure and any(block.header)),
            is_sure and not is_padding,
            any(block.header),
            sum(sum(map(str.isdigit, cell)) for row in full[separator] for cell in row if is_value(cell)),
        )

    return max(best, key=merit, default=None)


def split_rows(text: str, separator: str, progress: Progress) -> Iterator[Row]:
    return _rows(_chunks(text, progress), separator)


def split_parts(text: str, separator: str, table: Block, progress: Progress) -> Iterator[Part]:
    """The same rows as `split_rows`, but long stretches of bare numbers come by column, far more quickly."""
    # Well clear of the rows that the table is judged by, and of any quoted cell.
    least_line, least_start = table.start + limits.HEAD_ROWS, text.rfind('"') + _CHUNK_LETTERS
    last = table.area.last or len(text)

    def plain(chunk: _Chunk) -> PlainRows | None:
        clear = chunk.line > least_line and chunk.start > least_start
        is_inside = chunk.line + chunk.text.count("\n") <= last
        return _plain_rows(chunk, separator, len(table.header)) if clear and is_inside else None

    pairs = ((c, plain(c)) for c in takewhile(lambda chunk: chunk.line <= last, _chunks(text, progress)))
    for is_plain, group in groupby(pairs, key=lambda pair: pair[1] is not None):
        if is_plain:
            yield from (rows for _, rows in group if rows)
        else:
            yield _rows((chunk for chunk, _ in group), separator)


def _plain_rows(chunk: _Chunk, separator: str, width: int) -> PlainRows | None:
    """None unless each line is `width` cells made only of digits, signs and decimal marks."""
    count = chunk.text.count("\n")
    if separator == WIDE_GAP or count < _FEWEST_PLAIN_ROWS or len(chunk.text) > 2 * _CHUNK_LETTERS:
        return None
    mark = separator.encode()
    outline = chunk.text.encode(errors="replace").translate(None, b"0123456789.,eE+-".replace(mark, b""))
    if outline != (mark * (width - 1) + b"\n") * count or not chunk.text.endswith("\n"):
        return None
    cells = chunk.text[:-1].replace("\n", separator).split(separator)
    columns = ["\n".join(cells[index::width]) for index in range(width)]
    return PlainRows(range(chunk.line, chunk.line + count), columns) if all(cells) else None


def _rows(chunks: Iterator[_Chunk], separator: str) -> Iterator[Row]:
    first = next(chunks, _Chunk(1, 0, ""))
    # A form feed is white space here; from a workbook it would mark a stored number.
    lines = (line for chunk in chain([first], chunks) for line in io.StringIO(chunk.text.replace("\f", " ")))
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


def _chunks(text: str, progress: Progress) -> Iterator[_Chunk]:
    line, start = 1, 0
    while start < len(text):
        progress(start / len(text))
        end = text.find("\n", start + _CHUNK_LETTERS) + 1 or len(text)
        limits.LINE.check(end - start - _CHUNK_LETTERS)
        yield _Chunk(line, start, text[start:end])
        line, start = line + text.count("\n", start, end), end


def _unwrap(cell: str, separator: str, line: int) -> str:
    """A quoted cell of several lines as one line, unless it has swallowed rows of data."""
    for swallowed in cell.split("\n")[1:]:
        if sum(is_value(part.strip(' "')) for part in swallowed.split(separator)) >= 2:
            raise InputError(f"Line {grouped(line)} opens a quotation mark that runs on over rows of data.")
    return cell.replace("\n", WRAP)
