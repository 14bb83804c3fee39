"""The row that sets θ0, θ1, α, the measure and the x to predict for."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from thetalab.base.formula import Role
from thetalab.base.number_text import in_full, number, parse_number, to_resolution
from thetalab.model import edits, view_fitting
from thetalab.model.frame import Frame
from thetalab.model.scene import Control, Scene
from thetalab.regression.measures import Measure
from thetalab.runs import default_scaling
from thetalab_gui.controls.button import Button, Look
from thetalab_gui.controls.field import editing
from thetalab_gui.controls.row import ControlRow
from thetalab_gui.state.store import Store

_GAP = 18
_LEFT = Qt.AlignmentFlag.AlignLeft
_USUAL_X = "−000 000"


class _ThetaControl(ControlRow):
    def __init__(self, store: Store, index: int) -> None:
        super().__init__(store)
        self._index, self._symbol = index, ("θ₀", "θ₁")[index]
        spoken = ("Intercept", "Slope")[index]
        self._label = self.add_symbol(spoken, self._symbol, Role.HYPOTHESIS)
        self._slider = self.add_slider(f"theta{index}-slider", spoken, Role.HYPOTHESIS, self._scale)
        self._field = self.add_field(
            f"theta{index}-field",
            spoken,
            editing(store, lambda scene, text: edits.set_parameter(scene, index, parse_number(text))),
        )

    def _scale(self) -> Callable[[Scene, float], Scene]:
        low, span = view_fitting.parameter_range(self.store.frame, self._index)
        return lambda scene, share: edits.set_parameter(
            scene, self._index, to_resolution(low + share * span, span / 100)
        )

    def draw(self, frame: Frame) -> None:
        low, span = view_fitting.parameter_range(frame, self._index)
        self._slider.show_share((frame.theta[self._index] - low) / span)
        digits = frame.theta_digits[self._index]
        text = number(frame.theta[self._index], digits)
        self.make_room(self._field, "−0.000" + "0" * digits, text)
        self._field.show_value(text)

    def update_labels(self, frame: Frame) -> None:
        self._label.setText(frame.in_scaled_notation(self._symbol))
        for widget in (self._slider, self._field):
            widget.setEnabled(bool(self._index) or not frame.problem.through_origin)


class _AlphaControl(ControlRow):
    def __init__(self, store: Store, automatic: QAction) -> None:
        super().__init__(store)
        self.add_symbol("Learning rate", "α", Role.PATH)
        self._slider = self.add_slider("alpha-slider", "Learning rate", Role.PATH, self._scale)
        self._field = self.add_field(
            "alpha-field",
            "Learning rate",
            editing(store, lambda scene, text: edits.change_run(scene, alpha=parse_number(text))),
            "0.000e−00",
        )
        self.add_button(automatic)

    def _scale(self) -> Callable[[Scene, float], Scene]:
        scale = view_fitting.alpha_scale(self.store.frame)
        return lambda scene, share: edits.change_run(scene, alpha=scale.alpha_at(share))

    def draw(self, frame: Frame) -> None:
        scale = view_fitting.alpha_scale(frame)
        self._slider.show_share(
            scale.share_of(frame.trace.alpha), scale.share_of(frame.limit) if frame.limit else None
        )
        tip = f"Past the mark, at {number(frame.limit)}, descent diverges" if frame.limit else ""
        if tip != self._slider.toolTip():
            self._slider.setToolTip(tip)
        self._field.show_value(number(frame.trace.alpha))


class _ScalingNotice(ControlRow):
    """Says that x is scaled and why, and turns it off."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setObjectName("scaling-notice")
        self._label = self.add_label("", Role.PATH)
        self._label.setObjectName("scaling-reason")
        button = Button(store, "stop-scaling", Look.OUTLINED)
        button.setText("Turn scaling off")
        button.clicked.connect(lambda: store.edit(edits.toggle_scaling))
        self.box.addWidget(button)
        self.box.addStretch(1)

    def is_wanted(self) -> bool:
        """A page that was written with scaling on says so in its own words."""
        stage = self.store.document.stage
        return self.store.scene.problem.scaled and not (stage and stage.scene.scaled)

    def update_labels(self, scene: Scene) -> None:
        needed = default_scaling.needs_scaling(scene.points, scene.through_origin)
        self._label.setText(default_scaling.REASON if needed else "x is scaled.")


class Parameters(QWidget):
    """The controls for θ, α, the measure and the prediction, on as few lines as leave the sliders usable."""

    def __init__(self, store: Store, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.store = store
        self._thetas = _ThetaControl(store, 0), _ThetaControl(store, 1)
        self._thetas[0].add_button(actions["lock"])
        self._alpha = _AlphaControl(store, actions["auto-alpha"])
        self._measure, self._prediction = ControlRow(store), ControlRow(store)
        self._measure.add_label("Error")
        self._measure.add_tabs(actions[measure.value] for measure in Measure)
        self._prediction.add_label("Predict at x")
        self._x = self._prediction.add_field(
            "predict-field",
            "The x to predict for",
            editing(store, lambda scene, text: replace(scene, predict_x=parse_number(text))),
            _USUAL_X,
        )
        self._scaling = _ScalingNotice(store)
        self._column, self._lines = QVBoxLayout(self), [QHBoxLayout() for _ in range(3)]
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addWidget(self._scaling)
        for line in self._lines:
            self._column.addLayout(line)
        self._parts = *self._thetas, self._alpha, self._measure, self._prediction
        for part in self._parts:
            self._lines[0].addWidget(part)
        self._arranged_for: object = None

    def restyle(self) -> None:
        for part in (self._scaling, *self._parts):
            part.restyle()
        self._column.setSpacing(self.store.theme.px(4))
        for line in self._lines:
            line.setSpacing(self.store.theme.px(_GAP))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(self.store.frame)

    def draw(self, frame: Frame) -> None:
        for control in (*self._thetas, self._alpha):
            control.draw(frame)
        if frame.scene.predict_x is not None:
            x = in_full(frame.scene.predict_x)
            self._prediction.make_room(self._x, _USUAL_X, "−0" + x)
            self._x.show_value(x)
        if not self.store.in_mid_gesture:
            self._arrange(frame)

    def _arrange(self, frame: Frame) -> None:
        """Update what no drag or run can change: which controls show, their labels and their lines."""
        controls = frame.scene.controls
        shown = {
            self._thetas[0]: Control.THETA in controls,
            self._thetas[1]: Control.THETA in controls,
            self._alpha: Control.ALPHA in controls,
            self._measure: Control.MEASURE in controls,
            self._prediction: frame.prediction is not None,
        }
        scaling = self._scaling.is_wanted()
        if scaling:
            self._scaling.update_labels(frame.scene)
        whole = (self._scaling, scaling), (self, scaling or any(shown.values()))
        for part, wanted in (*shown.items(), *whole):
            if part.isHidden() == wanted:
                part.setVisible(wanted)
        for control in self._thetas:
            control.update_labels(frame)
        self._wrap([part for part, wanted in shown.items() if wanted])

    def _wrap(self, parts: list[ControlRow]) -> None:
        """Fill each line in turn, so that no slider is shorter than its minimum.

        A presenter's words are left out when that saves the plots from losing a line to the controls.
        """
        theme, needs = self.store.theme, [part.least_widths() for part in parts]
        room = self.window().width() - theme.px(12)
        if (parts, needs, room, theme) == self._arranged_for:
            return
        self._arranged_for, line, used = (parts, needs, room, theme), 0, 0
        worded, bare = [need[0] for need in needs], [need[1] for need in needs]
        wordless = theme.presenting and sum(bare) <= room - theme.px(_GAP) * (len(parts) - 1) < sum(worded)
        widths = bare if wordless else worded
        for part in parts:
            if part.word:
                part.word.setHidden(wordless)
        for each in self._lines:
            for part in self._parts:
                each.removeWidget(part)
        for part, width in zip(parts, widths, strict=True):
            if used and used + width > room and line + 1 < len(self._lines):
                line, used = line + 1, 0
            stretches = part not in (self._measure, self._prediction)
            self._lines[line].addWidget(part, width * stretches, Qt.AlignmentFlag(0) if stretches else _LEFT)
            used += width + theme.px(_GAP)
        self._column.activate()  # now, so that the window takes up the new height in one pass
