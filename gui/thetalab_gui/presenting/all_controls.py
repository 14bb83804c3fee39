"""Showing the controls that a page leaves out, without editing the page."""

from dataclasses import replace

from PySide6.QtCore import QObject

from thetalab.model.frame import Frame
from thetalab.model.scene import Control
from thetalab_gui.state.store import Store
from thetalab_gui.state.store_view import StoreView

_ALL = frozenset(Control)


class AllControls(StoreView):
    """The Store for one window's rows of controls. While it is on, its frame asks for every control."""

    def __init__(self, source: Store, parent: QObject) -> None:
        super().__init__(source, parent)
        self._on = False
        self._made_from: Frame | None = None
        self._frame = source.frame
        source.restyled.connect(self._follow_theme)

    @property
    def frame(self) -> Frame:  # type: ignore[override]  # only the source sets a frame
        frame = self._source.frame
        if not self._on:
            return frame
        if frame is not self._made_from:
            self._made_from, self._frame = frame, Frame(replace(frame.scene, controls=_ALL))
        return self._frame

    def switch(self, on: bool) -> None:
        """Takes effect when the rows are next drawn."""
        self._on = on

    def _follow_theme(self) -> None:
        self.theme = self._source.theme
        self.restyled.emit()
