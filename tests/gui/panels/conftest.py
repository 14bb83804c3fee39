import pytest
from PySide6.QtCore import QPointF, QRectF

from thetalab_gui.drawing.pixel_painter import PixelPainter
from thetalab_gui.panels.base import maths_label


@pytest.fixture
def labels(hand, monkeypatch):
    """Repaints a panel, and returns the box of each label by its text."""

    def drawn(panel):
        found, plate, maths_plate = {}, PixelPainter._plate, maths_label.paint_plate

        def watched(painter, box, text, *style):
            found[text] = QRectF(QPointF(*box[:2]), QPointF(*box[2:]))
            plate(painter, box, text, *style)

        def watched_maths(painter, corner, maths, text):
            found[text] = QRectF(*corner, maths.width, maths.ascent + maths.descent)
            maths_plate(painter, corner, maths, text)

        with monkeypatch.context() as patch:
            patch.setattr(PixelPainter, "_plate", watched)
            patch.setattr(maths_label, "paint_plate", watched_maths)
            hand.find(f"{panel}-panel").grab()
        return found

    return drawn
