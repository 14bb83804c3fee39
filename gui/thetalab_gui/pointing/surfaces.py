"""Finding the surfaces of one view: its panels, and the text of its page."""

from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtWidgets import QLabel, QWidget

from thetalab.geometry.strokes import PAGE_TEXT
from thetalab_gui.drawing.ink import PenSurface
from thetalab_gui.panels.base.panel import Panel
from thetalab_gui.state.pointing import PointerPlace

_GAP = 8  # pixels; the gap between two panels belongs to the nearer one, and not to the page
_TEXT_WIDTH, _TEXT_HEIGHT = 40, 10  # ems; no line of a page is longer


class Placed(NamedTuple):
    """A surface, and where its widget's corner is in the view."""

    surface: PenSurface
    corner: QPointF

    def place_of(self, at: QPointF) -> PointerPlace:
        return PointerPlace(self.surface.name, *self.surface.values(at - self.corner))

    def distance_to(self, at: QPointF) -> float:
        box = self.surface.bounds.translated(self.corner)
        return max(box.left() - at.x(), at.x() - box.right(), box.top() - at.y(), at.y() - box.bottom())


class Surfaces:
    """The surfaces that show inside `view`, in its pixels."""

    def __init__(self, view: QWidget) -> None:
        self._view = view
        self._panels = {panel.name.value: panel for panel in view.findChildren(Panel)}
        self._text = view.findChild(QLabel, "page-question")  # it starts at the corner of the text's box

    def named(self, name: str) -> Placed | None:
        if name == PAGE_TEXT:
            return self._page_text()
        panel = self._panels.get(name)
        if panel is None or not panel.isVisibleTo(self._view):
            return None
        return Placed(panel.surface(), QPointF(panel.mapTo(self._view, QPoint())))

    def at(self, at: QPointF) -> Placed | None:
        panels = filter(None, map(self.named, self._panels))
        nearest = min(panels, key=lambda each: each.distance_to(at), default=None)
        return nearest if nearest and nearest.distance_to(at) <= _GAP else self._page_text() or nearest

    def panel_at(self, at: QPointF) -> Panel | None:
        placed = self.at(at)
        return self._panels.get(placed.surface.name) if placed else None

    def _page_text(self) -> Placed | None:
        """The box is measured by its type, so a stroke stays by its words in a view of another shape."""
        text = self._text
        if text is None or not text.isVisibleTo(self._view):
            return None
        corner, em = text.mapTo(self._view, QPoint()), text.font().pixelSize()
        box = QRectF(corner.x(), corner.y(), min(text.width(), _TEXT_WIDTH * em), _TEXT_HEIGHT * em)
        return Placed(PenSurface.of_box(PAGE_TEXT, box, QRectF(self._view.rect())), QPointF())
