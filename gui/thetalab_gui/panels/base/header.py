"""A panel's header: its title and its three small buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu, QWidget

from thetalab.model import edits
from thetalab.model.panels import RECORDS
from thetalab.model.scene import PanelName
from thetalab_gui.controls.button import Button, Look
from thetalab_gui.drawing.text_painter import LEFT, RIGHT, write
from thetalab_gui.state.store import Store
from thetalab_gui.style.icons import Icon
from thetalab_gui.style.theme import BODY, TITLE, tint

_HEIGHT, _MARGIN, _BUTTON = 30, 9, 24


class Header:
    """Paints the title on its panel, and places the buttons, which are the panel's children."""

    def __init__(self, panel: QWidget, store: Store, name: PanelName, menu: QMenu) -> None:
        self._panel, self._store = panel, store
        options = self._button(f"{name}-options", Icon.MENU, "This panel’s options")
        options.setMenu(menu)
        enlarge = self._button(
            f"{name}-enlarge", Icon.ENLARGE, "Show this panel alone, or with the others again"
        )
        enlarge.clicked.connect(lambda: store.edit(partial(edits.toggle_enlarged, panel=name)))
        self.buttons = {"options": options, "enlarge": enlarge}
        if RECORDS[name].can_be_fitted:
            fit = self.buttons["fit"] = self._button(f"{name}-fit", Icon.FIT, "Fit the view")
            fit.clicked.connect(lambda: store.edit(partial(edits.refit, panel=name)))
        self.title = self.caption = ""
        self.changed_box = QRect()  # what the latest text needs repainted
        self.buttons_box = QRect()
        self._text_box = QRect()

    @property
    def height(self) -> int:
        return self._store.theme.px(_HEIGHT)

    def arrange(self) -> None:
        theme, width = self._store.theme, self._panel.width()
        side, top = theme.px(_BUTTON), theme.px(3)
        right = edge = width - theme.px(4)
        for role, button in self.buttons.items():
            # A narrow panel needs the room for its title; its menu still has everything.
            wanted = role == "options" or width > theme.px(280)
            button.setVisible(wanted and not (theme.presenting or theme.exporting))
            if not button.isHidden():
                right -= side
                button.setGeometry(right, top, side, side)
        self.buttons_box = QRect(right, top, edge - right, side)
        self._text_box = QRect(theme.px(4), top, right - theme.px(4), side)

    def set_text(self, title: str, caption: Callable[[], str]) -> None:
        """The caption gives θ. It is shown only in a picture of this panel alone, which has no readout."""
        text = title, caption() if self._store.theme.exporting and self._store.scene.enlarged else ""
        self.changed_box = QRect() if text == (self.title, self.caption) else self._text_box
        self.title, self.caption = text

    def paint(self, painter: QPainter, whole: bool) -> None:
        if not whole and self.changed_box.isEmpty():
            return
        theme, box = self._store.theme, self._text_box
        left, right, middle = theme.px(_MARGIN), box.right() - theme.px(5), box.top() + box.height() / 2
        painter.setClipRect(box)
        painter.fillRect(box, tint(theme.colours.paper))
        face = theme.face(theme.fitting(self.title, TITLE, right - left, bold=True), bold=True)
        write(painter, face, theme.colours.text, [(left, middle, self.title)], LEFT)
        if self.caption:
            face = theme.face(theme.fitting(self.caption, BODY, right - 2 * left - face.width(self.title)))
            write(painter, face, theme.colours.hypothesis, [(right, middle, self.caption)], RIGHT)

    def _button(self, name: str, icon: Icon, tip: str) -> Button:
        button = Button(self._store, name, Look.ICON, icon, self._panel)
        button.setToolTip(tip)
        button.setAccessibleName(tip)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # each has a key and a menu entry instead
        button.setCursor(Qt.CursorShape.ArrowCursor)
        return button
