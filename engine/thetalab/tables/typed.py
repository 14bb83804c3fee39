"""Points that are written as JSON, as code or as typed lists, and not as lines of cells."""

import ast
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from thetalab.refusal import InputError
from thetalab.tables import limits
from thetalab.tables.cells import kind_of
from thetalab.tables.grid import MOST_ACROSS, side_by_side
from thetalab.tables.text import choose_separator

_Rows = Sequence[Sequence[object]]
_NUMBER = r"[-+−]?[\d.]{1,40}(?:[eE][-+]?\d{1,3})?"
_COMMENT = re.compile(r"(?m)(?:#|//|^ *%|^import |^from \S+ import ).*")
_NAMING = r"(?m)^ {0,8}([^\W\d][^\n\t=:<,;]{0,40})(?:=|:|<-)[ \t]{0,8}"
_NAMED_LIST = re.compile(_NAMING + r"(?:[\w.]{0,20}[\[({]{1,2}([^\[\](){}]*)[\])}]|(.*))")
_BRACKETED = re.compile(rf"[\[{{]\s*({_NUMBER}(?:[,\s]+{_NUMBER})+)[,\s]*[\]}}]")
_PAIR = re.compile(rf"\( *({_NUMBER} *, *{_NUMBER}) *\)")
_NEGATIVES = re.compile(r"\(\d+,\d+\)[ \t;|]+\(\d+,\d+\)")  # how accounts write −1,5 beside −2,5


def typed_rows(text: str) -> _Rows | None:
    """None for any other text."""
    if re.match(r'[\s\[]*\{\s*"|\s*\[', text):
        with suppress(ValueError, RecursionError, msgspec.DecodeError):
            values = msgspec.json.Decoder().decode_lines(text)
            if rows := _as_rows(values[0] if len(values) == 1 else values):
                return rows
    code = _COMMENT.sub("", text).strip() if len(text) < limits.LINE.most else ""
    rows = _as_rows(_literal(code))
    if not rows and re.match(r'[\s\[]*\{\s*"', text):  # its scattered lists are not rows of one table
        raise InputError("The JSON is damaged, or holds no list of records, rows or columns.")
    return rows or _named_lists(code) or _bare_lists(code)


def _literal(code: str) -> object:
    """The Python value, which may be assigned to a name or passed to a function such as np.array."""
    if start := re.match(r"(?:\w+ *= *)?[\w.]*(?=\(*[\[{])", code):
        with suppress(Exception), warnings.catch_warnings(action="ignore"):  # it fails in five different ways
            return ast.literal_eval(code[start.end() :].rstrip(";"))
    return None


def _named_lists(code: str) -> _Rows | None:
    """Lines such as "x = [1, 2, 3]" and "y: 2; 4; 5", unless there is a table beside them."""
    code = re.sub(rf"(?<=[\[,\s])\[({_NUMBER})\]", r"\1", code)  # a column, as in [[1], [2], [3]]
    series = [(name.strip(), _items(closed or bare)) for name, closed, bare in _NAMED_LIST.findall(code)]
    series = [(n, s) for n, s in series if 2 < len(s) < 2 * [*map(kind_of, s)].count("number")]
    if not 2 <= len(series) <= MOST_ACROSS or choose_separator(_NAMED_LIST.sub("", code)):
        return None
    return side_by_side(series)


def _bare_lists(code: str) -> _Rows | None:
    """Bracketed rows among other code or as NumPy prints them, or else pairs such as (1, 2) among words."""
    if len(lists := _BRACKETED.findall(code)) > 1 and not choose_separator(_BRACKETED.sub("", code)):
        return _as_rows([_items(each) for each in lists])
    if re.search(r"\d", _PAIR.sub("", code)) or (_NEGATIVES.search(code) and "\n" in code):
        return None
    return [pair.split(",") for pair in _PAIR.findall(code)]


def _items(listed: str) -> list[str]:
    listed = listed.strip(" \t\n,;")
    # The first of these that occurs, since a comma may also be a decimal mark.
    parting = next((each for each in (";", r",\s+", r"\s+") if re.search(each, listed)), ",")
    return [item.strip() for item in re.split(parting, listed)]


def _as_rows(value: object) -> _Rows | None:
    """The table in a value that holds columns, records or rows."""
    while isinstance(value, dict):
        lists = {name: each for name, each in value.items() if isinstance(each, list | dict) and each}
        columns = [(n, [*each.values()] if isinstance(each, dict) else each) for n, each in lists.items()]
        if len(columns) > 1 and not any(isinstance(each[0], list | tuple | dict) for _, each in columns):
            return side_by_side(columns)
        value = max(lists.values(), key=len, default=None)  # records under a key such as "data"
    if not (isinstance(value, list | tuple) and value):
        return None
    if all(isinstance(each, dict) for each in value):
        names = list({name: None for record in value for name in record})
        limits.CELLS.check(len(names) * len(value))
        return [names, *([record.get(name) for name in names] for record in value)]
    if not all(isinstance(row, list | tuple) and not any(isinstance(c, list) for c in row) for row in value):
        return None
    return side_by_side([("x", value[0]), ("y", value[1])]) if len(value) == 2 < len(value[0]) else value
