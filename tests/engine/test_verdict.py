"""The verdict names the true cause, and its remedy helps."""

from dataclasses import replace

import pytest

from textbook import NINE, THREE, H
from thetalab.frame import Frame
from thetalab.points import Points
from thetalab.run import Method, Run
from thetalab.scene import Scene
from thetalab.verdict import verdict

LONG_VALLEY = list(range(4, 15)), [4.3, 5.7, 7.2, 4.8, 7, 8.8, 8, 8.3, 10.8, 7.6, 10]


@pytest.mark.parametrize("data", [THREE, NINE, H, LONG_VALLEY])
@pytest.mark.parametrize("share", [1e-3, 0.1, 0.5, 0.99, 0.9999])
def test_a_remedy_for_a_slow_run_shortens_it(data, share):
    scene = Scene(Points.of(*data))
    scene = replace(scene, run=Run(alpha=share * Frame(scene).trace.limit))
    steps, remedy = Frame(scene).trace.forecast(), verdict(Frame(scene)).remedy
    assert (remedy is not None) == (steps > 5000)
    if remedy:
        assert Frame(remedy.apply(scene)).trace.forecast() < steps / 2


@pytest.mark.parametrize(
    ("method", "alpha", "step", "words"),
    [
        (Method.MINIBATCH, 0.3, 3, "too large"),
        (Method.ADAM, 1000, 1, "so large"),
        (Method.STOCHASTIC, 0.01, 50, "noise"),
        (Method.STOCHASTIC, 0.15, 1000, "above where it began"),
        (Method.ADAM, None, 312, "can shake loose"),
    ],
)
def test_the_other_methods_blame_what_is_to_blame(method, alpha, step, words):
    assert (
        words in verdict(Frame(Scene(Points.of(*NINE), run=Run(alpha=alpha, method=method), step=step))).text
    )
