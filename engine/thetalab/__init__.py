"""Theta Lab's engine. The names below are its public interface; see docs/cli-and-api.md."""

from typing import TYPE_CHECKING

from thetalab.api import ConvergenceWarning, Descent, Fit, best_fit, compute_cost, compute_gradient, descend
from thetalab.refusal import InputError
from thetalab.tables import Table, read_table

if TYPE_CHECKING:
    from thetalab.checking import Diagnosis, check_cost, check_gradient, check_run

__all__ = [
    "ConvergenceWarning",
    "Descent",
    "Diagnosis",
    "Fit",
    "InputError",
    "Table",
    "best_fit",
    "check_cost",
    "check_gradient",
    "check_run",
    "compute_cost",
    "compute_gradient",
    "descend",
    "read_table",
]


def __getattr__(name: str) -> object:
    """The checks are loaded when first used, so that they add nothing to the start-up time."""
    if name not in __all__:
        raise AttributeError(f"module 'thetalab' has no attribute {name!r}")
    from thetalab import checking

    return getattr(checking, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
