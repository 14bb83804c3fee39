"""Text that is not plain rows of cells, such as JSON or typed lists, rewritten with tabs."""

import ast
import re
import warnings
from bisect import bisect
from contextlib import suppress
from itertools import groupby

import msgspec

from thetalab.refusal import InputError
from thetalab.tables import limits
from thetalab.tables.cells import is_value
from thetalab.tables.grid import MOST_ACROSS, check_lengths
from thetalab.tables.numbers import is_number
from thetalab.tables.text import choose_separator

_OPENING = 2_000  # letters in which such text must show itself, so that a long table is not searched
_NUMBER = r"[-+−]?[\d.]{1,40}(?:[eE][-+]?\d{1,3})?"
_PAIR = re.compile(rf"[(\[] *({_NUMBER}) *, *({_NUMBER}) *[)\]]")
_NEGATIVES = re.compile(r"\(\d+,\d+\)[ \t;|]+\(\d+,\d+\)")  # how accounts write −1,5 beside −2,5
_NAMING = r"^ {0,8}(?P<name>[^\W\d][^\n\t=:<,;]{0,40})(?:=|:|<-)[ \t]{0,8}"
_LIST = re.compile(_NAMING + r"(?:[\w.]{0,20}[\[({]{1,2}(?P<closed>[^\[\](){}]*)[\])}]|(?P<open>.*))", re.M)
_COMMENT = re.compile(r"(?m)(?:#|//|^ *%).*")
_BRACKETED = re.compile(rf"[\[{{]\s*({_NUMBER}(?:[,\s]+{_NUMBER})+)[,\s]*[\]}}]")
_PARTINGS = (r";", r",\s+", r"\s+", r",")  # the first that occurs, since a comma may also be a decimal mark
# Words keep their single spaces, and so do the groups of 1 234. Other numbers stand apart.
_SPACED_CELL = re.compile(r"\S+(?:(?: \d{3}\b| [^\s\d.+-]|(?<!\d) \S)\S*)*")


def as_table(text: str) -> str:
    if "\\begin{tabular" in text[:_OPENING]:
        return re.sub(r"\\(?:text\w+|math\w+)|\\[a-z]+(?:\{.*\})?|\\\\|[{}$\\]", "", text).replace("&", "\t")
    table = _from_literal(text)
    if not table and re.match(r'[\s\[]*\{\s*"', text):
        raise InputError("The JSON is damaged, or holds no list of records, rows or columns.")
    return (
        table or _from_pairs(text) or _from_lists(text) or _from_brackets(text) or _from_aligned(text) or text
    )


def _from_literal(text: str) -> str | None:
    """JSON, or a Python value: records, rows or columns."""
    if not re.search(r"(?m)^[\w .=(]{0,60}[\[{]", text[:_OPENING]):
        return None
    value: object = None
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        with suppress(ValueError, msgspec.DecodeError):
            value = msgspec.json.Decoder().decode_lines(text)
            value = value[0] if len(value) == 1 else value
        if value is None and len(text) < limits.LINE.most:
            code = re.sub(r"(?m)^(?:import|from) .*|#.*", "", text).strip().rstrip(";")
            value = ast.literal_eval(re.sub(r"^(?:\w+ *= *)?[\w.]*(?=[(\[{])", "", code))
    return _from_value(value)


def _from_brackets(text: str) -> str | None:
    """Bracketed rows among other code, or as NumPy prints them, with no commas."""
    code = _COMMENT.sub("", text) if len(text) < limits.LINE.most else ""
    rows = [re.split(r"[,\s]+", row.strip(", \n")) for row in _BRACKETED.findall(code)]
    return _from_value(rows) if len(rows) > 1 and not choose_separator(_BRACKETED.sub("", code)) else None


def _from_value(value: object) -> str | None:
    while isinstance(value, dict):
        lists = {name: each for name, each in value.items() if isinstance(each, list | dict) and each}
        columns = {n: [*each.values()] if isinstance(each, dict) else each for n, each in lists.items()}
        flat = {name: each for name, each in columns.items() if not isinstance(each[0], list | tuple | dict)}
        if len(flat) > 1 and len(flat) == len(lists):
            check_lengths([*flat.items()])
            return _tabbed([[*flat], *zip(*flat.values(), strict=True)])
        value = max(lists.values(), key=len, default=None)  # records under a key such as "data"
    if not (isinstance(value, list | tuple) and value):
        return None
    if all(isinstance(each, dict) for each in value):
        names = list({name: None for record in value for name in record})
        limits.CELLS.check(len(names) * len(value))
        return _tabbed([names, *([record.get(name) for name in names] for record in value)])
    if not all(isinstance(row, list | tuple) and not any(isinstance(c, list) for c in row) for row in value):
        return None
    if len(value) == 2 < len(value[0]):
        check_lengths([("x", value[0]), ("y", value[1])])
        return _tabbed([*zip(*value, strict=True)])
    return _tabbed([*value])


def _tabbed(rows: list[list[object] | tuple[object, ...]]) -> str:
    def spell(cell: object) -> str:  # the exponent shows that the point does not mark thousands
        return f"{cell}e0" if isinstance(cell, float) and re.fullmatch(r".*\.\d{3}", str(cell)) else str(cell)

    return "\n".join("\t".join(" ".join(spell(c).replace('"', "'").split()) for c in row) for row in rows)


def _from_pairs(text: str) -> str | None:
    if not _PAIR.search(text, 0, _OPENING) or (_NEGATIVES.search(text, 0, _OPENING) and "\n" in text.strip()):
        return None
    rest, count = _PAIR.subn("", text, limits.ROWS.most + 1)
    limits.ROWS.check(count)
    return None if re.search(r"\d", rest) else "\n".join(map("\t".join, _PAIR.findall(text)))


def _from_lists(text: str) -> str | None:
    series = []

    def take(match: re.Match[str]) -> str:
        inside = (match["closed"] or match["open"] or "").strip(" \t\n,;")
        parting = next((each for each in _PARTINGS if re.search(each, inside)), ",")
        values = [" ".join(value.split()) for value in re.split(parting, inside)]
        if len(values) < 3 or 2 * sum(map(is_number, values)) <= len(values):
            return match[0]
        series.append((match["name"].strip(), values))
        return ""

    if len(text) > limits.LINE.most:
        return None
    rest = _LIST.sub(take, re.sub(rf"(?<=[\[,\s])\[({_NUMBER})\]", r"\1", _COMMENT.sub("", text)))
    if not 2 <= len(series) <= MOST_ACROSS or choose_separator(rest):
        return None
    check_lengths(series)
    return _tabbed([*zip(*([name, *values] for name, values in series), strict=True)])


def _from_aligned(text: str) -> str | None:
    """Columns lined up with spaces, where only its place on the line tells which cell is empty."""
    rows = [list(_SPACED_CELL.finditer(line)) for line in text[:100_000].split("\n")[:-1][: limits.HEAD_ROWS]]
    runs = groupby(rows, lambda row: any(is_value(cell[0]) for cell in row) and row[0][0][0] != "#")
    rows = max(([*run] for has_values, run in runs if has_values), key=len, default=[])
    width = max(map(len, rows), default=0)
    full = [row for row in rows if len(row) == width]
    ends = [max(row[at].end() for row in full) for at in range(width - 1)]
    places = [[(bisect(ends, cell.start()), bisect(ends, cell.end())) for cell in row] for row in rows]
    is_aligned = all(
        len({a for a, _ in row}) == len(row) and all(b <= a + 1 for a, b in row) for row in places
    )
    if re.search(r"[\t;|]|\d,", text[:100_000]) or len(full) == len(rows) or not is_aligned:
        return None
    lines = []
    for line in text.split("\n"):
        cells, found = [""] * width, list(_SPACED_CELL.finditer(line))
        for at, cell in enumerate(found):
            at = at if len(found) == width else bisect(ends, cell.start())
            cells[at] = f"{cells[at]} {cell[0]}".strip()
        lines.append("\t".join(line.split() if len(line.split()) == width else cells))
    return "\n".join(lines)
