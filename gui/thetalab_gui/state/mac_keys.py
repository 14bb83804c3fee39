"""The keys that differ on a Mac. There, Qt reads Ctrl as ⌘."""

import sys
from collections.abc import Iterable, Iterator

from PySide6.QtGui import QKeySequence

Key = str | QKeySequence.StandardKey

ON_A_MAC = sys.platform == "darwin"
CONTROL = "⌘" if ON_A_MAC else "Ctrl"
# ⌘M minimises a window.
_INSTEAD_OF = {"Ctrl+M": "Ctrl+Shift+N"}
# A MacBook has these only with Fn. They still work, because a clicker sends them.
_AS_WELL_AS = {
    "F1": "Ctrl+/",
    "F2": "Ctrl+Shift+L",
    "F3": "Ctrl+Shift+F",
    "F4": "Ctrl+Shift+E",
    "Shift+F4": "Ctrl+Shift+T",
    "F5": "Ctrl+Return",
    "Ctrl+F5": "Ctrl+Alt+Return",
    "F6": "Ctrl+Shift+P",
    "F7": "Ctrl+Shift+X",
    "PgDown": "Ctrl+Right",
    "PgUp": "Ctrl+Left",
    "Ctrl+Home": "Ctrl+Up",
    "End": "Ctrl+Down",
    "Home": "Ctrl+9",
    "Del": "Backspace",
}


def keys_on_this_system(keys: Iterable[Key]) -> Iterator[Key]:
    """A command's keys, with the one to show in its menu first."""
    for key in keys:
        if ON_A_MAC and isinstance(key, str):
            if key in _AS_WELL_AS:
                yield _AS_WELL_AS[key]
            key = _INSTEAD_OF.get(key, key)
        yield key
