"""Light or dark, and how large: the user's choices and the window's size make the theme."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QSettings, QSize, Qt
from PySide6.QtGui import QGuiApplication

from thetalab_gui.state.actions import Command
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import PRESENTING_SCALE, Theme

PROJECTOR = QSize(1280, 720)
_ZOOMS = (0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.35, 1.5)
_CONSOLE_SCALE = 0.85  # it has every control and a side column to fit in
_LEAST_ROOM = QSize(850, 460)  # what the controls need at scale 1


def system_is_dark() -> bool:
    return QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark


class Appearance(QObject):
    """Keeps the Store's theme up to date. It is light or dark with the system until the user chooses."""

    def __init__(self, store: Store, window: QObject, like: Appearance | None = None) -> None:
        """With `like` it is the class's, which follows that one until it is chosen."""
        super().__init__(window)
        self._like, self._setting = like, "class-dark" if like else "dark"
        self._store, settings = store, QSettings()
        self._chosen_dark: bool | None = None
        if settings.contains(self._setting):
            self._chosen_dark = settings.value(self._setting, False, bool) is True
        if like:
            like._store.restyled.connect(self._apply)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._zoom = _ZOOMS.index(1.0)
        self._size = PROJECTOR
        self._presenting = self._console = False
        self._apply()

    def fit(self, size: QSize) -> None:
        self._size = size
        self._apply()

    def present(self, presenting: bool) -> None:
        self._presenting = presenting
        self._apply()

    def fit_console(self, console: bool) -> None:
        self._console = console
        self._apply()

    def toggle_dark(self) -> None:
        self._choose(not self._dark)

    def zoom_by(self, notches: int) -> None:
        self._zoom_to(self._zoom + notches)

    def commands(self) -> Iterator[Command]:
        yield Command("dark", "Dark theme", self.toggle_dark, ("Ctrl+Shift+D",), lambda: self._dark)
        yield Command(
            "system-theme",
            "Light or dark, as the system is",
            lambda: self._choose(self._dark if self._chosen_dark is None else None),
            checked=lambda: self._chosen_dark is None,
        )
        yield Command("larger", "Larger text and lines", lambda: self.zoom_by(1), ("Ctrl++", "Ctrl+="))
        yield Command("smaller", "Smaller text and lines", lambda: self.zoom_by(-1), ("Ctrl+-",))
        yield Command("normal-size", "Normal size", lambda: self._zoom_to(_ZOOMS.index(1.0)), ("Ctrl+0",))

    @property
    def _dark(self) -> bool:
        if self._chosen_dark is not None:
            return self._chosen_dark
        return self._like._dark if self._like else system_is_dark()

    def _choose(self, dark: bool | None) -> None:
        self._chosen_dark = dark
        if dark is None:
            QSettings().remove(self._setting)
        else:
            QSettings().setValue(self._setting, dark)
        self._apply()

    def _zoom_to(self, index: int) -> None:
        self._zoom = min(max(index, 0), len(_ZOOMS) - 1)
        self._apply()

    def _apply(self) -> None:
        growth = min(self._size.width() / PROJECTOR.width(), self._size.height() / PROJECTOR.height())
        # A class sits as far from a sharper projector. At a desk, part of a larger window goes to the plots.
        scale = growth * PRESENTING_SCALE if self._presenting else max(min(growth**0.6, 1.08 * growth), 0.75)
        scale = max(scale * _CONSOLE_SCALE, 0.75) if self._console else scale
        largest = min(self._size.width() / _LEAST_ROOM.width(), self._size.height() / _LEAST_ROOM.height())
        scale = min(round(scale * _ZOOMS[self._zoom] * 20), max(int(largest * 20), 1)) / 20
        self._store.set_theme(Theme(self._dark, scale, self._presenting))
