"""The data plot's note that errors run off it."""

from itertools import product

from thetalab.maths.cost import Theta
from thetalab.model import edits
from thetalab_gui.drawing.label_placement import LabelPlacer
from thetalab_gui.drawing.text_painter import TextPainter


def test_no_other_label_lies_on_it_in_a_narrow_panel(hand, monkeypatch):
    hand.window.resize(1024, 700)
    hand.keys("5")
    panel, note, take = hand.find("data-panel"), TextPainter.note, LabelPlacer.take
    boxes, notes = [], []

    def noting(self, text, *more, **named):
        note(self, text, *more, **named)
        if "off the plot" in text:
            notes.append(boxes.pop())

    def taking(self, box, lettered=False):
        take(self, box, lettered)
        if lettered:
            boxes.append(box)

    monkeypatch.setattr(TextPainter, "note", noting)
    monkeypatch.setattr(LabelPlacer, "take", taking)
    seen = 0
    for line in product((-3, 0, 2, 4, 4.5, 5, 5.5, 8), (-3, -1.5, 0.4, 1.5, 4)):
        hand.store.edit(lambda scene, line=line: edits.set_line(scene, Theta(*map(float, line))))
        boxes.clear()
        notes.clear()
        panel.grab()
        seen += len(notes)
        for (left, top, right, bottom), (a, b, c, d) in product(notes, boxes):
            assert not (a < right and left < c and b < bottom and top < d), line
    assert seen > 10
