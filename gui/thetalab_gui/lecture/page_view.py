"""A lecture page in the window: its title and notes, and the place of the panels among them."""

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QAction, QColor, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from thetalab.lecture import notes, pages, what_if
from thetalab.lecture.document import Page, PageLayout
from thetalab.model.frame import Frame
from thetalab_gui.controls.button import Look
from thetalab_gui.controls.paper import paint_paper
from thetalab_gui.controls.row import ControlRow
from thetalab_gui.lecture.formula_preloader import FormulaPreloader
from thetalab_gui.lecture.page_text import PageText
from thetalab_gui.lecture.reveal import Reveal
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import READOUT, TICK

_SHARE_ABOVE = 0.26  # of the window's height; a longer note gets smaller type
_SHARE_BESIDE = 0.4  # of the page's width
_TITLE_ALONE = 34
_FORMULA_DELAY = 100  # milliseconds between settings of a formula whose live numbers are moving


class PageView(QWidget):
    """Holds the panels, which fill it when there is no lecture."""

    def __init__(self, store: Store, reveal: Reveal, panels: QWidget, what_if_action: QAction) -> None:
        super().__init__()
        self._store, self._reveal, self._panels = store, reveal, panels
        self._title, self._place = self._labels = [self._label(name) for name in ("page-title", "page-place")]
        self._place.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._text = PageText(self)
        self._what_if = ControlRow(store)
        self._what_if.setParent(self)
        self._what_if.add_button(what_if_action, Look.OUTLINED)
        panels.setParent(self)
        self._room, self._card = QRect(), QRect()
        self._arranged_for: object = None
        self._arranged_size = self.size()
        self._has_live_formula = False
        self._delay = QTimer(self, singleShot=True, interval=_FORMULA_DELAY)
        self._delay.timeout.connect(self._show_text)
        FormulaPreloader(self, store)
        store.changed.connect(self.draw)

    def _label(self, name: str) -> QLabel:
        label = QLabel(self, textFormat=Qt.TextFormat.PlainText)
        label.setObjectName(name)
        return label

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.draw()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._card.isValid():
            paint_paper(self, self._card, self._store.theme)

    def draw(self) -> None:
        store, document = self._store, self._store.document
        place = document.page, document.page_index, document.stage_index, len(document.pages)
        key = place, document.scene.notation, store.editing.trying, store.theme, self.size()
        # In the editor every frame of a drag rewrites the page, which needs no new layout until it ends.
        if key != self._arranged_for and not (store.in_mid_gesture and self._arranged_size == self.size()):
            self._arranged_for, self._arranged_size = key, self.size()
            self._arrange(document.page)
        elif self._has_live_formula and store.in_mid_gesture:
            if not self._delay.isActive():  # typesetting takes longer than a frame
                self._delay.start()
            return
        self._show_text()

    def _show_text(self) -> None:
        store, document = self._store, self._store.document
        if document.page:
            waits = self._reveal.answer_waits
            self._text.show(document.page, document.stage_index, store.frame, waits, self._room, store.theme)

    def _arrange(self, page: Page | None) -> None:
        for label in self._labels:
            label.setVisible(page is not None)
        self._text.set_visible(page is not None)
        self._what_if.setVisible(page is not None and what_if.may_run(self._store.document))
        self._panels.setVisible(page is None or page.layout is not PageLayout.ALONE)
        self._card, self._has_live_formula = QRect(), False
        self._panels.setGeometry(self._arrange_page(page) if page else self.rect())
        self.update()

    def _arrange_page(self, page: Page) -> QRect:
        """Returns the panels' place, which is the same at every stage."""
        document, theme = self._store.document, self._store.theme
        px, rest = theme.px, self.rect()
        if page.layout is PageLayout.ALONE:
            self._card, side = self.rect(), round(0.06 * self.width())
            rest.adjust(side, px(22), -side, -px(18))
            rest.setTop(self._arrange_title(page, rest, _TITLE_ALONE) + px(18))
            room = QRect(rest)
        else:
            inside = rest.adjusted(px(8), px(3), -px(4), 0)
            rest.setTop(self._arrange_title(page, inside, READOUT) + px(5))
            if page.layout is PageLayout.BESIDE:
                self._card = QRect(0, rest.top(), round(_SHARE_BESIDE * self.width()), rest.height())
                room = self._card.adjusted(px(16), px(14), -px(14), -px(10))
                rest.setLeft(self._card.width() + px(6))
            else:
                height = round(_SHARE_ABOVE * self.window().height())
                room = QRect(inside.left(), rest.top(), inside.width(), height)
        frames = [Frame(pages.go_to(document, document.page_index, n).scene) for n in range(len(page.stages))]
        needed = self._text.fit(page, frames, room.width(), room.height(), theme)
        if page.layout is PageLayout.ABOVE:
            # Room for two lines, so that the panels stay put while a first note is typed.
            room.setHeight(needed if theme.presenting else max(needed, min(px(58), room.height())))
            rest.setTop(room.bottom() + px(8))
        self._room = room
        self._has_live_formula = any(notes.has_live_formula(notes.written(stage)) for stage in page.stages)
        return rest

    def _arrange_title(self, page: Page, inside: QRect, size: int) -> int:
        """The title, and at the right the place in the lecture. Returns the bottom of their row."""
        document, theme, trying = self._store.document, self._store.theme, self._store.editing.trying
        row = QRect(inside.left(), inside.top(), inside.width(), theme.px(size * 1.4))
        count = len(page.stages)
        clicks = "".join("●" if n <= document.stage_index else "○" for n in range(count) if 1 < count < 12)
        chapter = "Your changes are not kept" if trying else theme.elided(page.chapter, TICK, row.width() / 3)
        place = f"{chapter}   {document.page_index + 1}/{len(document.pages)}  {clicks}"
        box = QRect(row)
        box.setLeft(row.right() - round(theme.width_of(place, TICK)) - theme.px(14))
        self._set(self._place, place, TICK, theme.colours.text if trying else theme.colours.quiet, box)
        row.setRight(box.left() - 1)
        if not self._what_if.isHidden():
            self._what_if.restyle()
            box = QRect(row.topLeft(), self._what_if.sizeHint())
            box.moveRight(row.right())
            self._what_if.setGeometry(box)
            row.setRight(box.left() - theme.px(8))
        title = self._store.frame.in_notation(page.title)
        fitting = theme.fitting(title, size, row.width(), bold=True)
        self._set(self._title, title, fitting, theme.colours.text, row, bold=True)
        return row.bottom()

    def _set(
        self, label: QLabel, text: str, size: float, colour: str, box: QRect, bold: bool = False
    ) -> None:
        palette = label.palette()
        palette.setColor(QPalette.ColorRole.WindowText, QColor(colour))
        label.setPalette(palette)
        label.setFont(self._store.theme.font(size, bold))
        label.setText(text)
        label.setGeometry(box)
