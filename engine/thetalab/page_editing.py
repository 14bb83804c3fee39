"""When changes on screen also change the page of a lecture, and when they only answer a "what if"."""

from collections.abc import Callable
from dataclasses import replace
from weakref import WeakValueDictionary

from thetalab import lecture
from thetalab.document import Document
from thetalab.history import History
from thetalab.scene import Scene


class PageEditing:
    def __init__(self, history: History[Document]) -> None:
        self.on = False  # whether the current page follows the screen
        self._history = history
        self._written: WeakValueDictionary[int, Document] = WeakValueDictionary()  # by identity

    def showing(self, scene: Scene) -> Document:
        """The present document with this scene on screen."""
        document = replace(self._history.present, scene=scene)
        if self.on and document.page:
            return lecture.change_stage(document, scene=scene)
        return lecture.judged(document)

    def mark_written(self) -> None:
        """The pages as they are now were meant: turned to, written on or saved, and not merely dragged."""
        self._written[id(self._history.present)] = self._history.present

    @property
    def has_changes(self) -> bool:
        """Whether the page has followed the screen since it was last written."""
        return self._as_written.pages != self._history.present.pages

    def adding(self, add: Callable[[Document], Document]) -> Document:
        """Those changes are what the teacher wants to add, so they move to the new page or reveal."""
        return add(replace(self._as_written, scene=self._history.present.scene))

    @property
    def _as_written(self) -> Document:
        written = self._history.latest(lambda document: id(document) in self._written) if self.on else None
        return written or self._history.present
