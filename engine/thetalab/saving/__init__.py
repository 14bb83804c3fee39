"""Saved files: a Document as versioned JSON. See docs/files.md."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal

import msgspec

from thetalab.base.atomic_write import replacing
from thetalab.base.number_text import grouped
from thetalab.lecture.document import Document
from thetalab.refusal import InputError
from thetalab.regression.points import Points
from thetalab.saving import fields, point_sets
from thetalab.saving.layout import laid_out
from thetalab.saving.upgrades import UPGRADES

SUFFIX = ".thetalab"
VERSION = 2
MOST_BYTES = 200_000_000
# Parsing takes memory for each value, and `[],` is a value in three bytes.
MOST_VALUES = 2_000_000
_LONGEST_REASON = 160


class _Header(msgspec.Struct):
    """What every version starts with."""

    format: Literal["thetalab"]
    version: int


class _File(_Header, forbid_unknown_fields=True):
    document: dict[str, Any]
    data: list[point_sets.SavedSet] = []
    blocks: list[point_sets.SavedBlock] = []


def dumps(document: Document) -> bytes:
    return b"".join(_pieces(document, lambda: None))


def save(document: Document, path: Path | str, pause: Callable[[], object] = lambda: None) -> None:
    """Afterwards `path` is the new file, or after any failure the old one. `pause` is called often."""
    with replacing(Path(path)) as scratch, scratch.open("wb") as file:
        for piece in _pieces(document, pause):
            pause()
            file.write(piece)


def loads(data: bytes) -> Document:
    data = data.removeprefix(b"\xef\xbb\xbf")  # a text editor may have added it
    # The version comes first, since a newer file need not keep any of this version's rules.
    with _refusing_damage():
        version = msgspec.json.decode(data, type=_Header).version
    if version > VERSION:
        raise InputError("The file was saved by a newer Theta Lab. Update to open it.")
    if version < 1:
        raise InputError("The file is damaged: its version is below 1.")
    _check_size(len(data), _count_values(data))
    with _refusing_damage():
        content = msgspec.json.decode(data)
        for older in range(version, VERSION):
            UPGRADES[older](content)
        file = msgspec.convert(content, _File)
        return fields.as_document(file.document, point_sets.read(file.data, file.blocks))


def load(path: Path | str) -> Document:
    path = Path(path)
    try:
        _check_size(path.stat().st_size, 0)
        if not path.is_file():
            raise InputError(f"“{path.name}” is a folder or a device, not a file.")
        return loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read “{path.name}”: {error.strerror}.") from error


def built_in() -> Document:
    """The lecture that comes with the app."""
    return loads((files("thetalab_resources") / "lecture.thetalab").read_bytes())


def is_saved(path: Path) -> bool:
    """By its name, or by how it starts: a renamed one must not be read as a table of its numbers."""
    with suppress(OSError):
        if path.is_file():  # looking into a pipe would use it up
            with path.open("rb") as file:
                if re.search(rb'"format"\s*:\s*"thetalab"', file.read(100)):
                    return True
    return path.suffix.lower() == SUFFIX


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except RecursionError as error:
        raise InputError(
            "The file is damaged, or is not a Theta Lab file: it is nested too deeply."
        ) from error
    except (msgspec.MsgspecError, ValueError) as error:
        reason = "".join(letter if letter.isprintable() else " " for letter in str(error)[:_LONGEST_REASON])
        reason = reason.replace("`", "").replace(". - at", " at").replace(" - at", " at").rstrip(".")
        raise InputError(f"The file is damaged, or is not a Theta Lab file: {reason}.") from error


def _count_values(text: bytes) -> int:
    return sum(map(text.count, b",[{"))


def _check_size(size: int, values: int) -> None:
    if size > MOST_BYTES or values > MOST_VALUES:
        raise InputError(
            f"That is too large: a saved file holds at most {MOST_BYTES // 1_000_000} MB "
            f"and {grouped(MOST_VALUES)} values."
        )


def _pieces(document: Document, pause: Callable[[], object]) -> Iterator[bytes]:
    """The file in small pieces, so that a thread that saves never keeps the window's thread waiting."""
    sets: dict[Points, int] = {}
    plain = fields.as_plain(document, sets)
    data, blocks = point_sets.written(list(sets), pause)
    file = {"format": "thetalab", "version": VERSION, "document": plain, "data": data, "blocks": blocks}
    size, values = 1, 0
    for piece in laid_out(file):
        size, values = size + len(piece), values + _count_values(piece)
        _check_size(size, values)  # never write what would be refused
        yield piece
    yield b"\n"
