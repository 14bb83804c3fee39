"""A plot can be drawn wherever zooming and panning can take it."""

from itertools import product

import numpy as np
import pytest

from thetalab.geometry.view import View
from thetalab.model import view_fitting

MIDDLES = [0, *(sign * size for size in (1e-90, 1, 45, 60, 95, 400, 1e17, 1e100) for sign in (1, -1))]
HALVES = [0, 1e-9, 1, 1e3, 1e109]


@pytest.mark.parametrize("commands", [(), ("log-cost", "even-steps", "equal-axes", "field", "squares")])
def test_every_plot_is_drawn_at_any_place_and_size(hand, commands):
    hand.keys("5", "End")
    for command in commands:
        hand.choose(command)
    ranges = [(middle - half, middle + half) for middle, half in product(MIDDLES, HALVES)]
    for across, other in zip(ranges, np.random.default_rng(1).permutation(len(ranges)), strict=True):
        view = View.spanning(*across, *ranges[other]).panned(0, 0)
        for panel in view_fitting.PLOTS:
            hand.store.edit(lambda scene, panel=panel, view=view: view_fitting.with_view(scene, panel, view))
        hand.settle()
        assert hand.find("history-panel").mapping.view == view
        hand.check_sane()
