"""A loaded table, and the questions to settle before two of its columns are taken."""

import re
from dataclasses import dataclass, field, replace

from thetalab.base.limits import quoted
from thetalab.refusal import InputError
from thetalab.tables.blocks import Area, Block
from thetalab.tables.body import Body, read_body
from thetalab.tables.cells import is_comment, is_value, take_head
from thetalab.tables.columns import Column, find_column, folded, listed
from thetalab.tables.grid import MOST_ACROSS, Grid, has_x_and_y
from thetalab.tables.options import AmbiguityError, DateOrder, DecimalMark, Progress, no_progress
from thetalab.tables.skips import NOT_DATA
from thetalab.tables.table import Table, make_table
from thetalab.tables.unreadable import why_unreadable
from thetalab.tables.values import read_pair

Wanted = str | int | None


@dataclass(frozen=True, eq=False)
class Source:
    grid: Grid = field(repr=False)
    block: Block = field(repr=False)
    body: Body = field(repr=False)
    found: tuple[tuple[Grid, Block], ...] = field(repr=False)  # every block, this one included
    sheets: tuple[str, ...] = ()  # those that are not empty
    encoding: str | None = None

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.body.columns

    @property
    def sheet(self) -> str | None:
        return self.grid.sheet

    @property
    def preview(self) -> list[tuple[str, ...]]:
        """The first rows under the header, with a cell for each column."""
        return list(zip(*(map(str.strip, each.sample[:20]) for each in self.columns), strict=True))

    @property
    def is_clear(self) -> bool:
        """Whether there is no table or column to choose. `table` may still raise AmbiguityError."""
        return len(self._plausible()) == 1 and not self._doubt([None, None])

    def at(self, area: Area, progress: Progress = no_progress) -> Source:
        """The table in the given cells."""
        return self._again(self.grid, area, progress)

    def turned(self, progress: Progress = no_progress) -> Source:
        """The table with its rows as columns."""
        return self._again(self.grid.turned(), None, progress)

    def confirmed(self) -> Source:
        """This table, with no more questions about its rows."""
        block = replace(self.block, is_pointed_at=True)
        return replace(self, block=block, found=((self.grid, block),))

    def pair(self, x: Wanted = None, y: Wanted = None) -> tuple[Column, Column]:
        """The columns asked for. By default x is the first and y the last, row numbers aside."""
        named = [None if each is None else find_column(self.columns, each) for each in (x, y)]
        spare = self._spare(named)
        if len(spare) < named.count(None):
            raise InputError("The table has fewer than two columns of numbers.")
        spare.sort(key=lambda column: (column.kind != "date", column.header.lower() == "y", column.number))
        return named[0] or spare[0], named[1] or spare[-1]

    def table(
        self,
        x: Wanted = None,
        y: Wanted = None,
        *,
        decimal: DecimalMark | None = None,
        dates: DateOrder | None = None,
        progress: Progress = no_progress,
    ) -> Table:
        """The rows in which both columns hold a value."""
        source = self._having([each for each in (x, y) if each is not None])
        named = [None if each is None else find_column(source.columns, each) for each in (x, y)]
        if doubt := source._doubt(named):
            spare = [c for c in source.columns if c.position in source.block.numbers and c not in named]
            numbers = [str(column.number) for column in spare]
            raise AmbiguityError(doubt, "columns", numbers, f"The columns are {listed(spare)}.")
        unreadable = [(c, why) for c in source.columns if (why := why_unreadable(c.name, c.sample))]
        if unreadable and None in named and len(source._spare([])) < 2:
            raise InputError(unreadable[0][1])
        pair = source.pair(x, y)
        for column, why in unreadable:
            if column in pair or any(each.is_row_numbers and each not in named for each in pair):
                raise InputError(why)
        notes = source._notes() + [why for _, why in unreadable[:2] if None in named]
        values = read_pair(source.columns, pair, source.grid.separator, decimal, dates, notes, progress)
        table = make_table(source.body, source.block, pair, values, notes, progress)
        left_over = sum(skip.count for skip in table.skips if skip.reason not in NOT_DATA)
        if None in named and not source.block.is_pointed_at and left_over > max(2, len(table.x) / 2):
            raise AmbiguityError(f"Many rows are left over. {table.notes[0]}", "rows", [source.block.span])
        return table

    def _again(self, grid: Grid, area: Area | None, progress: Progress) -> Source:
        if not (blocks := grid.blocks(area)):
            raise InputError("These cells do not hold two columns of numbers.")
        return replace(self._moved(grid, blocks[0], progress), found=tuple((grid, each) for each in blocks))

    def _moved(self, grid: Grid, block: Block, progress: Progress = no_progress) -> Source:
        return replace(self, grid=grid, block=block, body=read_body(grid, block, progress))

    def _plausible(self) -> list[tuple[Grid, Block]]:
        """The blocks that could be the table. A line or two of figures is not, unless it may continue it."""
        own = self.block
        return [
            (grid, block)
            for grid, block in self.found
            if block.size >= min(3, own.size)
            or (
                grid is self.grid
                and (block.may_continue(own) or (own.may_continue(block) and any(block.header)))
            )
        ]

    def _having(self, wanted: list[str | int]) -> Source:
        """The source for the one table that has the wanted columns."""

        def has_all(block: Block) -> bool:
            names = {*map(folded, block.header), *map(str, block.numbers.values())}
            return all(folded(str(each)) in names for each in wanted)

        choices = [each for each in self._plausible() if has_all(each[1])]
        choices = choices or [each for each in self.found if has_all(each[1])][:1]
        if len(choices) == 1:  # rows with no names of their own may be more of the table that was named
            grid, first = choices[0]
            choices += [each for each in self.found if each[0] is grid and each[1].may_continue(first)]
        if len(sheets := list({grid.sheet or "": None for grid, _ in choices})) > 1:
            names = ", ".join(map(quoted, sheets))
            raise AmbiguityError(f"More than one sheet holds a table: {names}.", "sheet", sheets)
        if len(choices) > 1:
            blocks = sorted((block for _, block in choices), key=lambda block: block.start)
            spans = [block.span for block in blocks]
            each = "; ".join(f"{span} ({_first_columns(b)})" for span, b in zip(spans, blocks, strict=True))
            option = "rows" if all({*blocks[0].columns} & {*block.columns} for block in blocks) else "columns"
            raise AmbiguityError("There is more than one table.", option, spans, f"Their rows are {each}.")
        if choices:
            return self if choices[0][1] is self.block else self._moved(*choices[0])
        labels = {folded(cells[self.block.columns.start]) for _, cells in self.block.rows}
        is_across = all(folded(str(each)) in labels and not is_value(str(each)) for each in wanted)
        return self.turned() if is_across else self

    def _spare(self, named: list[Column | None]) -> list[Column]:
        """The columns that could be x or y, of those that are not named."""
        own = [c for c in self.columns if c.is_numeric and (c.header or c.position in self.block.numeric)]
        if not any(named) and has_x_and_y(column.header for column in own):
            return [column for column in own if column.header.lower() in ("x", "y")]
        spare = [column for column in own if column not in named]
        data = [column for column in spare if not column.is_row_numbers]
        return data if len(data) >= named.count(None) else spare

    def _doubt(self, named: list[Column | None]) -> str | None:
        """Why the columns must not be chosen unasked."""
        if None not in named:
            return None
        block, spare = self.block, self._spare(named)
        if block.is_misnamed:
            return f"The names on line {block.area.first} do not line up with the columns."
        if (whole := self._as_one_number()) and (re.search(r"\d\s\d{3},\d", whole) or self._has_one_name()):
            return f"The table seems to have one column, with {quoted(whole)} as one number."
        # With no header, a column that counts up may be x itself.
        if len(spare if any(block.header) else self._spare([*named, *[None] * 3])) <= named.count(None):
            return None
        if len(block.rows) <= min(len(spare) - 1, MOST_ACROSS):
            return "The table may run across. If not, more than two columns could be x and y."
        return "More than two columns could be x and y."

    def _as_one_number(self) -> str | None:
        """A row's text, if there are no names and every row is also one number, as 1,5 and 1 234 are."""
        if self.grid.separator not in (",", " ") or any(self.block.header):
            return None
        rows = [str(self.grid.separator).join(cells) for _, cells in self.block.rows]
        return max(rows, key=lambda row: bool(re.search(r"\s", row))) if all(map(is_value, rows)) else None

    def _has_one_name(self) -> bool:
        above = dict(take_head(self.grid.rows(no_progress))).get(self.block.start - 1, [])
        return len(above) == 1 and not is_comment(above)

    def _notes(self) -> list[str]:
        notes = [f"Read the sheet {quoted(self.sheet)}."] if self.sheet and len(self.sheets) > 1 else []
        if self.encoding == "cp1252":  # other one-byte encodings are taken for it
            notes.append("Read as Windows-1252; if signs or names look wrong, choose the encoding.")
        if self.grid.upright:
            notes.append("The table runs across, so each of its columns was read as a row.")
        elif self.block.area.first > next(self.grid.rows(no_progress))[0]:
            notes.append(f"The data starts on line {self.block.start}.")
        if self.block.area.has_header and not any(self.block.header):
            notes.append(f"The names on line {self.block.area.first} do not fit the columns and are unused.")
        if others := [b.start for grid, b in self.found if grid is self.grid and b is not self.block]:
            notes.append(f"Figures outside the table, from line {min(others)}, were not used.")
        if whole := self._as_one_number():
            notes.append(f"With no header, {quoted(whole)} was read as separate numbers.")
        return notes


def gather(
    grids: list[Grid],
    area: Area | None,
    progress: Progress,
    sheets: tuple[str, ...] = (),
    encoding: str | None = None,
) -> Source | None:
    """The longest table of the first grid with one of three rows: a cover sheet may have a line or two."""
    found: list[tuple[Grid, Block]] = []
    for grid in grids:
        blocks = grid.blocks(area)
        if blocks and (across := grid.turned_if_across(blocks[0], area or Area())) and across.blocks():
            grid, blocks = across, across.blocks()
        found += [(grid, block) for block in blocks]
    if not found:
        return None
    grid, block = max(found, key=lambda each: min(each[1].size, 3))
    return Source(grid, block, read_body(grid, block, progress), (*found,), sheets, encoding)


def _first_columns(block: Block) -> str:
    names = [f"column {n} {quoted(block.header[at])}" for at, n in block.numbers.items()]
    return ", ".join(name.removesuffix(' ""') for name in names[:3])
