"""The line, its cost and the verdict, large enough for the back row."""

from PySide6.QtCore import QRect, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from thetalab.base.number_text import number
from thetalab.explain.remedies import Remedy
from thetalab.explain.verdict import Verdict, caveat, verdict
from thetalab.lecture.questions import hides_verdict
from thetalab.model.notation import pair
from thetalab.model.scene import Control, Option
from thetalab.regression.measures import Measure
from thetalab.runs.trace import Status
from thetalab_gui.controls.button import Button, Look
from thetalab_gui.controls.live_labels import Caption, EquationLabel, Sentences
from thetalab_gui.drawing.guard import guarded
from thetalab_gui.state.store import Store

_DETAIL = 10  # digits in a tooltip, for checking against a book or a program
# In a drag or a run the sentences follow this often, and at once when the run's status changes.
_REWORDING_MS = 100
_SCORE_NAMES = {
    Measure.SQUARED.symbol: "Cost",
    Measure.ABSOLUTE.symbol: "Absolute error",
    Measure.SIGNED.symbol: "Signed error",
}
# Sizes at scale 1.
_HEIGHT, _CAPTION_HEIGHT, _GAP = 44, 17, 12
_LINE_WIDTH, _COST_WIDTH = 400, 150
_LEAST_VERDICT_WIDTH = 470  # with less, the verdict takes a row of its own


class Readout(QWidget):
    """The row under the panels. Nothing in it moves during a drag or a run."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._offered: list[Remedy] = []
        self._line = EquationLabel(self, store, "line-readout", "The hypothesis")
        self._cost = EquationLabel(self, store, "cost-readout", "The cost")
        self._caveat = Caption(self, store, "best-line-readout", "The best line")
        self._cost_name = Caption(self, store, "cost-name", "")
        self._verdict = Sentences(self, store, "verdict", "How the descent is going")
        self._remedies = [
            Button(store, name, Look.OUTLINED, parent=self) for name in ("remedy", "second-remedy")
        ]
        for index, button in enumerate(self._remedies):
            button.clicked.connect(lambda _=False, index=index: store.edit(self._offered[index].apply))
            button.hide()
        self._held, self._line_width = False, 0
        self._status: tuple[bool, Status] | None = None  # whether the run had stepped, and how it stood
        self._rewording = QTimer(self, singleShot=True, interval=_REWORDING_MS)
        self._rewording.timeout.connect(self._draw_words)
        self._arranged_for: object = None
        self._drawn, self._worded = store.scene, store.frame.trace
        self.setFixedHeight(store.theme.px(_HEIGHT))
        store.changed.connect(self.draw)
        store.answered_changed.connect(self.draw)
        store.restyled.connect(self.update)

    def draw(self) -> None:
        store = self._store
        frame, colours = store.frame, store.theme.colours
        scene, before = frame.scene, self._drawn
        self._drawn = scene
        if store.is_repeating_edit and scene.differs_only_in("views", before):  # a zoom changes no number
            self._rewording.start()
            return
        has_line = scene.has(Option.LINE)
        line = frame.theta_text if scene.hilly else frame.equation if has_line else ""
        self._line.show_text(line, colours.hypothesis)
        has_cost = has_line and Control.COST in scene.controls and not frame.problem.blank
        symbol, score = frame.headline_score
        self._cost.show_text(f"{symbol} = {number(score)}" if has_cost else "", colours.error)
        if store.in_mid_gesture and self._status == (bool(frame.live.step), frame.live.status):
            if not self._rewording.isActive():
                self._rewording.start()
            return
        if not store.in_mid_gesture:
            in_detail = frame.in_notation(f"θ = {pair(frame.line, _DETAIL)}"), frame.prediction_text(_DETAIL)
            self._line.setToolTip("\n".join(filter(None, in_detail)) if has_line else "")
            self._cost.setToolTip(f"{symbol} = {number(score, _DETAIL)}" if has_cost else "")
            self._hold(bool(store.gestures))
        self._draw_words(moving=store.in_mid_gesture)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.draw()

    def _draw_words(self, moving: bool = True) -> None:
        frame, theme = self._store.frame, self._store.theme
        colours, scene = theme.colours, frame.scene
        self._rewording.stop()
        # Play and scrubbing stay on one trace, whose trial runs are worked out only once.
        dragging, self._worded = moving and frame.trace is not self._worded, frame.trace
        self._status = bool(frame.live.step), frame.live.status
        is_hidden = hides_verdict(self._store.document) and not self._store.is_answered
        warning = caveat(frame) if scene.has(Option.LINE) and not is_hidden else ""
        self._caveat.show_text(
            warning,
            colours.minimum if warning and frame.minima else colours.quiet,
            "Parameters" if scene.hilly else "Hypothesis",
        )
        name = _SCORE_NAMES[frame.headline_score[0]] if self._cost.text() else ""
        self._cost_name.show_text(name, colours.quiet)
        found = Verdict() if is_hidden else verdict(frame, dragging)
        colour = {Status.CONVERGED: colours.minimum, Status.DIVERGED: colours.error}.get(
            found.status or Status.DESCENDING, colours.text
        )
        self._verdict.show_text(found.text, colour, found.headline)
        self._offered = [each for each in (found.remedy, found.second_remedy) if each and not theme.exporting]
        self._arrange([each.label for each in self._offered])

    def _hold(self, held: bool) -> None:
        if not (held and self._line_width):
            px = self._store.theme.px
            self._line_width = max(px(_LINE_WIDTH), round(self._line.full_width()) + px(3 * _GAP))
        if held != self._held:
            self._held = held
            for label in (self._line, self._cost, self._caveat, self._verdict):
                label.hold(held)

    def _arrange(self, labels: list[str]) -> None:
        has_line = bool(self._line.text())
        key = labels, has_line, self._line_width, self.width(), self._store.theme
        if key == self._arranged_for:
            return
        self._arranged_for, px, right = key, self._store.theme.px, self.width()
        height, top, gap = px(_HEIGHT), px(_CAPTION_HEIGHT), px(_GAP)
        stacked = right < px(_LINE_WIDTH + _COST_WIDTH + _LEAST_VERDICT_WIDTH)
        first = min(self._line_width, round(right * (0.75 if stacked else 0.42)))
        second = right if stacked else first + px(_COST_WIDTH)
        for caption, equation, left, end in (
            (self._caveat, self._line, 0, first),
            (self._cost_name, self._cost, first, second),
        ):
            caption.place(QRect(left, 0, end - left - gap // 2, top))
            equation.place(QRect(left, top, end - left - gap // 2, height - top))
            for part in (caption, equation):
                part.setVisible(has_line)
        left, top = (0, height * has_line) if stacked else (second, 0)
        for button, label in zip(self._remedies, [*labels, "", ""], strict=False):
            button.setVisible(bool(label))
            if label:
                button.setText(label)
                button.setAccessibleName(label)
                button.resize(button.sizeHint())
                button.move(right - button.width(), top + (height - button.height()) // 2)
                right -= button.width() + gap // 2
        self._verdict.place(QRect(left, top, right - left, height))
        self.setFixedHeight(top + height)
