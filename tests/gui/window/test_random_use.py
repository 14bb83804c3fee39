"""Seeded random use of the real window. THETALAB_ACTIONS sets how long, THETALAB_SEED which run."""

import itertools
import os
import random
import sys
from collections import Counter

import numpy as np
import pytest
import shiboken6
from PySide6.QtCore import QEvent, QPoint, QThread, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QListWidget,
    QListWidgetItem,
    QMessageBox,
    QSpacerItem,
    QWidgetItem,
)

import random_lecture
import random_pointing
from benchmarks.samples import peak_megabytes
from desk import Desk
from hand import LEFT, RIGHT
from thetalab import saving
from thetalab.lecture import pages
from thetalab_gui.presenting.class_window import ClassWindow
from thetalab_gui.startup.error_dialog import ErrorReporter

# The window is wider than the offscreen screen, and Qt says this of a flick beyond that screen's edge.
pytestmark = pytest.mark.qt_log_ignore("could not find the target for gesture", extend=True)
ACTIONS = int(os.environ.get("THETALAB_ACTIONS", "500"))
SEED = int(os.environ.get("THETALAB_SEED", "1"))
KEYS = [
    "Space",
    "Right",
    "Right",
    "Left",
    "Up",
    "Down",
    "R",
    "End",
    "Del",
    "Tab",
    "Return",
    "Esc",
    "N",
    "PgDown",
    "PgDown",
    "PgUp",
    "Ctrl+Z",
    "Ctrl+Z",
    "Ctrl+Y",
    "B",
    *"123455",
]
TYPED = [
    "0",
    "1",
    "-2.5",
    "0,3",
    "3/7",
    "1e-9",
    "1e12",
    "-1e30",
    "1e40",
    "1e-40",
    "40",
    "1500",
    "100000",
    "",
    "x",
    "1/0",
]
FIELDS = ["theta0-field", "theta1-field", "alpha-field", "step-field", "predict-field"]


@pytest.fixture(autouse=True)
def exports_go_to_a_scratch_folder(monkeypatch, tmp_path):
    """Most times the dialog is cancelled, as exports are slow."""
    agreed = itertools.cycle([True] + [False] * 11)

    def choose(_window, _title, start, _kinds, chosen):
        if next(agreed):
            chosen(tmp_path / start.name)

    monkeypatch.setattr("thetalab_gui.export.save_dialog.choose_destination", choose)


@pytest.fixture(autouse=True)
def waiting_menus_are_closed(app):
    """In older Qt, a press on a button with a menu does not return until the menu closes."""

    def close():
        if QThread.currentThread().loopLevel() and (popup := QApplication.activePopupWidget()):
            popup.close()

    timer = QTimer(interval=200)
    timer.timeout.connect(close)
    timer.start()
    yield
    timer.stop()


class Monkey:
    def __init__(self, hand, seed, folder):
        self.hand, self.random, self.folder = hand, random.Random(seed), folder
        self.commands = [name for name in hand.window.commands if name != "quit"]

    def spot(self):
        size = self.hand.window.size()
        return QPoint(self.random.randrange(size.width()), self.random.randrange(30, size.height()))

    def click(self):
        self.hand.click(self.spot(), self.random.choice([LEFT, LEFT, RIGHT]))

    def drag(self):
        points, start = self.hand.scene.points, self.spot()
        if points and self.hand.find("data-panel").isVisible() and self.random.random() < 0.4:
            x, y = points[self.random.randrange(len(points))]
            start = (
                self.hand.spot("data", x, y)
                if self.hand.find("data-panel").mapping.view.holds(x, y)
                else start
            )
        button = self.random.choice([LEFT, LEFT, LEFT, RIGHT])
        self.hand.press(start if self.hand.window.rect().contains(start) else self.spot(), button)
        self.hand.move(self.spot())
        if self.random.random() < 0.2:
            self.key()
        end = self.spot()
        self.hand.move(end)
        self.hand.release(end, button)

    def wheel(self):
        self.hand.wheel(self.spot(), self.random.choice([-10, -1, 1, 10]))

    def key(self):
        self.hand.keys(self.random.choice(KEYS))

    def command(self):
        self.hand.window.commands[self.random.choice(self.commands)].trigger()

    def type(self):
        field = self.hand.find(self.random.choice(FIELDS))
        if field.isVisible() and field.isEnabled():
            field.setFocus()
            field.selectAll()
            field.insert(self.random.choice(TYPED))
            self.hand.keys("Return")

    def tick(self):
        self.hand.window.player.advance(self.random.choice([0.02, 0.25, 0.25]))

    def load(self):
        rng, m = (
            np.random.default_rng(self.random.getrandbits(32)),
            self.random.choice([1, 2, 3, 30, 100, 400, 1500]),
        )
        x, y = rng.normal(0, 1, (2, m)) * rng.choice([0, 1e-9, 1, 1, 1e3, 1e12], (2, 1)) + rng.choice(
            [0, 0, 5, 1.7e9], (2, 1)
        )
        path = self.folder / "table.csv"
        if not self.hand.window.worker.busy:
            np.savetxt(path, np.column_stack([x, y]), delimiter=",", header="a,b", comments="")
            self.hand.window.files.open(path)

    def resize(self):
        if not self.hand.window.isFullScreen():
            self.hand.window.resize(self.random.randint(800, 1400), self.random.randint(460, 800))

    def act(self):
        weights = {
            self.click: 5,
            self.drag: 4,
            self.wheel: 1,
            self.key: 7,
            self.command: 8,
            self.type: 3,
            self.tick: 3,
            self.load: 0.5,
            self.resize: 0.2,
            lambda: random_pointing.use_a_tool(self): 1.5,
            lambda: random_pointing.touch(self): 1.5,
            lambda: random_lecture.visit_a_page(self): 0.6,
            lambda: random_lecture.use_a_control(self): 3,
            lambda: random_lecture.study(self): 0.3,
        }
        self.random.choices(list(weights), list(weights.values()))[0]()
        self.hand.settle()
        self.dismiss()

    def dismiss(self):
        """Back out of menus and questions, sometimes agreeing to let work go."""
        while popup := QApplication.activePopupWidget():
            popup.close()
        for dialog in self.hand.window.findChildren(QDialog):
            if dialog.isVisible() and dialog.isModal():
                buttons = dialog.buttons() if isinstance(dialog, QMessageBox) else []
                discard = [
                    each for each in buttons if dialog.buttonRole(each) == dialog.ButtonRole.DestructiveRole
                ]
                discard[0].click() if discard else dialog.reject()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.hand.window.activateWindow()
        self.hand.settle()


def test_random_use_never_breaks_it_and_what_it_makes_saves_whole(hand, tmp_path):
    monkey = Monkey(hand, SEED, tmp_path)
    for count in range(ACTIONS):
        monkey.act()
        hand.check_sane()
        if count % 4 == 0:
            hand.check_painted()
        if count % 10_000 == 9_999:
            print(f"Peak memory after {count + 1:,} actions: {peak_megabytes():.0f} MB", flush=True)
        if count % 50 == 0 and len(hand.scene.points) < 10_000:
            assert saving.loads(saving.dumps(hand.store.document)) == hand.store.document
    hand.window.presenter.leave()


def test_random_use_of_the_editor_shows_the_page_or_says_that_it_does_not(hand, tmp_path):
    monkey = Monkey(hand, SEED, tmp_path)
    monkey.commands = ["add-page", "add-reveal", "delete-page", "delete-reveal", "duplicate-page", "try-page"]
    monkey.commands += ["undo", "redo", "restore", "clear", "next", "previous", "page-earlier", "add-row"]
    for _ in range(ACTIONS // 2):
        if not hand.store.editing.is_open:
            hand.window.presenter.leave()
            hand.keys("Ctrl+M")
        monkey.act()
        document = hand.store.document
        if (
            document.stage
            and hand.store.editing.is_open
            and hand.text("editor-mode").startswith("What you see")
        ):
            assert not pages.is_changed(document)
    hand.window.presenter.leave()


@pytest.mark.parametrize("lecture", [False, True])
def test_random_use_of_both_screens_as_they_come_and_go_keeps_them_in_step(
    hand, tmp_path, monkeypatch, lecture
):
    desk, monkey, presenter = Desk(hand, monkeypatch), Monkey(hand, SEED, tmp_path), hand.window.presenter
    desk.plug(True)
    if lecture:
        hand.keys("F2")
    on_two_screens = 0
    for count in range(ACTIONS // 4):
        if not presenter.presenting:
            hand.choose(monkey.random.choice(["present", "present", "present-in-window"]))
        if count % 30 in (20, 25):
            hand.window.player.pause()
            before = hand.store.document.pages, hand.scene.points
            busy = hand.window.worker.busy or hand.window.player.busy
            desk.plug(count % 30 == 25)
            assert presenter.presenting
            assert busy or before == (hand.store.document.pages, hand.scene.points)
        draw = monkey.random.random()
        if presenter.class_window and draw < 0.25:
            board = desk.class_hand
            board.window.activateWindow()
            hand.settle()
            at_board = Monkey(hand, monkey.random.random(), tmp_path)
            at_board.hand = board
            monkey.random.choice([at_board.click, at_board.drag, at_board.wheel, at_board.key])()
            monkey.dismiss()
        elif draw < 0.35:
            hand.keys(monkey.random.choice(["F7", "O", "O", "Shift+Right", "Right"]))
        else:
            monkey.act()
        hand.check_sane()
        if presenter.class_window:
            on_two_screens += 1
            desk.class_hand.check_sane()
    presenter.leave()
    monkey.dismiss()
    assert on_two_screens > ACTIONS // 10
    assert not [each for each in QApplication.topLevelWidgets() if isinstance(each, ClassWindow)]


@pytest.mark.parametrize("seed", [2, 3])
def test_undoing_everything_returns_to_the_start(hand, tmp_path, qtbot, seed):
    first, monkey = hand.store.document, Monkey(hand, seed, tmp_path)
    for _ in range(80):
        monkey.act()
    hand.window.presenter.leave()
    qtbot.waitUntil(lambda: not hand.window.worker.busy)
    assert hand.store.document != first
    while hand.store.undo_stack.can_undo:
        hand.store.undo()
    assert hand.store.document == first


def test_an_exception_while_painting_is_reported_once_and_the_work_survives(hand, monkeypatch, capsys):
    hand.click(hand.spot("data", 5, 1))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", ErrorReporter(hand.window).report)
        patch.setattr(hand.find("contour-panel"), "paint_plot", lambda canvas: 1 / 0)
        hand.keys("Right")
        hand.store.undo()
        hand.settle()
    (box,) = hand.window.findChildren(QMessageBox, "mishap")
    assert "ZeroDivisionError" in box.detailedText()
    assert capsys.readouterr().err.count("ZeroDivisionError") == 1
    assert len(hand.scene.points) == 10


def test_at_rest_nothing_runs(hand):
    hand.keys("Space")
    hand.wait()
    assert [timer for timer in hand.window.findChildren(QTimer) if timer.isActive()] == []
    assert not hand.window.player.timer.isActive()


def test_python_holds_no_item_that_qt_may_free_unseen(hand):
    """A later Qt object at the same address would come back to Python as that item."""
    hand.keys("F2", "F4", "Ctrl++", "Ctrl+M", "Ctrl+Z", "Ctrl+M")
    # A spacer that Python made, as in pyqtgraph's menus, tells Python when it is freed.
    wrappers = shiboken6.getAllValidWrappers()
    held = Counter(
        type(each) for each in wrappers if not (type(each) is QSpacerItem and shiboken6.createdByPython(each))
    )
    assert (held[QWidgetItem], held[QSpacerItem]) == (0, 0)
    assert held[QListWidgetItem] <= sum(
        each.count() for each in QApplication.allWidgets() if isinstance(each, QListWidget)
    )
