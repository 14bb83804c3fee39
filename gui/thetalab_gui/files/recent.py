"""The files used last. They are read afresh each time, so that two windows share one list."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMenu

MOST_RECENT = 8
_KEY = "recent"


def paths() -> list[Path]:
    names = QSettings().value(_KEY, [], list)
    return [Path(str(name)) for name in names] if isinstance(names, list) else []


def remember(path: Path) -> None:
    latest = [path, *(each for each in paths() if each != path)]
    QSettings().setValue(_KEY, [str(each) for each in latest[:MOST_RECENT]])


def folder() -> Path:
    """Where a file dialog starts."""
    return next((each.parent for each in paths()), Path.home())


def fill(menu: QMenu, open_file: Callable[[Path], object]) -> None:
    menu.clear()
    for path in paths():
        label = f"{path.name}  —  {path.parent.name or path.parent}"
        menu.addAction(label.replace("&", "&&"), partial(open_file, path))
    any_listed = not menu.isEmpty()
    menu.addSeparator()
    menu.addAction("Clear this list", lambda: QSettings().remove(_KEY)).setEnabled(any_listed)
