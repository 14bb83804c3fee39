"""check_run, on paths from a plain loop, kept in the ways that people keep them."""

import random

import numpy as np
import pytest

import thetalab
from thetalab.checking import compare_run
from thetalab.checking.step_maps import StepMaps
from thetalab.maths.cost import Theta
from thetalab.regression.points import Points

X, Y = [1, 2, 3, 4, 6], [2, 3, 5, 4, 9]


def descent(x=X, y=Y, alpha=0.05, steps=30, start=(0.0, 0.0), bug=None, keep=float):
    def derivatives(a, b):
        errors = [a + b * xi - yi for xi, yi in zip(x, y, strict=True)]
        return sum(errors) / len(x), sum(e * xi for e, xi in zip(errors, x, strict=True)) / len(x)

    path = [start]
    for _ in range(steps):
        a, b = path[-1]
        d0, d1 = derivatives(a, b)
        d0, d1 = {
            None: (d0, d1),
            "no-m": (d0 * len(x), d1 * len(x)),
            "wrong-sign": (-d0, -d1),
            "no-x": (d0, d0),
            "doubled": (2 * d0, 2 * d1),
            "swapped": (d1, d0),
            "sequential": (d0, derivatives(a - alpha * d0, b)[1]),
            "other-alpha": (0.3 * d0, 0.3 * d1),
            "unknown": (d0 + 1, d1),
        }[bug]
        path.append((keep(a - alpha * d0), keep(b - alpha * d1)))
    return path


KEPT = {
    "whole": lambda path: path,
    "no start": lambda path: path[1:],
    "4 decimals": lambda path: np.round(path, 4),
    "3 decimals, no start": lambda path: np.round(path, 3)[1:],
    "4 digits": lambda path: [[float(f"{value:.3e}") for value in row] for row in path],
    "columns": lambda path: [np.array(row).reshape(2, 1) for row in path],
    "two rows": lambda path: np.array(path).T,
    "single": lambda path: np.array(path, np.float32),
    "single, rounded": lambda path: np.array(path, np.float32).round(4),
    "slope first": lambda path: [row[::-1] for row in path],
}


@pytest.mark.parametrize("kept", KEPT)
@pytest.mark.parametrize("start", [(0.0, 0.0), (1.0, -0.5)])
@pytest.mark.parametrize("bug", [None, "no-m", "wrong-sign", "no-x", "doubled", "swapped", "sequential"])
def test_each_bug_however_the_path_is_kept(bug, start, kept):
    assert thetalab.check_run(X, Y, KEPT[kept](descent(bug=bug, start=start)), 0.05).mistake == bug


def test_right_runs_are_never_called_wrong():
    chance = random.Random(1)
    for _ in range(400):
        m, size, height = chance.randint(1, 12), 10 ** chance.randint(-1, 3), 10 ** chance.randint(0, 4)
        x, y = ([chance.uniform(-0.3, 1) * scale for _ in range(m)] for scale in (size, height))
        alpha = chance.choice([0.01, 0.3, 1, 1.9, 2.5, 50]) / (1 + sum(v * v for v in x) / m)
        start = chance.choice([(0.0, 0.0), (1.0, 1.0), (chance.random(), chance.random())])
        keep = chance.choice([float, float, lambda value: round(value, 4)])
        path = descent(x, y, alpha, chance.choice([3, 10, 300]), start, keep=keep)
        kept = chance.choice(list(KEPT)) if keep is float else "whole"
        with np.errstate(all="ignore"):
            path = KEPT[kept](path)
        if not np.any(path):  # rounding has left nothing to judge
            with pytest.raises(thetalab.InputError, match="only zeros"):
                thetalab.check_run(x, y, path, alpha)
            continue
        found = thetalab.check_run(x, y, path, alpha)
        assert found.ok, (kept, x, y, alpha, path[:3], found)


@pytest.mark.parametrize("bug", ["other-alpha", "unknown"])
def test_runs_outside_the_catalogue(bug):
    assert thetalab.check_run(X, Y, descent(bug=bug), 0.05).mistake == bug


def test_right_code_is_told_what_alpha_and_x_do():
    diverged = descent(alpha=5, steps=400)
    assert np.isnan(diverged[-1][0])
    large = [1000 * x for x in X]
    for x, path, alpha, words in [
        (X, diverged, 5, "too large"),
        (X, descent(alpha=1e-5), 1e-5, "so small"),
        (large, descent(large, alpha=1e-8), 1e-8, "scale of x"),
    ]:
        found = thetalab.check_run(x, Y, path, alpha)
        assert found.ok
        assert words in found.sentence


def test_paths_that_were_kept_badly():
    theta = np.array(thetalab.best_fit(X, Y)[:2])
    for path, mistake in [
        ([theta] * 5, "same-rows"),
        ([(0.3, 1.1)] * 5, "same-rows"),
        (descent(start=(9, 9), keep=int), "integers"),
        ([*descent(steps=3), (np.nan, np.nan)], "not-a-number"),
        ([(np.nan, np.nan)] * 3, "not-a-number"),
        (descent(steps=500)[::100], None),
    ]:
        assert thetalab.check_run(X, Y, path, 0.05).mistake == mistake


def test_the_comparison_marks_the_first_step_that_differs():
    right = descent(steps=8)
    theirs = right[:5] + descent(start=right[4], steps=4, bug="no-x")[1:]
    for path in (theirs, theirs[1:], np.round(theirs, 3)[1:]):
        found = compare_run(X, Y, path, 0.05)
        assert (found.first_difference, found.run.start, found.steps) == (5, (0, 0), range(9))
        assert found.right == pytest.approx(np.array(right))
    assert compare_run(X, Y, right, 0.05).first_difference is None


@pytest.mark.parametrize("path", [[], [1, 2, 3], [[1, 2, 3]] * 4, "text", None, [(0, 0)]])
def test_what_is_not_a_path_is_refused(path):
    with pytest.raises(thetalab.InputError, match="path"):
        thetalab.check_run(X, Y, path, 0.05)


@pytest.mark.parametrize(
    ("bug", "mistake", "words"),
    [
        ("overwrites", "overwrites", "replaced"),
        ("each-example", "each-example", "stochastic"),
        ("never-reset", "never-reset", "back to 0"),
        ("divided in place", "never-reset", "back to 0"),
        ("stale-gradient", "stale-gradient", "only at the start"),
    ],
)
@pytest.mark.parametrize("kept", KEPT)
def test_slips_in_the_loop(bug, mistake, words, kept):
    rows, path, total = np.column_stack([np.ones(len(X)), X]), [np.zeros(2)], np.zeros(2)
    for _ in range(10):
        theta = path[-1]
        total = total * {"never-reset": len(X), "divided in place": 1}.get(bug, 0)
        total = (total + rows.T @ (rows @ path[0 if bug == "stale-gradient" else -1] - Y)) / len(X)
        if bug == "each-example":
            for row, y in zip(rows, Y, strict=True):
                theta = theta - 0.02 * (row @ theta - y) * row
        else:
            theta = theta * (bug != "overwrites") - 0.02 * total
        path.append(theta)
    found = thetalab.check_run(X, Y, KEPT[kept](path), 0.02)
    assert found.mistake == mistake and words in found.sentence


@pytest.mark.parametrize("m", [1, 2, 7, 1000, 1001, 2345])
@pytest.mark.parametrize("spread", [0.0, 3.0])
def test_the_quick_maps_take_the_steps_that_the_catalogue_takes_on_every_point(m, spread):
    chance, theta = np.random.default_rng(m), Theta(0.7, -1.3)
    x = 2 + spread * chance.random(m)
    y = x + chance.normal(size=m)
    for step, mistake in StepMaps(Points.of(x, y), 0.001).wrong():
        wanted = mistake.work(theta, x, y, 0.001).after
        assert step.after(np.array(theta)) == pytest.approx(wanted, rel=1e-11), mistake.id
