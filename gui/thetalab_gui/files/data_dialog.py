"""What the import preview and the generator share: a form, a picture, a sentence and two buttons."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QVBoxLayout,
    QWidget,
)

from thetalab.examples import Example
from thetalab_gui.files.scatter_preview import Scatter
from thetalab_gui.style.theme import Theme

_Button = QDialogButtonBox.StandardButton


class DataDialog(QDialog):
    """The base of the dialogs that offer a set of points."""

    def __init__(self, window: QWidget, theme: Theme, title: str) -> None:
        super().__init__(window)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.data: Example | None = None
        self._theme = theme
        self._scatter = Scatter(theme)
        self._status = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._status.setObjectName("status")
        self._status.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._status.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._use = buttons.button(_Button.Ok)
        self._use.setText("Use these points")

        self.form = QFormLayout()
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.side = QVBoxLayout()
        self.side.addLayout(self.form)
        halves = QHBoxLayout()
        halves.addLayout(self.side, 4)
        halves.addWidget(self._scatter, 3)
        column = self.column = QVBoxLayout(self)
        column.setContentsMargins(*[theme.px(16)] * 4)
        column.setSpacing(theme.px(12))
        column.addLayout(halves, 1)
        column.addWidget(self._status)
        column.addWidget(buttons)

    def offer(self, data: Example | None, message: str, complaint: bool = False) -> None:
        colours = self._theme.colours
        self.data = data
        self._scatter.draw(data)
        self._use.setEnabled(data is not None)
        self._status.setText(message)
        self._status.setStyleSheet(f"color: {colours.error if complaint else colours.text}")
