"""A window's folder for the spare copy of its unsaved work. A lock shows that the window is still alive."""

import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QLockFile, QStandardPaths

from thetalab.base.atomic_write import WriteError
from thetalab.lecture.document import Document
from thetalab_gui.files.unsaved_changes import stamp_of
lazy from thetalab import saving

_SKETCHES = "sketches"  # an empty file beside a copy of sketches


def _root() -> Path:
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    return Path(data) / "recovery"


class RecoveryFolder:
    """One window's folder of recovery copies, locked while that window lives."""

    def __init__(self, folder: Path | None = None, of_sketches: bool = False) -> None:
        self.of_sketches = of_sketches
        self._folder = folder or _root() / os.urandom(8).hex()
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

    def put(self, document: Document, name: str, pause: Callable[[], object]) -> int:
        """Returns the size of the copy, in bytes."""
        path = self._folder / f"{name[:50]}{saving.SUFFIX}"
        try:
            # Locked before it exists, or a window that is starting could take it for abandoned.
            self._folder.parent.mkdir(parents=True, exist_ok=True)
            self.claim()
            self._folder.mkdir(exist_ok=True)
            contents = {path}
            if self.of_sketches:
                contents.add(self._folder / _SKETCHES)
                (self._folder / _SKETCHES).touch()
            saving.save(document, path, pause)
            for older in set(self._folder.iterdir()) - contents:
                older.unlink()
            return path.stat().st_size
        except OSError as error:
            raise WriteError(f"Cannot write in “{self._folder.parent}”: {error.strerror}.") from error

    def empty(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        self.release()


def abandoned(sketches: bool) -> Iterator[tuple[RecoveryFolder, Path]]:
    """The copies of one kind whose windows have gone, newest first, each claimed as it is reached."""
    for folder in sorted(_root().glob("*/"), key=lambda each: stamp_of(each) or (0, 0), reverse=True):
        recovery = RecoveryFolder(folder, sketches)
        if (folder / _SKETCHES).exists() != sketches or not recovery.claim():
            continue
        if copy := recovery.copy:
            yield recovery, copy
        else:
            recovery.empty()
