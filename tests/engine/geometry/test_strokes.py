"""Pen strokes: their limits, their geometry, and keeping them with a page."""

import math
from dataclasses import replace

import numpy as np
import pytest

from thetalab import saving
from thetalab.geometry.strokes import MOST_STROKE_POINTS, Stroke, corners, distances
from thetalab.lecture import kept_ink
from thetalab.lecture.document import Document, Page, Stage
from thetalab.model import ink
from thetalab.model.scene import Scene
from thetalab.refusal import InputError

A, B, C = (Stroke("data", "x, y", (n, 0.0, n, 1.0)) for n in (1.0, 2.0, 3.0))


def drawn(*strokes):
    return ink.draw(Scene(), strokes)


@pytest.mark.parametrize(
    "xy", [(), (1.0,), (math.nan, 0.0), (0.0, math.inf), (-1e121, 0.0), (0.0, 0.0) * (MOST_STROKE_POINTS + 1)]
)
def test_a_stroke_beyond_the_limits_is_refused(xy):
    with pytest.raises(InputError, match="pen stroke"):
        Stroke("data", "x, y", xy)


def test_distances_are_to_the_segment_and_not_to_its_line():
    segments = np.array([(0, 0, 10, 0), (6, 8, 9, 12), (3, 0, 3, 0)], float).T
    assert distances(segments, np.array([[3.0], [4.0]])).tolist() == pytest.approx([4, 5, 4])


@pytest.mark.parametrize("seed", range(5))
def test_a_thinned_line_stays_within_the_tolerance(seed):
    points = np.random.default_rng(seed).normal(0.5, 1, (2, 200)).cumsum(axis=1)
    kept = points[:, corners(points, 1.0)]
    segments = np.concatenate([kept[:, :-1], kept[:, 1:]])
    assert kept.shape[1] < 120
    assert max(distances(segments, each[:, None]).min() for each in points.T) <= 1.0


def test_keeping_writes_only_the_ink_to_this_stage_and_the_later_ones():
    stages = Stage("", drawn(A)), Stage("", drawn(A)), Stage("", replace(drawn(A, C), x_name="size"))
    live = replace(drawn(B), x_name="changed by the class")
    document = kept_ink.keep(Document(live, (Page("", stages),), stage_index=1))
    scenes = [stage.scene for stage in document.page.stages]
    assert scenes == [drawn(A), drawn(B), replace(drawn(C, B), x_name="size")]
    assert not kept_ink.differs_from_page(document)
    assert saving.loads(saving.dumps(document)) == document
