"""The targets that an author is offered can be met, and are not met already."""

from dataclasses import replace

import numpy as np
import pytest

from thetalab import examples
from thetalab.model import edits
from thetalab.model.frame import Frame
from thetalab.model.scene import Scene
from thetalab.practice import goals
from thetalab.practice.authoring import usual_part, warnings_for
from thetalab.practice.question import Ask, Part, Question

NINE = edits.load(Scene(), *examples.nine())


@pytest.mark.parametrize(
    "scene", [NINE, edits.load(Scene(), *examples.three()), replace(NINE, through_origin=True)]
)
def test_the_usual_targets_can_be_met(scene):
    frame = Frame(scene)
    cost, steps = (usual_part(ask, scene) for ask in (Ask.COST_BELOW, Ask.CONVERGES_WITHIN))
    assert not goals.met(cost, frame)
    assert goals.met(cost, Frame(edits.set_theta(scene, frame.problem.minima[0])))
    runs = (edits.change_run(scene, alpha=share * frame.trace.limit) for share in np.linspace(0.5, 0.99, 50))
    assert any(goals.met(steps, Frame(edits.go_to_end(each))) for each in runs)


@pytest.mark.parametrize(
    ("part", "warning"),
    [
        (Part(Ask.CONVERGES_WITHIN, target=1), "too low"),
        (Part(Ask.CONVERGES_WITHIN, target=5000), "Pressing Play"),
        (Part(Ask.DEEPEST_VALLEY), "Pressing Play"),
        (Part(Ask.TRIES, target=3), "Hide one first"),
    ],
)
def test_a_target_that_is_out_of_reach_or_needs_no_work_is_warned_of(part, warning):
    assert warning in " ".join(warnings_for(Question((part,)), NINE))
