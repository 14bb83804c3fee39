"""Where the document came from, and whether it holds anything that could be lost."""

import os
import weakref
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from thetalab.lecture.document import Document
from thetalab.model.scene import Scene
from thetalab.regression.points import Points
from thetalab_gui.state.store import Store

Stamp = tuple[int, int] | None


@dataclass(eq=False)
class Origin:
    """Shared by a document and every edit of it."""

    name: str
    safe: Document | None  # as it is in its file, or as it arrived if it can be had again
    path: Path | None = None  # the saved file, never a table
    stamp: Stamp = None  # of that file, when it held `safe`

    @property
    def holds_lecture(self) -> bool:
        return bool(self.safe and self.safe.pages)

    def safe_scenes(self) -> list[Scene]:
        if self.safe is None:
            return []
        return [stage.scene for page in self.safe.pages for stage in page.stages] or [self.safe.scene]


class UnsavedChanges:
    """Tracks which file the document came from, and whether it has changed since."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # By the document's identity, so that undoing a load brings the earlier file back with its scene.
        self._origins: dict[int, Origin] = {}
        self._loaded: weakref.WeakValueDictionary[tuple[int, str, str], Points] = (
            weakref.WeakValueDictionary()
        )
        self.note_loaded(store.scene)
        self.begin("", can_be_had_again=True)

    def follow(self) -> None:
        """Call after every change in the store."""
        self._assign(self.origin_of(self._store.document))

    def begin(self, name: str, can_be_had_again: bool) -> None:
        """The present document is not an edit of the one before."""
        # A copy, or the origin would keep its own key alive.
        self._assign(Origin(name, replace(self._store.document) if can_be_had_again else None))

    def note_loaded(self, scene: Scene) -> None:
        """That scene's data is a table or an example, which can be had again."""
        self._loaded[_data_key(scene)] = scene.points

    def keep_at(self, path: Path, stamp: Stamp) -> None:
        """The present document is what the file with that stamp holds."""
        origin = self.origin
        origin.name, origin.path, origin.stamp = path.stem, path, stamp
        origin.safe = replace(self._store.document)

    def written_to(self, path: Path) -> None:
        """Earlier documents that were in that file are there no longer, and must not be saved over it."""
        target = os.path.realpath(path)
        for origin in set(self._origins.copy().values()):  # a copy, since collection removes entries
            if origin.path and os.path.realpath(origin.path) == target:
                origin.path = origin.safe = None
        self.keep_at(path, stamp_of(path))

    def origin_of(self, document: Document) -> Origin:
        return self._origins.get(id(document), self.origin)

    @property
    def changed_elsewhere(self) -> bool:
        """Whether another window or program has written the file since."""
        path = self.origin.path
        return path is not None and stamp_of(path) not in (self.origin.stamp, None)

    @property
    def unsaved(self) -> bool:
        """Whether Save would keep something that would otherwise be lost."""
        now, safe = self._store.document, self.origin.safe
        if safe is None or now.pages != safe.pages:
            return True
        if now.pages:
            return False
        return now.scene != safe.scene if self.origin.path else self.made_by_hand(now.scene, [safe.scene])

    def made_by_hand(self, scene: Scene, others: Iterable[Scene]) -> bool:
        """Whether the scene has points, axis names, kept runs, tries or pen strokes that the others lack."""
        others = list(others)
        names = scene.x_name, scene.y_name
        known_data = _data_key(scene) in self._loaded or any(
            scene.points == each.points and names in ((each.x_name, each.y_name), ("x", "y"))
            for each in others
        )
        runs = set(scene.kept).difference(*(each.kept for each in others))
        lines = {each.line for each in scene.tries} - {each.line for other in others for each in other.tries}
        strokes = set(scene.ink.strokes).difference(*(each.ink.strokes for each in others))
        # One try is only where θ is: hiding the curve is enough to leave it.
        return bool((scene.points and not known_data) or runs or strokes or len(lines) > 1)

    def _assign(self, origin: Origin) -> None:
        document = self._store.document
        if id(document) not in self._origins:
            weakref.finalize(document, self._origins.pop, id(document))
        self.origin = self._origins[id(document)] = origin


def stamp_of(path: Path) -> Stamp:
    """A value that changes when the file is written, or None if there is no file."""
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def _data_key(scene: Scene) -> tuple[int, str, str]:
    return id(scene.points), scene.x_name, scene.y_name
