"""A Document as plain lists and dicts, and back. The dataclasses are the schema."""

import dataclasses
from typing import Any

import msgspec
import numpy as np

from thetalab.lecture.document import Document
from thetalab.refusal import InputError
from thetalab.regression.points import Points

_MISPLACED_POINTS = "Points stand where something else belongs"


def as_plain(value: Any, sets: dict[Points, int]) -> Any:
    """The value as lists and dicts, with its sets of points numbered in `sets`.

    Every field is written, so that a later change of default cannot change what a file means.
    """
    if isinstance(value, Points):
        return {"data": sets.setdefault(value, len(sets))}
    if dataclasses.is_dataclass(value):
        return {each.name: as_plain(getattr(value, each.name), sets) for each in dataclasses.fields(value)}
    if isinstance(value, frozenset | tuple):
        return [as_plain(each, sets) for each in (sorted(value) if isinstance(value, frozenset) else value)]
    if isinstance(value, str):
        return value.encode(errors="replace").decode()  # pasted text can hold half a surrogate pair
    return value.item() if isinstance(value, np.generic) else value


def as_document(plain: dict[str, Any], sets: list[Points]) -> Document:
    plain = _with_points(plain, sets)
    try:
        document = msgspec.convert(plain, Document)
    except TypeError as error:  # msgspec has asked a Points for the fields of something else
        raise InputError(_MISPLACED_POINTS) from error
    _check_fields(plain, document)
    return document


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
