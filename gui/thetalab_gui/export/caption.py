"""The caption under an exported picture."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from thetalab.explain.picture_caption import place_caption, run_caption
from thetalab.model.scene import Control, Option, PanelName, Scene
from thetalab_gui.drawing.text_painter import LEFT, RIGHT, TextPainter
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import TITLE, tint


def shows_descent(scene: Scene) -> bool:
    return bool(scene.step) or Control.STEPS in scene.controls


class Caption(QWidget):
    """α and the step. Under a single `panel`, which has no readout, also θ and J."""

    def __init__(self, store: Store, panel: PanelName | None, descends: bool) -> None:
        super().__init__()
        self._store, self._panel, self._descends = store, panel, descends
        self.setFixedHeight(store.theme.px(TITLE + 8))

    def texts(self) -> tuple[str, str]:
        frame = self._store.frame
        run = run_caption(frame) if self._descends else ""
        if not (self._panel and frame.scene.has(Option.LINE)):
            return run, ""
        # The history writes J beside its last step.
        with_cost = self._panel is not PanelName.HISTORY and Control.COST in frame.scene.controls
        return run, place_caption(frame, with_cost)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, (run, place) = self._store.theme, self.texts()
        box = QRectF(self.rect()).adjusted(theme.px(4), 0, -theme.px(4), 0)
        size = theme.fitting(f"{run}    {place}", TITLE, box.width())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), tint(theme.colours.paper))
            writer = TextPainter(painter, box, theme)
            writer.text(box, run, theme.colours.path, size, LEFT)
            writer.text(box, place, theme.colours.text, size, RIGHT)
