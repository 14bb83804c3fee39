"""Light or dark, and how large: the user's choices and the window's size make the theme."""

from collections.abc import Iterator

from PySide6.QtCore import QSettings, QSize

from thetalab_gui.state.actions import Command
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import PRESENTING_SCALE, Theme

PROJECTOR = QSize(1280, 720)
_ZOOMS = (0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.35, 1.5)


class Appearance:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._dark = QSettings().value("dark", False, bool) is True
        self._zoom = _ZOOMS.index(1.0)
        self._size = PROJECTOR
        self._presenting = False
        self._apply()

    def fit(self, size: QSize) -> None:
        self._size = size
        self._apply()

    def present(self, presenting: bool) -> None:
        self._presenting = presenting
        self._apply()

    def commands(self) -> Iterator[Command]:
        yield Command("dark", "Dark theme", self._toggle_dark, ("Ctrl+Shift+D",), lambda: self._dark)
        yield Command(
            "larger", "Larger text and lines", lambda: self._zoom_to(self._zoom + 1), ("Ctrl++", "Ctrl+=")
        )
        yield Command("smaller", "Smaller text and lines", lambda: self._zoom_to(self._zoom - 1), ("Ctrl+-",))
        yield Command("normal-size", "Normal size", lambda: self._zoom_to(_ZOOMS.index(1.0)), ("Ctrl+0",))

    def _toggle_dark(self) -> None:
        self._dark = not self._dark
        QSettings().setValue("dark", self._dark)
        self._apply()

    def _zoom_to(self, index: int) -> None:
        self._zoom = min(max(index, 0), len(_ZOOMS) - 1)
        self._apply()

    def _apply(self) -> None:
        growth = min(self._size.width() / PROJECTOR.width(), self._size.height() / PROJECTOR.height())
        # A class sits as far from a sharper projector. At a desk, part of a larger window goes to the plots.
        scale = growth * PRESENTING_SCALE if self._presenting else max(min(growth**0.6, 1.08 * growth), 0.75)
        self._store.set_theme(
            Theme(self._dark, round(scale * _ZOOMS[self._zoom] * 20) / 20, self._presenting)
        )
