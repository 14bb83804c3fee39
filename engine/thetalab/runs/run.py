"""The choices that make one descent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from thetalab.base.number_text import grouped
from thetalab.maths import descent
from thetalab.methods import Method
from thetalab.refusal import InputError
from thetalab.regression.bowl import Theta

LARGEST_THETA = 1e30
ALPHA_RANGE = (1e-40, 1e40)
LARGEST_BATCH = 64


class Update(StrEnum):
    """Whether θ0 and θ1 are updated together, or one after the other."""

    SIMULTANEOUS = "simultaneous"
    SEQUENTIAL = "sequential"


@dataclass(frozen=True)
class Run:
    """The settings of one descent: its start, α and method."""

    start: Theta = Theta(0.0, 0.0)  # noqa: RUF009 - a tuple, so safe to share. In the data's own units.
    alpha: float | None = None  # None is automatic
    method: Method = Method.BATCH
    update: Update = Update.SIMULTANEOUS
    batch_size: int = 4
    seed: int = 0

    def __post_init__(self) -> None:
        if not all(abs(value) <= LARGEST_THETA for value in self.start):
            raise InputError("θ₀ and θ₁ must be numbers between −1e30 and 1e30.")
        if self.alpha is not None and not ALPHA_RANGE[0] <= self.alpha <= ALPHA_RANGE[1]:
            raise InputError(
                f"α must be {'at most 1e40' if self.alpha > 1 else 'above 0, and at least 1e−40'}."
            )
        if self.update is Update.SEQUENTIAL and not self.method.record.plain_batch:
            raise InputError(
                f"The sequential update is for batch descent, not for {self.method.record.label}."
            )
        if not 1 <= self.batch_size <= LARGEST_BATCH:
            raise InputError(f"A mini-batch holds from 1 to {LARGEST_BATCH} points.")
        if not 0 <= self.seed < 2**32:
            raise InputError(f"The seed must be a whole number from 0 to {grouped(2**32 - 1)}.")

    @property
    def rule(self) -> descent.Rule:
        return descent.sequential if self.update is Update.SEQUENTIAL else self.method.record.rule

    def memory_from(self, values: Sequence[float]) -> descent.Memory:
        """What the rule remembers, with its names, from the bare numbers in which it is stored."""
        named: Callable[..., descent.Memory] = type(self.method.record.start)
        return named(*values)

    @property
    def label(self) -> str:
        return "sequential" if self.update is Update.SEQUENTIAL else self.method.record.label
