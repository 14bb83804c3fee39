"""A rise, a run and their ratio, written with digits that check on a calculator."""

from functools import lru_cache
from typing import NamedTuple

from thetalab.base.digits import USUAL, as_shown, fewest_digits, last_place, miss
from thetalab.base.number_text import digits_to_tell_apart, number
from thetalab.regression.chord import Chord

_LEAST_FOR_CHORD, _MOST_FOR_CHORD = 5, 9


class Quotient(NamedTuple):
    """A rise over a run, with the digits that make it check."""

    rise: str
    run: str
    ratio: str


@lru_cache(maxsize=16)
def quotient(ratio: float, run: float, digits: int = USUAL) -> Quotient:
    """The ratio has `digits`; the rise and the run have as many more as the division needs."""
    rise, shown, place = ratio * run, as_shown(ratio, digits), last_place(ratio, digits)
    needed = fewest_digits(lambda n: miss(as_shown(rise, n) / as_shown(run, n), shown, place), digits)
    return Quotient(number(rise, needed), number(run, needed), number(ratio, digits))


def chord_digits(chord: Chord) -> int:
    """Enough digits to see ΔJ/Δθ close in on the derivative without reaching it."""
    apart = digits_to_tell_apart(chord.rise / chord.run, chord.derivative)
    return min(max(apart, _LEAST_FOR_CHORD), _MOST_FOR_CHORD)


def chord_quotient(chord: Chord) -> Quotient:
    return quotient(chord.rise / chord.run, chord.run, chord_digits(chord))
