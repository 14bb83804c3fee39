"""The values of one step, and the pieces from which each method writes its working."""

from collections.abc import Callable
from dataclasses import dataclass

from thetalab.base.digits import as_shown, digits_to_check
from thetalab.base.formula import EQUALS, Fraction, Line, Live, Role, Symbols, Text, over, symbols
from thetalab.base.number_text import bracketed, number
from thetalab.maths.descent import Memory
from thetalab.regression.bowl import Theta

# One more digit than elsewhere, so that the update can be checked from a derivative.
DERIVATIVE_DIGITS = 5
# The room that each kind of number is given, so that a line holds still from step to step.
DERIVATIVE_ROOM, FACTOR_ROOM, AVERAGE_ROOM = "−0.00000000", "(−0.0000e−00)", "−0.000e−00"
_THETA_ROOM = "0.0000000"


@dataclass(frozen=True, kw_only=True)
class Step[State: Memory]:
    """One step's numbers and notation. A parameter j is 0 or 1, and None is either: θⱼ."""

    alpha: float
    theta: Theta
    derivatives: tuple[float, float]
    after: Theta
    state: State
    state_after: State
    moving: tuple[int, ...]  # the parameters that are not locked
    sampled: bool
    sequential: bool
    rival: Step[State] | None  # the same step by the other update, while the two are compared
    weights: bool  # the parameters are called b and w
    in_notation: Callable[[str], str]

    @property
    def in_rule(self) -> tuple[int | None, ...]:
        """The parameter that each line of the rule is for. b and w get one each."""
        return (None,) if len(self.moving) == 2 and not self.weights else self.moving

    def parameter(self, j: int | None) -> str:
        return self.in_notation("θ") + "ⱼ" if j is None else self.in_notation(f"θ{'₀₁'[j]}")

    def own(self, letter: str, j: int | None) -> str:
        """The name of something that each parameter has one of: v₀, or v_b."""
        return letter + ("ⱼ" if j is None else f"_{'bw'[j]}" if self.weights else "₀₁"[j])

    def partial(self, j: int | None) -> Symbols:
        """A few points give only an estimate of J’s derivative, so that has a name of its own."""
        name = self.own("g", j) if self.sampled else over("∂J", f"∂{self.parameter(j)}")
        return symbols(name, role=Role.PATH)

    def descent(self, j: int | None, direction: Symbols) -> Symbols:
        """θⱼ := θⱼ − α·direction, in symbols."""
        theta = symbols(self.parameter(j), role=Role.HYPOTHESIS)
        return symbols(theta, " := ", theta, " − α", Symbols(r"\,", " "), direction)

    def assignment(self, target: str, j: int, direction: float) -> Line:
        """target := θ − α·direction, in numbers."""
        theta, alpha, after, least = self.theta[j], self.alpha, self.after[j], DERIVATIVE_DIGITS
        digits = digits_to_check(
            after, lambda n: as_shown(theta, n) - as_shown(alpha, n) * as_shown(direction, max(n, least))
        )
        factor = Live(bracketed(direction, max(digits, least)), Role.PATH, FACTOR_ROOM)
        return self.update(target, j, digits, factor)

    def update(self, target: str, j: int, digits: int, direction: Live | Fraction) -> Line:
        """target := θ − α·direction, with θ and α to that many digits."""
        return (
            Text(f"{target} := "),
            Live(number(self.theta[j], digits), Role.HYPOTHESIS, _THETA_ROOM, 1.0),
            Text(" − "),
            Live(number(self.alpha, digits), Role.PLAIN, number(self.alpha, DERIVATIVE_DIGITS), 1.0),
            Text("·"),
            direction,
            EQUALS,
            Live(number(self.after[j]), Role.HYPOTHESIS, "−0.00000"),
        )


def running_average(
    name: str, decay: float, before: float, derivative: float, power: int, after: float
) -> Line:
    """The update of a running average of the derivative to that power, in numbers."""
    kept = as_shown(decay)
    digits = digits_to_check(
        after, lambda n: kept * as_shown(before, n) + (1 - kept) * as_shown(derivative, n) ** power
    )
    new = bracketed(derivative, digits) if power == 1 else f"({number(derivative, digits)})²"
    return (
        Text(f"{name} := "),
        Live(f"{kept}·{bracketed(before, digits)}", Role.PLAIN, f"0.9·{FACTOR_ROOM}", 1.0),
        Text(f" + {1 - kept}·"),
        Live(new, Role.PATH, FACTOR_ROOM + "²"),
        EQUALS,
        Live(number(after), Role.PATH, AVERAGE_ROOM),
    )
