"""Frame times: from a real input event to the finished repaint of every visible panel. Run by bench.py."""

import gc
import json
import math
import os
import sys
import time
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from samples import CLOCK, made_up

from hand import LEFT, PLAIN, RIGHT, Hand
from thetalab import saving
from thetalab.lecture import pages
from thetalab.methods import Method
from thetalab.model import edits, nudging, panels
from thetalab.model.scene import Option, PanelName, Scene
from thetalab.regression.measures import Measure
from thetalab.regression.points import Points
from thetalab.runs.run import Run
from thetalab_gui.startup import application
from thetalab_gui.window import hints
from thetalab_gui.window.main_window import Window

FRAMES = 60


def open_window(width, height):
    """As a user who has seen the first hints."""
    application.prepare(QApplication([]))
    QSettings().setValue(hints.SETTING, len(hints.HINTS))
    window = Window()
    window.resize(width, height)
    window.show()
    QTest.qWait(300)
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    gc.freeze()  # as the app does
    return window


def showing(*options):
    return Scene().options | set(options)


class Bench(Hand):
    """Makes gestures in the window, and times their frames by `clock`."""

    def __init__(self, window, clock=CLOCK):
        super().__init__(window)
        self.paints, self.clock = 0, clock
        for panel in window.panel_grid.panels.values():
            panel.paint = partial(self._counted, panel.paint)

    def _counted(self, paint, painter):
        """Paints are counted, so that a gesture that missed its target cannot pass for a fast one."""
        self.paints += 1
        paint(painter)

    def settle(self):
        """Until a whole round of the event loop paints nothing, so work that was put off still counts."""
        while True:
            before = self.paints
            QApplication.processEvents()
            if self.paints == before:
                return

    def prepare(self, points, layout="All", step=20, edit=lambda scene: scene, **changes):
        self.window.player.pause()
        scene = replace(edits.use_layout(edits.load(Scene(), points), layout), step=step, **changes)
        self.store.edit_document(lambda document: type(document)(edit(scene)))
        self.move(QPoint(1, 1))

    def timed(self, actions):
        """Milliseconds for each action that repainted something."""
        times, count = [], 0
        for action in actions:
            before, began = self.paints, self.clock()
            action()
            self.settle()
            count += 1
            if self.paints > before:
                times.append(1000 * (self.clock() - began))
        assert len(times) >= count / 2, "the gesture changed nothing"
        return times

    def dragged(self, start, across, down, button=LEFT, centre=None):
        """Round and round an ellipse."""
        handle, centre = self.window.windowHandle(), centre or start
        angles = np.linspace(0.3, 2 * math.tau, FRAMES)
        spots = [
            centre + QPoint(round(across * math.sin(a)), round(down * (math.cos(a) - 1))) for a in angles
        ]
        self.press(start, button)
        times = self.timed(lambda spot=spot: QTest.mouseMove(handle, spot) for spot in spots)
        self.release(spots[-1], button)
        return times

    def theta_drag(self, points, **setting):
        self.prepare(points, **setting)
        return self.dragged(self.within("contour-panel", 0.55, 0.6), 80, 40)

    def line_drag(self, points, **setting):
        """By the slider of θ1, which is there whatever the panels."""
        self.prepare(points, **setting)
        return self.dragged(self.within("theta1-slider"), 0.3 * self.find("theta1-slider").width(), 0)

    def point_drag(self, points, **setting):
        self.prepare(points, **setting)
        before, x = self.scene.points, points.xy[0]
        # One in the middle, clear of the line's handles.
        index = int(np.abs(x - (x.min() + x.max()) / 2).argmin())
        times = self.dragged(self.spot("data", *points[index]), 50, 30)
        assert self.scene.points != before
        return times

    def add_point(self, points, **setting):
        self.prepare(points, **setting)
        handle, times = self.window.windowHandle(), []
        for n in range(20):
            spot = self.within("data-panel", 0.3 + 0.004 * n, 0.105)
            self.move(spot)
            times += self.timed([lambda spot=spot: QTest.mouseClick(handle, LEFT, PLAIN, spot)])
            assert len(self.scene.points) == len(points) + 1
            self.keys("Ctrl+Z")
        return times

    def step(self, points, **setting):
        self.prepare(points, **setting)
        return self.timed([lambda: self.keys("Right")] * FRAMES)

    def play(self, points):
        self.prepare(points)
        self.keys("Space")
        self.window.player.timer.stop()  # the clock is turned by hand, one frame at a time
        return self.timed([lambda: self.window.player.advance(0.09)] * 60)

    def scrub(self, points, **setting):
        self.prepare(points, **setting)
        return self.dragged(self.within("scrubber"), 0.49 * self.find("scrubber").width(), 0)

    def alpha_drag(self, points, **setting):
        self.prepare(points, **setting)
        return self.dragged(self.within("alpha-slider", 0.4), 0.35 * self.find("alpha-slider").width(), 0)

    def zoom(self, points, panel="data-panel"):
        self.prepare(points)
        # In and out at three places, so that no pass finds the pictures of the last.
        spots = [self.within(panel, *place) for place in ((0.6, 0.5), (0.4, 0.6), (0.8, 0.4))]
        return self.timed(partial(self.wheel, spot, turn) for spot in spots for turn in [1] * 15 + [-1] * 15)

    def pan(self, points, panel="data-panel"):
        self.prepare(points)
        return self.dragged(self.within(panel), 70, 30, RIGHT)

    def hover(self, points):
        self.prepare(points)
        handle, spots = (
            self.window.windowHandle(),
            [self.spot("data", *points[n % 10]) for n in range(FRAMES)],
        )
        return self.timed(lambda spot=spot: QTest.mouseMove(handle, spot) for spot in spots)

    def undo(self, points):
        self.point_drag(points)
        return self.timed([lambda: self.keys("Ctrl+Z"), lambda: self.keys("Ctrl+Y")] * (FRAMES // 2))

    def rotate(self, points, **setting):
        self.prepare(points, **setting)
        return self.dragged(self.within("bowl-panel"), 120, 20)

    def zigzag_scrub(self, points):
        """A run just under its limit, which is still crossing the valley at step 100,000."""
        self.prepare(points)
        return self.scrub(points, run=replace(self.scene.run, alpha=self.frame.trace.limit * 0.99999))

    def six_runs(self, points, gesture, **setting):
        self.prepare(points)
        run, limit = self.scene.run, self.frame.trace.limit
        kept = tuple(replace(run, alpha=limit * share) for share in (0.01, 0.03, 0.1, 0.3, 0.6, 0.9))
        return gesture(points, step=1000, kept=kept, **setting)

    def on_two_screens(self, gesture, points, **setting):
        """On the console, until the class's window, at a projector's size, has been painted too."""
        self.choose("present-in-window")
        seen, painted = self.window.presenter.class_window, []
        # Beside the console, since a window that is covered is not painted.
        seen.setGeometry(self.window.geometry().right() + 1, 0, 1280, 720)
        for panel in seen.panel_grid.panels.values():
            panel.paint = partial(self._counted, panel.paint)
        data = seen.panel_grid.panels[PanelName.DATA]
        data.paint = lambda painter, paint=data.paint: (painted.append(1), paint(painter))
        self.window.activateWindow()
        QTest.qWait(300)
        times = gesture(points, **setting)
        assert len(painted) >= len(times), "the class's window was not live"
        self.choose("leave")
        return times

    def pen_stroke(self, points):
        self.prepare(points)
        self.choose("pen")
        times = self.dragged(self.within("data-panel"), 70, 30)
        self.choose("pen")
        return times

    def idle(self, seconds):
        """Milliseconds for each round of the event loop, which is how long input would have waited."""
        times, end = [], time.perf_counter() + seconds
        while time.perf_counter() < end:
            began = self.clock()
            QApplication.processEvents()
            times.append(1000 * (self.clock() - began))
            time.sleep(0.002)
        return times

    def turn_pages(self, pause=0.1):
        """The time of each turn of the built-in lecture, and of each round of idle work between turns."""
        self.store.edit_document(lambda _: saving.built_in())
        times, waits = [], self.idle(2)
        while pages.has_next(self.store.document):
            # Some turns change only text, so a new document is the proof, and not a painted panel.
            before, began = self.store.document, self.clock()
            self.keys("PgDown")
            self.settle()
            times.append(1000 * (self.clock() - began))
            assert self.store.document is not before
            self.window.player.finish()
            self.settle()
            waits += self.idle(pause)
        return times, waits

    def work(self, points: Points):
        """Each piece of work by name, as a function that times it."""
        theta, line, point, step = (
            partial(each, points) for each in (self.theta_drag, self.line_drag, self.point_drag, self.step)
        )
        # With x far from 0 the valley is narrow, and the verdict tries out remedies.
        narrow = partial(self.point_drag, Points.of(points.xy[0] + 30, points.xy[1]))
        adam, stochastic, minibatch = (
            Run(method=each) for each in (Method.ADAM, Method.STOCHASTIC, Method.MINIBATCH)
        )
        both_cuts = showing(Option.CUT, Option.CROSS_CUT)
        two_screens = partial(self.on_two_screens, layout="Descent")

        def beside(panel):
            return lambda scene: panels.open_beside(scene, panel)

        return {
            "θ drag, contours alone": partial(theta, enlarged=PanelName.CONTOUR),
            "step, contours alone": partial(step, enlarged=PanelName.CONTOUR),
            "θ drag, four panels": partial(theta, layout="Descent"),
            "step, four panels": partial(step, layout="Descent"),
            "add a point, four panels": partial(self.add_point, points, layout="Descent"),
            "point drag, four panels": partial(point, layout="Descent"),
            "θ drag, two screens": partial(two_screens, self.theta_drag, points),
            "point drag, two screens": partial(
                self.on_two_screens, self.point_drag, points, layout="Descent"
            ),
            "θ drag": theta,
            "step": step,
            "play": partial(self.play, points),
            "scrub": partial(self.scrub, points),
            "point drag": point,
            "zoom": partial(self.zoom, points),
            "pan": partial(self.pan, points),
            "zoom the contours and bowl": partial(self.zoom, points, "contour-panel"),
            "pan the contours and bowl": partial(self.pan, points, "contour-panel"),
            "bowl rotation": partial(self.rotate, points),
            "bowl rotation, hills": partial(self.rotate, points, hilly=True),
            "pointing at points": partial(self.hover, points),
            "undo and redo": partial(self.undo, points),
            "pen stroke": partial(self.pen_stroke, points),
            "α drag at step 10,000": partial(self.alpha_drag, points, step=10_000),
            "scrub a 100,000-step zigzag": partial(self.zigzag_scrub, points),
            "θ drag, squares": partial(theta, options=showing(Option.SQUARES)),
            "θ drag, absolute error": partial(theta, measure=Measure.ABSOLUTE),
            "θ drag, nudge": partial(theta, edit=nudging.toggle_nudge),
            "θ drag, pulls": partial(theta, options=showing(Option.PULLS)),
            "θ drag, slices": partial(theta, options=both_cuts),
            "θ drag, fog": partial(theta, options=showing(Option.FOG)),
            "θ drag, derivation": partial(line, edit=beside(PanelName.DERIVATION)),
            "step, algorithm": partial(step, edit=beside(PanelName.ALGORITHM)),
            "step, working and compass": partial(step, options=showing(Option.NEXT_STEP, Option.COMPASS)),
            "step, stochastic": partial(step, run=stochastic),
            "point drag, normal equation": partial(
                point, panels=frozenset({PanelName.DATA, PanelName.NORMAL_EQUATION})
            ),
            "point drag, pulls and slices": partial(point, options=both_cuts | {Option.PULLS}),
            "point drag, gradient field": partial(point, options=showing(Option.FIELD)),
            "point drag, absolute error": partial(point, measure=Measure.ABSOLUTE),
            "point drag, best absolute line": partial(point, options=showing(Option.ABSOLUTE_LINE)),
            "point drag at step 10,000": partial(point, step=10_000),
            "point drag, six runs of 1,000": partial(self.six_runs, points, self.point_drag),
            "point drag, Adam at step 1,000": partial(point, step=1000, run=adam),
            "point drag, mini-batch at step 1,000": partial(point, step=1000, run=minibatch),
            "point drag, Adam in a narrow valley": partial(narrow, run=adam),
            "point drag, stochastic in a narrow valley": partial(narrow, run=stochastic),
        }


def fixed_work():
    """Milliseconds for the same loop every time, so the spread of its times is the machine's own."""
    began = CLOCK()
    sum(len(f"{n / 7:.3f}") for n in range(15_000))
    return 1000 * (CLOCK() - began)


def main(width, height, sizes, names, with_lecture):
    """Each row's times at each size. With no `names`, every row that fits on the screen."""
    bench = Bench(open_window(width, height))
    work = [bench.work(Points.of(*made_up(m))) for m in sizes]
    has_room = bench.window.screen().size().width() > width + 1280
    found = {"rows": {}, "fixed": []}
    for name in names or (each for each in work[0] if has_room or "two screens" not in each):
        found["rows"][name] = [each[name]() for each in work]
        found["fixed"] += [fixed_work() for _ in range(3)]
    if with_lecture:
        found["turns"], found["waits"] = bench.turn_pages()
    return found


if __name__ == "__main__":
    print(json.dumps(main(*json.loads(sys.argv[1]))), flush=True)
    os._exit(0)
