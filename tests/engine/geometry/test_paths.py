"""Which steps of a path are drawn, and the values written on rings."""

from dataclasses import replace

import numpy as np
import pytest

import textbook
from thetalab import examples
from thetalab.explain.picture_caption import run_caption
from thetalab.geometry import contours
from thetalab.geometry.paths import path_marks, steps_to_draw
from thetalab.geometry.thinning import clipped
from thetalab.methods import Method
from thetalab.model import edits
from thetalab.model.frame import Frame
from thetalab.model.scene import Scene
from thetalab.model.view_fitting import framed, zoomed_to_paths
from thetalab.regression.bowl import Theta
from thetalab.runs.run import Run

NINE = framed(edits.load(Scene(), *examples.nine()))
VIEW = NINE.views.contour


def at(step, **run):
    return Frame(replace(NINE, run=Run(**run), step=step))


def marks_of(frame):
    steps = steps_to_draw(frame.live, VIEW)
    pixels = frame.trace.path(frame.step)[:, steps] * [[400 / VIEW.width], [300 / VIEW.height]]
    return path_marks(steps, pixels, frame.trace.noisy)


def length(segments):
    seen = clipped(segments, -500, 500)
    return np.hypot(*(seen[2:] - seen[:2])).sum()


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("alpha", [0.001, 0.05, 0.15, 0.155, 0.16, 0.3])
@pytest.mark.parametrize("start", [Theta(0, 0), Theta(-5, 1.2)])
def test_no_path_is_long_enough_to_be_a_smear(method, alpha, start):
    marks = marks_of(at(2000, alpha=alpha, method=method, start=start))
    assert length(marks.bold) + length(marks.arcs) < 2500
    assert len(marks.steps) <= 620


def test_a_long_zigzag_keeps_both_ends_and_both_sides():
    steps = steps_to_draw(at(100_000, alpha=at(0).trace.limit * 0.99999).live, VIEW)
    assert (steps[0], steps[-1]) == (0, 100_000)
    assert len(steps) <= 620
    assert 0.45 < (steps % 2).mean() < 0.55


@pytest.mark.parametrize("alpha", [0.16, 0.3])
def test_a_diverging_path_ends_at_its_first_step_out_of_view(alpha):
    frame = at(60, alpha=alpha)
    held = [VIEW.holds(*frame.trace.theta(step)) for step in steps_to_draw(frame.live, VIEW)]
    assert held == [True] * (len(held) - 1) + [False]


def test_only_hops_that_retrace_each_other_are_bowed():
    assert marks_of(at(3, alpha=0.15)).arcs.size
    assert not marks_of(at(3, alpha=0.05)).arcs.size
    assert not marks_of(at(3, alpha=0.15, start=Theta(-5, 1.2))).arcs.size


@pytest.mark.parametrize(("alpha", "step", "shown"), [(0.05, 400, 400), (0.15, 50, 50), (0.3, 40, 3)])
def test_zooming_fills_the_view_with_the_path(alpha, step, shown):
    frame = at(step, alpha=alpha)
    view, path = zoomed_to_paths(frame.scene).views.contour, frame.trace.path(shown)
    assert all(view.holds(*theta, margin=0.1) for theta in path.T)
    assert max(np.ptp(path, axis=1) / (view.width, view.height)) > 0.7


@pytest.mark.parametrize("zoom", [1e-3, 0.1, 1, 30, 1e6])
@pytest.mark.parametrize("centre", [(0.138, 0.723), (3, 1)])
def test_each_ring_has_the_cost_that_is_written_on_it(zoom, centre):
    rings = contours.round_rings(at(0).bowl, VIEW.zoomed(zoom, zoom, *centre))
    written = np.array([float("".join(text.split())) for text in rings.texts])
    assert (np.diff(written) > 0).all()
    assert textbook.cost(*NINE.points.xy, *rings.segments[:2]) == pytest.approx(
        written[rings.owners], rel=1e-11
    )


def test_a_pictures_caption_gives_alpha_the_step_and_whether_the_run_has_converged():
    assert run_caption(at(12, alpha=0.05)) == "α = 0.05 · step 12 · not converged"
    assert run_caption(at(5000, alpha=0.05)) == "α = 0.05 · step 5000 · converged"
    assert run_caption(at(9, alpha=0.3)) == "α = 0.3 · step 9 · diverged"
    both = replace(at(5000, alpha=0.05).scene, kept=(Run(alpha=1e-5),))
    assert run_caption(Frame(both)) == "step 5000 · not converged: 1 of 2 runs"
