"""Importing no more of Qt and pyqtgraph than the window uses, which saves a quarter of start-up.

Python's lazy imports cannot do this: pyqtgraph's are `import *`, which is never lazy, and with
`sys.set_lazy_imports("all")` PySide fails to start.
"""

import builtins
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_PUT_OFF = "pyqtgraph.graphicsItems", "pyqtgraph.widgets", "pyqtgraph.imageview"


def import_pyqtgraph() -> None:
    """Each of its widgets and items is imported when it is first used."""
    if "pyqtgraph" in sys.modules:
        return
    # Takes off PySide's hook, which reads the source of every later module to look for `__feature__`.
    vars(builtins)["__import__"] = getattr(builtins, "__orig_import__", __import__)
    with _qt_classes_unbuilt(), _EmptyModules() as put_off:
        names = vars(import_module("pyqtgraph"))
    for module in put_off:
        names.pop(module.rpartition(".")[2], None)  # what stood in for its class or package
    names["__getattr__"] = partial(_import_name, put_off)
    names["ViewBox"] = _import_name(put_off, "ViewBox")  # pyqtgraph itself calls it at exit


@contextmanager
def _qt_classes_unbuilt() -> Iterator[None]:
    """PySide builds a class when it is first used, and pyqtgraph copies all 700 that `dir` lists.

    So `dir` lists none meanwhile, and the copies look a name up when it is wanted.
    """
    parts = {name: import_module(f"PySide6.{name}") for name in ("QtCore", "QtGui", "QtWidgets")}
    listers = {name: part.__dir__ for name, part in parts.items()}
    for name, part in parts.items():
        copy = sys.modules[f"pyqtgraph.Qt.{name}"] = ModuleType(f"pyqtgraph.Qt.{name}")
        vars(copy).update(__getattr__=partial(_copy_name, part, copy), __dir__=listers[name])
        vars(part)["__dir__"] = list
    try:
        yield
    finally:
        for name, part in parts.items():
            vars(part)["__dir__"] = listers[name]


class _EmptyModules:
    """An import hook. In its `with` block the modules in `_PUT_OFF` are empty, and it lists their names."""

    def __enter__(self) -> list[str]:
        self._names: list[str] = []
        sys.meta_path.insert(0, self)
        return self._names

    def __exit__(self, *_: object) -> None:
        sys.meta_path.remove(self)
        for name in self._names:
            del sys.modules[name]

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name.startswith(_PUT_OFF) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        self._names.append(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update({"__all__": (), module.__name__.rpartition(".")[2]: None})


def _copy_name(part: ModuleType, copy: ModuleType, name: str) -> object:
    found = vars(copy)[name] = getattr(part, name)
    return found


def _import_name(modules: list[str], name: str) -> object:
    """Most of pyqtgraph's classes are in a module of the same name."""
    for module in [each for each in modules if each.endswith(f".{name}")] or modules * name[0].isupper():
        if hasattr(import_module(module), name):
            return getattr(sys.modules[module], name)
    raise AttributeError(f"module 'pyqtgraph' has no attribute {name!r}")
