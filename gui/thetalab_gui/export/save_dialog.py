"""Asking where an export should go."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QDir, QSettings
from PySide6.QtWidgets import QWidget

from thetalab_gui.controls.prompts import choose_destination

_FOLDER = "export-folder"
_KINDS = {
    ".png": "PNG image",
    ".svg": "SVG drawing",
    ".pdf": "PDF document",
    ".gif": "Animated GIF",
    ".csv": "CSV table",
}


def choose_path(
    window: QWidget, title: str, stem: str, suffixes: Iterable[str], chosen: Callable[[Path], object]
) -> None:
    """Starts beside the window's file and under its name, or else in the folder of the last export."""
    kinds = {suffix: _KINDS[suffix] for suffix in suffixes}
    folder = Path(str(QSettings().value(_FOLDER, QDir.homePath())))
    if file := window.windowFilePath():
        folder, stem = Path(file).parent, f"{Path(file).stem} {stem}"

    def remember(path: Path) -> None:
        QSettings().setValue(_FOLDER, str(path.parent))
        chosen(path)

    choose_destination(window, title, folder / (stem + next(iter(kinds))), kinds, remember)
