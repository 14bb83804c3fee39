"""What the main window gains as the teacher's console: a bar of buttons and clocks, and a side column."""

import math

from PySide6.QtCore import QElapsedTimer, QRectF, Qt, QTime, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QPixmap, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QLabel, QMenu, QPlainTextEdit, QSizePolicy, QVBoxLayout, QWidget

from thetalab.base.formula import Role
from thetalab.lecture import pages
from thetalab_gui.controls.button import Button, Look
from thetalab_gui.controls.row import ControlRow
from thetalab_gui.presenting.page_list import PageList
from thetalab_gui.presenting.page_pictures import PagePictures
from thetalab_gui.state.actions import Actions
from thetalab_gui.state.pointing import Tool
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import BODY, FORMULA, READOUT, TICK, tint

CLASS_MENU = ("class-dark", "class-larger", "class-smaller", "all-controls")
_SHARE = 0.3  # of the window's width, for the side column
_KEYS = "Arrows turn pages. Shift with Right or Left steps. A number and Enter goes to that page."
# Milliseconds before the next reveal is drawn, so that it holds up neither a turn nor a reveal's glide.
_DELAY_AT_REST, _DELAY_IN_MOTION = 120, 900


class ConsoleBar(ControlRow):
    """Turning pages, pointing, the time, and the screens."""

    spacing = 2

    def __init__(self, store: Store, commands: Actions, elapsed: QElapsedTimer) -> None:
        super().__init__(store)
        self.setObjectName("console-bar")
        self._elapsed = elapsed
        self._turning = [
            self.add_button(commands["previous"]),
            self.add_button(commands["next"], Look.OUTLINED, widest="Reveal ▸"),
            self.add_button(commands["restore"]),
            self.add_button(commands["overview"]),
        ]
        self.box.addStretch(1)
        for name in (*Tool, "blank"):
            self.add_button(commands[name])
        self.box.addStretch(1)
        self._clock, self._timer = self.add_label(""), self.add_label("", Role.PLAIN)
        self._timer.setObjectName("console-timer")
        self._timer.setToolTip("The time since you began presenting")
        self._clock.setObjectName("console-clock")
        self.add_button(commands["restart-timer"])
        self.box.addStretch(1)
        menu = QMenu("Class’s view", self)
        menu.menuAction().setObjectName("class-menu")
        commands.fill(menu, CLASS_MENU)
        self.add_menu(menu)
        self.add_button(commands["swap-screens"])
        self.add_button(commands["leave"], Look.OUTLINED)
        for button in self.findChildren(Button):
            button.setObjectName(f"console-{button.objectName()}")
        ticks = QTimer(self, interval=250)
        ticks.timeout.connect(self._show_time)
        ticks.start()
        store.restyled.connect(self.restyle)
        store.changed.connect(self._draw)
        self._show_time()
        self.restyle()
        self._draw()

    def restyle(self) -> None:
        super().restyle()
        theme = self.store.theme
        for label, bold in ((self._timer, True), (self._clock, False)):
            label.setFont(theme.font(READOUT, bold))
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            label.setFixedWidth(round(theme.width_of("000 min 00 s" if bold else "000:00", READOUT, bold)))

    def _draw(self) -> None:
        if self._turning[0].isHidden() == bool(self.store.document.pages):
            for button in self._turning:
                button.setVisible(bool(self.store.document.pages))

    def _show_time(self) -> None:
        minutes, seconds = divmod(self._elapsed.elapsed() // 1000, 60)
        self._timer.setText(f"{minutes} min {seconds:02} s")
        self._clock.setText(QTime.currentTime().toString("HH:mm"))


class _Picture(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self.picture = store, QPixmap()
        self.setObjectName("console-next")

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, box = self._store.theme.colours, QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            if not self.picture.isNull():
                size = self.picture.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
                target = QRectF(0, 0, size.width(), size.height())
                target.moveCenter(box.center())
                painter.drawPixmap(target.toRect(), self.picture)
            painter.setPen(tint(colours.border))
            painter.drawRect(box.adjusted(0, 0, -1, -1))


class ConsoleColumn(QWidget):
    """What the next click shows, the private note and the page list. It hides when there is no lecture."""

    def __init__(self, store: Store, pictures: PagePictures) -> None:
        super().__init__()
        self.setObjectName("console-column")
        self._store, self._pictures = store, pictures
        self._next, self._keys = (QLabel(textFormat=Qt.TextFormat.PlainText) for _ in range(2))
        self._next.setObjectName("console-next-title")
        self._keys.setObjectName("console-keys")
        self._keys.setText(_KEYS)
        self._keys.setWordWrap(True)
        self._picture, self._list = _Picture(store), PageList(store)
        self._note = QPlainTextEdit(readOnly=True, placeholderText="There is no private note here.")
        self._note.setObjectName("console-note")
        self._note.setAccessibleName("Private note")
        self._note.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        self.setSizePolicy(
            QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored
        )  # the note follows its height
        parts = (self._next, 0), (self._picture, 0), (self._note, 0), (self._list, 1), (self._keys, 0)
        for part, stretch in parts:
            self._column.addWidget(part, stretch)
        self._shown: object = None
        self._pictured: object = None
        self._delay = QTimer(self, singleShot=True)
        self._delay.timeout.connect(self._draw_picture)
        store.changed.connect(self.draw)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.draw()

    def draw(self) -> None:
        store, document = self._store, self._store.document
        if store.in_mid_gesture:
            return
        self._delay.start(_DELAY_IN_MOTION if store.gestures else _DELAY_AT_REST)
        key = document.pages, document.page_index, document.stage_index, document.scene.notation
        if (shown := (key, store.theme, self.window().width(), self.height())) == self._shown:
            return
        self._shown = shown
        self.setVisible(document.stage is not None)
        if document.stage:
            self._restyle()
            self._show_note(store.frame.in_notation(document.stage.private_note))
            title = " ".join(self._next_title().split())
            self._next.setText(store.theme.elided(title, BODY, 0.92 * self.width()))
            self._picture.setAccessibleName(title)
            self._list.draw()

    def _show_note(self, note: str) -> None:
        """As tall as its lines. A long one takes the list's room, then smaller type, and last scrolls."""
        theme, box = self._store.theme, self._note
        others = self._picture.height() + self._keys.heightForWidth(self.width()) + theme.px(2 * BODY)
        edges = 2 * (box.frameWidth() + round(box.document().documentMargin()))
        room = self.height() - others - 4 * self._column.spacing() - self._list.minimumHeight() - edges
        for size in (FORMULA, BODY, TICK):
            text = QTextDocument(defaultFont=theme.font(size), documentMargin=0)
            text.setPlainText(note)
            text.setTextWidth(self.width() - edges)
            if text.size().height() <= room:
                break
        height, line = text.size().height(), text.firstBlock().layout().lineAt(0).height()
        box.setFont(text.defaultFont())
        box.setPlainText(note)
        box.setFixedHeight(math.ceil(min(height, line * max(room // line, 1))) + edges + 1)

    def _next_title(self) -> str:
        document = self._store.document
        if document.page and pages.has_reveal(document):
            return f"Next: reveal {document.stage_index + 1} of {len(document.page.stages) - 1}"
        if not pages.has_next(document):
            return "This is the end of the lecture."
        title = self._store.frame.in_notation(document.pages[document.page_index + 1].title)
        return f"Next: page {document.page_index + 2}, {title}"

    def _restyle(self) -> None:
        theme, width = self._store.theme, round(_SHARE * self.window().width())
        self.setFixedWidth(width)
        self._picture.setFixedHeight(width // 2)
        self._column.setSpacing(theme.px(5))
        self._next.setFont(theme.font(BODY, bold=True))
        for part in (self._list, self._keys):
            part.setFont(theme.font(TICK))
        self._list.setMinimumHeight(theme.px(64))
        self._list.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._keys.setForegroundRole(QPalette.ColorRole.PlaceholderText)

    def _draw_picture(self) -> None:
        store, document = self._store, self._store.document
        if any(each.by_hand for each in store.gestures):  # it is drawn when the drag ends
            return
        following = pages.forward(document) if pages.has_next(document) else None
        width = round(self.width() * self.devicePixelRatioF())
        if (key := (following, store.theme.dark, width)) != self._pictured:
            self._pictured = key
            self._picture.picture = self._pictures.picture(following, *key[1:]) if following else QPixmap()
            self._picture.update()
