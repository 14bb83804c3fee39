"""A correction reaches the later stages that shared the point, and nothing else does."""

from dataclasses import replace

import pytest

from thetalab.lecture.corrections import carried
from thetalab.lecture.document import Stage
from thetalab.model import edits
from thetalab.model.scene import Scene
from thetalab.regression.points import Points

QUESTION = Scene(Points.of([1, 2, 3], [10, 20, 30]))
LATER = (
    Stage("the same", QUESTION, picked=2),
    Stage("an outlier", edits.move_point(QUESTION, 1, 2, 99), picked=2),
    Stage("twice", edits.duplicate_points(QUESTION)),
    Stage("other data", Scene(Points.of([7], [8]), x_name="age")),
)
AS_WRITTEN = [[10, 20, 30], [10, 99, 30], [10, 20, 30] * 2, [8]]


@pytest.mark.parametrize(
    ("after", "heights"),
    [
        (edits.move_point(QUESTION, 0, 1, 11), [[11, 20, 30], [11, 99, 30], [11, 20, 30] * 2, [8]]),
        (edits.move_point(QUESTION, 1, 2, 21), [[10, 21, 30], [10, 99, 30], [10, 21, 30] * 2, [8]]),
        (edits.remove_point(QUESTION, 0), [[20, 30], [99, 30], [20, 30] * 2, [8]]),
        (
            edits.add_point(QUESTION, 4, 40),
            [[10, 20, 30, 40], [10, 99, 30, 40], [10, 20, 30] * 2 + [40], [8]],
        ),
        (edits.clear(QUESTION), AS_WRITTEN),
        (edits.load(QUESTION, Points.of([5, 6], [7, 8]), "size"), AS_WRITTEN),
    ],
)
def test_what_carries(after, heights):
    assert [stage.scene.points.xy[1].tolist() for stage in carried(QUESTION, after, LATER)] == heights


@pytest.mark.parametrize(("removed", "picked"), [(0, 1), (2, None)])
def test_the_lit_point_stays_the_same_point(removed, picked):
    stages = carried(QUESTION, edits.remove_point(QUESTION, removed), LATER)
    assert [stage.picked for stage in stages[:2]] == [picked] * 2


def test_an_axis_name_carries_to_the_stages_that_had_the_old_one():
    stages = carried(QUESTION, replace(QUESTION, x_name="size"), LATER)
    assert [stage.scene.x_name for stage in stages] == ["size", "size", "size", "age"]
