"""How many digits a number needs, so that what is shown checks on a calculator.

A result has four digits. What it is worked from has more only where a calculator needs them.
A place is a power of ten: −2 is the hundredths.
"""

import math
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

from thetalab.base.number_text import MINUS, THIN_SPACE, grouped, number

USUAL = 4
MOST = 14  # a float's later digits are noise
_FINEST_IN_FULL = -8  # finer places are written with a power of ten


@lru_cache(maxsize=1024)
def as_shown(value: float, digits: int = USUAL) -> Decimal:
    """The number that somebody would copy from the screen."""
    return Decimal(number(value, digits).replace(MINUS, "-").replace(THIN_SPACE, ""))


def first_place(value: float) -> int:
    return int(f"{value:.{MOST}e}"[MOST + 3 + (value < 0) :]) if value and math.isfinite(value) else 0


def last_place(value: float, digits: int = USUAL) -> int:
    """The place that `number` rounds to. Below ten million it keeps every digit before the point."""
    first = first_place(value)
    return min(first - digits + 1, 0) if first < 7 else first - digits + 1


def digits_to(place: int, value: float, least: int = USUAL) -> int:
    """The digits that show `value` down to that place."""
    return max(min(first_place(value) - place + 1, MOST), least)


def to_place(value: float, place: int) -> tuple[float, int]:
    """The arguments with which `number` rounds `value` at that place, even if it leaves only 0."""
    digits = digits_to(place, value, 0)
    return (value, digits) if digits else (float(_units(Decimal(repr(value)), place).scaleb(place)), 1)


def in_units(value: float, place: int) -> int:
    """How many units of that place `value` rounds to. A half goes away from zero, as in `number`."""
    units = abs(value) / 10.0**place
    return int(math.copysign(math.floor(units + 0.5 + min(units * 1e-13, 1e-3)), value))


def shifted(units: int, places: int) -> int:
    """`units` with its last digits rounded away."""
    unit: int = 10**places
    return (abs(units) + unit // 2) // unit * (-1 if units < 0 else 1)


def units_text(units: int, exact: bool, place: int) -> str:
    """A count of that place's units as a number. Zeros at the end stay only if it was rounded to them."""
    if not _FINEST_IN_FULL <= place <= 0:
        return number(float(f"{units}e{place}"), len(str(abs(units))))
    whole, fraction = divmod(abs(units), 10**-place)
    decimals = f".{fraction:0{-place}}" if place else ""
    return (MINUS if units < 0 else "") + grouped(whole) + (decimals.rstrip(".0") if exact else decimals)


def with_half(value: float, digits: int) -> tuple[float, int]:
    """A sum and its digits, with one more for an exact half, which rounded terms may never reach."""
    place = last_place(value, digits)
    is_half = abs(abs(value) / 10.0**place % 1 - 0.5) < 1e-6
    return value, digits_to(place - 1, value, 1) if is_half else digits


def miss(worked: Decimal, shown: Decimal, place: int) -> Decimal:
    """How far a calculator's answer is from the one shown, in units of that place."""
    return abs(_units(worked, place) - _units(shown, place))


def fewest_digits(missed_by: Callable[[int], Decimal], least: int = USUAL) -> int:
    """The fewest digits that miss by nothing. A result that is exactly a half may only be come close to."""
    misses = {}
    for digits in range(least, MOST + 1):
        misses[digits] = missed_by(digits)
        if not misses[digits]:
            break
    return min(misses, key=misses.__getitem__)


def digits_to_check(result: float, worked_with: Callable[[int], Decimal]) -> int:
    """The fewest digits that the inputs need for a calculator to give `result` as it is shown."""
    if not result:
        return fewest_digits(lambda digits: abs(worked_with(digits)))
    shown, place = as_shown(result), last_place(result)
    return fewest_digits(lambda digits: miss(worked_with(digits), shown, place))


def _units(value: Decimal, place: int) -> Decimal:
    return value.scaleb(-place).to_integral_value(ROUND_HALF_UP)
