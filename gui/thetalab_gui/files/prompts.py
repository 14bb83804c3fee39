"""Questions for the user. Each returns at once and calls back, so no event loop runs inside another."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

Role = QMessageBox.ButtonRole


class Answer(NamedTuple):
    text: str
    role: Role
    run: Callable[[], object]


def ask(window: QWidget, question: str, detail: str, *answers: Answer, way_out: str = "Cancel") -> None:
    """Enter gives the first answer, and Esc takes the way out."""
    box = QMessageBox(window, text=question, informativeText=detail, textFormat=Qt.TextFormat.PlainText)
    box.setWindowTitle("Theta Lab")
    box.setIconPixmap(window.windowIcon().pixmap(56))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setStyleSheet("#qt_msgbox_label { font-weight: bold; min-width: 22em }")
    runs = {box.addButton(each.text, each.role): each.run for each in answers}
    box.setDefaultButton(next(iter(runs)))
    box.setEscapeButton(box.addButton(way_out, Role.RejectRole))

    def answered() -> None:
        for button, run in runs.items():
            if button is box.clickedButton():
                run()

    box.finished.connect(answered)
    box.open()


def choose_file(
    window: QWidget, title: str, start: Path, kinds: str, chosen: Callable[[Path], object]
) -> QFileDialog:
    """Not yet open. `kinds` holds name filters, separated by two semicolons."""
    dialog = QFileDialog(window, title, str(start), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    return dialog
