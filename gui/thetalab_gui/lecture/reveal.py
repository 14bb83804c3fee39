"""Playing a reveal: the line and points glide, the camera swings, the run plays, then the answer shows."""

from dataclasses import replace
from functools import partial

from thetalab.lecture import pages
from thetalab.lecture.document import Document
from thetalab.lecture.glide import glide
from thetalab.model import view_fitting
from thetalab_gui.state.player import Player
from thetalab_gui.state.store import Store


class Reveal:
    """Animates the way to a page's next stage, and knows whether that stage's note must still wait."""

    def __init__(self, store: Store, player: Player) -> None:
        self._store, self._player = store, player
        self._target: Document | None = None
        self._starting = False
        store.changed.connect(self._follow)

    @property
    def answer_waits(self) -> bool:
        """Whether the picture has yet to reach what the note describes, even if its run has been paused."""
        return self._target is not None

    def play(self, target: Document) -> None:
        store, player, previous = self._store, self._player, self._store.scene
        start = view_fitting.framed(pages.before_moving(previous, target.scene))
        motion = glide(previous, start)
        self._target = target if motion or start.step < target.scene.step else None
        self._starting = True
        try:
            store.edit_document(lambda _: replace(target, scene=start))
            if store.scene.views.camera != target.scene.views.camera:
                player.swing_to(target.scene.views.camera, recorded=True)
            if motion:
                player.glide(motion, then=partial(self._run, target))
            else:
                self._run(target)
        finally:
            self._starting = False

    def finish(self) -> bool:
        """Jump to where everything that is moving or paused would end. False if there was nothing."""
        player, target = self._player, self._target
        if target and not player.busy:
            player.play_until(target.scene.step)
        was_busy = player.busy
        player.finish()
        return was_busy

    def _run(self, target: Document) -> None:
        if self._store.scene.step < target.scene.step:
            self._player.play_until(target.scene.step)
        elif target.stage and target.stage.walks_ring:
            self._player.walk_ring(recorded=True)

    def _follow(self) -> None:
        target, document = self._target, self._store.document
        if target and not self._starting and not self._is_on_its_way(target):
            self._target = None
            if document.stage and document.stage is target.stage:  # a moving line has put the highlight out
                self._store.select(document.stage.picked)

    def _is_on_its_way(self, target: Document) -> bool:
        document, scene = self._store.document, self._store.scene
        if document.stage is not target.stage:
            return False
        same_run = (scene.run, scene.problem) == (target.scene.run, target.scene.problem)
        return self._player.gliding or (scene.step < target.scene.step and (same_run or self._player.playing))
