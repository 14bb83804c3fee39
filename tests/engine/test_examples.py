"""The examples hold the published figures, and the generator does what its settings say."""

import numpy as np
import pytest

from thetalab.examples import EXAMPLES, INTERCEPT, generated
from thetalab.refusal import InputError

SETTINGS = {"slope": -1.5, "noise": 2.0, "outliers": 0, "m": 20_000, "seed": 3}


def points(**changes):
    return generated(**SETTINGS | changes).points.xy


def test_anscombes_four_sets_differ_but_share_one_line():
    quartet = [make().points for name, make in EXAMPLES.items() if name.startswith("Anscombe")]
    assert len({each.xy.tobytes() for each in quartet}) == 4
    for each in quartet:
        assert np.polyfit(*each.xy, 1) == pytest.approx([0.5, 3.0], abs=0.003)
        assert np.corrcoef(each.xy)[0, 1] == pytest.approx(0.816, abs=0.001)


@pytest.mark.parametrize(
    ("name", "m", "line"),
    [
        ("Income and food (Engel, 1857)", 235, [0.4852, 147.475]),
        ("Stack loss (Brownlee, 1965)", 21, [1.0203, -44.132]),
    ],
)
def test_real_sets_give_their_well_known_lines(name, m, line):
    data = EXAMPLES[name]().points
    assert len(data) == m
    assert np.polyfit(*data.xy, 1) == pytest.approx(line, rel=1e-4)


@pytest.mark.parametrize("name", [name for name in EXAMPLES if not name.endswith("points")])
def test_a_credit_is_given_and_fits_the_panels_corner(name):
    assert 0 < len(EXAMPLES[name]().credit) <= 40


def test_generated_points_follow_the_settings_and_say_that_they_are_made_up():
    x, y = points()
    assert np.polyfit(x, y, 1) == pytest.approx([-1.5, INTERCEPT], abs=0.08)
    assert np.std(y + 1.5 * x) == pytest.approx(2.0, rel=0.02)
    assert "Made-up" in generated(**SETTINGS).credit


def test_the_seed_alone_decides_the_luck():
    assert np.array_equal(points(m=10), points(m=50)[:, :10])
    assert not np.array_equal(points(m=10), points(m=10, seed=4))


@pytest.mark.parametrize("noise", [0.0, 2.0])
def test_outliers_move_just_that_many_points_a_long_way(noise):
    moved = np.abs(points(outliers=7, noise=noise) - points(noise=noise))[1]
    assert np.count_nonzero(moved) == np.count_nonzero(moved >= 6 * max(noise, 1.5)) == 7


@pytest.mark.parametrize(
    ("setting", "value", "reason"),
    [
        ("slope", float("nan"), "slope"),
        ("noise", -1, "noise"),
        ("outliers", 20_001, "outliers"),
        ("m", 0, "points"),
        ("m", 10**12, "points"),
        ("seed", 2**32, "seed"),
    ],
)
def test_a_setting_out_of_range_is_refused(setting, value, reason):
    with pytest.raises(InputError, match=reason):
        points(**{setting: value})
