"""A panel's title, its θ, and its three small buttons."""

from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from thetalab.model import edits
from thetalab.model.scene import PanelName
from thetalab_gui.drawing.text_painter import LEFT, RIGHT, write
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import BODY, TITLE, Theme, tint
from thetalab_gui.style.widget_style import style_button

Strokes = tuple[tuple[float, float, float, float], ...]
_HEIGHT = 30
_SMALLEST = 11  # the least size of a title or a caption
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_FIT: Strokes = tuple(stroke for x, y in _CORNERS for stroke in ((x, y, 0.45 * x, y), (x, y, x, 0.45 * y)))
_ENLARGE: Strokes = ((-1, 1, 1, -1), (1, -1, 0.1, -1), (1, -1, 1, -0.1), (-1, 1, -0.1, 1), (-1, 1, -1, 0.1))
_MENU: Strokes = tuple((-1, y, 1, y) for y in (-0.8, 0, 0.8))


class _IconButton(QToolButton):
    def __init__(self, parent: QWidget, store: Store, strokes: Strokes, tip: str) -> None:
        super().__init__(parent)
        self._store, self._strokes = store, strokes
        self.setToolTip(tip)
        self.setAccessibleName(tip)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # each has a key and a menu entry instead
        self.setCursor(Qt.CursorShape.ArrowCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        theme, half = self._store.theme, self.width() * 0.24
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(QPointF(self.width() / 2, self.height() / 2))
            painter.setPen(theme.pen(theme.colours.quiet, 1.5))
            painter.drawLines([QLineF(*(half * each for each in stroke)) for stroke in self._strokes])


class Header:
    def __init__(self, panel: QWidget, store: Store, name: PanelName, menu: QMenu) -> None:
        self._panel, self._store = panel, store
        options = _IconButton(panel, store, _MENU, "This panel’s options")
        options.setMenu(menu)
        options.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        enlarge = _IconButton(panel, store, _ENLARGE, "Show this panel alone, or with the others again")
        enlarge.clicked.connect(lambda: store.edit(partial(edits.toggle_enlarged, panel=name)))
        self.buttons = {"options": options, "enlarge": enlarge}
        if name is not PanelName.WORKING:
            fit = self.buttons["fit"] = _IconButton(panel, store, _FIT, "Fit the view")
            fit.clicked.connect(lambda: store.edit(partial(edits.refit, panel=name)))
        for role, button in self.buttons.items():
            button.setObjectName(f"{name}-{role}")
        self._text_right = 0
        self._caption, self._layout = "", _lay_out(store.theme, "", 0, 0)
        self.changed_box = QRect()  # what the latest text needs repainted
        self.buttons_box = QRect()
        self._styled_for: object = None

    @property
    def height(self) -> int:
        return self._store.theme.px(_HEIGHT)

    def arrange(self) -> None:
        theme = self._store.theme
        side, right = theme.px(22), self._panel.width() - theme.px(4)
        for role, button in self.buttons.items():
            # A narrow panel needs the room for its θ; its menu still has everything.
            wanted = role == "options" or self._panel.width() > theme.px(350)
            button.setVisible(wanted and not (theme.presenting or theme.exporting))
            if self._styled_for != theme:
                style_button(button, theme, flat=True)
            if not button.isHidden():
                right -= side
                button.setGeometry(right, theme.px(4), side, side)
        self._text_right, self._styled_for = right, theme
        self.buttons_box = QRect(right, theme.px(4), self._panel.width() - theme.px(4) - right, side)

    def set_text(self, title: str, caption: str) -> None:
        theme, before = self._store.theme, self._layout
        self._caption = caption
        self._layout = layout = _lay_out(theme, title, theme.width_of(caption, _SMALLEST), self._text_right)
        same_title = (before.title, before.size) == (layout.title, layout.size)
        self.changed_box = layout.caption_box if same_title else layout.whole_box

    def paint(self, painter: QPainter, whole: bool) -> None:
        theme, layout = self._store.theme, self._layout
        box = layout.whole_box if whole else self.changed_box
        painter.setClipRect(box)
        painter.fillRect(box, tint(theme.colours.paper))
        if box == layout.whole_box:
            title = theme.px(9), layout.middle, layout.title
            write(painter, theme.face(layout.size, bold=True), theme.colours.text, [title], LEFT)
        if layout.room:
            face = theme.face(theme.fitting(self._caption, BODY, layout.room))
            write(
                painter,
                face,
                theme.colours.hypothesis,
                [(layout.right, layout.middle, self._caption)],
                RIGHT,
            )


class _Layout(NamedTuple):
    title: str
    size: float
    room: float  # for the caption; 0 when it is left out
    right: float
    middle: float
    caption_box: QRect
    whole_box: QRect


@lru_cache(maxsize=64)
def _lay_out(theme: Theme, title: str, least_caption: float, text_right: int) -> _Layout:
    margin, top, height = theme.px(9), theme.px(3), theme.px(_HEIGHT) - 2 * theme.px(3)
    right = text_right - theme.px(5)
    size = theme.fitting(title, TITLE, right - least_caption - 2 * margin, bold=True)
    has_caption = size >= _SMALLEST  # if not, the wider panels and the readout still give θ
    if not has_caption:
        size = theme.fitting(title, TITLE, right - margin, bold=True)
    left = 2 * margin + round(theme.width_of(title, size, bold=True))
    boxes = (QRect(first, top, right - first, height) for first in (left, margin // 2))
    return _Layout(title, size, right - left if has_caption else 0, right, top + height / 2, *boxes)
