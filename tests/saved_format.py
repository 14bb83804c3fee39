"""Lists every field and enum value that a saved file can hold.

After changing one, `python tests/saved_format.py` writes the list for the current version again.
When a version is released, raise RELEASED to it: its list is then fixed, and a change needs a new version.
"""

import dataclasses
import sys
from enum import Enum
from pathlib import Path
from types import UnionType
from typing import Union, get_args, get_origin, get_type_hints

from thetalab import saving
from thetalab.lecture.document import Document
from thetalab.regression.points import Points

RELEASED = 1
FIXTURES = Path(__file__).parent / "engine" / "fixtures"


def pinned(version):
    return FIXTURES / f"format-{version}.txt"


def described():
    """One line for each field and enum value that a Document leads to."""
    lines = set()

    def name_of(kind):
        if origin := get_origin(kind):
            parts = list(map(name_of, get_args(kind)))
            return (
                " | ".join(parts)
                if origin in (Union, UnionType)
                else f"{origin.__name__}[{', '.join(parts)}]"
            )
        if kind is Ellipsis:
            return "..."
        if issubclass(kind, Enum):
            lines.update(f"{kind.__name__} = {each.value}" for each in kind)
        elif dataclasses.is_dataclass(kind) and kind is not Points:
            hints = get_type_hints(kind)
            for field in dataclasses.fields(kind):
                lines.add(f"{kind.__name__}.{field.name}: {name_of(hints[field.name])}")
        elif issubclass(kind, tuple):  # a named tuple is saved by position
            for place, hint in enumerate(get_type_hints(kind).values()):
                lines.add(f"{kind.__name__}[{place}]: {name_of(hint)}")
        return kind.__name__

    name_of(Document)
    return sorted(lines)


def write(version):
    if version <= RELEASED:
        sys.exit(
            f"Version {version} is released. Raise saving.VERSION, and add a step to saving/upgrades.py."
        )
    pinned(version).write_text("".join(f"{line}\n" for line in described()), "utf-8")


if __name__ == "__main__":
    write(saving.VERSION)
