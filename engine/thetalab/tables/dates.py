"""Dates as people write them, turned into days."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from math import nan

import numpy as np

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:length]: n for n, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, 9)}
_TIME = (
    r"(?:(?:T|,? +)(?P<hour>\d\d?)(?P<minutes>:\d\d(?::\d\d(?:\.\d+)?)?) ?(?P<half>[ap]m)?"
    r" ?(?:Z|UTC|GMT)?(?P<zone>[-+]\d\d(?::?\d\d)?)?)?"
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_MONTH = r"(?P<month>[a-z]{3,9})\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_FORMS = [
    re.compile(form + _TIME, re.IGNORECASE | re.ASCII)
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        # 24-01-15 is left out: its year could be at either end.
        rf"(?P<either_order>(?P<day>\d\d?)(?:[/.]|-(?=\d+-\d{{4}}))(?P<month>\d\d?))[-/.]{_YEAR}",
        rf"{_WEEKDAY}{_DAY}[- /]?{_MONTH}[- /]?{_YEAR}",
        rf"{_WEEKDAY}{_MONTH} {_DAY},? {_YEAR}",
        r"(?P<year>\d{4})[-/M](?P<month>\d\d)",
        r"(?P<month>\d\d?)/(?P<year>\d{4})",
        rf"{_MONTH}[- ](?P<year>\d{{4}})",
    )
]


@lru_cache(maxsize=4096)
def parse_date(cell: str) -> tuple[float, float]:
    """Days since 1970 when read day first, and when read month first. NaN where that is no date."""
    cell = unicodedata.normalize("NFKC", cell)
    for form in _FORMS:
        if match := form.fullmatch(cell):
            parts = match.groupdict()
            day, month = parts.get("day", "1"), parts["month"]
            days = _days(parts, day=day, month=month)
            return days, _days(parts, day=month, month=day) if "either_order" in parts else days
    return nan, nan


def _days(parts: dict[str, str], *, day: str, month: str) -> float:
    year, hour = int(parts["year"]), int(parts["hour"] or 0)
    if len(parts["year"]) == 2:
        year += 2000 if year < 69 else 1900
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"].lower() == "pm" else 0)
    date = f"{year:04}-{_MONTH_NUMBERS.get(month.lower(), month):0>2}-{day:0>2}"
    with suppress(ValueError):
        moment = datetime.fromisoformat(f"{date}T{hour:02}{parts['minutes'] or ''}{parts['zone'] or 'Z'}")
        return moment.timestamp() / 86_400
    return nan


def with_dashes(batch: str) -> str:
    """Respell each line such as 20240131 as 2024-01-31."""
    return re.sub(r"(?m)^([12]\d{3})(\d\d)(\d\d)$", r"\1-\2-\3", batch)


def format_date(days: float) -> str:
    return str(np.datetime64(round(86_400 * days), "s")).replace("T", " ").removesuffix(" 00:00:00")
