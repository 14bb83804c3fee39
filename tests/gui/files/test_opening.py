"""Tables come in by menu, drop and paste. Bad ones change nothing."""

from threading import Event

import pytest
from openpyxl import Workbook
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QMenu, QProgressDialog, QPushButton, QTableView

from thetalab import examples, saving
from thetalab.lecture.document import Document
from thetalab.model.scene import Scene
from thetalab_gui.files import table_import

USE = "Use these points"
PRICES = [[1, 3], [2, 7]]


def shown(clerk):
    return clerk.scene.points.xy.tolist()


def drop(clerk, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    # Entering takes a whole-pixel position in older Qt, which newer Qt warns about.
    for kind, at in ((QDragEnterEvent, QPoint(200, 200)), (QDropEvent, QPointF(200, 200))):
        event = kind(at, actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(clerk.window.windowHandle(), event)
    assert event.dropAction() == Qt.DropAction.CopyAction
    clerk.rest()


def test_a_clear_table_just_opens_says_what_was_skipped_and_can_be_undone(clerk, table):
    before = clerk.scene
    clerk.open(table())
    assert (shown(clerk), clerk.scene.x_name, clerk.scene.y_name) == (PRICES, "size", "price")
    assert clerk.message == 'Used 2 rows and skipped 1: "price" is missing (line 3).'
    assert clerk.title == "prices — Theta Lab"
    clerk.keys("Ctrl+Z")
    assert (clerk.scene, clerk.title) == (before, "Theta Lab")


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")
def test_one_dropped_file_opens(clerk, table):
    drop(clerk, table(), table(name="other.csv"))
    assert clerk.message == "Open one file at a time."
    drop(clerk, table())
    assert shown(clerk) == PRICES


def test_paste_reads_a_table_except_in_a_field(clerk):
    QApplication.clipboard().setText("")
    clerk.keys("Ctrl+V")
    assert "no table to paste" in clerk.message
    QApplication.clipboard().setText("1\t2\n3\t7")
    clerk.keys("Ctrl+V")
    assert shown(clerk) == PRICES
    QApplication.clipboard().setText("0.25")
    clerk.click("theta1-field")
    clerk.keys("Ctrl+A", "Ctrl+V", "Return")
    assert clerk.frame.theta.theta1 == 0.25


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.csv", b"", "empty"),
        ("a.csv", bytes(range(256)) * 9, "File ▸ Open with preview"),
        ("a.csv", b"x\n1\n2\n", "two columns"),
        ("a.xlsx", b"PK\x03\x04 and no more", "workbook"),
        ("a.thetalab", b'{"format": "thetalab", "version": 1, "docu', "damaged"),
        ("a.thetalab", b'{"format": "thetalab", "version": 9}', "newer"),
    ],
    ids=range(6),
)
def test_a_bad_file_gets_one_message_and_changes_nothing(clerk, tmp_path, name, content, reason):
    (tmp_path / name).write_bytes(content)
    clerk.place_point()
    before, notified = clerk.store.document, []
    clerk.store.notified.connect(lambda sentence, refusal: notified.append(refusal))
    clerk.open(tmp_path / name)
    assert reason in clerk.message
    assert (notified, clerk.dialog, clerk.store.document) == ([True], None, before)
    assert (tmp_path / name).read_bytes() == content


def test_a_renamed_saved_file_is_not_read_as_a_table(clerk, tmp_path):
    saving.save(Document(Scene(examples.nine().points, step=5)), tmp_path / "mailed.txt")
    clerk.open(tmp_path / "mailed.txt")
    assert clerk.scene.step == 5


def test_the_preview_chooses_columns(clerk, table):
    path, before = table("age,<b>pay</b>,tax\n20,5,1\n30,8,NA\n45,9,4\n"), clerk.scene
    clerk.open(path)
    assert clerk.find("scatter").accessibleDescription() == "tax against age: 2 points"
    assert clerk.dialog.findChild(QTableView).model().index(2, 2).data() == "NA"
    clerk.answer("Cancel")
    assert clerk.scene is before
    clerk.open(path)
    clerk.pick("x", "t")
    clerk.pick("y", "<")
    assert "skipped 1" in clerk.status
    assert clerk.find("scatter").accessibleDescription() == "<b>pay</b> against tax: 2 points"
    clerk.answer(USE)
    assert shown(clerk) == [[1, 4], [5, 9]]
    assert "skipped 1" in clerk.message


def drag(clerk, start, end):
    view = clerk.dialog.findChild(QTableView)
    first, last = (view.visualRect(view.model().index(*cell)).center() for cell in (start, end))
    QTest.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=first)
    QTest.mouseMove(view.viewport(), last)
    QTest.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=last)
    clerk.rest()


def tick(clerk, name):
    QTest.mouseClick(clerk.dialog.findChild(QCheckBox, name), Qt.MouseButton.LeftButton, pos=QPoint(8, 10))
    clerk.rest()


TWO_TABLES = "t,v\n1,2\n2,4\n3,5\n\nmass,force\n10,20\n30,40\n50,70\n"


def test_a_click_picks_a_table_and_a_drag_picks_cells(clerk, table):
    clerk.open(table(TWO_TABLES))
    assert clerk.find("scatter").accessibleDescription() == "v against t: 3 points"
    drag(clerk, (6, 1), (6, 1))
    assert clerk.find("scatter").accessibleDescription() == "force against mass: 3 points"
    drag(clerk, (1, 0), (3, 0))
    assert not clerk.button(USE).isEnabled()
    drag(clerk, (8, 1), (7, 0))
    clerk.answer(USE)
    assert (shown(clerk), clerk.scene.x_name) == ([[30, 50], [40, 70]], "mass")


def test_the_bold_names_of_a_clicked_table_have_room(clerk, table):
    clerk.open(table(TWO_TABLES.replace("force", "restoring force")))
    drag(clerk, (6, 1), (6, 1))
    view = clerk.dialog.findChild(QTableView)
    assert view.columnWidth(1) >= view.sizeHintForColumn(1)
    clerk.answer(USE)


def test_the_preview_marks_the_header_and_turns_the_table(clerk, table):
    clerk.open(table("10,1,2,3\n20,5,7,8\n"))
    tick(clerk, "turn")
    assert clerk.find("scatter").accessibleDescription() == "y against x: 4 points"
    tick(clerk, "header")
    clerk.answer(USE)
    assert (shown(clerk), clerk.scene.y_name) == ([[1, 2, 3], [5, 7, 8]], "20")


@pytest.mark.parametrize(
    "text",
    [
        TWO_TABLES,
        "1,2,3,4\n5,6,7,9\n",
        "height\n1,75\n2,01\n",
        "area price\n50 120 000\n65 150 500\n",
        "x,y\n1,2\n2,3\n3,5\n4,7\n5,9\n\n15,26\n",
        "x,y\n1,2\n2,3\n3,\n4,\n5,\n",
        "x\ty\n1\t850\n2\t1.200\n",
    ],
)
def test_a_doubt_opens_the_preview_and_names_no_command_line_option(clerk, table, text):
    clerk.open(table(text))
    words = " ".join(label.text() for label in clerk.dialog.findChildren(QLabel))
    assert "--" not in words
    assert "Check the" in words or "Choose which" in words


def test_the_preview_asks_about_dates_and_decimals_and_never_guesses(clerk, table):
    clerk.open(table("day;sales\n01/02/2024;1,234\n02/02/2024;2,500\n"))
    assert "day first or month first" in clerk.status
    clerk.pick("dates", "M")
    assert "1.234 (decimal comma)" in clerk.status
    assert not clerk.button(USE).isEnabled()
    clerk.pick("decimal", "D")
    clerk.answer(USE)
    assert shown(clerk) == [[0, 31], [1234, 2500]]


def test_the_preview_chooses_a_sheet_and_survives_one_with_no_table(clerk, tmp_path):
    book = Workbook()
    for name, rows in {"First": [[5, 6], [7, 9]], "Notes": [["Hello"]], "Later": [[1, 2], [3, 7]]}.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    clerk.open(tmp_path / "book.xlsx")
    clerk.pick("sheet", "N")
    assert "no numbers" in clerk.status
    QTest.keyClick(clerk.find("sheet"), Qt.Key.Key_Down)
    clerk.rest()
    clerk.answer(USE)
    assert shown(clerk) == PRICES


def test_open_with_preview_chooses_the_encoding(clerk, table):
    clerk.open(table("рост,вес\n1,2\n3,7\n", encoding="cp1251"), "Ctrl+Shift+O")
    clerk.pick("encoding", "Cy")
    clerk.answer(USE)
    assert clerk.scene.x_name == "рост"


def test_the_window_lives_while_a_table_is_read_and_cancel_changes_nothing(clerk, table, monkeypatch):
    load, go_on = table_import.load_file, Event()
    monkeypatch.setattr(
        table_import, "load_file", lambda *given, **named: go_on.wait(30) and load(*given, **named)
    )
    clerk.window.files.open(table())
    clerk.place_point()
    before, progress = clerk.scene, clerk.window.findChild(QProgressDialog)
    clerk.until(progress.isVisible)
    QTest.mouseClick(progress.findChild(QPushButton), Qt.MouseButton.LeftButton)
    go_on.set()
    clerk.rest()
    assert (clerk.scene, clerk.dialog) == (before, None)


def test_recent_files_are_listed_latest_first_in_the_next_window(launch, table):
    first = launch()
    for path in (table(name="R&D.csv"), table("1,1\n2,5\n", "b.csv"), table(name="R&D.csv")):
        first.open(path)
    second = launch()
    menu = second.window.findChild(QMenu, "recent")
    menu.aboutToShow.emit()
    assert [each.text().split()[0] for each in menu.actions() if each.text()] == [
        "R&&D.csv",
        "b.csv",
        "Clear",
    ]
    menu.actions()[0].trigger()
    second.rest()
    assert shown(second) == PRICES


def test_the_generator_explains_a_bad_setting_and_remembers_good_ones(clerk):
    clerk.keys("Ctrl+G")
    clerk.fill("m", "many")
    assert clerk.status.startswith("Points (m): ")
    assert not clerk.button(USE).isEnabled()
    clerk.fill("m", "12")
    clerk.fill("slope", "-3/2")
    clerk.answer(USE)
    clerk.keys("Ctrl+G")
    clerk.fill("seed", "5")
    clerk.answer(USE)
    assert clerk.scene.points == examples.generated(-1.5, 1, 0, 12, 5).points
    assert "Made-up" in clerk.scene.credit
