"""A loaded table, and the questions to settle before two of its columns are taken."""

import re
from dataclasses import dataclass, field, replace

from thetalab.base.limits import quoted
from thetalab.refusal import InputError
from thetalab.tables.blocks import Area, Block
from thetalab.tables.cells import is_comment, is_value, why_unreadable
from thetalab.tables.columns import Body, Column, find_column, folded, listed
from thetalab.tables.grid import MOST_ACROSS, Grid, has_x_and_y
from thetalab.tables.options import CHOICES, AmbiguityError, DateOrder, DecimalMark, Progress, no_progress
from thetalab.tables.table import NOT_DATA, Converter, Table

Wanted = str | int | None


@dataclass(frozen=True, eq=False)
class Source:
    grid: Grid = field(repr=False)
    block: Block = field(repr=False)
    body: Body = field(repr=False)
    found: dict[Block, Grid] = field(repr=False)  # every block, this one included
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
        return len(self._candidates([])) == 1 and not self._doubt([None, None])

    def at(self, area: Area, progress: Progress = no_progress) -> Source:
        """The table in the given cells."""
        return self._found_in(self.grid, area, progress)

    def turned(self, progress: Progress = no_progress) -> Source:
        """The table with its rows as columns."""
        return self._found_in(self.grid.turned(), None, progress)

    def confirmed(self) -> Source:
        """This table, with no more questions about its rows."""
        block = replace(self.block, is_pointed_at=True)
        return replace(self, block=block, found={block: self.grid})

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
        for name, value in (("decimal", decimal), ("dates", dates)):
            if value and value not in CHOICES[name]:
                raise InputError(f"The {name} option is {' or '.join(CHOICES[name])}, not {quoted(value)}.")
        source = self._having([folded(str(each)) for each in (x, y) if each is not None])
        named = [None if each is None else find_column(source.columns, each) for each in (x, y)]
        if doubt := source._doubt(named):
            spare = [c for c in source.columns if c.position in source.block.numeric and c not in named]
            numbers = [str(column.number) for column in spare]
            raise AmbiguityError(doubt, "columns", numbers, f"The columns are {listed(spare)}.")
        unreadable = {c: why for c in source.columns if (why := why_unreadable(c.name, c.sample))}
        is_short = sum(not column.is_row_numbers for column in source._spare(named)) < named.count(None)
        if causes := [why for column, why in unreadable.items() if is_short or column in named]:
            raise InputError(causes[0])
        notes = source._notes() + ([*unreadable.values()][:2] if None in named else [])
        may_ask = not source.block.is_pointed_at
        table = Converter(source.body, decimal, dates, progress, may_ask, notes).table(*source.pair(x, y))
        left_over = sum(skip.count for skip in table.skips if skip.reason not in NOT_DATA)
        if may_ask and None in named and left_over > max(2, len(table.x) / 2):
            raise AmbiguityError(f"Many rows are left over. {table.notes[0]}", "rows", [source.block.span])
        return table

    def _found_in(self, grid: Grid, area: Area | None, progress: Progress) -> Source:
        if not (blocks := grid.blocks(area)):
            raise InputError("These cells do not hold two columns of numbers.")
        body = Body(grid, blocks[0], progress)
        return replace(self, grid=grid, block=blocks[0], body=body, found=dict.fromkeys(blocks, grid))

    def _candidates(self, wanted: list[str]) -> list[Block]:
        """The tables with the wanted columns. A line or two of figures counts only if it may join one."""
        names = {b: {*map(folded, b.header), *map(str, b.numbers.values())} for b in self.found}
        having = [block for block in self.found if names[block].issuperset(wanted)]
        long = [block for block in having if block.size >= min(3, self.block.size)] or having[:1]
        return [
            block
            for block, grid in self.found.items()
            if block in long or any(self.found[each] is grid and block.may_join(each) for each in long)
        ]

    def _having(self, wanted: list[str]) -> Source:
        """The source for the one table that has the wanted columns, or else rows of those names."""
        blocks = self._candidates(wanted)
        if len(sheets := list({self.found[block].sheet or "": None for block in blocks})) > 1:
            names = ", ".join(map(quoted, sheets))
            raise AmbiguityError(f"More than one sheet holds a table: {names}.", "sheet", sheets)
        if len(blocks) > 1:
            blocks.sort(key=lambda block: block.start)
            spans, each = [block.span for block in blocks], "; ".join(map(str, blocks))
            option = "rows" if all({*blocks[0].columns} & {*block.columns} for block in blocks) else "columns"
            raise AmbiguityError("There is more than one table.", option, spans, f"Their rows are {each}.")
        if blocks and blocks[0] is not self.block:
            grid = self.found[blocks[0]]
            return replace(self, grid=grid, block=blocks[0], body=Body(grid, blocks[0], no_progress))
        labels = {folded(cells[self.block.columns.start]) for _, cells in self.block.rows}
        is_across = not blocks and labels.issuperset(wanted) and not any(map(is_value, wanted))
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
        above = dict(self.grid.head).get(block.start - 1, [])
        has_one_name = len(above) == 1 and not is_comment(above)
        if (whole := self._as_one_number()) and (has_one_name or re.search(r"\d\s\d{3},\d", whole)):
            return f"The table seems to have one column, with {quoted(whole)} as one number."
        # With no header, a column that counts up may be x itself.
        counters = [c for c in self.columns if c.is_row_numbers and not any(block.header) and c not in named]
        if len({*spare, *counters}) <= named.count(None):
            return None
        if len(block.rows) <= min(len(spare) - 1, MOST_ACROSS):
            return "The table may run across. If not, more than two columns could be x and y."
        return "More than two columns could be x and y."

    def _as_one_number(self) -> str | None:
        """A row's text, if there are no names and every row is also one number, as 1,5 and 1 234 are."""
        if self.grid.separator not in (",", " ") or any(self.block.header):
            return None
        rows = [self.grid.separator.join(cells) for _, cells in self.block.rows]
        return max(rows, key=lambda row: bool(re.search(r"\s", row))) if all(map(is_value, rows)) else None

    def _notes(self) -> list[str]:
        notes = [f"Read the sheet {quoted(self.sheet)}."] if self.sheet and len(self.sheets) > 1 else []
        if self.encoding == "cp1252":  # other one-byte encodings are taken for it
            notes.append("Read as Windows-1252; if signs or names look wrong, choose the encoding.")
        if self.grid.upright:
            notes.append("The table runs across, so each of its columns was read as a row.")
        elif self.block.area.first > self.grid.head[0][0]:
            notes.append(f"The data starts on line {self.block.start}.")
        if self.block.area.has_header and not any(self.block.header):
            notes.append(f"The names on line {self.block.area.first} do not fit the columns and are unused.")
        if others := [b.start for b, grid in self.found.items() if grid is self.grid and b is not self.block]:
            notes.append(f"Figures outside the table, from line {min(others)}, were not used.")
        if whole := self._as_one_number():
            notes.append(f"With no header, {quoted(whole)} was read as separate numbers.")
        return notes
