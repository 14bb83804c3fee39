"""The notes on a page, as labels that paint markup and whose `text()` is plain."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from thetalab.lecture import markup, notes
from thetalab.lecture.document import Page, PageLayout
from thetalab.model.frame import Frame
from thetalab_gui.drawing.marked_text import MarkedText, PaintedLine
from thetalab_gui.style.theme import Theme

# The largest text size, and the gap between paragraphs in ems.
_STYLES = {PageLayout.ABOVE: (19, 0.2), PageLayout.BESIDE: (21, 0.55), PageLayout.ALONE: (28, 0.65)}
_SMALLEST = 9
_LONGEST_LINE = 40  # ems, or about 85 characters
_MARGIN = 4  # pixels at each side of a label, for a highlight and the hook of a J


class _MarkedLabel(QLabel):
    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent, textFormat=Qt.TextFormat.PlainText)
        self.setObjectName(name)
        self._rows: Sequence[PaintedLine] = ()

    def show_rows(self, rows: Sequence[PaintedLine], plain: str, room: QRect) -> None:
        self._rows = rows
        top = round(rows[0].top) if rows else 0
        height = max(min(self.heightForWidth(0), room.height() - top), 0)
        # With a fixed size, a change of text does not make the whole window lay itself out again.
        self.setFixedSize(max(room.width(), 0) + 2 * _MARGIN, height)
        self.move(room.left() - _MARGIN, room.top() + top)
        self.setText(plain)
        self.update()

    def heightForWidth(self, width: int) -> int:
        return round(self._rows[-1].top + self._rows[-1].height - self._rows[0].top) if self._rows else 0

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for row in self._rows:
                row.paint(painter, QPointF(_MARGIN, round(row.top - self._rows[0].top)))


class PageText:
    """Two labels: `page-question` has what stays from earlier stages, and `page-note` the present note."""

    def __init__(self, parent: QWidget) -> None:
        self._labels = _MarkedLabel(parent, "page-question"), _MarkedLabel(parent, "page-note")
        self._size = 0
        self._shown: object = None

    def fit(self, page: Page, frames: Sequence[Frame], width: int, height: int, theme: Theme) -> int:
        """Choose one size at which every stage fits, and return the height that the longest takes."""
        stages = [_said(page, index, frame) for index, frame in enumerate(frames)]
        texts = [(*before, *note) for before, note in stages]
        texts = texts if page.layout is PageLayout.ABOVE else texts[-1:]
        self._size = _STYLES[page.layout][0]
        needed = 0.0
        for text in sorted(texts, key=lambda each: -len(notes.plain_text(each))):
            self._size, marked = _fitted(text, page.layout, self._size, width, height, theme)
            needed = max(needed, marked.height)
        return min(round(needed) + 1, height)

    def show(self, page: Page, index: int, frame: Frame, waits: bool, room: QRect, theme: Theme) -> None:
        """With `waits`, the stage's own note is held back."""
        before, note = _said(page, index, frame)
        note = () if waits else note
        key = before, note, page.layout, self._size, room, theme
        if key == self._shown:
            return
        self._shown = key
        # A live value that has grown can need a smaller size than the page was fitted at.
        size, text = _fitted((*before, *note), page.layout, self._size, room.width(), room.height(), theme)
        for label, paragraphs, is_note in zip(self._labels, (before, note), (False, True), strict=True):
            rows = [row for row in text.rows if (row.paragraph >= len(before)) == is_note]
            label.setFont(theme.font(size))
            label.show_rows(rows, notes.plain_text(paragraphs), room)

    def set_visible(self, visible: bool) -> None:
        for label in self._labels:
            label.setVisible(visible)


def _said(page: Page, index: int, frame: Frame) -> tuple[notes.Paragraphs, notes.Paragraphs]:
    stage = page.stages[index]
    # No screen holds more, and laying out the rest would stall the window.
    too_long = len(stage.note) > markup.LONGEST_NOTE
    note = markup.as_typed(stage.note[: markup.LONGEST_NOTE] + "…") if too_long else notes.written(stage)
    return notes.filled(notes.earlier(page, index), frame), notes.filled(note, frame)


def _fitted(
    paragraphs: notes.Paragraphs, layout: PageLayout, size: int, width: int, height: int, theme: Theme
) -> tuple[int, MarkedText]:
    """The text at that size, or at the largest smaller one that fits the height."""
    measure = min(width, _LONGEST_LINE * theme.font(_STYLES[layout][0]).pixelSize())
    while True:
        text = MarkedText(paragraphs, measure, size, theme, _STYLES[layout][1])
        if text.height <= height or size <= _SMALLEST:
            return size, text
        size = max(size - 1 if text.height < 3 * height else size * 2 // 3, _SMALLEST)
