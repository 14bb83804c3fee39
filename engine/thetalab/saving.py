"""Saved files: a Document as versioned JSON. The dataclasses are the schema. See docs/files.md."""

import dataclasses
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np

from thetalab.atomic import replacing
from thetalab.document import Document
from thetalab.numbers import grouped
from thetalab.points import Points
from thetalab.refusal import InputError

_MISPLACED_POINTS = "Points stand where something else belongs"
SUFFIX = ".thetalab"
VERSION = 1
MOST_BYTES = 200_000_000
# Parsing takes memory for each value, and `[],` is a value in three bytes.
MOST_VALUES = 2_000_000
MOST_SETS = 10_000
MOST_LISTED = 1000  # larger sets of points are packed, which is ten times as quick
_PACKED = np.dtype("<f8")
_LONGEST_REASON = 160


class _Header(msgspec.Struct):
    """What every version starts with."""

    format: Literal["thetalab"]
    version: int


class _Set(msgspec.Struct, forbid_unknown_fields=True):
    points: list[tuple[float, float]] = []
    packed: list[bytes] = []


class _File(_Header, forbid_unknown_fields=True):
    document: dict[str, Any]
    data: list[_Set] = []


def dumps(document: Document) -> bytes:
    return b"".join(_pieces(document))


def save(document: Document, path: Path | str, pause: Callable[[], object] = lambda: None) -> None:
    """Afterwards `path` is the new file, or after any failure the old one. `pause` is called often."""
    with replacing(Path(path)) as scratch, scratch.open("wb") as file:
        for piece in _pieces(document):
            pause()
            file.write(piece)


def loads(data: bytes) -> Document:
    _check_size(len(data), _count_values(data))
    data = data.removeprefix(b"\xef\xbb\xbf")  # a text editor may have added it
    try:
        version = msgspec.json.decode(data, type=_Header).version
        if version == VERSION:
            return _document_of(msgspec.json.decode(data, type=_File))
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        reason = "".join(letter if letter.isprintable() else " " for letter in str(error)[:_LONGEST_REASON])
        reason = reason.replace("`", "").replace(". - at", " at").replace(" - at", " at").rstrip(".")
        raise InputError(f"The file is damaged, or is not a Theta Lab file: {reason}.") from error
    if version > VERSION:
        raise InputError("The file was saved by a newer Theta Lab. Update to open it.")
    raise InputError("The file is damaged: its version is below 1.")


def load(path: Path | str) -> Document:
    path = Path(path)
    try:
        _check_size(path.stat().st_size, 0)
        if not path.is_file():
            raise InputError(f"“{path.name}” is a folder or a device, not a file.")
        return loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read “{path.name}”: {error.strerror}.") from error


def is_saved(path: Path) -> bool:
    """By its name, or by how it starts: a renamed one must not be read as a table of its numbers."""
    with suppress(OSError):
        if path.is_file():  # looking into a pipe would use it up
            with path.open("rb") as file:
                if re.search(rb'"format"\s*:\s*"thetalab"', file.read(100)):
                    return True
    return path.suffix.lower() == SUFFIX


def _count_values(text: bytes) -> int:
    return sum(map(text.count, b",[{"))


def _check_size(size: int, values: int) -> None:
    if size > MOST_BYTES or values > MOST_VALUES:
        raise InputError(
            f"That is too large: a saved file holds at most {MOST_BYTES // 1_000_000} MB "
            f"and {grouped(MOST_VALUES)} values."
        )


def _check_sets(count: int) -> None:
    if count > MOST_SETS:
        raise InputError(f"A saved file holds at most {grouped(MOST_SETS)} sets of points.")


def _pieces(document: Document) -> Iterator[bytes]:
    """Small pieces, so that a thread that saves never keeps the window's thread waiting."""
    sets: dict[Points, int] = {}
    plain = _plain(document, sets)
    _check_sets(len(sets))
    file = {"format": "thetalab", "version": VERSION, "document": plain, "data": list(map(_set_of, sets))}
    size, values = 1, 0
    for piece in _laid_out(file, b"\n"):
        size, values = size + len(piece), values + _count_values(piece)
        _check_size(size, values)  # never write what would be refused
        yield piece
    yield b"\n"


def _plain(value: Any, sets: dict[Points, int]) -> Any:
    """Every field is written, so that a later change of default cannot change what a file means."""
    if isinstance(value, Points):
        return {"data": sets.setdefault(value, len(sets))}
    if dataclasses.is_dataclass(value):
        return {each.name: _plain(getattr(value, each.name), sets) for each in dataclasses.fields(value)}
    if isinstance(value, frozenset | tuple):
        return [_plain(each, sets) for each in (sorted(value) if isinstance(value, frozenset) else value)]
    if isinstance(value, str):
        return value.encode(errors="replace").decode()  # pasted text can hold half a surrogate pair
    return value.item() if isinstance(value, np.generic) else value


def _set_of(points: Points) -> dict[str, Any]:
    if len(points) <= MOST_LISTED:
        return {"points": points.between(0, len(points)).T.tolist()}
    return {"packed": [block.xy.T.astype(_PACKED).tobytes() for block in points.blocks]}


def _laid_out(value: Any, newline: bytes) -> Iterator[bytes]:
    """JSON with one line for each point, view and run."""
    if not isinstance(value, dict | list) or _fits_a_line(value):
        yield msgspec.json.format(msgspec.json.encode(value), indent=0)
        return
    named = isinstance(value, dict)
    inner = newline + b"  "
    yield b"{" if named else b"["
    for index, each in enumerate(value):
        yield (b"," if index else b"") + inner + (msgspec.json.encode(each) + b": " if named else b"")
        yield from _laid_out(value[each] if named else each, inner)
    yield newline + (b"}" if named else b"]")


def _fits_a_line(value: Any) -> bool:
    if isinstance(value, dict):
        return all(not isinstance(each, dict) and _fits_a_line(each) for each in value.values())
    return not isinstance(value, list) or not any(isinstance(each, dict | list | bytes) for each in value)


def _document_of(file: _File) -> Document:
    _check_sets(len(file.data))
    plain = _with_points(file.document, list(map(_points_of, file.data)))
    try:
        document = msgspec.convert(plain, Document)
    except TypeError as error:  # msgspec has asked a Points for the fields of something else
        raise InputError(_MISPLACED_POINTS) from error
    _check_fields(plain, document)
    return document


def _points_of(saved: _Set) -> Points:
    if any(len(part) % (2 * _PACKED.itemsize) for part in saved.packed):
        raise InputError("Packed points are cut short")
    values = np.concatenate([np.ravel(saved.points), np.frombuffer(b"".join(saved.packed), _PACKED)])
    return Points.of(values[::2], values[1::2])


def _with_points(plain: Any, sets: list[Points]) -> Any:
    if isinstance(plain, list):
        return [_with_points(each, sets) for each in plain]
    if not isinstance(plain, dict):
        return plain
    if plain.keys() == {"data"} and type(plain["data"]) is int:
        if not 0 <= plain["data"] < len(sets):
            raise InputError("A scene uses points that are not in the file")
        return sets[plain["data"]]
    return {name: _with_points(each, sets) for name, each in plain.items()}


def _check_fields(plain: Any, value: Any) -> None:
    """msgspec passes over a field that it does not know, which would hide a misspelt one."""
    if isinstance(plain, dict):
        known = {each.name for each in dataclasses.fields(value)}
        for name, each in plain.items():
            if name not in known:
                raise InputError(f"There is no field called “{name}”")
            _check_fields(each, getattr(value, name))
    elif isinstance(plain, list):
        for pair in zip(plain, value, strict=False):
            _check_fields(*pair)
    elif isinstance(plain, Points) and plain is not value:  # older msgspec makes defaults out of them
        raise InputError(_MISPLACED_POINTS)
