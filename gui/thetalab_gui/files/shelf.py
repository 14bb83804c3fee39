"""A window's folder for the spare copy of its unsaved work. A lock shows that the window is still alive."""

import secrets
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QLockFile, QStandardPaths

from thetalab.document import Document
from thetalab.refusal import InputError


def _root() -> Path:
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    return Path(data) / "recovery"


class Shelf:
    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or _root() / secrets.token_hex(8)
        self._lock = QLockFile(f"{self._folder}.lock")
        self._lock.setStaleLockTime(0)  # stale once its process has gone, and never by age

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    @property
    def copy(self) -> Path | None:
        copies = (each for each in self._folder.glob("*") if each.suffix == ".thetalab")
        return max(copies, key=lambda each: each.stat().st_mtime, default=None)

    def put(self, document: Document, name: str, pause: Callable[[], object]) -> None:
        from thetalab import saving

        path = self._folder / f"{name[:50]}{saving.SUFFIX}"
        try:
            # Locked before it exists, or a window that is starting could take it for abandoned.
            self._folder.parent.mkdir(parents=True, exist_ok=True)
            self.claim()
            self._folder.mkdir(exist_ok=True)
            saving.save(document, path, pause)
            for older in set(self._folder.iterdir()) - {path}:
                older.unlink()
        except OSError as error:
            raise InputError(f"Cannot write in “{self._folder.parent}”: {error.strerror}.") from error

    def empty(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        self.release()


def abandoned() -> Iterator[tuple[Shelf, Path]]:
    """The copies whose windows have gone, each claimed as it is reached."""
    for folder in sorted(_root().glob("*/")):
        shelf = Shelf(folder)
        if not shelf.claim():
            continue
        if copy := shelf.copy:
            yield shelf, copy
        else:
            shelf.empty()
