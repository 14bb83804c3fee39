"""Presenting on one screen or a whiteboard: the strip, the keys and the overview."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton, QWidget

from desk import Desk
from thetalab_gui.presenting.screens import fill


@pytest.fixture(autouse=True)
def lecture(hand, monkeypatch):
    Desk(hand, monkeypatch)
    hand.keys("F2", "F5")
    yield
    hand.window.presenter.leave()


def place(hand):
    return hand.store.document.page_index, hand.store.document.stage_index


@pytest.mark.parametrize(("forward", "back"), [("Right", "Left"), ("Down", "Up")])
def test_arrows_turn_pages(hand, forward, back):
    hand.keys(forward)
    assert place(hand) > (0, 0)
    hand.keys(back)
    assert place(hand) == (0, 0)


def test_shift_and_an_arrow_steps_and_the_usual_keys_come_back(hand):
    page = next(
        n for n, each in enumerate(hand.store.document.pages) if "steps" in each.stages[0].scene.controls
    )
    hand.keys(*str(page + 1), "Return", "R", "Shift+Right", "Shift+Right", "Shift+Left")
    assert (place(hand), hand.scene.step) == ((page, 0), 1)
    assert "Shift+Right" in hand.window.commands["step"].toolTip()
    hand.keys("Esc", "Right")
    assert (place(hand), hand.scene.step) == ((page, 0), 2)


def test_a_number_and_enter_goes_to_that_page_and_changes_nothing_on_the_way(hand):
    first = hand.store.document
    hand.keys("1", "3", "Backspace", "0")
    assert hand.store.document is first and hand.text("page-number").startswith("Enter goes to page 10: ")
    hand.keys("Return")
    assert place(hand) == (9, 0)
    hand.keys("2", "Esc", "Return", "9", "9", "9", "Return")
    assert place(hand) == (9, 0) and hand.message.startswith("There is no page 999.")
    assert hand.window.presenter.presenting


def test_zero_alone_still_restores_the_page(hand):
    written = hand.scene.panels
    hand.keys("Ctrl+5")
    assert hand.scene.panels != written
    hand.keys("0")
    assert hand.scene.panels == written


def test_the_overview_goes_to_a_page_without_leaving(hand):
    hand.keys("O", "Right", "Esc")
    assert place(hand) == (0, 0) and hand.window.presenter.presenting
    hand.keys("O", "Right", "Right", "Return")
    assert place(hand) == (2, 0) and hand.window.isFullScreen()


def test_a_tap_brings_up_the_strip_whose_targets_suit_a_finger(hand, qtbot):
    strip, handle = hand.find("presenter-strip"), hand.window.windowHandle()
    finger = QTest.createTouchDevice()

    def tap(at):
        QTest.touchEvent(handle, finger).press(0, at, handle).commit()
        QTest.touchEvent(handle, finger).release(0, at + QPoint(6, 6), handle).commit()
        hand.settle()

    assert strip.isHidden()
    tap(hand.within("page-title"))
    assert all(min(each.size().toTuple()) >= 48 for each in strip.findChildren(QToolButton))
    tap(hand.within("strip-next"))
    assert place(hand) > (0, 0)
    hand.wait()
    tap(hand.within("page-title"))
    qtbot.waitUntil(strip.isHidden)
    hand.move(hand.within("page-title", 0.2))
    hand.click("strip-leave")
    assert not hand.window.presenter.presenting


def test_leaving_full_screen_by_other_means_leaves_presenter_mode(hand, qtbot):
    hand.window.windowHandle().setWindowStates(Qt.WindowState.WindowNoState)
    qtbot.waitUntil(lambda: not hand.window.presenter.presenting)
    assert hand.window.menuBar().isVisible() and not hand.store.theme.presenting


@pytest.mark.parametrize(("platform", "anew"), [("wayland", True), ("xcb", False)])
def test_on_wayland_a_full_screen_window_comes_to_the_front_as_a_new_one(qtbot, monkeypatch, platform, anew):
    window, visibilities = QWidget(), []
    qtbot.addWidget(window)
    window.showFullScreen()
    window.windowHandle().visibleChanged.connect(visibilities.append)
    monkeypatch.setattr("PySide6.QtGui.QGuiApplication.platformName", lambda: platform)
    fill(window, window.screen())
    assert window.isFullScreen() and visibilities == [False, True] * anew
