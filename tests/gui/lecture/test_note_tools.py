"""Writing notes in the editor: the preview, mistakes, private notes, layouts, highlights and ghosts."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from thetalab import saving
from thetalab.lecture import pages
from thetalab.lecture.document import PageLayout


def write_note(hand, text):
    hand.keys("Ctrl+M")
    hand.click("editor-note")
    hand.write(text)
    hand.settle()


def test_the_page_previews_the_note_and_a_mistake_is_named_until_it_is_mended(hand):
    write_note(hand, r"**m** is {{m}} and $\alpa$")
    assert hand.store.document.stage.note == r"**m** is {{m}} and $\alpa$"
    assert hand.find("editor-problem").isVisible() and r"unknown command, \alpa" in hand.text(
        "editor-problem"
    )
    hand.keys("Left", "Left")
    hand.write("h")
    assert hand.text("page-note") == "m is 9 and α" and not hand.find("editor-problem").isVisible()


def test_the_insert_menu_wraps_the_selection(hand):
    write_note(hand, "cost")
    hand.keys("Ctrl+A")
    hand.find("editor-insert").menu().actions()[0].trigger()
    assert (hand.store.document.stage.note, hand.text("page-note")) == ("**cost**", "cost")


def test_a_private_note_and_a_layout_are_saved_and_the_class_never_sees_the_note(hand):
    write_note(hand, "Public")
    tabs = hand.find("editor-note-tabs")
    hand.click(tabs.mapTo(hand.window, tabs.tabRect(1).center()))
    hand.click("editor-private-note")
    hand.write("Secret")
    hand.find("editor-layout").setFocus()
    hand.keys("Down")
    (page,) = saving.loads(saving.dumps(hand.store.document)).pages
    assert (page.layout, page.stages[0].note, page.stages[0].private_note) == (
        PageLayout.BESIDE,
        "Public",
        "Secret",
    )
    hand.keys("F5")
    assert not hand.find("editor-private-note").isVisible()
    assert not any("Secret" in each.text() for each in hand.window.findChildren(QLabel))
    hand.keys("Esc")


def test_a_highlight_stays_with_its_point_and_a_ghost_with_its_stage(hand):
    write_note(hand, "Look")
    hand.click("highlight-point-button")
    assert "Click a point" in hand.message
    hand.click(hand.spot("data", 6, 5))
    hand.click("highlight-point-button")
    hand.click(hand.spot("data", 1, 2), Qt.MouseButton.RightButton)
    stage = hand.store.document.stage
    assert (len(stage.scene.points), stage.scene.points[stage.picked]) == (8, (6, 5))
    hand.click("leave-ghost-button")
    hand.type("theta1-field", "1")
    assert hand.store.document.stage.scene.ghosts == ((0, 0),)
    hand.click("clear-ghosts-button")
    assert not hand.store.document.stage.scene.ghosts


def test_a_plain_note_takes_markup_only_when_asked(hand):
    write_note(hand, "**old**")
    hand.store.edit_document(lambda document: pages.change_stage(document, plain=True))
    hand.settle()
    assert hand.text("page-note") == "**old**"
    hand.click("use-markup-button")
    assert hand.text("page-note") == "old"
