"""Importing no more of Qt and pyqtgraph than the window uses, which saves a quarter of start-up.

- After every import, PySide reads the module's source to look for `__feature__`, which the app never uses.
- PySide builds a class when it is first used. pyqtgraph copies each name that `dir` lists into modules of its
  own, which builds all 700. Here those modules look a name up when it is wanted.
- pyqtgraph imports all its widgets and items. Here each is imported when it is wanted.
"""

import builtins
import importlib
import sys
from functools import partial
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any

_PARTS = ("QtCore", "QtGui", "QtWidgets")
_PUT_OFF = ("graphicsItems.", "widgets.", "imageview")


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
    plain, put_off = getattr(builtins, "__orig_import__", importlib.__import__), list[str]()

    def import_or_put_off(name: str, globals: Any = None, *rest: Any, **named: Any) -> Any:
        if globals and globals.get("__name__") == "pyqtgraph" and name.startswith(_PUT_OFF):
            put_off.append(f"pyqtgraph.{name}")
            return SimpleNamespace(__all__=(), **dict.fromkeys(rest[1]))
        return plain(name, globals, *rest, **named)

    vars(builtins)["__import__"] = import_or_put_off
    try:
        names = vars(import_module("pyqtgraph"))
    finally:
        vars(builtins)["__import__"] = plain
        for name, lister in listers.items():
            if lister:
                vars(parts[name])["__dir__"] = lister
    for module in put_off:
        names.pop(module.rpartition(".")[2], None)  # the None that stood in for its class
    names["__getattr__"] = partial(_import_name, put_off)
    names["ViewBox"] = _import_name(put_off, "ViewBox")  # pyqtgraph itself calls it at exit


def _copy_name(part: ModuleType, copy: ModuleType, name: str) -> object:
    found = vars(copy)[name] = getattr(part, name)
    return found


def _import_name(modules: list[str], name: str) -> object:
    """Most of pyqtgraph's classes are in a module of the same name."""
    for module in [each for each in modules if each.endswith(f".{name}")] or modules * name[0].isupper():
        if hasattr(import_module(module), name):
            return getattr(sys.modules[module], name)
    raise AttributeError(f"module 'pyqtgraph' has no attribute {name!r}")
