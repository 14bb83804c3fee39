"""A Store as a second window sees it."""

from inspect import isfunction

from PySide6.QtCore import QObject, Signal

from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import Theme


class StoreView(Store):
    """Has its own theme, and shares everything else with its source, including whatever Store gains later.

    It repeats the source's signals, so deleting it disconnects the widgets that were built on it.
    """

    def __init__(self, source: Store, parent: QObject) -> None:
        self._source = source
        QObject.__init__(self, parent)
        self.theme = source.theme
        for name, member in vars(Store).items():
            if isinstance(member, Signal) and name != "restyled":
                getattr(source, name).connect(getattr(self, name))
            elif isfunction(member) and name not in vars(StoreView):
                vars(self)[name] = getattr(source, name)

    def __getattr__(self, name: str) -> object:
        return getattr(self._source, name)

    def __setattr__(self, name: str, value: object) -> None:
        if name == "theme" or name.startswith("_"):
            super().__setattr__(name, value)
        else:
            setattr(self._source, name, value)

    def set_theme(self, theme: Theme) -> None:
        if theme != self.theme:
            self.theme = theme
            self.restyled.emit()
            self._source._announce()
