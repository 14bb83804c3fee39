"""Where the document came from, and whether it holds anything that could be lost."""

import weakref
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from thetalab import lecture
from thetalab.document import Document
from thetalab.scene import Scene
from thetalab_gui.store import Store

Stamp = tuple[int, int] | None


@dataclass
class Origin:
    """Shared by a document and every edit of it."""

    name: str = ""
    path: Path | None = None  # the saved file, never a table
    pristine: Document | None = None  # as it arrived, if it can be had again without `path`


class Work:
    def __init__(self, store: Store) -> None:
        self._store = store
        # By the document's identity, so that undoing a load brings the earlier file back with its scene.
        self._origins: dict[int, Origin] = {}
        self._on_disk: dict[Path, tuple[Document, Stamp]] = {}
        self.begin("", can_be_had_again=True)

    def follow(self) -> None:
        """Call after every change in the store."""
        self._assign(self._origins.get(id(self._store.document), self.origin))

    def begin(self, name: str, can_be_had_again: bool) -> None:
        """The present document is not an edit of the one before."""
        # A copy, or the origin would keep its own key alive.
        self._assign(Origin(name, pristine=replace(self._store.document) if can_be_had_again else None))

    def keep_at(self, path: Path) -> None:
        """The present document has just been read from that file, or written to it."""
        self.origin.name, self.origin.path, self.origin.pristine = path.stem, path, None
        self._on_disk[path] = self._store.document, _stamp(path)

    def came_from_elsewhere(self, document: Document) -> bool:
        return self._origins.get(id(document), self.origin) is not self.origin

    @property
    def changed_elsewhere(self) -> bool:
        """Whether another window or program has written the file since."""
        path = self.origin.path
        return path is not None and _stamp(path) not in (self._on_disk[path][1], None)

    @property
    def unsaved(self) -> bool:
        now, path = self._store.document, self.origin.path
        was = self._on_disk[path][0] if path else self.origin.pristine
        if was is None or now.pages != was.pages:
            return True
        if path:
            as_saved = _same_data(now.scene, was.scene) and now.scene == was.scene
            return not as_saved and (not now.pages or lecture.is_changed(now))
        return not now.pages and bool(now.scene.points) and not _same_data(now.scene, was.scene)

    def _assign(self, origin: Origin) -> None:
        document = self._store.document
        if id(document) not in self._origins:
            weakref.finalize(document, self._origins.pop, id(document))
        self.origin = self._origins[id(document)] = origin


def _stamp(path: Path) -> Stamp:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def _same_data(first: Scene, second: Scene) -> bool:
    """Points by identity, which undo restores: comparing a million after each edit would be felt."""
    return first.points is second.points and (first.x_name, first.y_name) == (second.x_name, second.y_name)
