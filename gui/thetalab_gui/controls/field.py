"""A box to type a value in. A mistyped one changes nothing and says why."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from thetalab.model.scene import Scene
from thetalab_gui.controls.key_routing import ENTER, KeyConsumer, give_keys_to_window
from thetalab_gui.controls.toast import Toast
from thetalab_gui.state.store import Store

Typed = Callable[[str], bool]  # uses the text, and says whether it could
_PASSING_FOCUS = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


def editing(store: Store, change: Callable[[Scene, str], Scene]) -> Typed:
    return lambda text: store.edit(lambda scene: change(scene, text))


class Field(KeyConsumer, QLineEdit):
    """A live value that can be typed over. It is aligned left, so its first digits hold still."""

    keys = frozenset({Qt.Key.Key_Escape})
    takes_words = False

    def __init__(self, name: str, use: Typed) -> None:
        super().__init__()
        self._use = use
        self._shown = ""
        self.must_wait: Callable[[], bool] = lambda: False  # whether a new value is only painted for now
        self._only_painted = False
        self._just_clicked = False
        self.setAccessibleName(name)
        self.setAcceptDrops(False)
        self.setFrame(False)  # the style’s frame is slow, and fields change on every frame of a run
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setTextMargins(5, 0, 2, 0)

    def show_value(self, text: str) -> None:
        """Half-typed text is left alone, even while a run is playing."""
        self._shown = text
        only_painted = self.must_wait() and not self.isModified()
        if only_painted or self._only_painted:
            self._only_painted = only_painted
            self.update()
        if not only_painted and not self.isModified() and text != self.text():
            selected = self.hasSelectedText()
            self.setText(text)
            self.setCursorPosition(0)  # if it is too long, its first digits are the ones to see
            if selected:
                self.selectAll()

    def commit(self) -> bool:
        text = self.text()
        typed = self.isModified() or (text != self._shown and not self._only_painted)
        self.setModified(False)
        accepted = not typed or self._use(text)
        self.setText(self._shown)
        if not accepted and (message := self.window().findChild(Toast)):
            message.move_beside(self)
        return accepted

    def leave(self) -> None:
        give_keys_to_window(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        role = QPalette.ColorRole.Highlight if self.hasFocus() else QPalette.ColorRole.Mid
        with QPainter(self) as painter:
            if self._only_painted:
                painter.fillRect(self.rect(), self.palette().base())
                painter.setPen(self.palette().color(QPalette.ColorRole.Text))
                painter.drawText(
                    self.rect().adjusted(7, 0, -2, 0), Qt.AlignmentFlag.AlignVCenter, self._shown
                )
            painter.setPen(self.palette().color(role))
            for inset in range(1 + self.hasFocus()):
                painter.drawRect(self.rect().adjusted(inset, inset, -1 - inset, -1 - inset))

    def claims(self, event: QKeyEvent) -> bool | None:
        """Blanking the screen and undoing belong to the window, unless they could be meant for the text."""
        undoes = event.matches(QKeySequence.StandardKey.Undo) and not self.isModified()
        blanks = event.key() == Qt.Key.Key_B and not self.takes_words
        return False if undoes or blanks else super().claims(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._shown)
            self.leave()
        elif event.key() not in ENTER:
            super().keyPressEvent(event)
        elif self.commit():
            self.leave()
        else:
            self.selectAll()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._just_clicked = event.reason() == Qt.FocusReason.MouseFocusReason

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._just_clicked and not self.hasSelectedText():
            self.selectAll()  # so that typing replaces the value
        self._just_clicked = False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _PASSING_FOCUS:
            self.commit()


def commit_typing() -> None:
    """What has been typed but not entered counts, so that a save or an export holds what is on screen."""
    if isinstance(field := QApplication.focusWidget(), Field):
        field.commit()


class _InPlace(Field):
    """Lies over a panel until it loses focus."""

    takes_words = True
    on_tab: Callable[[], None] | None = None
    had_focus: QWidget | None = None

    def leave(self) -> None:
        if self.had_focus:
            self.had_focus.setFocus()
        elif self.hasFocus():
            super().leave()
        self.hide()
        self.deleteLater()

    def focusNextPrevChild(self, forward: bool) -> bool:
        if self.commit():
            self.leave()
            if forward and self.on_tab:
                self.on_tab()
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _PASSING_FOCUS:
            self.hide()
            self.deleteLater()


def edit_in_place(
    panel: QWidget,
    box: QRect,
    name: str,
    text: str,
    use: Typed,
    on_tab: Callable[[], None] | None = None,
) -> None:
    field = _InPlace(name, use)
    field.on_tab, field.had_focus = on_tab, panel if panel.hasFocus() else None
    field.setObjectName("in-place-field")
    field.setParent(panel)
    field.setGeometry(box)
    field.show_value(text)
    field.show()
    field.setFocus()
    field.selectAll()
