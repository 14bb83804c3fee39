"""Asking where an export should go, and under what title."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QDir, QSettings, Qt
from PySide6.QtWidgets import QInputDialog, QWidget

from thetalab_gui.controls.prompts import choose_destination

_FOLDER, _TITLE = "export-folder", "export-title"
_KINDS = {
    ".png": "PNG image",
    ".svg": "SVG drawing",
    ".pdf": "PDF document",
    ".gif": "Animated GIF",
    ".csv": "CSV table",
}


def choose_title(window: QWidget, usual: str, chosen: Callable[[str], object]) -> None:
    """Offers the title that was last given in place of this usual one, so three styles need it typed once."""
    dialog = QInputDialog(window)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle("Export the lecture")
    dialog.setLabelText("The title to print:")
    replaced, _, given = str(QSettings().value(_TITLE, "")).partition("\n")
    dialog.setTextValue(given if replaced == usual else usual)
    dialog.resize(window.width() // 2, 0)

    def remember(typed: str) -> None:
        title = typed.strip() or usual
        QSettings().setValue(_TITLE, f"{usual}\n{title}")
        chosen(title)

    dialog.textValueSelected.connect(remember)
    dialog.open()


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
