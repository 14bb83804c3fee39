"""The line, its cost and the verdict, large enough for the back row."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from thetalab.base.number_text import number
from thetalab.explain.remedies import Remedy
from thetalab.explain.verdict import caveat, verdict
from thetalab.model.notation import pair
from thetalab.model.scene import Control, Option
from thetalab.runs.trace import Status
from thetalab_gui.controls.button import Button
from thetalab_gui.drawing.text_painter import TextPainter
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import BODY, READOUT, TITLE, tint
from thetalab_gui.style.widget_style import style_button

_LINE_HEIGHT = 1.14  # of a line of text, over its size
_DETAIL = 10  # digits in a tooltip, for checking against a book or a program


class _Label(QLabel):
    """Text that shrinks to fit. A heading, if there is one, takes a line of its own above the rest."""

    def __init__(self, parent: QWidget, store: Store, name: str, spoken: str) -> None:
        super().__init__(parent)
        self._store, self._colour = store, ""
        self._heading: str | None = None
        self.setObjectName(name)
        self.setAccessibleDescription(spoken)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # spares painting what lies behind

    def show_text(self, text: str, colour: str, heading: str | None = None) -> None:
        self._heading, self._colour = heading, colour
        self.setText(text)

    def place(self, box: QRect) -> None:
        # With a fixed size, a change of text does not make the whole window lay itself out again.
        self.setFixedSize(max(box.width(), 0), box.height())
        self.move(box.topLeft())

    def paintEvent(self, event: QPaintEvent) -> None:
        box, text = QRectF(self.rect()), self.text()
        with QPainter(self) as painter:
            ink = TextPainter(painter, box, self._store.theme)
            painter.fillRect(box, tint(ink.colours.paper if ink.theme.exporting else ink.colours.window))
            if self._heading is None:
                box.setLeft(ink.theme.px(2))  # the hook of a J reaches left of where its text begins
                size = min(READOUT, int(box.height() / ink.theme.scale / _LINE_HEIGHT))
                ink.text(box, text, self._colour, ink.theme.fitting(text, size, box.width()))
            else:
                self._paint_headed(ink, box, self._heading, text[len(self._heading) :].strip())

    def _paint_headed(self, ink: TextPainter, box: QRectF, heading: str, reason: str) -> None:
        """A reason that is too long for the second line begins on the first."""
        theme, words = ink.theme, reason.split(" ")
        size = theme.fitting(heading, TITLE, box.width(), bold=True)
        indent = theme.width_of(f"{heading} ", size, bold=True) if heading else 0.0
        for small in range(BODY, 7, -1):
            moved = 0
            if theme.width_of(reason, small) > box.width():
                while indent + theme.width_of(" ".join(words[: moved + 1]), small) < box.width():
                    moved += 1
            first, second = " ".join(words[:moved]), " ".join(words[moved:])
            if theme.width_of(second, small) <= box.width():
                break
        if (heading or first) and second:
            box.setHeight(box.height() / 2)
        ink.text(box, heading, self._colour, size, bold=True)
        ink.text(box.adjusted(indent, 0, 0, 0), first, ink.colours.text, small)
        box.moveBottom(self.height())
        ink.text(box, second, ink.colours.text, small)


class Readout(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._offered: list[Remedy] = []
        self._line = _Label(self, store, "line-readout", "The hypothesis")
        self._cost = _Label(self, store, "cost-readout", "The cost")
        self._caveat = _Label(self, store, "best-line-readout", "The best line")
        self._words = _Label(self, store, "verdict", "How the descent is going")
        self._remedies = Button("remedy", self), Button("second-remedy", self)
        for index, button in enumerate(self._remedies):
            button.setProperty("primary", True)
            button.clicked.connect(lambda _=False, index=index: store.edit(self._offered[index].apply))
            button.hide()
        self._arranged_for: object = None
        store.changed.connect(self.draw)
        store.restyled.connect(self._restyle)
        self._restyle()

    def draw(self) -> None:
        frame, theme = self._store.frame, self._store.theme
        colours, scene = theme.colours, frame.scene
        has_line = scene.has(Option.LINE)
        self._line.show_text(
            frame.theta_text if scene.hilly else frame.equation if has_line else "", colours.hypothesis
        )
        has_cost = has_line and Control.COST in frame.scene.controls and not frame.problem.blank
        symbol, score = frame.headline_score
        self._cost.show_text(f"{symbol} = {number(score)}" if has_cost else "", colours.error)
        if not self._store.in_mid_gesture:
            in_detail = frame.in_notation(f"θ = {pair(frame.line, _DETAIL)}"), frame.prediction_text(_DETAIL)
            self._line.setToolTip("\n".join(filter(None, in_detail)) if has_line else "")
            self._cost.setToolTip(f"{symbol} = {number(score, _DETAIL)}" if has_cost else "")
        self._caveat.show_text(
            caveat(frame) if has_line else "", colours.minimum if frame.minima else colours.text
        )
        found = verdict(frame, dragging=self._store.in_mid_gesture)
        colour = {Status.CONVERGED: colours.minimum, Status.DIVERGED: colours.error}.get(
            found.status or Status.DESCENDING
        )
        self._words.show_text(found.text, colour or colours.text, found.headline)
        self._offered = (
            [] if theme.exporting else [each for each in (found.remedy, found.second_remedy) if each]
        )
        self._arrange([each.label for each in self._offered])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.draw()

    def _arrange(self, labels: list[str]) -> None:
        has_caveat = bool(self._caveat.text())
        key = labels, has_caveat, self.size(), self._store.theme
        if key == self._arranged_for:
            return
        self._arranged_for, height, gap = key, self.height(), self._store.theme.px(12)
        right = self.width()
        for button, label in zip(self._remedies, [*labels, "", ""], strict=False):
            button.setVisible(bool(label))
            if label:
                button.setText(label)
                button.setAccessibleName(label)
                size = button.sizeHint()
                button.setGeometry(
                    right - size.width(), (height - size.height()) // 2, size.width(), size.height()
                )
                right -= size.width() + gap // 2
        first, second = round(0.3 * self.width()), round(0.455 * self.width())
        upper = round(0.58 * height) if has_caveat else height
        self._line.place(QRect(gap // 3, 0, first - gap, upper))
        self._cost.place(QRect(first + gap // 2, 0, second - first - gap, upper))
        self._caveat.place(QRect(gap // 3, upper, second - gap, height - upper))
        self._words.place(QRect(second + gap // 2, 0, right - second - gap // 2, height))

    def _restyle(self) -> None:
        self.setFixedHeight(self._store.theme.px(42))
        for button in self._remedies:
            style_button(button, self._store.theme)
        self.update()
