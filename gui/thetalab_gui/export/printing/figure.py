"""A stage's panels as a printed figure, over a line that gives its numbers."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from thetalab.explain.picture_caption import cost_caption, run_caption
from thetalab.model.frame import Frame
from thetalab.model.panels import RECORDS, Place
from thetalab.model.scene import Control, Option, PanelName, Scene
from thetalab_gui.drawing.maths import Maths, in_a_row, live, words
from thetalab_gui.export.caption import shows_descent
from thetalab_gui.export.offscreen import OffscreenRenderer, PictureRequest
from thetalab_gui.export.printing.text import THEME
from thetalab_gui.style.theme import LIGHT

_CAPTION_SIZE, _CAPTION_HEIGHT, _MARGIN = 21, 26, 6  # in the panels' pixels
_TALL = 560  # the height in which a table holds a dozen rows, or a derivation all its lines
_LEAST_ZOOM = 0.75  # of what was asked for
_SHORT_TABLE, _LONG_TABLE = 4, 12  # rows


@dataclass(frozen=True)
class Figure:
    """A scene and its highlighted point. Without `tells_outcome`, the caption does not say how a run ends."""

    scene: Scene
    picked: int | None = None
    tells_outcome: bool = True
    coming: Scene | None = None  # a later stage, whose lines of a derivation show faintly

    @property
    def panel_count(self) -> int:
        return len(self.scene.visible_panels)

    @property
    def has_formulas(self) -> bool:
        return Place.TEXT in self._places

    @property
    def is_one_plot(self) -> bool:
        return self.panel_count == 1 and not self.has_formulas

    @property
    def has_two_rows(self) -> bool:
        return self.panel_count > 3 or (self.panel_count == 3 and Place.LOWER in self._places)

    @property
    def _places(self) -> set[Place]:
        return {RECORDS[name].place for name in self.scene.visible_panels}

    @property
    def has_calculus(self) -> bool:
        """Whether it has a panel of many lines of formulas, whose type is limited by its height."""
        return any(RECORDS[name].explains for name in self.scene.visible_panels)

    @property
    def extra_rows(self) -> int:
        """The rows of the working's table past a short one's, up to as many as are worth printing."""
        rows = len(self.scene.points) if PanelName.WORKING in self.scene.visible_panels else 0
        return max(min(rows, _LONG_TABLE) - _SHORT_TABLE, 0)

    def paint(self, painter: QPainter, box: QRectF, zoom: float) -> None:
        """`zoom` is the size of one of the panels' pixels, in the painter's units."""
        caption = self._caption(zoom * _CAPTION_SIZE)
        if caption and caption.width > box.width():
            caption = self._caption(int(0.97 * zoom * _CAPTION_SIZE * box.width() / caption.width))
        panels = box.adjusted(0, 0, 0, -zoom * _CAPTION_HEIGHT if caption else 0)
        baseline = box.bottom() - 3 * zoom
        if self.has_calculus or self.extra_rows:
            zoom = max(min(zoom, panels.height() / _TALL), _LEAST_ZOOM * zoom)
        margin = zoom * _MARGIN  # the renderer's own, which would set the panels in from the text
        panels.adjust(-margin, -margin, margin, margin)
        size = (panels.size() / zoom).toSize()
        request = PictureRequest(self.scene, size=size, picked=self.picked, figure=True, coming=self.coming)
        with OffscreenRenderer(request) as renderer:
            renderer.paint(painter, panels)
        if caption:
            caption.paint(painter, box.left(), baseline)

    def _caption(self, size: float) -> Maths | None:
        scene, frame, parts = self.scene, Frame(self.scene), []
        if scene.has(Option.LINE):
            parts.append(
                live(frame.theta_text if scene.hilly else frame.equation, size, THEME, LIGHT.hypothesis)
            )
            if Control.COST in scene.controls:
                parts.append(live(cost_caption(frame), size, THEME, LIGHT.error))
        if shows_descent(scene):
            run = run_caption(frame)  # its last part says how the run stands
            told = run if self.tells_outcome and scene.step else run.rpartition(" · ")[0]
            parts.append(words(told, size, THEME, LIGHT.path))
        space = Maths(1.4 * size, 0, 0, lambda *_: None)
        return in_a_row(*(each for part in parts for each in (part, space))) if parts else None
