"""Questions for the user. Each returns at once and calls back, so no event loop runs inside another."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QFileInfo, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

ButtonRole = QMessageBox.ButtonRole


class Answer(NamedTuple):
    """One button of a question, and what it does."""

    text: str
    role: ButtonRole
    run: Callable[[], object]


def ask(window: QWidget, question: str, detail: str, *answers: Answer, way_out: str = "Cancel") -> None:
    """Enter gives the first answer that loses nothing, and Esc takes the way out."""
    box = QMessageBox(window, text=question, informativeText=detail, textFormat=Qt.TextFormat.PlainText)
    box.setWindowTitle("Theta Lab")
    box.setIconPixmap(window.windowIcon().pixmap(56))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setStyleSheet("#qt_msgbox_label { font-weight: bold; min-width: 22em }")
    runs = {box.addButton(each.text, each.role): each.run for each in answers}
    escape = box.addButton(way_out, ButtonRole.RejectRole)
    box.setEscapeButton(escape)
    box.setDefaultButton(
        next((each for each in runs if box.buttonRole(each) != ButtonRole.DestructiveRole), escape)
    )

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


def choose_destination(
    window: QWidget, title: str, start: Path, kinds: Mapping[str, str], chosen: Callable[[Path], object]
) -> None:
    """Ask for a file to write. `kinds` names each suffix, and `chosen` gets a path with one of them."""
    suffixes = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}

    def complete(path: Path) -> None:
        if path.suffix.lower() in kinds:
            chosen(path)
            return
        whole = path.with_name(path.name + suffixes.get(dialog.selectedNameFilter(), start.suffix))
        if QFileInfo.exists(str(whole)):  # the dialog has checked only the name that was typed
            again = partial(choose_destination, window, title, whole, kinds, chosen)
            ask_to_replace(window, f"“{whole.name}” already exists.", partial(chosen, whole), again)
        else:
            chosen(whole)

    dialog = choose_file(window, title, start.parent, ";;".join(suffixes), complete)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(start.name)
    dialog.open()


def ask_to_replace(
    window: QWidget, reason: str, replace: Callable[[], object], choose_another: Callable[[], object]
) -> None:
    ask(
        window,
        reason,
        "Replacing it loses what it holds now.",
        Answer("Choose another &name…", ButtonRole.AcceptRole, choose_another),
        Answer("&Replace", ButtonRole.DestructiveRole, replace),
    )
