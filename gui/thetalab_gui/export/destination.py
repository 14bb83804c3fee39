"""Asking where an export should go."""

from pathlib import Path

from PySide6.QtCore import QDir, QSettings
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

_FOLDER = "export-folder"
_KINDS = {
    ".png": "PNG image",
    ".svg": "SVG drawing",
    ".pdf": "PDF document",
    ".gif": "Animated GIF",
    ".csv": "CSV table",
}


def choose_path(window: QWidget, title: str, stem: str, *suffixes: str) -> Path | None:
    """A path that ends in one of the suffixes, or None if the user thinks better of it."""
    filters = {f"{_KINDS[suffix]} (*{suffix})": suffix for suffix in suffixes}
    suggested = Path(str(QSettings().value(_FOLDER, QDir.homePath())), stem + suffixes[0])
    name, chosen = QFileDialog.getSaveFileName(window, title, str(suggested), ";;".join(filters))
    if not name:
        return None
    path = Path(name)
    if path.suffix.lower() not in suffixes:
        path = Path(name + filters.get(chosen, suffixes[0]))
        if QDir().exists(str(path)) and not _may_replace(
            window, title
        ):  # the dialog asked about another name
            return None
    QSettings().setValue(_FOLDER, str(path.parent))
    return path


def _may_replace(window: QWidget, title: str) -> bool:
    buttons = QMessageBox.StandardButton
    question = "A file of that name and kind is already there. Replace it?"
    return QMessageBox.question(window, title, question, buttons.Yes | buttons.No, buttons.No) == buttons.Yes
