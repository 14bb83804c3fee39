"""Numbers as people read and type them."""

import math
import re
from bisect import bisect_left, bisect_right
from functools import lru_cache

from thetalab.base.limits import quoted
from thetalab.refusal import InputError

MINUS = "−"
MOST_DIGITS = 12
THIN_SPACE = "\u202f"
_ROUND = [float(f"{leading}e{power}") for power in range(-324, 309) for leading in (1, 2, 5)]
_DECIMAL = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", re.ASCII)


@lru_cache(maxsize=1024)
def number(value: float, digits: int = 4) -> str:
    """`digits` significant digits. Zeros at the end stay only when the value was rounded to them."""
    if value == 0:
        return "0"
    value = _past_half(value, digits)
    if 1e-4 <= abs(value) < 9999 and "e" not in (text := f"{value:#.{digits}g}") and text[-1] not in "0.":
        return text.replace("-", MINUS)  # the common case, with no zeros or powers to think about
    mantissa, _, power = f"{abs(value):.{digits - 1}e}".partition("e")
    exponent = int(power)
    if -4 <= exponent < max(7, digits):
        text, suffix = f"{abs(value):.{max(digits - 1 - exponent, 0)}f}", ""
    else:
        text, suffix = mantissa, f"e{exponent}"
    if "." in text and math.isclose(float(text + suffix), abs(value), rel_tol=1e-12):
        text = text.rstrip("0").rstrip(".")
    whole, point, fraction = text.partition(".")
    return (("-" if value < 0 else "") + grouped(int(whole)) + point + fraction + suffix).replace("-", MINUS)


def grouped(count: int) -> str:
    """A whole number, with thin spaces from five digits up. Many readers take a comma for a decimal mark."""
    return f"{count:,}".replace(",", THIN_SPACE) if abs(count) > 9999 else str(count)


@lru_cache(maxsize=256)
def in_full(value: float, digits: int = MOST_DIGITS) -> str:
    """A value that somebody typed or measured, with all of its digits. Fewer `digits` cut only decimals."""
    whole = len(f"{abs(value):.0f}")
    most = max(MOST_DIGITS, whole if whole <= 16 else 0)  # a timestamp in milliseconds has 13
    return number(float(f"{value:.{most}g}"), min(max(digits, whole), most))


def bracketed(value: float, digits: int = 4) -> str:
    """For use after an operator: 2·(−3), never 2·−3."""
    return f"({number(value, digits)})" if value < 0 else number(value, digits)


def added(value: float, digits: int = 4) -> str:
    """A later term of a sum: " + 2" or " − 2"."""
    return f" {MINUS if value < 0 else '+'} {number(abs(value), digits)}"


def digits_to_tell_apart(first: float, second: float) -> int:
    return next((n for n in range(4, 13) if _rounded(first, n) != _rounded(second, n)), 13)


def _rounded(value: float, digits: int) -> str:
    return f"{_past_half(value, digits):.{digits - 1}e}"


def _past_half(value: float, digits: int) -> float:
    """A half goes away from zero, as at school. Python sends it to the even digit, or where binary fell."""
    nudge = 1e-13 if digits < 9 else 2**-50 if digits < 15 else 0.0  # too small to show in those digits
    return value * (1 + nudge) if abs(value) < 1e300 else value


def counted(count: int, noun: str) -> str:
    return f"{grouped(count)} {noun}{'' if count == 1 else 's'}"


def roughly(count: float) -> str:
    """A large count to two digits: 1400 or 740 million."""
    count = float(f"{count:.2g}")
    if count >= 1e15:
        return number(count, 2)
    for size, name in ((1e12, "trillion"), (1e9, "billion"), (1e6, "million")):
        if count >= size:
            return f"{count / size:g} {name}"
    return grouped(round(count))


def round_below(value: float) -> float:
    """The largest of 1, 2 and 5 times a power of ten that is at most `value`, which is above 0."""
    return _ROUND[bisect_right(_ROUND, value) - 1]


def round_above(value: float) -> float:
    return _ROUND[bisect_left(_ROUND, value)]


def to_resolution(value: float, resolution: float) -> float:
    """Drop the digits that are finer than `resolution`, so that what a mouse sets can be read out."""
    return round(value, -math.floor(math.log10(resolution))) + 0.0


def to_multiple(value: float, step: float) -> float:
    return to_resolution(round(value / step) * step, step / 10)


def parse_number(text: str) -> float:
    """Read 0.5, 0,5, 1e-7, 3/14 or 1,200.5."""
    top, slash, bottom = _tidy(text).partition("/")
    value = _parse_decimal(top, text)
    if slash:
        divisor = _parse_decimal(bottom, text)
        if divisor == 0:
            raise InputError(f"{quoted(text)} divides by zero.")
        value /= divisor
    if not math.isfinite(value):
        raise InputError(f"{quoted(text)} is too large.")
    return value + 0.0


def parse_count(text: str) -> int:
    """Read 1500, 1,500 or 1e4."""
    tidy = _tidy(text)
    value = parse_number(tidy.replace(",", "") if _GROUPED.fullmatch(tidy) else text)
    if re.fullmatch(r"[1-9]\d{0,2}\.000", tidy):
        raise InputError(f"{quoted(text)} could be {value:.0f} or {value:.0f}000. Type one of those.")
    if value < 0 or not value.is_integer():
        raise InputError(f"{quoted(text)} is not a whole number from 0 up.")
    return int(value)


def _tidy(text: str) -> str:
    ungrouped = re.sub(r"(?<=\d)\s(?=\d{3}(?!\d))", "", text.strip())
    return ungrouped.lower().replace(MINUS, "-")


def _parse_decimal(part: str, text: str) -> float:
    part = part.strip()
    in_groups, decimal = _GROUPED.fullmatch(part), _DECIMAL.fullmatch(part)
    if in_groups and decimal:
        either = f"{part.replace(',', '')} or {part.replace(',', '.')}"
        raise InputError(f"{quoted(part)} could be {either}. Type one of those.")
    if not in_groups and not decimal:
        raise InputError(f"{quoted(text)} is not a number. Type one like 0.5, 1e-7 or 3/14.")
    return float(part.replace(",", "" if in_groups else "."))
