"""The dialog in which a plot's axis ranges are typed."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QLabel, QLineEdit, QWidget

from thetalab.base.number_text import in_full, parse_number, to_resolution
from thetalab.refusal import InputError

_OBJECT_NAMES = ("x-from", "x-to", "y-from", "y-to")


class RangeDialog(QDialog):
    """`edges` are left, right, bottom and top. `use` gets those that were changed, and None for the rest."""

    def __init__(
        self,
        parent: QWidget,
        names: tuple[str, str],
        edges: Sequence[float],
        use: Callable[[list[float | None]], None],
    ) -> None:
        super().__init__(parent)
        self.setObjectName("axis-ranges")
        self.setWindowTitle("Axis ranges")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._use, self._fields, grid = use, [], QGridLayout(self)
        for axis, name in enumerate(names):
            low, high = edges[2 * axis : 2 * axis + 2]
            grid.addWidget(_plain_label(name), axis + 1, 0)
            for end, (value, spoken) in enumerate(((low, f"{name}, from"), (high, f"{name}, to"))):
                # On a logarithmic axis the lower end can be far smaller than the range.
                resolution = min(high - low, abs(value)) / 200
                field = QLineEdit(in_full(to_resolution(value, resolution) if resolution > 0 else value))
                field.setObjectName(_OBJECT_NAMES[2 * axis + end])
                field.setAccessibleName(spoken)
                grid.addWidget(field, axis + 1, end + 1)
                self._fields.append(field)
        self._first_texts = [field.text() for field in self._fields]
        grid.addWidget(QLabel("From"), 0, 1)
        grid.addWidget(QLabel("To"), 0, 2)
        self._complaint = _plain_label("")
        self._complaint.setObjectName("complaint")
        self._complaint.setWordWrap(True)
        grid.addWidget(self._complaint, 3, 0, 1, 3)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        grid.addWidget(buttons, 4, 0, 1, 3)

    def start_at(self, axis: int) -> None:
        self.open()
        self._fields[2 * axis].setFocus()
        self._fields[2 * axis].selectAll()

    def accept(self) -> None:
        texts = zip((field.text() for field in self._fields), self._first_texts, strict=True)
        try:
            self._use([None if text == first else parse_number(text) for text, first in texts])
        except InputError as error:
            self._complaint.setText(str(error))
        else:
            super().accept()


def _plain_label(text: str) -> QLabel:
    return QLabel(text, textFormat=Qt.TextFormat.PlainText)
