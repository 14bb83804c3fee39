"""The editor's one rule: what is on screen is the page, unless its author is only trying it."""

from dataclasses import replace

from thetalab.lecture import corrections, pages, what_if
from thetalab.lecture.document import Document
from thetalab.model.scene import Scene
from thetalab.model.undo import UndoStack


class PageEditing:
    """Decides whether an edit of the scene is also written to the page."""

    def __init__(self, history: UndoStack[Document]) -> None:
        self.is_open = False  # whether the editor is on screen
        self.asked_to_try = False
        self._history = history
        self._on_arrival = _scenes(history.present)

    @property
    def trying(self) -> bool:
        """Whether the author is playing the page as a student would.

        That is also so when Undo or a file has put something else on screen, which must not replace the page.
        """
        present = self._history.present
        return self.is_open and bool(present.pages) and (self.asked_to_try or pages.is_changed(present))

    @property
    def on(self) -> bool:
        """Whether the current stage follows the screen."""
        return self.is_open and not self.trying

    def showing(self, scene: Scene, since: Document | None = None) -> Document:
        """The present document with this scene on screen.

        A drag passes the document that it began from, so that a point does not pick up others on its way.
        """
        present = self._history.present
        if present.pages and not self.on:
            scene = what_if.keeping_paths(present.scene, scene)
        document, since = replace(present, scene=scene), since or present
        if not (self.on and present.page and since.page):
            return pages.judged(document)
        index, stages = present.stage_index, present.page.stages
        later = corrections.carried(since.scene, scene, since.page.stages[index + 1 :])
        stage = replace(stages[index], scene=scene)
        if stage.picked is not None and len(scene.points) < len(present.scene.points):
            # The highlight stays with its point when another is removed.
            (followed,) = corrections.carried(present.scene, scene, (stages[index],))
            stage = replace(stage, picked=followed.picked)
        return pages.change_page(document, stages=(*stages[:index], stage, *later))

    def restored(self, document: Document) -> Document:
        """The page as it was written. While it is being edited, that is as it was on coming to this stage."""
        if not (self.on and document.page):
            return pages.restore(document)
        pairs = zip(document.page.stages, self._on_arrival, strict=True)
        stages = tuple(replace(stage, scene=scene) for stage, scene in pairs)
        return pages.show_stage(pages.change_page(document, stages=stages))

    def arrive(self) -> None:
        """Remember the page's scenes, for `restored`."""
        self._on_arrival = _scenes(self._history.present)

    def follow_turn(self, before: Document) -> None:
        """Call after a document has been put in place whole. Writing a note or a title is no arrival."""
        present = self._history.present
        if (_place(before), _scenes(before)) != (_place(present), _scenes(present)):
            self.arrive()
        self.asked_to_try &= bool(present.pages)

    def follow_undo(self, before: Document) -> None:
        """Call after undo or redo. Taking back an edit of this stage is no arrival."""
        present = self._history.present
        if (_place(before), _outline(before)) != (_place(present), _outline(present)):
            self.follow_turn(before)


def _place(document: Document) -> tuple[int, int]:
    return document.page_index, document.stage_index


def _scenes(document: Document) -> list[Scene]:
    return [stage.scene for stage in document.page.stages] if document.page else []


def _outline(document: Document) -> list[tuple[str, int]]:
    return [(page.title, len(page.stages)) for page in document.pages]
