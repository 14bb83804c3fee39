"""Points typed as in a program or an exercise, rewritten as the text of a table."""

import re

from thetalab.tables.limits import MAX_LINE, MAX_ROWS, check_rows
from thetalab.tables.numbers import is_number
from thetalab.tables.sideways import MOST_ACROSS, check_lengths
from thetalab.tables.text import choose_separator

_OPENING = 2_000  # letters in which such text must show itself, so that a long table is not searched
_NUMBER = r"[-+−]?[\d.]{1,40}(?:[eE][-+]?\d{1,3})?"
_PAIR = re.compile(rf"\( *({_NUMBER}) *, *({_NUMBER}) *\)")
# Cells side by side, which is how accounts write −1,5 and −2,5.
_NEGATIVES = re.compile(r"\(\d+,\d+\)[ \t;|]+\(\d+,\d+\)")
_NAMING = r"^ {0,8}(?P<name>[^\W\d][^\n\t=:<,;]{0,40})(?:=|:|<-)[ \t]{0,8}"
_LIST = re.compile(_NAMING + r"(?:[\w.]{0,20}[\[({]{1,2}(?P<closed>[^\[\](){}]*)[\])}]|(?P<open>.*))", re.M)
_PARTINGS = (r";", r",\s+", r"\s+", r",")  # the first that occurs, since a comma may also be a decimal mark


def as_table(text: str) -> str:
    """Unchanged unless it is pairs such as (1, 2), or lists such as x = [1, 2, 3]."""
    return _from_pairs(text) or _from_lists(text) or text


def _from_pairs(text: str) -> str | None:
    if not _PAIR.search(text, 0, _OPENING) or (_NEGATIVES.search(text, 0, _OPENING) and "\n" in text.strip()):
        return None
    rest, count = _PAIR.subn("", text, MAX_ROWS + 1)
    check_rows(count)
    if re.search(r"\d", rest):
        return None
    return "\n".join(map("\t".join, _PAIR.findall(text)))


def _from_lists(text: str) -> str | None:
    series = []

    def take(match: re.Match[str]) -> str:
        inside = (match["closed"] or match["open"] or "").strip(" \t\n,;")
        parting = next((each for each in _PARTINGS if re.search(each, inside)), ",")
        values = [value.strip() for value in re.split(parting, inside)]
        if len(values) < 3 or 2 * sum(map(is_number, values)) <= len(values):
            return match[0]
        series.append((match["name"].strip(), [" ".join(value.split()) for value in values]))
        return ""

    if len(text) > MAX_LINE or not _LIST.search(text, 0, _OPENING):
        return None
    rest = _LIST.sub(take, text)
    if not 2 <= len(series) <= MOST_ACROSS or choose_separator(rest):
        return None
    check_lengths(series)
    return "\n".join("\t".join([name, *values]) for name, values in series)
