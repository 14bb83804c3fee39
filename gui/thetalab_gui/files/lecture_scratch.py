"""Scenes made by hand on a lecture’s page but not part of it, which a page turn must not lose."""

from thetalab.lecture.document import Document, Page, Stage
from thetalab.model.scene import Scene
from thetalab_gui.files.unsaved_changes import UnsavedChanges
from thetalab_gui.state.store import Store


class LectureScratch:
    """The scenes that were made by hand on a lecture's pages without changing them."""

    def __init__(self, store: Store, work: UnsavedChanges) -> None:
        self._store, self._work = store, work
        self._left: dict[object, Page] = {}  # those that have gone from the screen, by what was made
        self._handed_over: set[object] = set()
        self._before, self._origin = store.document, work.origin

    def follow(self) -> None:
        """Call after every change in the store, once the work has followed it."""
        before, now = self._before, self._store.document
        same_stage = self._origin is self._work.origin and _place(before) == _place(now)
        self._before, self._origin = now, self._work.origin
        undone = self._store.undo_stack.can_redo
        if self._store.in_mid_gesture or undone or (same_stage and self.on_screen):
            return
        if before.page and self._work.made_by_hand(before.scene, _page_scenes(before) + _page_scenes(now)):
            self._left |= _as_page(before)

    @property
    def on_screen(self) -> bool:
        now = self._store.document
        return bool(now.pages) and self._work.made_by_hand(now.scene, _page_scenes(now))

    def collected(self) -> Document | None:
        """The sketches as the pages of a lecture, open at the last, or None if there are none."""
        pages = tuple(page for made, page in self._all().items() if made not in self._handed_over)
        return Document(pages[-1].stages[0].scene, pages, len(pages) - 1) if pages else None

    def mark_handed_over(self) -> None:
        """Those so far are in a recovery copy that is complete, so the next copy leaves them out."""
        self._handed_over.update(self._all())

    def _all(self) -> dict[object, Page]:
        return self._left | _as_page(self._store.document) if self.on_screen else self._left


def _place(document: Document) -> tuple[int, int]:
    return document.page_index, document.stage_index


def _page_scenes(document: Document) -> list[Scene]:
    return [stage.scene for stage in document.page.stages] if document.page else []


def _as_page(document: Document) -> dict[object, Page]:
    assert document.page
    scene = document.scene
    made = scene.points, scene.x_name, scene.y_name, scene.kept, scene.tries, scene.ink
    return {made: Page(document.page.title, (Stage("", scene),))}
