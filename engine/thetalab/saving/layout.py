"""JSON text laid out so that two saved files compare well, line by line."""

from collections.abc import Iterator
from typing import Any

import msgspec


def laid_out(value: Any, newline: bytes = b"\n") -> Iterator[bytes]:
    """JSON with one line for each point, view and run."""
    if not isinstance(value, dict | list) or _fits_a_line(value):
        yield msgspec.json.format(msgspec.json.encode(value), indent=0)
        return
    named = isinstance(value, dict)
    inner = newline + b"  "
    yield b"{" if named else b"["
    for index, each in enumerate(value):
        yield (b"," if index else b"") + inner + (msgspec.json.encode(each) + b": " if named else b"")
        yield from laid_out(value[each] if named else each, inner)
    yield newline + (b"}" if named else b"]")


def _fits_a_line(value: Any) -> bool:
    if isinstance(value, dict):
        return all(not isinstance(each, dict) and _fits_a_line(each) for each in value.values())
    return not isinstance(value, list) or not any(isinstance(each, dict | list | bytes) for each in value)
