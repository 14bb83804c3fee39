"""The numbers that a note can quote, such as {{J}}. A name is looked up in a table, and never evaluated."""

import re
from collections.abc import Callable

from thetalab.base.number_text import grouped, number
from thetalab.model.frame import Frame
from thetalab.regression.bowl import hypothesis

UNDEFINED = "undefined"
_PREDICTION = re.compile(r"[hf]\((-?[0-9]{1,15}(?:\.[0-9]{1,15})?)\)")
_SPELLINGS = {"theta": "θ", "alpha": "α", "₀": "0", "₁": "1", "∂": "d", "−": "-"}
_WEIGHT_NAMES = re.compile(r"(?:\b|(?<=/d))[bw]$")


def _best(frame: Frame, index: int) -> str:
    line = frame.problem.bowl.minimum if frame.bowl else None
    return number(line[index]) if line else UNDEFINED


# θ is in the data's units, as in the line's equation, even while x is scaled.
VALUES: dict[str, Callable[[Frame], str]] = {
    "J": lambda frame: number(frame.live.cost),
    "θ0": lambda frame: number(frame.line.theta0, frame.line_digits[0]),
    "θ1": lambda frame: number(frame.line.theta1, frame.line_digits[1]),
    "α": lambda frame: number(frame.trace.alpha),
    "step": lambda frame: grouped(frame.step),
    "m": lambda frame: grouped(len(frame.scene.points)),
    "dJ/dθ0": lambda frame: number(frame.gradient[0]),
    "dJ/dθ1": lambda frame: number(frame.gradient[1]),
    "best θ0": lambda frame: _best(frame, 0),
    "best θ1": lambda frame: _best(frame, 1),
    "best J": lambda frame: number(frame.bowl.cost(*frame.bowl.bottom)) if frame.bowl else UNDEFINED,
    "limit": lambda frame: number(frame.trace.limit) if frame.trace.limit else UNDEFINED,
}
_NEED_NO_COST = frozenset({"θ0", "θ1", "m", "step"})


def known_name(typed: str) -> str | None:
    """The table's name for a value that was typed in either notation, or None if there is no such value."""
    name = " ".join(typed.split())
    for spelling, symbol in _SPELLINGS.items():
        name = name.replace(spelling, symbol)
    name = _WEIGHT_NAMES.sub(lambda match: "θ0" if match[0] == "b" else "θ1", name)
    return name if name in VALUES or _PREDICTION.fullmatch(name) else None


def value_of(name: str, frame: Frame) -> str:
    """The value with that known name, as the rest of the window writes it."""
    if match := _PREDICTION.fullmatch(name):
        return UNDEFINED if frame.scene.hilly else number(hypothesis(frame.line, float(match[1])))
    return UNDEFINED if frame.problem.blank and name not in _NEED_NO_COST else VALUES[name](frame)
