"""Writing a file so that it is always the old one or the new one, whole."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from thetalab.refusal import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch file to write. It takes the place of `path` only if the block ends normally."""
    target = Path(os.path.realpath(path))  # through a link, so that the link stays one
    scratch = target.with_name(f".thetalab-{secrets.token_hex(4)}.part")
    try:
        scratch.touch(exist_ok=False)
        try:
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            if target.is_file():
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write “{path.name}”: {error.strerror or error}.") from error
