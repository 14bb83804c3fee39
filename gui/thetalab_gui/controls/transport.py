"""The row that moves through a run."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from thetalab.base.formula import Role
from thetalab.base.number_text import grouped, parse_count
from thetalab.geometry import pace
from thetalab.model import edits
from thetalab.model.frame import Frame
from thetalab.model.scene import SPEEDS, Control, Scene
from thetalab.runs.trace import MOST_STEPS
from thetalab_gui.controls.button import Button, Look
from thetalab_gui.controls.field import editing
from thetalab_gui.controls.row import ControlRow
from thetalab_gui.state.store import Store
from thetalab_gui.style.icons import Icon


class Transport(ControlRow):
    """Play and its neighbours, the scrubber, the step numbers and the speed."""

    def __init__(self, store: Store, actions: Mapping[str, QAction]) -> None:
        super().__init__(store)
        self.add_button(actions["reset"], Look.ICON, Icon.RESET)
        self.add_button(actions["back"], Look.ICON, Icon.STEP_BACK).setAutoRepeat(True)
        self.add_button(actions["step"], Look.ICON, Icon.STEP).setAutoRepeat(True)
        self._play = self.add_button(actions["play"], Look.FILLED, Icon.PLAY, widest="Pause")
        self._scrubber = self.add_slider("scrubber", "Place in the run", Role.PATH, self._scale)
        self._scrubber.setSingleStep(25)
        self.add_label("Step")
        self._step = self.add_field(
            "step-field",
            "Step number",
            editing(store, lambda scene, text: edits.go_to_step(scene, parse_count(text))),
            grouped(MOST_STEPS),
        )
        self.add_label("of")
        self._last = self.add_field(
            "last-step-field", "Steps to run", editing(store, _set_last), grouped(MOST_STEPS)
        )
        self._last.setPlaceholderText("auto")
        self._last.setToolTip("How many steps Play takes. Leave it empty to run until it converges")
        self._speed, speeds = Button(store, "speed"), QMenu(self)
        self._speed.setAccessibleName("Speed of play")
        self._speed.widest = max(map(_speed_text, SPEEDS), key=len)
        self._speed.setMenu(speeds)
        for speed in SPEEDS:
            speeds.addAction(_speed_text(speed)).triggered.connect(
                lambda _=False, speed=speed: store.edit(lambda scene: replace(scene, speed=speed))
            )
        self.box.addWidget(self._speed)
        self.add_button(actions["keep"])
        self._axis = _axis(store.frame)

    def show_playing(self, playing: bool) -> None:
        self._play.glyph = Icon.PAUSE if playing else Icon.PLAY
        self._play.update()

    def _scale(self) -> Callable[[Scene, float], Scene]:
        length, spread = _axis(self.store.frame)
        return lambda scene, share: edits.go_to_step(scene, round(pace.step_at(share * length, spread)))

    def draw(self, frame: Frame) -> None:
        if self.isHidden() == (Control.STEPS in frame.scene.controls):
            self.setVisible(self.isHidden())
        if not self.store.in_mid_gesture:  # like any axis, it holds still under a drag or a run
            self._axis = _axis(frame)
        length, spread = self._axis
        self._scrubber.show_share(pace.along_axis(float(frame.step), spread) / length)
        self._step.show_value(f"{grouped(frame.step)}")
        self._last.show_value(grouped(frame.scene.last_step) if frame.scene.last_step else "")
        self._speed.setText(_speed_text(frame.scene.speed))


def _speed_text(speed: float) -> str:
    return f"{speed:g}× speed"


def _set_last(scene: Scene, text: str) -> Scene:
    return edits.set_last_step(scene, parse_count(text) if text.strip() else None)


def _axis(frame: Frame) -> tuple[float, bool]:
    """The scrubber spreads its steps as the history panel does."""
    spread = frame.scene.views.spread_steps
    return float(pace.along_axis(float(frame.span), spread)), spread
