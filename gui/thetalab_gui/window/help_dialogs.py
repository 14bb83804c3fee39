"""The list of keys and the About box."""

from html import escape

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QTextBrowser, QVBoxLayout, QWidget

from thetalab_gui import VERSION
from thetalab_gui.presenting.keys import KEY_ROWS
from thetalab_gui.state.actions import Actions
from thetalab_gui.state.mac_keys import CONTROL

_IN_PANELS = (
    ("Click, drag", "Add or move a point; set the line; scrub"),
    ("Right-click, long press", "Remove a point, or open the panel’s menu"),
    ("Wheel, pinch", "Zoom"),
    (f"Shift+Wheel, {CONTROL}+Wheel", "Zoom x alone, or y alone"),
    (f"Right-drag, {CONTROL}+drag", "Pan"),
    ("Tab", "Go to the next panel or control"),
    ("Arrows in a panel", "Move the cursor, point, line or bowl"),
    ("Enter in a panel", "Add a point; edit a cell of the table"),
    ("N, P in the data", "Pick the next or previous point"),
)


def key_rows(actions: Actions) -> list[tuple[str, str]]:
    """Each command's key and name, read from the actions so that the list cannot go stale."""
    native = QKeySequence.SequenceFormat.NativeText
    return [
        (each.shortcut().toString(native), each.text().replace("&", ""))
        for each in actions.values()
        if each.shortcuts()
    ]


def show_keys(window: QWidget, actions: Actions) -> None:
    cells = [
        f"<td align=right style='padding-left: 14px'><b>{escape(key)}</b></td><td>{escape(text)}</td>"
        for key, text in (*_IN_PANELS, *key_rows(actions), *KEY_ROWS)
    ]
    depth = -(-len(cells) // 3)
    rows = "".join(f"<tr>{''.join(cells[row::depth])}</tr>" for row in range(depth))
    dialog = QDialog(window)
    dialog.setWindowTitle("Keys and mouse")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    table = QTextBrowser()
    table.setHtml(f"<table cellpadding=2 width=100%>{rows}</table>")
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    column = QVBoxLayout(dialog)
    column.addWidget(table)
    column.addWidget(buttons)
    dialog.resize(window.size() * 0.94)
    dialog.open()


def show_about(window: QWidget) -> None:
    box = QMessageBox(window, text=f"Theta Lab {VERSION}")
    box.setWindowTitle("About Theta Lab")
    box.setInformativeText(
        "Linear regression, its cost function and gradient descent, for a class or at home. "
        "It never uses the network.\n\n"
        f"Built with Qt {qVersion()} through PySide6 (LGPL 3), pyqtgraph and NumPy."
    )
    box.setIconPixmap(window.windowIcon().pixmap(72))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
