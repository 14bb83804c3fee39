"""Labels whose text changes on every frame. They paint themselves, and their `text()` stays plain."""

import re
from functools import lru_cache
from itertools import accumulate

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from thetalab_gui.drawing import maths
from thetalab_gui.drawing.guard import guarded
from thetalab_gui.drawing.text_painter import LEFT, write
from thetalab_gui.state.screen_reader import must_wait
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import BODY, READOUT, TICK, TITLE, Theme, tint

_NUMBER = re.compile(r"(−?[0-9][0-9.\u202f]*(?:e−?[0-9]+)?)")
_TO_ZEROS = str.maketrans("123456789", "0" * 9)
_SMALLEST = 8
_INDENT = 2  # the hook of a J reaches left of where its text begins


class LiveLabel(QLabel):
    """The base class. While it is held, as in a drag or a run, its text may shrink but not grow."""

    full_size = BODY

    def __init__(self, parent: QWidget, store: Store, name: str, spoken: str) -> None:
        super().__init__(parent, textFormat=Qt.TextFormat.PlainText)
        self._store, self._held = store, False
        self._shown = "", "", ""
        self._reported = ""  # the text that Qt has
        self.text_size: float = self.full_size  # as last painted
        self.baseline = 0
        self.setObjectName(name)
        self.setAccessibleDescription(spoken)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # spares painting what lies behind

    def show_text(self, text: str, colour: str, heading: str = "") -> None:
        if (text, colour, heading) != self._shown:
            self._shown = text, colour, heading
            self.update()
        if text != self._reported and not must_wait(self._store):
            self._reported = text
            self.setText(text)

    def text(self) -> str:
        return self._shown[0]

    def hold(self, held: bool) -> None:
        self._held = held
        self.update()

    def place(self, box: QRect) -> None:
        # With a fixed size, a change of text does not make the whole window lay itself out again.
        self.setFixedSize(max(box.width(), 0), box.height())
        self.move(box.topLeft())
        self.baseline = round(0.76 * box.height())

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._store.theme
        if not self._held:
            self.text_size = self.full_size
        with QPainter(self) as painter:
            self._paint(painter, theme, *self._shown)

    def _paint(self, painter: QPainter, theme: Theme, text: str, colour: str, heading: str) -> None:
        raise NotImplementedError

    def _clear(self, painter: QPainter, theme: Theme) -> None:
        ground = theme.colours.paper if theme.exporting else theme.colours.window
        painter.fillRect(0, 0, self.width(), self.height(), tint(ground))


class Caption(LiveLabel):
    """A small line over an equation: its text, or the heading while it has none."""

    full_size = TICK

    def _paint(self, painter: QPainter, theme: Theme, text: str, colour: str, heading: str) -> None:
        self._clear(painter, theme)
        line, left = text or heading, theme.px(_INDENT)
        while (set_line := maths.live(line, self.text_size, theme, colour)).width > self.width() - left:
            if self.text_size <= _SMALLEST:
                break
            self.text_size -= 1
        set_line.paint(painter, left, self.baseline)


class EquationLabel(LiveLabel):
    """A line of mathematics. While it is held, each number keeps the widest room that it has needed."""

    full_size = READOUT - 1

    def __init__(self, parent: QWidget, store: Store, name: str, spoken: str) -> None:
        super().__init__(parent, store, name, spoken)
        self._longest: list[str] = []  # the widest text of each part so far
        self._laid_out_for: object = None
        self._symbols = QPixmap()  # a picture of all but the numbers
        self.lefts: list[int] = []  # where each part was last painted

    def full_width(self) -> float:
        return sum(_width(part, self.full_size, self._store.theme) for part in _NUMBER.split(self.text()))

    def hold(self, held: bool) -> None:
        self._laid_out_for = None
        super().hold(held)

    def _paint(self, painter: QPainter, theme: Theme, text: str, colour: str, heading: str) -> None:
        parts = _NUMBER.split(text)  # the odd ones are numbers
        if not self._held:
            self._lay_out(parts, theme)
            self._paint_symbols(painter, theme, parts, colour)
        else:
            # Digits are all of one width, so most frames can keep the last one's layout and symbols.
            key = text.translate(_TO_ZEROS), theme, self.width()
            if key != self._laid_out_for:
                self._laid_out_for, ratio = key, self.devicePixelRatioF()
                self._lay_out(parts, theme)
                self._symbols = QPixmap(self.size() * ratio)
                self._symbols.setDevicePixelRatio(ratio)
                self._symbols.fill(tint(theme.colours.window))
                with QPainter(self._symbols) as cached:
                    self._paint_symbols(cached, theme, parts, colour)
            painter.drawPixmap(0, 0, self._symbols)
        painter.setFont(theme.maths_face(self.text_size).font_for("0"))
        painter.setPen(tint(colour))
        for part, left in zip(parts[1::2], self.lefts[1::2], strict=True):
            painter.drawText(left, self.baseline, part)

    def _lay_out(self, parts: list[str], theme: Theme) -> None:
        if not self._held or len(parts) != len(self._longest):
            self._longest = parts
        self._longest = [
            max(pair, key=lambda part: _width(part, self.full_size, theme))
            for pair in zip(self._longest, parts, strict=True)
        ]
        while True:
            widths = (_width(part, self.text_size, theme) for part in self._longest)
            *self.lefts, right = map(round, accumulate(widths, initial=theme.px(_INDENT)))
            if right <= self.width() or self.text_size <= _SMALLEST:
                return
            self.text_size -= 1

    def _paint_symbols(self, painter: QPainter, theme: Theme, parts: list[str], colour: str) -> None:
        self._clear(painter, theme)
        for part, left in zip(parts[::2], self.lefts[::2], strict=True):
            maths.live(part, self.text_size, theme, colour).paint(painter, left, self.baseline)


def _width(part: str, size: float, theme: Theme) -> float:
    if part[-1:].isdecimal():
        return theme.maths_face(size).width(part)
    return maths.live(part, size, theme).width


class Sentences(LiveLabel):
    """A bold heading with the rest of the text under it, or beginning beside it if that is too long."""

    def _paint(self, painter: QPainter, theme: Theme, text: str, colour: str, heading: str) -> None:
        self._clear(painter, theme)
        rest, width, left = text[len(heading) :].strip(), self.width(), theme.px(_INDENT)
        bold = theme.face(theme.fitting(heading, TITLE, width - left, bold=True), bold=True)
        indent = left + (bold.width(f"{heading} ") if heading else 0.0)
        while True:
            face = theme.face(self.text_size)
            first, second = "", rest
            if face.width(rest) > width - left:
                first, second = _broken(rest, self.text_size, theme, width - indent)
            if face.width(second) <= width - left or self.text_size <= _SMALLEST:
                break
            self.text_size -= 1
        upper, lower = 0.26, 0.74
        if not ((heading or first) and second):
            upper = lower = 0.5
        write(painter, bold, colour, [(left, upper * self.height(), heading)], LEFT)
        lines = [(indent, upper * self.height(), first), (left, lower * self.height(), second)]
        write(painter, face, theme.colours.text, lines[not first :], LEFT)


@lru_cache(maxsize=16)
def _broken(text: str, size: float, theme: Theme, width: float) -> tuple[str, str]:
    """The words that fit the width, and the rest."""
    words, count = text.split(" "), 0
    while count < len(words) and theme.width_of(" ".join(words[: count + 1]), size) < width:
        count += 1
    return " ".join(words[:count]), " ".join(words[count:])
