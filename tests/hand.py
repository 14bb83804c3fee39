"""Drives the real window with mouse and keys, as a user would."""

import math
import re

import numpy as np
from PIL import Image
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from thetalab.lecture.document import PageLayout
from thetalab.model import edits
from thetalab.regression.points import Points

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier
BROKEN_NUMBER = re.compile(r"\b(nan|inf)\b|[+−] −|−0(\.0*)?(?![\d.])", re.IGNORECASE)


def dispose_of(window):
    """Without the questions that closing it would ask."""
    window.player.timer.stop()
    window.worker.close()
    while QApplication.overrideCursor():  # left by a test that ended while presenting
        QApplication.restoreOverrideCursor()
    window.hide()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _pixels(pixmap):
    """In patches of four by four, since a hairline in a cached layer can fall a pixel to one side."""
    image = pixmap.toImage().convertToFormat(QImage.Format.Format_RGB32)
    whole = Image.frombytes("RGBX", (image.width(), image.height()), bytes(image.constBits()))
    return np.asarray(whole.reduce(4), np.int16)


class Hand:
    """Events go to the top-level window, so Qt routes them as it routes real ones."""

    def __init__(self, window):
        self.window, self.store = window, window.store

    @property
    def scene(self):
        return self.store.scene

    @property
    def frame(self):
        return self.store.frame

    def find(self, name):
        widget = self.window.findChild(QWidget, name)
        assert widget is not None, name
        return widget

    def text(self, name):
        return self.find(name).text()

    def described(self, panel):
        return self.find(f"{panel}-panel").accessibleDescription()

    @property
    def message(self):
        return self.text("message") if self.find("message").isVisible() else ""

    def load(self, x, y):
        self.store.edit(lambda scene: edits.load(scene, Points.of(x, y)))
        self.settle()

    def settle(self):
        QApplication.processEvents()

    def spot(self, panel, x, y):
        """Where a plot shows those values, in the window's pixels."""
        plot = self.find(f"{panel}-panel")
        return plot.mapTo(self.window, plot.mapping.at(x, y).toPoint())

    def pixel(self, panel, x, y):
        """The window's pixel that holds those values. `spot` is the nearest corner of one."""
        plot = self.find(f"{panel}-panel")
        return plot.mapTo(self.window, QPoint(*map(math.floor, plot.mapping.at(x, y).toTuple())))

    def within(self, name, across=0.5, down=0.5):
        widget = self.find(name)
        assert widget.isVisible(), name
        return widget.mapTo(self.window, QPoint(int(across * widget.width()), int(down * widget.height())))

    def open_answer_tab(self):
        tabs = self.find("editor-note-tabs")
        self.click(tabs.mapTo(self.window, tabs.tabRect(2).center()))
        self.settle()

    def move(self, to):
        QTest.mouseMove(self.window.windowHandle(), to)
        self.settle()

    def press(self, at, button=LEFT, modifiers=PLAIN):
        self.move(at)
        QTest.mousePress(self.window.windowHandle(), button, modifiers, at)
        self.settle()

    def release(self, at, button=LEFT, modifiers=PLAIN):
        QTest.mouseRelease(self.window.windowHandle(), button, modifiers, at)
        self.settle()

    def click(self, at, button=LEFT):
        at = self.within(at) if isinstance(at, str) else at
        self.press(at, button)
        self.release(at, button)

    def drag(self, start, end, button=LEFT, modifiers=PLAIN):
        self.press(start, button, modifiers)
        for share in (0.3, 0.7, 1.0):
            self.move(start + (end - start) * share)
        self.release(end, button, modifiers)

    def wheel(self, at, notches, modifiers=PLAIN, sideways=0):
        places = QPointF(at), QPointF(self.window.mapToGlobal(at))
        turn = QPoint(), QPoint(120 * sideways, 120 * notches)
        event = QWheelEvent(
            *places, *turn, Qt.MouseButton.NoButton, modifiers, Qt.ScrollPhase.NoScrollPhase, False
        )
        QApplication.sendEvent(self.window.windowHandle(), event)
        self.settle()

    def keys(self, *sequences):
        for sequence in sequences:
            combination = QKeySequence(sequence)[0]
            QTest.keyClick(self.window.windowHandle(), combination.key(), combination.keyboardModifiers())
            self.settle()

    def write(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def type(self, field, text):
        self.click(field)
        self.keys("Ctrl+A")
        self.write(text)
        self.keys("Return")

    def choose(self, command):
        """Pick a command, as from its menu."""
        action = self.window.commands[command]
        assert action.isEnabled(), command
        action.trigger()
        self.settle()

    def wait(self, seconds=60.0):
        """Let the player's clock run that long, or until nothing moves. Returns the time taken."""
        taken = 0.0
        while self.window.player.busy and taken < seconds:
            self.window.player.advance(0.1)
            taken += 0.1
        self.settle()
        return taken

    def check_painted(self):
        """What is on screen is what painting everything afresh gives: nothing stale has been left."""
        window = self.window
        for panel in window.panel_grid.panels.values():
            if panel.rest_timer.isActive():  # the wheel leaves it rough for a moment
                panel.rest_timer.stop()
                panel.draw_at_rest()
        for due in (QEvent.Type.LayoutRequest, QEvent.Type.UpdateLater, QEvent.Type.UpdateRequest):
            QApplication.sendPostedEvents(None, due)
        on_screen = _pixels(window.screen().grabWindow(window.winId()))
        self.store.in_mid_gesture = bool(self.store.gestures)  # a run holds the working's digits on purpose
        for panel in window.panel_grid.panels.values():
            panel.bitmaps.clear()
            if panel.isVisible():
                panel.draw(panel.frame)
        self.store.in_mid_gesture = False
        stale = np.abs(on_screen - _pixels(window.grab())).max(axis=2) > 32
        rows, columns = stale.nonzero()
        assert not len(rows), f"{len(rows)} stale patches from ({4 * columns.min()}, {4 * rows.min()})"

    def check_sane(self):
        """The panels show the store's scene, J is the plain sum, and no text shows a broken number."""
        frame, panels = (
            self.frame,
            [each for each in self.window.panel_grid.panels.values() if each.isVisible()],
        )
        page = self.store.document.page
        text_alone = page is not None and page.layout is PageLayout.ALONE
        assert {panel.name for panel in panels} == (set() if text_alone else frame.scene.visible_panels)
        assert all(panel.frame.scene == frame.scene for panel in panels)
        for plot in (each.plot_item for each in panels if hasattr(each, "plot_item") and not each.absence()):
            assert plot.x_axis.height() and plot.y_axis.width()
        texts = [panel.accessibleDescription() + " " + panel.caption() for panel in panels]
        texts += [
            self.text(name)
            for name in (
                "line-readout",
                "cost-readout",
                "verdict",
                "theta0-field",
                "theta1-field",
                "alpha-field",
            )
            if not (name.endswith("-field") and self.find(name).isModified())  # typed, and not yet entered
        ]
        texts += [text for panel in panels for marks in getattr(panel, "ticks", ()) for _, text in marks]
        assert not BROKEN_NUMBER.search(" | ".join(texts)), texts
        if frame.bowl and len(frame.scene.points) < 10_000:
            (x, y), (theta0, theta1) = frame.scene.points.xy, frame.line
            rounding = 1e-14 * (abs(theta0) + np.abs(theta1 * x).max() + np.abs(y).max())
            plain = np.mean((theta0 + theta1 * x - y) ** 2) / 2
            assert math.isclose(frame.live.cost**0.5, plain**0.5, rel_tol=1e-9, abs_tol=rounding), (
                frame.live.cost,
                plain,
                frame.line,
                frame.scene.points.xy.tolist(),
                frame.scene,
            )
