"""Writing a question loses neither typed choices nor the page's arrangement."""

from PySide6.QtCore import QPoint, QRect

from thetalab import saving
from thetalab.model.scene import Control
from thetalab.practice.question import Choice


def add_page_asking(hand, kind):
    hand.choose("add-page")
    hand.open_answer_tab()
    box = hand.find("editor-question")
    box.setCurrentIndex(box.findText(kind))
    box.activated.emit(box.currentIndex())
    for _ in range(4):  # each layout round the fields takes a turn of the event loop
        hand.settle()


def write_unmarked_choices(hand):
    add_page_asking(hand, "Choice: your own")
    hand.click("editor-choices")
    hand.keys("Ctrl+A")
    hand.write("Up")
    hand.keys("Return")
    hand.write("Down")


def test_unfinished_choices_wait_through_other_edits_and_pages(hand):
    write_unmarked_choices(hand)
    choices, pages = hand.find("editor-choices"), hand.find("editor-page-list")
    hand.find("editor-prompt").setFocus()
    for letter in "Why?":
        hand.write(letter)
        hand.settle()
    assert choices.toPlainText() == "Up\nDown"
    add_page_asking(hand, "Choice: your own")
    assert choices.toPlainText() == "* Yes\nNo" and not hand.text("question-warning")
    hand.choose("page-earlier")
    assert ["⚠" in pages.item(row).text() for row in range(2)] == [False, True]
    pages.setCurrentRow(1)
    hand.settle()
    assert choices.toPlainText() == "Up\nDown" and "Not in use" in hand.text("question-warning")
    hand.click("editor-choices")
    hand.keys("Ctrl+Home")
    hand.write("*")
    assert choices.toPlainText() == "*Up\nDown"
    assert hand.store.document.page.question.parts[0].choices == (Choice("Up", True), Choice("Down"))
    assert "⚠" not in pages.item(1).text() and not hand.text("question-warning")


def test_the_warning_about_choices_stays_with_their_page(hand):
    write_unmarked_choices(hand)
    hand.choose("add-page")
    assert not hand.text("question-warning")


def test_a_warning_does_not_cover_the_choices(hand):
    write_unmarked_choices(hand)
    hand.settle()
    assert hand.find("editor-choices").geometry().bottom() < hand.find("question-warning").y()


def test_the_choices_and_the_current_page_are_in_view(hand):
    for _ in range(6):
        hand.choose("add-page")
    add_page_asking(hand, "Choice: your own")
    hand.settle()
    view, choices, pages = (
        hand.find("editor").viewport(),
        hand.find("editor-choices"),
        hand.find("editor-page-list"),
    )
    assert view.rect().contains(QRect(choices.mapTo(view, QPoint()), choices.size()))
    assert pages.viewport().rect().contains(pages.visualItemRect(pages.currentItem()).center())


def test_a_question_takes_no_room_from_the_note_and_its_warning_shows_on_its_tab(hand):
    hand.choose("add-page")
    hand.settle()
    note, tabs = hand.find("editor-note"), hand.find("editor-note-tabs")
    before = note.height()
    write_unmarked_choices(hand)
    hand.click(tabs.mapTo(hand.window, tabs.tabRect(0).center()))
    hand.settle()
    assert note.isVisible() and note.height() >= before >= 4 * note.fontMetrics().lineSpacing()
    assert tabs.tabText(2) == "Answer ⚠"
    hand.write("Why?")
    assert hand.store.document.stage.note == "Why?"


def test_what_a_question_hides_comes_back_at_a_reveal(hand):
    arranged = hand.scene
    add_page_asking(hand, "Number: the cost J")
    asked, revealed = (stage.scene for stage in hand.store.document.page.stages)
    assert Control.COST not in asked.controls and asked.panels < arranged.panels
    assert (revealed.panels, revealed.controls) == (arranged.panels, arranged.controls)
    hand.choose("undo")
    assert [stage.scene.panels for stage in hand.store.document.page.stages] == [arranged.panels]


def test_unfinished_choices_are_saved_and_come_back(hand):
    write_unmarked_choices(hand)
    saved = saving.dumps(hand.store.document)
    hand.choose("delete-page")
    hand.store.edit_document(lambda _: saving.loads(saved))
    hand.settle()
    assert hand.find("editor-choices").toPlainText() == "Up\nDown"
