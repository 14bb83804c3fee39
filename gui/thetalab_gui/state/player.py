"""The timer that drives animations. It runs only while something moves."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from thetalab.model import animations, edits
from thetalab.model.animations import Motion
from thetalab.model.scene import Camera, PanelName, Scene
from thetalab.refusal import InputError
from thetalab_gui.state.store import Gesture, Store

_LONGEST_TICK = 0.25  # after a stall, carry on from where it was


class Player(QObject):
    """Runs the animations: play, walking a ring, turning the camera and a reveal's glide."""

    switched = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._moving: dict[str, tuple[Motion, Gesture]] = {}
        self._last_tick = 0.0
        self._after_glide: Callable[[], None] = lambda: None
        self.timer = QTimer(self, interval=8, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self._on_timer)

    @property
    def playing(self) -> bool:
        """Whether θ is moving by itself, downhill or round a ring."""
        return self._is_moving("theta")

    @property
    def gliding(self) -> bool:
        return self._is_moving("glide")

    @property
    def busy(self) -> bool:
        return any(map(self._is_moving, self._moving))

    def play_or_pause(self) -> None:
        if self.gliding:
            self._end_glide()
            if self.playing:  # the reveal's own run
                return
        if self.playing:
            self.pause()
            return
        before = self._store.scene
        gesture = self._start("theta", animations.play())
        self._store.drag(gesture, animations.ready_to_play)
        if self._store.scene is before:
            self.pause()

    def play_until(self, step: int) -> None:
        """Carry on from an edit that was just made, as part of its undo entry."""
        self._start("theta", animations.play(step), recorded=True)

    def glide(self, motion: Motion, then: Callable[[], None]) -> None:
        """Like `play_until`, it joins the edit that was just made. `then` is called when it has arrived."""
        self._after_glide = then
        self._start("glide", motion, recorded=True)
        self._advance("glide", 0.0)  # before anything is painted at the far end

    def walk_ring(self, recorded: bool = False) -> None:
        self._end_glide()
        try:
            self._start("theta", animations.walk_ring(self._store.scene), recorded)
        except InputError as error:
            self._store.refuse(InputError(self._store.frame.in_notation(str(error))))

    def swing_to(self, camera: Camera, recorded: bool = False) -> None:
        self._start("camera", animations.swing(self._store.scene.views.camera, camera), recorded)

    def tilt(self) -> None:
        """To the view from above, or back from it."""
        above = self._store.scene.views.camera == animations.FROM_ABOVE
        self.swing_to(Camera() if above else animations.FROM_ABOVE)
        self._store.drag(self._moving["camera"][1], partial(edits.show_panel, panel=PanelName.BOWL))

    def pause(self) -> None:
        self._end_glide()
        self._stop("theta")

    def finish(self) -> None:
        """Jump to where everything that is moving would end."""
        while self._moving:
            self.advance(60.0)

    def advance(self, seconds: float) -> None:
        if any(gesture.by_hand for gesture in self._store.gestures):
            self._end_glide()
        held = any(gesture.by_hand and gesture.sets_step for gesture in self._store.gestures)
        for name in list(self._moving):
            if not self._is_moving(name):
                self._stop(name)
            elif not held or seconds > _LONGEST_TICK:
                self._advance(name, seconds)

    def _advance(self, name: str, seconds: float) -> None:
        motion, gesture = self._moving[name]
        done = True  # unless the motion says otherwise, so that one that fails is not tried for ever

        def move(scene: Scene) -> Scene:
            nonlocal done
            scene, done = motion(scene, seconds)
            return scene

        try:
            self._store.drag(gesture, move)
        finally:
            if done:
                self._stop(name)
        if done and name == "glide":
            self._after_glide()

    def _end_glide(self) -> None:
        """A glide is never left halfway, where no page and no user put it."""
        if self.gliding:
            self._advance("glide", 60.0)

    def _is_moving(self, name: str) -> bool:
        return name in self._moving and self._moving[name][1] in self._store.gestures

    def _start(self, name: str, motion: Motion, recorded: bool = False) -> Gesture:
        self._stop(name)
        gesture = self._store.begin(by_hand=False, recorded=recorded)
        self._moving[name] = motion, gesture
        self._last_tick = time.monotonic()
        self.timer.start()
        self.switched.emit()
        return gesture

    def _stop(self, name: str) -> None:
        if name in self._moving:
            _, gesture = self._moving.pop(name)
            if not self._moving:
                self.timer.stop()
            self._store.end(gesture)
            self.switched.emit()

    def _on_timer(self) -> None:
        now = time.monotonic()
        seconds, self._last_tick = now - self._last_tick, now
        self.advance(min(seconds, _LONGEST_TICK))
