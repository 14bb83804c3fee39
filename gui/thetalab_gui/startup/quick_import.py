"""Importing pyqtgraph without building every class in Qt.

PySide builds a class when it is first used. pyqtgraph copies each name that `dir` lists into modules of its
own, which builds all 700 and takes a tenth of start-up. Here those modules look a name up when it is wanted.
"""

import sys
from functools import partial
from importlib import import_module
from types import ModuleType

_PARTS = ("QtCore", "QtGui", "QtWidgets")


def import_pyqtgraph() -> None:
    if "pyqtgraph" in sys.modules:
        return
    parts = {name: import_module(f"PySide6.{name}") for name in _PARTS}
    listers = {name: vars(part).get("__dir__") for name, part in parts.items()}
    if all(listers.values()):  # otherwise this PySide has built its classes already
        for name, part in parts.items():
            copy = sys.modules[f"pyqtgraph.Qt.{name}"] = ModuleType(f"pyqtgraph.Qt.{name}")
            vars(copy).update(__getattr__=partial(_copy_name, part, copy), __dir__=listers[name])
            vars(part)["__dir__"] = list
    try:
        import_module("pyqtgraph")
    finally:
        for name, lister in listers.items():
            if lister:
                vars(parts[name])["__dir__"] = lister


def _copy_name(part: ModuleType, copy: ModuleType, name: str) -> object:
    found = vars(copy)[name] = getattr(part, name)
    return found
