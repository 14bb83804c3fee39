"""Among many points, the line and the point in hand can still be seen."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from thetalab.geometry.density import Density

SIZES = [100, 600, 5000]


def load_band(hand, m, noise=0.9):
    """In order of x, as files often are, with the line through their middle."""
    x = np.linspace(1, 9, m)
    hand.keys("5")
    hand.load(x, 2 + 0.7 * x + np.random.default_rng(4).normal(0, noise, m))
    hand.type("theta0-field", "2")
    hand.type("theta1-field", "0.7")


def colours_at(hand, spots):
    picture = hand.window.grab().toImage()
    return [picture.pixelColor(spot) for spot in spots]


@pytest.mark.parametrize("m", SIZES)
def test_the_line_shows_all_the_way_through_a_crowd(hand, m):
    load_band(hand, m)
    found = colours_at(hand, [hand.spot("data", x, 2 + 0.7 * x) for x in np.linspace(2, 8, 30)])
    assert all(colour.blue() > colour.red() + 100 for colour in found)


@pytest.mark.parametrize("m", SIZES)
def test_a_kept_run_leaves_the_hypothesis_in_view(hand, m):
    load_band(hand, m)
    hand.keys("End", "K")
    theta0, theta1 = hand.frame.line
    found = colours_at(hand, [hand.spot("data", x, theta0 + theta1 * x) for x in np.linspace(2, 7, 30)])
    assert all(colour.blue() > colour.red() + 100 for colour in found)


def test_a_pile_of_squares_stays_see_through(hand):
    hand.keys("2")
    hand.load(np.linspace(80, 90, 40), np.linspace(20, 9, 40))
    hand.choose("squares")
    hand.choose("errors")
    found = colours_at(hand, [hand.spot("data", x, 4) for x in np.linspace(80, 82, 20)])
    assert 120 < np.median([colour.blue() for colour in found]) < 230


def test_a_batch_stands_out_of_a_cloud(hand):
    load_band(hand, 50_000)
    hand.choose("stochastic")
    at, colours = hand.spot("data", *hand.scene.points[hand.frame.batch[0]]), hand.store.theme.colours
    found = colours_at(hand, [at, at + QPoint(0, 7)])
    assert [colour.name() for colour in found] == [colours.data, colours.paper]


@pytest.mark.parametrize("m", SIZES)
@pytest.mark.parametrize("outlier", [False, True])
def test_points_that_lie_on_the_line_show_beside_it(hand, m, outlier):
    load_band(hand, m, noise=0)
    if outlier:
        hand.click(hand.spot("data", 1, 8))
        hand.move(QPoint(1, 1))
    for x in np.linspace(2, 8, 12):
        across = [hand.spot("data", x, 2 + 0.7 * x) + QPoint(0, down) for down in range(-6, 7)]
        assert min(colour.blue() for colour in colours_at(hand, across)) < 130


@pytest.mark.parametrize("m", SIZES)
@pytest.mark.parametrize("playing", [False, True])
def test_the_point_in_hand_is_marked_above_a_crowd(hand, m, playing):
    load_band(hand, m)
    if playing:
        hand.keys("Space")
        hand.window.player.timer.stop()
    points = hand.scene.points
    hand.press(hand.spot("data", *points[m // 2]))
    hand.move(hand.spot("data", 3, 5.5))
    hand.window.player.advance(0.2)
    hand.window.player.advance(0.25)
    (index,) = np.flatnonzero((hand.scene.points.xy != points.xy).any(axis=0))
    at, colours = hand.spot("data", *hand.scene.points[index]), hand.store.theme.colours
    found = colours_at(hand, [at, at - QPoint(0, 10)])
    assert [colour.name() for colour in found] == [colours.data, colours.highlight]


@pytest.mark.parametrize("m", SIZES)
def test_a_point_that_was_only_clicked_goes_back_into_the_crowd(hand, m):
    load_band(hand, m)
    before = hand.find("data-panel").grab().toImage()
    hand.click(hand.spot("data", *hand.scene.points[m // 2]))
    hand.click(hand.within("working-panel", 0.1, 0.95))
    assert hand.store.selected is None
    assert hand.find("data-panel").grab().toImage() == before


def test_zooming_back_out_counts_no_point_again(hand, monkeypatch):
    load_band(hand, 5000)
    at, counted, count = hand.within("data-panel"), [], Density.of
    monkeypatch.setattr(Density, "of", lambda *asked: counted.append(asked) or count(*asked))
    for _ in range(12):
        hand.wheel(at, 1)
    going_in = len(counted)
    for _ in range(12):
        hand.wheel(at, -1)
    assert len(counted) == going_in > 0
    hand.check_painted()
