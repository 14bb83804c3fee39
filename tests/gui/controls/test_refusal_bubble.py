"""The bubble that says why a typed value was refused."""

from PySide6.QtCore import QPoint


def test_a_field_that_has_moved_does_not_paint_over_the_bubble(hand):
    hand.window.resize(1112, 732)
    hand.settle()
    field, bubble = hand.find("theta1-field"), hand.find("message")
    hand.type("step-field", "1e-9")
    assert bubble.geometry().contains(field.mapTo(bubble.parent(), QPoint(field.width(), 9)))
    bubble.hide()
    hand.settle()
    hand.settle()
    for widget, by in ((hand.window.centralWidget(), 1), (field, -11)):  # as in a new layout
        widget.move(widget.pos() + QPoint(by, 0))
    hand.settle()
    bubble.show()
    hand.settle()
    field.update()
    hand.settle()
    hand.check_painted()
