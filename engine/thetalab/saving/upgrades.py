"""One step for each old version, which rewrites a file's parsed JSON into the version after it.

A step describes two versions that no longer change, so it uses none of today's classes or constants.
A new field whose default suits old files needs nothing here.
"""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Any, Literal

import msgspec

Json = dict[str, Any]


class _Stage1(msgspec.Struct):
    note: str
    scene: Json


class _Challenge1(msgspec.Struct, forbid_unknown_fields=True):
    check: Literal["cost-below", "tries", "diverges", "converges-within", "deepest-valley"]
    target: float = 1.0


class _Page1(msgspec.Struct):
    stages: list[_Stage1]
    challenge: _Challenge1 | None = None


class _Document1(msgspec.Struct):
    pages: list[_Page1] = []


class _Set1(msgspec.Struct):
    packed: list[bytes] = []


class _File1(msgspec.Struct):
    """The parts of version 1 that its step reads."""

    document: _Document1
    data: list[_Set1] = []


def _from_1(content: Json) -> None:
    """Points move into blocks, reveals say what they keep, notes stay plain, and challenges become goals."""
    file, block_bytes = msgspec.convert(content, _File1), 8192 * 16
    blocks: dict[bytes, int] = {}
    for saved, plain in zip(file.data, content.get("data", ()), strict=True):
        packed = b"".join(saved.packed)
        parts = (packed[at : at + block_bytes] for at in range(0, len(packed), block_bytes))
        plain.pop("packed", None)
        plain["blocks"] = [blocks.setdefault(part, len(blocks)) for part in parts]
    content["blocks"] = [[part] for part in blocks]
    for page, plain in zip(file.document.pages, content["document"].get("pages", ()), strict=True):
        plain.pop("challenge", None)
        if page.challenge:
            plain["question"] = {"parts": [{"ask": page.challenge.check, "target": page.challenge.target}]}
        for each in plain["stages"]:
            each["plain"] = True
        for (before, stage), reveal in zip(pairwise(page.stages), plain["stages"][1:], strict=True):
            reveal["keeps"] = _kept_in_1(before.scene, stage.scene, stage.note)


def _kept_in_1(asked: Json, shown: Json, note: str) -> str:
    """The choice under which a reveal plays as it did in version 1, where its author tried it."""
    changed = {name for name in asked | shown if asked.get(name) != shown.get(name)}
    if changed - {"options", "panels", "controls", "enlarged", "views", "notation", "speed"}:
        return "line" if shown.get("tries") and changed & {"run", "step"} else "nothing"
    if not re.search(r"\b[0-9]", note):
        return "everything"
    defaults = ["line", "errors", "minimum", "curve", "tangent", "contours", "limit"]
    before, after = (msgspec.convert(each.get("options", defaults), set[str]) for each in (asked, shown))
    answers = (after - before) & {"best-line", "absolute-line", "curve", "contours", "minimum"}
    return "line" if answers and not shown.get("step") else "nothing"


# By the version that each step starts from.
UPGRADES: dict[int, Callable[[Json], None]] = {1: _from_1}
