"""Writing a file so that it is always the old one or the new one, whole."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from thetalab.refusal import InputError

# Windows replaces no file that is open, and says "access denied" or "sharing violation".
_HELD_OPEN = 5, 32
_TRIES, _PAUSE_SECONDS = 20, 0.025


class WriteError(InputError):
    """A file cannot be written in that place. Another place may do."""


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch file to write. It takes the place of `path` only if the block ends normally."""
    target = Path(os.path.realpath(path))  # through a link, so that the link stays one
    scratch = target.with_name(f".thetalab-{os.urandom(4).hex()}.part")
    try:
        if target.exists():
            _check_replaceable(target, path.name)
        scratch.touch(exist_ok=False)
        try:
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            if target.is_file():
                shutil.copymode(target, scratch)
            _replace(target, scratch, path.name)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise WriteError(f"Cannot write “{path.name}”: {error.strerror or error}.") from error
    _sync_folder(target.parent)


def _check_replaceable(target: Path, name: str) -> None:
    """A rename needs only the folder's permission, and would replace anything."""
    if not target.is_file():
        raise WriteError(f"Cannot write “{name}”: it is a folder or a device, not a file.")
    if not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):  # root has access to every file
        raise WriteError(f"Cannot write “{name}”: it is read-only.")


def _replace(target: Path, scratch: Path, name: str) -> None:
    """Waits a little for a file that is held open, since a virus scanner soon lets go."""
    for _ in range(_TRIES):
        try:
            scratch.replace(target)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _HELD_OPEN:
                raise
        time.sleep(_PAUSE_SECONDS)
    raise WriteError(
        f"Cannot write “{name}”: another program, such as Excel, may have it open. Close it there first."
    )


def _sync_folder(folder: Path) -> None:
    """Put the rename on the disk. Windows and some network drives cannot, and the file is written anyway."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
