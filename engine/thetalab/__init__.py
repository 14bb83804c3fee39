"""Theta Lab's engine. The names below are its public interface; see docs/cli-and-api.md."""

from thetalab.api import ConvergenceWarning, Descent, Fit, best_fit, compute_cost, compute_gradient, descend
from thetalab.refusal import InputError
lazy from thetalab.checking import Diagnosis, check_cost, check_gradient, check_run
lazy from thetalab.tables import Table, read_table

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
