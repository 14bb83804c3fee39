"""Rows of labels, sliders, fields and buttons that follow the theme."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QHBoxLayout, QLabel, QMenu, QSizePolicy, QWidget

from thetalab.base.formula import Role
from thetalab_gui.controls.button import HEIGHT, RADIUS, Button, Look
from thetalab_gui.controls.field import Field, Typed
from thetalab_gui.controls.slider import Scale, Slider
from thetalab_gui.drawing import maths
from thetalab_gui.state.screen_reader import must_wait
from thetalab_gui.state.store import Store
from thetalab_gui.style.icons import Icon
from thetalab_gui.style.theme import BODY, FORMULA, NO_PEN, tint

_SHORTEST_SLIDER = 100


class ControlRow(QWidget):
    """A row of controls of one height. Its owner calls `restyle` when the theme changes."""

    spacing = 5

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.box = QHBoxLayout(self)
        self.box.setContentsMargins(0, 0, 0, 0)
        self.word: QLabel | None = None  # the one beside its symbol
        self._widest: dict[Field, str] = {}  # the longest text that each must have room for
        self._labels: list[tuple[QLabel, Role]] = []
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def add_label(self, text: str, role: Role = Role.QUIET) -> QLabel:
        label = QLabel(text, textFormat=Qt.TextFormat.PlainText)
        label.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self._labels.append((label, role))
        self.box.addWidget(label)
        return label

    def add_symbol(self, word: str, symbol: str, role: Role) -> QLabel:
        """Add a symbol with the word for it, and return the symbol's label."""
        self.word = self.add_label(word)
        label = _Symbol(self.store, symbol, role)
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
        field.must_wait = partial(must_wait, self.store)
        self._widest[field] = widest
        self.box.addWidget(field)
        return field

    def add_button(
        self, action: QAction, look: Look = Look.FLAT, icon: Icon | None = None, widest: str = ""
    ) -> Button:
        button = Button(self.store, f"{action.objectName()}-button", look, icon)
        button.setDefaultAction(action)
        button.setAccessibleName(action.text().replace("&", ""))
        button.widest = widest
        self.box.addWidget(button)
        return button

    def add_menu(self, menu: QMenu) -> Button:
        button = Button(self.store, f"{menu.menuAction().objectName()}-button")
        button.setText(menu.title())
        button.setAccessibleName(menu.title())
        button.setMenu(menu)
        self.box.addWidget(button)
        return button

    def add_tabs(self, actions: Iterable[QAction]) -> ControlRow:
        tabs = _Tabs(self.store)
        for action in actions:
            tabs.add_button(action, Look.TAB)
        self.box.addWidget(tabs)
        return tabs

    def make_room(self, field: Field, *texts: str) -> None:
        """Size the field for the longest text. During a drag or a run it stays put, as do its neighbours."""
        if not self.store.gestures and (widest := max(texts, key=len)) != self._widest[field]:
            self._widest[field] = widest
            self._size_field(field)

    def least_widths(self) -> tuple[int, int]:
        """The width that it needs with its word, and without."""
        word = self.word.sizeHint().width() + self.box.spacing() if self.word else 0
        without = self.minimumSizeHint().width() - (word if self.word and not self.word.isHidden() else 0)
        return without + word, without

    def restyle(self) -> None:
        theme = self.store.theme
        self.box.setSpacing(theme.px(self.spacing))
        for widget in self.children():
            if isinstance(widget, ControlRow):
                widget.restyle()
            elif isinstance(widget, QWidget) and self.box.indexOf(widget) >= 0:
                widget.setFixedHeight(theme.px(HEIGHT))
                widget.setFont(theme.font(BODY))
                if isinstance(widget, Slider):
                    widget.setMinimumWidth(theme.px(_SHORTEST_SLIDER))
        for field in self._widest:
            self._size_field(field)
        for label, role in self._labels:
            palette = label.palette()
            palette.setColor(QPalette.ColorRole.WindowText, tint(theme.role(role)))
            label.setPalette(palette)

    def _size_field(self, field: Field) -> None:
        theme = self.store.theme
        field.setFixedWidth(round(theme.width_of(self._widest[field], BODY)) + 16)


class _Symbol(QLabel):
    """A label that is typeset as mathematics."""

    def __init__(self, store: Store, text: str, role: Role) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self._store, self._role = store, role
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(round(self._typeset().width) + 2, self._store.theme.px(HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._typeset().paint(painter, 0, self.height() / 2 + self._store.theme.face(BODY).drop)

    def _typeset(self) -> maths.Maths:
        theme = self._store.theme
        return maths.live(self.text(), FORMULA, theme, theme.role(self._role))


class _Tabs(ControlRow):
    """A segmented control: buttons on a shared track, of which the chosen one is raised."""

    spacing = 0

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.store.theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(NO_PEN)
            painter.setBrush(tint(theme.colours.paper) if theme.dark else tint(theme.colours.text, 0.07))
            painter.drawRoundedRect(QRectF(self.rect()), theme.px(RADIUS + 1), theme.px(RADIUS + 1))
