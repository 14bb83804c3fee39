"""The quantity that each slider sets, as a screen reader reads and changes it."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from PySide6.QtGui import QAccessibleValueInterface

from thetalab.base.number_text import MINUS, THIN_SPACE, grouped, number
from thetalab.model import edits, view_fitting
from thetalab.model.frame import Frame
from thetalab.model.scene import Scene
from thetalab_gui.state.store import Store


class Quantity(NamedTuple):
    """A slider's value as its field shows it, the values at its ends, and the edit that sets it."""

    text: Callable[[Frame], str]
    ends: Callable[[Frame], tuple[float, float]]
    change: Callable[[Scene, float], Scene]


def _theta(index: int) -> Quantity:
    def ends(frame: Frame) -> tuple[float, float]:
        low, span = view_fitting.parameter_range(frame, index)
        return low, low + span

    return Quantity(
        lambda frame: number(frame.theta[index], frame.theta_digits[index]),
        ends,
        lambda scene, value: edits.set_parameter(scene, index, value),
    )


def _alpha_ends(frame: Frame) -> tuple[float, float]:
    scale = view_fitting.alpha_scale(frame)
    return scale.alpha_at(0), scale.alpha_at(1)


# By the slider's object name.
QUANTITIES = {
    "theta0-slider": _theta(0),
    "theta1-slider": _theta(1),
    "alpha-slider": Quantity(
        lambda frame: number(frame.trace.alpha),
        _alpha_ends,
        lambda scene, value: edits.change_run(scene, alpha=value),
    ),
    "scrubber": Quantity(
        lambda frame: grouped(frame.step),
        lambda frame: (0, frame.span),
        lambda scene, value: edits.go_to_step(scene, round(value)),
    ),
}


class SliderValue(QAccessibleValueInterface):
    """The accessible value of a slider."""

    def __init__(self, store: Store, quantity: Quantity) -> None:
        super().__init__()
        self._store, self._quantity = store, quantity

    def text(self) -> str:
        return self._quantity.text(self._store.frame)

    def currentValue(self) -> float:
        return float(self._decimal())

    def minimumValue(self) -> float:
        return float(self._quantity.ends(self._store.frame)[0])

    def maximumValue(self) -> float:
        return float(self._quantity.ends(self._store.frame)[1])

    def minimumStepSize(self) -> float:
        """One unit of the last digit shown. Orca reads as many decimals as this has."""
        return float(f"1e{min(int(self._decimal().as_tuple().exponent), 0)}")

    def setCurrentValue(self, value: float) -> None:
        self._store.edit(lambda scene: self._quantity.change(scene, float(value)))

    def _decimal(self) -> Decimal:
        return Decimal(self.text().replace(MINUS, "-").replace(THIN_SPACE, ""))
