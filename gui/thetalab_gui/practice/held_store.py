"""A Store that keeps a question's data still."""

from dataclasses import replace
from functools import partial

from thetalab.lecture.document import Document
from thetalab.model.scene import Scene
from thetalab.refusal import InputError
from thetalab_gui.state.store import Edit, Gesture, Store


class HeldStore(Store):
    """While `refusal` is set, an edit may change only the view, and with `line_moves` the line."""

    def __init__(self) -> None:
        super().__init__(Document(Scene()))
        self.refusal, self.line_moves = "", False

    def show_scene(self, scene: Scene) -> None:
        self.edit_document(lambda _: Document(scene))

    def edit(self, change: Edit, kind: str | None = None) -> bool:
        return super().edit(partial(self._checked, change), kind)

    def drag(self, gesture: Gesture, change: Edit) -> None:
        super().drag(gesture, partial(self._checked, change))

    def _checked(self, change: Edit, scene: Scene) -> Scene:
        after = change(scene)
        allowed = replace(scene, views=after.views, enlarged=after.enlarged)
        if self.refusal and after != (replace(allowed, run=after.run) if self.line_moves else allowed):
            raise InputError(self.refusal)
        return after
