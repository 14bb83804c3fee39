"""The caption under an exported picture."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from thetalab.explain.picture_caption import cost_caption, run_caption
from thetalab.model.scene import Control, Option, PanelName, Scene
from thetalab_gui.drawing.guard import guarded
from thetalab_gui.drawing.text_painter import LEFT, RIGHT, TextPainter
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import TITLE, tint


def shows_descent(scene: Scene) -> bool:
    return bool(scene.step) or Control.STEPS in scene.controls


class PictureCaption(QWidget):
    """α and the step. Under a single `panel`, which has no readout, also J."""

    def __init__(self, store: Store, panel: PanelName | None, descends: bool) -> None:
        super().__init__()
        self._store, self._panel, self._descends = store, panel, descends
        self.setFixedHeight(store.theme.px(TITLE + 8))

    def texts(self) -> tuple[str, str]:
        frame = self._store.frame
        run = run_caption(frame) if self._descends else ""
        # The history writes J beside its last step.
        lacks_cost = self._panel not in (None, PanelName.HISTORY)
        wanted = frame.scene.has(Option.LINE) and Control.COST in frame.scene.controls
        return run, cost_caption(frame) if lacks_cost and wanted else ""

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        theme, (run, cost) = self._store.theme, self.texts()
        box = QRectF(self.rect()).adjusted(theme.px(4), 0, -theme.px(4), 0)
        size = theme.fitting(f"{run}    {cost}", TITLE, box.width())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), tint(theme.colours.paper))
            writer = TextPainter(painter, box, theme)
            writer.text(box, run, theme.colours.path, size, LEFT)
            writer.text(box, cost, theme.colours.error, size, RIGHT)
