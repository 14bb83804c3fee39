"""Dates as people write them, turned into days."""

import re
import unicodedata
from datetime import date, datetime, timedelta
from functools import lru_cache
from math import isnan, nan

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {"sept": 9} | {
    spelling: number for number, name in enumerate(_MONTHS.split(), 1) for spelling in (name, name[:3])
}
_TIME = (
    r"(?:(?:T|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))? ?(?P<half>[ap]m)?"
    r" ?(?:Z|UTC|GMT)?(?:(?P<zone_sign>[-+])(?P<zone_hour>\d\d):?(?P<zone_minute>\d\d)?)?)?"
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
        rf"(?P<first>\d\d?)(?:[/.]|-(?=\d+-\d{{4}}))(?P<next>\d\d?)[-/.]{_YEAR}",
        rf"{_WEEKDAY}{_DAY}[- /]?{_MONTH}[- /]?{_YEAR}",
        rf"{_WEEKDAY}{_MONTH} {_DAY},? {_YEAR}",
        r"(?P<year>\d{4})[-/M](?P<month>\d\d)",
        r"(?P<month>\d\d?)/(?P<year>\d{4})",
        rf"{_MONTH}[- ](?P<year>\d{{4}})",
    )
]
_EPOCH = date(1970, 1, 1)  # near enough to today that a float of days resolves microseconds


@lru_cache(maxsize=4096)
def parse_date(cell: str) -> tuple[float, float]:
    """Days since 1970 when read day first, and when read month first. NaN where that is no date."""
    cell = unicodedata.normalize("NFKC", cell)
    for form in _FORMS:
        if match := form.fullmatch(cell):
            parts = match.groupdict()
            if "first" in parts:
                first, second = parts["first"], parts["next"]
                return _days(parts, day=first, month=second), _days(parts, day=second, month=first)
            days = _days(parts, day=parts.get("day", "1"), month=parts["month"])
            return days, days
    return nan, nan


def _days(parts: dict[str, str], *, day: str, month: str) -> float:
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if year < 69 else 1900
    try:
        days = (date(year, _MONTH_NUMBERS.get(month.lower()) or int(month), int(day)) - _EPOCH).days
    except ValueError:
        return nan
    return days + (_seconds(parts) / 86_400 if parts["hour"] else 0.0)


def _seconds(parts: dict[str, str]) -> float:
    hour, minute, second = int(parts["hour"]), int(parts["minute"]), float(parts["second"] or 0)
    if hour > 24 or minute > 59 or second >= 61:
        return nan
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"].lower() == "pm" else 0)
    if parts["zone_sign"]:
        offset = 60 * int(parts["zone_hour"]) + int(parts["zone_minute"] or 0)
        minute += offset if parts["zone_sign"] == "-" else -offset
    return 3600 * hour + 60 * minute + second


def is_date(cell: str) -> bool:
    return not all(map(isnan, parse_date(cell)))


def with_dashes(batch: str) -> str:
    """Respell each line such as 20240131 as 2024-01-31."""
    return re.sub(r"(?m)^([12]\d{3})(\d\d)(\d\d)$", r"\1-\2-\3", batch)


def format_date(days: float) -> str:
    last_day = (date.max - _EPOCH).days
    seconds = round(86_400 * min(max(days, (date.min - _EPOCH).days), last_day))
    return str(datetime(1970, 1, 1) + timedelta(seconds=seconds)).removesuffix(" 00:00:00")
