"""Pen strokes are work made by hand, and are looked after like any other."""

from fingers import ring, trace


def draw(clerk):
    clerk.keys("P")
    trace(clerk, ring(clerk.within("data-panel"), count=8))
    clerk.keys("Esc")
    assert clerk.scene.ink
    return clerk.scene.ink


def test_closing_asks_about_a_drawing(clerk):
    draw(clerk)
    clerk.keys("Ctrl+Q")
    assert clerk.window.isVisible()
    clerk.answer("Cancel")


def test_clearing_the_points_leaves_the_drawing(clerk):
    ink = draw(clerk)
    clerk.keys("Ctrl+L")
    assert not clerk.scene.points
    assert clerk.scene.ink == ink


def test_a_drawing_stays_through_a_reveal_and_is_recoverable_once_the_page_is_left(clerk):
    clerk.keys("F2")
    while clerk.store.document.page_index < 1:
        clerk.keys("PgDown")
    ink = draw(clerk)
    clerk.keys("PgDown")
    clerk.wait()
    assert clerk.store.document.stage_index == 1
    assert clerk.scene.ink == ink
    clerk.keys("Ctrl+Home")
    assert not clerk.scene.ink
    assert clerk.window.files._saver._sketches.collected().scene.ink == ink
