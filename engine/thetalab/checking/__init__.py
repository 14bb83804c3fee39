"""Checks of a student's own cost function, gradient function and run."""

from thetalab.checking.diagnosis import Diagnosis
from thetalab.checking.functions import check_cost, check_gradient
from thetalab.checking.runs import RunComparison, check_run, compare_run

__all__ = ["Diagnosis", "RunComparison", "check_cost", "check_gradient", "check_run", "compare_run"]
