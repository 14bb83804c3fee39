"""A row of labels, sliders, fields and buttons that follows the theme."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QToolButton, QWidget

from thetalab.base.formula import Role
from thetalab_gui.controls.button import Button
from thetalab_gui.controls.field import Field, Typed
from thetalab_gui.controls.slider import Scale, Slider
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import BODY, FORMULA
from thetalab_gui.style.widget_style import style_button

_HEIGHT = 30


class ControlRow(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.box = QHBoxLayout(self)
        self.box.setContentsMargins(0, 0, 0, 0)
        self._widest: dict[QWidget, str] = {}  # the longest text that each must have room for
        self._symbols: list[tuple[QLabel, Role, int]] = []
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def add_label(self, text: str, role: Role | None = None, size: int = FORMULA) -> QLabel:
        label = QLabel(text, textFormat=Qt.TextFormat.PlainText)
        label.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        if role:
            self._symbols.append((label, role, size))
        self.box.addWidget(label)
        return label

    def add_slider(self, object_name: str, name: str, role: Role, scale: Scale) -> Slider:
        slider = Slider(self.store, name, role, scale)
        slider.setObjectName(object_name)
        self.box.addWidget(slider, 1)
        return slider

    def add_field(self, object_name: str, name: str, use: Typed, widest: str = "−0.0000000") -> Field:
        field = Field(name, use)
        field.setObjectName(object_name)
        self._widest[field] = widest
        self.box.addWidget(field)
        return field

    def add_button(self, action: QAction, widest: str = "") -> QToolButton:
        button = Button(f"{action.objectName()}-button")
        button.setDefaultAction(action)
        button.setAccessibleName(action.text().replace("&", ""))
        if widest:
            self._widest[button] = widest
        self.box.addWidget(button)
        return button

    def restyle(self) -> None:
        theme = self.store.theme
        self.box.setSpacing(theme.px(5))
        for widget in self.children():
            if isinstance(widget, ControlRow):
                widget.restyle()
            elif isinstance(widget, QWidget) and self.box.indexOf(widget) >= 0:
                widget.setFixedHeight(theme.px(_HEIGHT))
                widget.setFont(theme.font(BODY))
                if isinstance(widget, QToolButton):
                    style_button(widget, theme)
        for widget, text in self._widest.items():
            widget.setFixedWidth(
                round(theme.width_of(text, BODY)) + theme.px(30 if isinstance(widget, QToolButton) else 10)
            )
        for label, role, size in self._symbols:
            label.setFont(theme.font(size, bold=True))
            label.setStyleSheet(f"color: {theme.role(role)}")
