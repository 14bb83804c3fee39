"""A mathematical argument as data: equations with their reasons, revealed a stage at a time."""

from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from thetalab.base.digits import USUAL, as_shown, fewest_digits, last_place, miss
from thetalab.base.formula import Fraction, Line, Role, Symbols, Text, spelled
from thetalab.base.number_text import number
from thetalab.model.frame import Frame
from thetalab.model.notation import Notation

STRUCK = "\u0338"  # Unicode's combining stroke, after a factor that cancels
SHORT_SUM = Symbols(r"\,\sum_{i}", " Σ")


class Equation(NamedTuple):
    """One row. `right` starts with the sign on which the rows are aligned."""

    stage: int  # the first at which it shows, from 1
    left: Line
    right: Line
    reason: str = ""


class Argument(NamedTuple):
    """A piece of mathematics that is shown a line at a time."""

    equations: tuple[Equation, ...]
    wanted: int | None  # the stages asked for; None is all

    @property
    def stages(self) -> int:
        return self.equations[-1].stage

    @property
    def stage(self) -> int:
        """The last that shows."""
        return min(self.wanted or self.stages, self.stages)

    def spelled(self) -> str:
        """What shows, as it would be typed, a row to a line."""
        last = self.stage
        return "\n".join([_spelled(each) for each in self.equations if each.stage <= last])


@lru_cache(maxsize=32)
def _spelled(equation: Equation) -> str:
    return f"{spelled(equation.left + equation.right).strip()}; {equation.reason}".removesuffix("; ")


class Names(NamedTuple):
    """What things are called, in the scene's notation and with primes while x is scaled."""

    theta0: str
    theta1: str
    either: str  # whichever parameter a derivative is for
    h: str
    x: str
    locked: bool

    @property
    def line(self) -> str:
        """The right side of h(x)."""
        tilt = f"{self.theta1}{self.x}"
        if self.locked:
            return tilt
        return f"{self.theta0} + {tilt}" if self.h == "h" else f"{tilt} + {self.theta0}"

    @property
    def moving(self) -> tuple[int, ...]:
        return (1,) if self.locked else (0, 1)

    def parameter(self, j: int) -> str:
        return self.theta1 if j else self.theta0


def names_in(frame: Frame) -> Names:
    theta0, theta1 = frame.in_scaled_notation("θ₀"), frame.in_scaled_notation("θ₁")
    prime, locked = "′" if frame.problem.scaled else "", frame.problem.through_origin
    either, h = ("p", "f") if frame.scene.notation is Notation.WEIGHT else (f"θⱼ{prime}", "h")
    return Names(theta0, theta1, theta1 if locked else either, h, f"x{prime}", locked)


class Checked(NamedTuple):
    """How a calculation is shown, so that a calculator agrees with it."""

    digits: int  # of its inputs
    ending: Line  # the sign and the result


def checked(
    result: float,
    worked_with: Callable[[int], Decimal],
    role: Role,
    digits: int = USUAL,
    scale: float = 1.0,
) -> Checked:
    """The fewest digits of the inputs that give the result to its own `digits`.

    Rounded inputs may never give exactly 0, so they need only come close to it, compared with `scale`.
    Where a calculator would differ, the sign is ≈.
    """
    shown, place = as_shown(result, digits), last_place(result or scale, digits)
    needed = fewest_digits(lambda n: miss(worked_with(n), shown, place), digits)
    worked = worked_with(needed)
    differs = miss(worked, shown, place) if result else worked
    return Checked(needed, (Text(" ≈ " if differs else " = "), Text(number(result, digits), role)))


def fraction(top: str, bottom: str, role: Role = Role.PLAIN) -> Fraction:
    return Fraction((Text(top, role),), (Text(bottom),))


def partial(of: str, parameter: str) -> Fraction:
    return fraction(f"∂{of}", f"∂{parameter}")
