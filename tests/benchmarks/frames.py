"""Frame times: from a real input event to the finished repaint of every visible panel."""

import math
import time
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hand import LEFT, PLAIN, RIGHT, Hand
from thetalab import saving
from thetalab.lecture import pages
from thetalab.methods import Method
from thetalab.model import edits
from thetalab.model.scene import Option, PanelName, Scene
from thetalab.regression.measures import Measure
from thetalab.regression.points import Points
from thetalab.runs.run import Run

FRAMES = 100


def showing(*options):
    return Scene().options | set(options)


class Bench(Hand):
    def __init__(self, window):
        super().__init__(window)
        self.paints = 0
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

    def prepare(self, points, layout="All", step=20, **changes):
        self.window.player.pause()
        scene = replace(edits.use_layout(edits.load(Scene(), points), layout), step=step, **changes)
        self.store.edit_document(lambda document: type(document)(scene))
        self.move(QPoint(1, 1))

    def timed(self, actions):
        """Milliseconds for each action that repainted something."""
        times, count = [], 0
        for action in actions:
            before, began = self.paints, time.perf_counter()
            action()
            self.settle()
            count += 1
            if self.paints > before:
                times.append(1000 * (time.perf_counter() - began))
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

    def point_drag(self, points, **setting):
        self.prepare(points, **setting)
        before = self.scene.points
        # One in the middle, clear of the line's handles.
        index = int(np.abs(points.xy[0] - 5).argmin())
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

    def turn_pages(self):
        self.store.edit_document(lambda _: saving.built_in())
        times = []
        while pages.has_next(self.store.document):
            times += self.timed([lambda: self.keys("PgDown")])
            self.window.player.finish()
            self.settle()
        return times

    def work(self, points: Points):
        """Each piece of work by name, as a function that times it."""
        contour_alone = {"enlarged": PanelName.CONTOUR}
        return {
            "θ drag, contours alone": lambda: self.theta_drag(points, **contour_alone),
            "step, contours alone": lambda: self.step(points, **contour_alone),
            "θ drag, default layout": lambda: self.theta_drag(points, layout="Descent"),
            "add a point, default layout": lambda: self.add_point(points, layout="Descent"),
            "point drag, default layout": lambda: self.point_drag(points, layout="Descent"),
            "θ drag, two screens": lambda: self.on_two_screens(self.theta_drag, points, layout="Descent"),
            "point drag, two screens": lambda: self.on_two_screens(self.point_drag, points, layout="Descent"),
            "θ drag": lambda: self.theta_drag(points),
            "step": lambda: self.step(points),
            "play": lambda: self.play(points),
            "scrub": lambda: self.scrub(points),
            "point drag": lambda: self.point_drag(points),
            "zoom": lambda: self.zoom(points),
            "pan": lambda: self.pan(points),
            "zoom the contours, and so the bowl": lambda: self.zoom(points, "contour-panel"),
            "pan the contours, and so the bowl": lambda: self.pan(points, "contour-panel"),
            "bowl rotation": lambda: self.rotate(points),
            "α drag at step 10,000": lambda: self.alpha_drag(points, step=10_000),
            "point drag at step 10,000, default layout": lambda: self.point_drag(
                points, step=10_000, layout="Descent"
            ),
            "point drag at step 10,000": lambda: self.point_drag(points, step=10_000),
            "point drag, six runs, default layout": lambda: self.six_runs(
                points, self.point_drag, layout="Descent"
            ),
            "point drag, six runs of 1,000": lambda: self.six_runs(points, self.point_drag),
            "scrub a 100,000-step zigzag": lambda: self.zigzag_scrub(points),
            "θ drag with squares": lambda: self.theta_drag(points, options=showing(Option.SQUARES)),
            "θ drag, absolute error": lambda: self.theta_drag(points, measure=Measure.ABSOLUTE),
            "point drag, Adam at step 1,000": lambda: self.point_drag(
                points, step=1000, run=Run(method=Method.ADAM)
            ),
            "point drag, absolute error": lambda: self.point_drag(points, measure=Measure.ABSOLUTE),
            "point drag, best absolute line": lambda: self.point_drag(
                points, options=showing(Option.ABSOLUTE_LINE)
            ),
            "step, with its working and compass": lambda: self.step(
                points, options=showing(Option.NEXT_STEP, Option.COMPASS)
            ),
            "point drag with the gradient field": lambda: self.point_drag(
                points, options=showing(Option.FIELD)
            ),
            "step, stochastic": lambda: self.step(points, run=Run(method=Method.STOCHASTIC)),
            "point drag, mini-batch at step 1,000": lambda: self.point_drag(
                points, step=1000, run=Run(method=Method.MINIBATCH)
            ),
            "pointing at points": lambda: self.hover(points),
            "undo and redo": lambda: self.undo(points),
            "bowl rotation, hills": lambda: self.rotate(points, hilly=True),
        }
