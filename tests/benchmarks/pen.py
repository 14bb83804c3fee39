"""The tools' frame times, with both screens live. In `tests/`: `python -m benchmarks.pen`."""

import tempfile
import time
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, QSettings, QStandardPaths
from PySide6.QtWidgets import QApplication

from fingers import ring
from hand import Hand, dispose_of
from thetalab.geometry.strokes import Stroke
from thetalab.model import ink
from thetalab_gui.startup import application
from thetalab_gui.window.main_window import Window


def scribbles(count):
    """Made-up rings of 30 points on the data plot."""
    turns, rng = np.linspace(0, 2 * np.pi, 30), np.random.default_rng(1)
    loop = 0.3 * np.column_stack([np.cos(turns), np.sin(turns)])
    places = rng.uniform(0.5, 5, (count, 2))
    return tuple(Stroke("data", "x, y", tuple((loop + at).ravel().tolist())) for at in places)


def report(hand, name, actions):
    times = []
    for action in actions:
        began = time.process_time()
        action()
        hand.settle()
        times.append(1000 * (time.process_time() - began))
    median, slow, worst = np.percentile(times, [50, 95, 100])
    print(f"{name:<28} median {median:5.1f}   95th percentile {slow:5.1f}   worst {worst:5.1f} ms of CPU")


def drags(hand, places, count=4):
    for _ in range(count):
        yield partial(hand.press, places[0])
        yield from (partial(hand.move, place) for place in places[1:])
        yield partial(hand.release, places[-1])


def measure(hand, count):
    hand.store.edit(lambda scene: ink.draw(ink.erase_all(scene), scribbles(count)))
    inside, across = ring(hand.within("data-panel"), 90, 60), ring(hand.within("data-panel", 0.95), 120, 60)
    report(hand, f"{count} strokes, drag θ", drags(hand, ring(hand.within("contour-panel"), 30, 30), 2))
    wheel = [partial(hand.wheel, inside[0] + QPoint(-90, 0), turn) for turn in (*[1] * 5, *[-1] * 5) * 4]
    report(hand, f"{count} strokes, zoom", wheel)
    for tool in ("pen", "laser", "spotlight", "eraser"):
        hand.choose(tool)
        report(hand, f"{count} strokes, {tool}", drags(hand, inside, 1 if tool == "eraser" else 4))
        if tool == "pen":
            report(hand, f"{count} strokes, pen, 3 panels", drags(hand, across))
    hand.choose("no-tool")


def main():
    QStandardPaths.setTestModeEnabled(True)
    with tempfile.TemporaryDirectory() as folder:
        app = QApplication([])
        application.prepare(app)
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        window = Window()
        window.show()
        hand = Hand(window)
        hand.choose("present-in-window")
        window.presenter.class_window.setGeometry(2000, 0, 1280, 720)
        hand.settle()
        for count in (0, 500):
            measure(hand, count)
        window.presenter.leave()
        dispose_of(window)


if __name__ == "__main__":
    main()
