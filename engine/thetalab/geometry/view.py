"""The rectangle of values that a panel shows."""

import math
from dataclasses import dataclass
from functools import lru_cache

from thetalab.base.number_text import number, round_above, to_multiple
from thetalab.refusal import InputError

_LARGEST = 1e110  # J is still a finite number out there
# Narrower than this share of its position, a range has too few floats in it to draw.
_NARROWEST = 1e-12


@dataclass(frozen=True)
class View:
    """A plot's ranges of x and y."""

    left: float
    right: float
    bottom: float
    top: float
    by_hand: bool = False  # zoomed or panned by the user, so not refitted without need

    def __post_init__(self) -> None:
        if not (_drawable(self.left, self.right) and _drawable(self.bottom, self.top)):
            raise InputError("A view must have a width and a height.")

    @staticmethod
    def spanning(left: float, right: float, bottom: float, top: float) -> View:
        """That view, or the nearest that can be drawn."""
        return View(*_widened(left, right), *_widened(bottom, top))

    @staticmethod
    def typed(left: float, right: float, bottom: float, top: float) -> View:
        """Exactly the view that a user asked for, or an InputError that says why it cannot be drawn."""
        for low, high in ((left, right), (bottom, top)):
            if low >= high:
                raise InputError("Each range must go from a smaller number to a larger one.")
            if max(-low, high) > _LARGEST:
                raise InputError("A range must lie between −1e110 and 1e110.")
            if not _drawable(low, high):
                raise InputError("That range is too narrow to draw. Move its ends further apart.")
        return View(left, right, bottom, top, by_hand=True)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.bottom + self.height / 2

    def holds(self, x: float, y: float, margin: float = 0.0) -> bool:
        """Whether the point is inside, by at least `margin` of each side."""
        across, up = margin * self.width, margin * self.height
        return self.left + across <= x <= self.right - across and self.bottom + up <= y <= self.top - up

    def span_of(self, intercept: float, slope: float) -> tuple[float, float] | None:
        """The range of x over which that line is in view."""
        if slope == 0:
            return (self.left, self.right) if self.bottom < intercept < self.top else None
        low, high = sorted((edge - intercept) / slope for edge in (self.bottom, self.top))
        low, high = max(low, self.left), min(high, self.right)
        return (low, high) if low < high else None

    def zoomed(self, across: float, up: float, x: float, y: float) -> View:
        """`across` times as wide and `up` times as high, with (x, y) staying where it is on screen."""
        if across == up == 1:
            return self
        return self._moved(*_scaled(self.left, self.right, across, x), *_scaled(self.bottom, self.top, up, y))

    def panned(self, dx: float, dy: float) -> View:
        return self._moved(self.left + dx, self.right + dx, self.bottom + dy, self.top + dy)

    def with_equal_axes(self, aspect: float) -> View:
        """Grown until a unit is as long on both axes of a plot `aspect` times as wide as it is high."""
        half_height = max(self.height, self.width / aspect) / 2
        x, y = self.centre
        return View.spanning(
            x - half_height * aspect, x + half_height * aspect, y - half_height, y + half_height
        )

    def _moved(self, *edges: float) -> View:
        left, right, bottom, top = edges
        if _drawable(left, right) and _drawable(bottom, top):
            return View(left, right, bottom, top, by_hand=True)
        return self


def _scaled(low: float, high: float, factor: float, fixed: float) -> tuple[float, float]:
    return (low, high) if factor == 1 else (fixed + (low - fixed) * factor, fixed + (high - fixed) * factor)


def _drawable(low: float, high: float) -> bool:
    size = max(abs(low), abs(high))
    return size <= _LARGEST and high - low >= max(size * _NARROWEST, 1e-100)


def _widened(low: float, high: float) -> tuple[float, float]:
    if _drawable(low, high):
        return low, high
    middle = min(max((low + high) / 2, -_LARGEST / 2), _LARGEST / 2)
    half = min(max(abs(middle) * _NARROWEST, 1e-100, (high - low) / 2), _LARGEST / 2)
    return middle - half, middle + half


def tick_step(span: float, most: float) -> float:
    return round_above(span / max(most, 1.5))


@lru_cache(maxsize=64)
def ticks(low: float, high: float, most: float) -> list[tuple[float, str]]:
    """Round values in the range, about `most` at most, labelled so that no two read the same."""
    step = tick_step(high - low, most)
    digits = math.floor(math.log10(max(abs(low), abs(high)))) - math.floor(math.log10(step)) + 1
    values = [to_multiple(n * step, step) for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return [(value, number(value, max(digits, 1))) for value in values]
