"""The four hints that lead a new user from adding a point to opening the lecture."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, QPoint, QRect, QSettings, Qt, QTimer
from PySide6.QtWidgets import QToolButton, QWidget

from thetalab.lecture.document import Document
from thetalab.model.scene import Scene
from thetalab_gui.controls.bubble import Bubble
from thetalab_gui.state.store import Store

SETTING = "hints-done"  # how many, from the first


class Hint(NamedTuple):
    """One hint. `is_done` is given the scene before a change and the document after it."""

    text: str
    by_keys: str  # the same for a screen reader, whose user has no pointer
    target: str  # the object name of the widget that it points at
    is_done: Callable[[Scene, Document], object]
    beside: bool = False
    depth: int = 0  # how far down a panel it points


HINTS = (
    Hint(
        "Click in this plot to add a point.",
        "Hint: press Tab until you reach the data plot, then Enter to add a point.",
        "data-panel",
        lambda before, now: now.scene.points != before.points and now.scene.opened == before.opened,
        depth=102,
    ),
    Hint(
        "Drag the blue dot downhill to lower the cost J.",
        "Hint: press Tab until you reach the cost curve, then Left or Right to lower the cost J.",
        "cost-curve-panel",
        lambda before, now: now.scene.run.start != before.run.start and now.scene.points == before.points,
        depth=122,
    ),
    Hint(
        "Press Play, and gradient descent finds the best line.",
        "Hint: press Space, and gradient descent finds the best line.",
        "play-button",
        lambda before, now: now.scene.step > before.step,
        beside=True,
    ),
    Hint(
        "Try the lecture.",  # any longer, and it would cover the title of the panel below
        "Hint: press F2 for the lecture, then Page Down to go through it.",
        "lecture-button",
        lambda before, now: now.pages,
    ),
)


class Hints(QObject):
    """Shows one hint at a time. Doing what one says ends it and those before it, for good."""

    def __init__(self, store: Store, parent: QWidget) -> None:
        super().__init__(parent)
        self._store, self._parent, self._before = store, parent, store.scene
        saved = str(QSettings().value(SETTING, 0))
        self._done = int(saved) if saved.isdecimal() else 0
        self._bubble = Bubble(store, parent, "hint")
        self._bubble.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._close = QToolButton(parent)
        self._close.setObjectName("close-hints")
        self._close.setText("×")
        self._close.setToolTip("No more hints")
        self._close.setAccessibleName("No more hints")
        self._close.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._close.clicked.connect(lambda: self._set_done(len(HINTS)))
        self._close.hide()
        self._placed_for: object = None
        # A hint is placed once the layouts have settled.
        self._placing = QTimer(self, singleShot=True, interval=0)
        self._placing.timeout.connect(self._place)
        store.changed.connect(self._follow)

    def restart(self) -> None:
        self._set_done(0)

    def place_soon(self) -> None:
        if self._done < len(HINTS):
            self._placing.start()

    def _follow(self) -> None:
        before, self._before = self._before, self._store.scene
        for index in range(self._done, len(HINTS)):
            if HINTS[index].is_done(before, self._store.document):
                self._set_done(index + 1)
        if not self._store.in_mid_gesture:
            self.place_soon()

    def _set_done(self, count: int) -> None:
        self._done = count
        QSettings().setValue(SETTING, count)
        self._placing.start()

    def _place(self) -> None:
        theme, hint = self._store.theme, HINTS[self._done] if self._done < len(HINTS) else None
        target = self._parent.findChild(QWidget, hint.target) if hint else None
        busy = self._store.gestures or theme.presenting
        if hint is None or target is None or busy or not (target.isVisible() and target.isEnabled()):
            self._close.hide()
            self._bubble.hide()
            return
        bubble, side = self._bubble, theme.px(24)
        box = QRect(target.mapTo(self._parent, QPoint()), target.size())
        if box.height() > theme.px(100):  # a panel is pointed into
            box.setTop(box.top() + theme.px(hint.depth))
        placing = hint, box, theme, self._parent.size()
        if placing == self._placed_for and not bubble.isHidden():  # or the panel under it is painted again
            return
        self._placed_for = placing
        bubble.setText(hint.text)
        bubble.setAccessibleName(hint.by_keys)
        bubble.button_room = side - theme.px(6)
        bubble.point_at(box, hint.beside)
        body = bubble.body.translated(bubble.pos())
        self._close.setFont(theme.font(19))
        self._close.setStyleSheet(
            f"QToolButton {{ color: {theme.colours.paper}; background: transparent; border: none }}"
            f"QToolButton:focus {{ border: 1px solid {theme.colours.paper} }}"
        )
        self._close.setGeometry(body.right() - side - theme.px(3), body.center().y() - side // 2, side, side)
        for part in (bubble, self._close):
            part.show()
            part.raise_()
