"""Theta Lab's engine. The names below are its public interface; see docs/cli-and-api.md."""

from typing import TYPE_CHECKING

from thetalab.api import ConvergenceWarning, Descent, Fit, best_fit, compute_cost, compute_gradient, descend
from thetalab.refusal import InputError

if TYPE_CHECKING:
    from thetalab.checking import Diagnosis, check_cost, check_gradient, check_run
    from thetalab.tables import Table, read_table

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
    """The checks and the table reader are loaded when first used, to keep them out of start-up."""
    if name not in __all__:
        raise AttributeError(f"module 'thetalab' has no attribute {name!r}")
    if name in ("Table", "read_table"):
        from thetalab import tables

        return getattr(tables, name)
    from thetalab import checking

    return getattr(checking, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
