"""Each claim of the verdict against an independent loop, and each remedy against the run that it replaces."""

import random
import re
from dataclasses import replace
from itertools import islice, takewhile

import numpy as np
import pytest

import textbook
from textbook import NINE, THREE, H
from thetalab import descend
from thetalab.explain.verdict import caveat, verdict
from thetalab.methods import Method
from thetalab.model import edits
from thetalab.model.frame import Frame
from thetalab.model.scene import Option
from thetalab.regression.hills import HILLS as LANDSCAPE
from thetalab.runs.batches import batches
from thetalab.runs.trace import Status, Trace
from verdict_table import CENTRED, END, HILLS, SYMMETRIC, scene

LONG_VALLEY = list(range(4, 15)), [4.3, 5.7, 7.2, 4.8, 7, 8.8, 8, 8.3, 10.8, 7.6, 10]
METHODS = [{"method": method.value} for method in Method]
METHODS += [{"update": "sequential"}, {}]
SEEDS = range(250)


class Loop:
    """A scene's run by the textbook's loop, for `steps` steps or until θ is out of all bounds."""

    def __init__(self, made, steps):
        self.scene, trace = made, Frame(made).trace
        if not made.hilly:
            self.x, self.y = (
                trace.problem.scaling.feature(made.points.xy[0]).tolist(),
                made.points.xy[1].tolist(),
            )
            self.rows = (
                batches(len(self.x), made.run, 0, steps + 1) if made.run.method.record.samples else None
            )
        every = textbook.path(self.gradient, made.run.label, trace.alpha, tuple(trace.start))
        self.path = np.array(
            list(takewhile(lambda theta: max(map(abs, theta)) < 1e120, islice(every, steps + 1)))
        )
        if made.hilly:
            self.costs = LANDSCAPE.cost(*self.path.T)
            self.best = np.array(LANDSCAPE.nearest_minimum(self.path[-1]))
            self.least = LANDSCAPE.cost(*self.best)
        else:
            columns = np.column_stack([np.full(len(self.x), not made.through_origin), self.x])
            self.best = np.linalg.lstsq(columns, self.y, rcond=None)[0]
            self.costs = textbook.cost(self.x, self.y, *self.path.T)
            self.least = textbook.cost(self.x, self.y, *self.best)
        self.distances = np.abs(self.path - self.best).max(axis=1) / max(1, *np.abs(self.best))
        self.final_excess = self.costs[-len(self.costs) // 5 :].mean() - self.least

    def gradient(self, step, theta0, theta1):
        if self.scene.hilly:
            return LANDSCAPE.gradient(theta0, theta1)
        rows = range(len(self.x)) if self.rows is None else self.rows[step]
        first, second = textbook.gradient(
            [self.x[i] for i in rows], [self.y[i] for i in rows], theta0, theta1
        )
        return 0.0 if self.scene.through_origin else first, second

    def move(self, step):
        return self.path[step] - self.path[step - 1]

    @property
    def blows_up(self):
        return self.costs[-1] > 1e3 * max(self.costs[0], 1)


def seeded_scene(seed):
    """Whole numbers, so that centred and symmetric data is exactly so in both loops."""
    luck = random.Random(seed)
    shape = luck.choice(["any", "any", "centred", "symmetric", "offset", "hills"])
    x = luck.sample(range(-4, 7), luck.randint(2, 7))
    y = [luck.randint(-5, 9) for _ in x]
    if shape in ("centred", "symmetric"):
        x = [
            value for size in luck.sample(range(1, 4), luck.randint(1, 2)) for value in (size / 2, -size / 2)
        ]
        y = [2 * value for value in x] if shape == "symmetric" else [luck.randint(-5, 9) for _ in x]
    elif shape == "offset":
        x = [value + 40 for value in x]
    data = HILLS if shape == "hills" else (x, y)
    start = (0, 0) if luck.random() < 0.6 and data else (luck.uniform(-3, 3), luck.uniform(-3, 3))
    options = {"start": start, "seed": seed, "through_origin": luck.random() < 0.15, **luck.choice(METHODS)}
    trace = Frame(scene(data, **options)).trace
    alpha = (trace.limit or 6 * trace.alpha) * luck.choice([0.002, 0.1, 0.3, 0.7, 0.95, 1, 1.05, 1.25, 4, 60])
    made = scene(data, luck.choice([None, alpha, alpha, alpha]), **options)
    end = Frame(made).end
    return replace(made, step=min(luck.choice([0, 1, 2, 3, 10, 40, 300, end if end < 2000 else 5]), end))


def count_in(text, pattern):
    found = re.search(pattern.replace("N", r"([\d\u202f]+)( million| billion| trillion)?"), text)
    return found and int(found[1].replace("\u202f", "")) * (10**6 if found[2] else 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_each_claim_is_true_of_an_independent_loop(seed):
    made = seeded_scene(seed)
    frame, step = Frame(made), made.step
    text, status, loop = verdict(frame).text, frame.live.status, Loop(made, step + 2500)
    if made.hilly and frame.trace.alpha > 0.5 and step > 10:
        loop = Loop(made, 10)  # long steps on the hills are chaotic, so two loops soon part
        assert loop.path[3] == pytest.approx(frame.trace.theta(3))
        return
    costs, slack = loop.costs, 1e-9 * (1 + loop.costs[step])
    rose, above_start = (step and costs[step] - costs[since] for since in (step - 1, 0))
    claims = {
        "Descending": lambda: rose < slack and above_start < slack,
        "Noisy descent": lambda: above_start < slack,
        "J went up": lambda: rose > 0,
        "above where it began": lambda: above_start > 0,
        r"^Oscillating\.|turns back": lambda: loop.move(step) @ loop.move(step + 1) < 0,
        "less each time": lambda: np.hypot(*loop.move(step + 1)) < np.hypot(*loop.move(step)),
        "too long, and overshot": lambda: rose > 0,
        "carried θ uphill": lambda: loop.move(step) @ loop.gradient(0, *loop.path[step - 1]) > 0,
        "will diverge|^Diverg|out of control": lambda: loop.blows_up,
        "^Diverg": lambda: max(rose, above_start) > 0,
        "for ever": lambda: not loop.blows_up and np.hypot(*loop.move(-1)) > 1e-7,
        "^Converged|^At the minimum": lambda: loop.distances[step] < 2e-6,
        "stays put": lambda: loop.distances[step:].max() < 1e-5,
        "Not converged": lambda: loop.distances[step:].max() > 1e-10,
        "deepest": lambda: costs[step] < LANDSCAPE.cost(*LANDSCAPE.minima[0]) + 1e-6,
        "local minimum": lambda: costs[step] > LANDSCAPE.cost(*LANDSCAPE.minima[0]) + 0.1,
        "only some points": lambda: loop.rows.shape[1] < len(loop.x),
        "holds every point": lambda: loop.rows.shape[1] == len(loop.x),
        "eye can tell": lambda: np.sqrt(2 * max(costs[step] - loop.least, 0)) <= 0.0101 * np.ptp(loop.y),
        "perfect fit": lambda: costs[step] < 1e-9,
        "lucky start": lambda: loop.distances.min() < 2e-6 and from_elsewhere(made).distances[-1] > 1e-3,
        "Ready": lambda: not loop.blows_up,
    }
    assert [pattern for pattern, holds in claims.items() if re.search(pattern, text) and not holds()] == [], (
        text
    )
    if left := count_in(text, r"(?:needs|converged:) (?:about )?N step"):
        assert loop.distances[min(step + round(1.1 * left) + 1, len(costs) - 1)] < 2e-6 or left > 2200
        assert loop.distances[step + min(left // 2, 2400) :].max() > 1e-10 or left < 3
    if count_in(text, "over N steps"):
        assert loop.distances[-1] > 1e-6
    if ratio := count_in(text, "is N times"):
        assert ratio == pytest.approx(np.linalg.cond(np.vander(loop.x, 2)), rel=0.05)
    if step:
        assert {
            Status.CONVERGED: claims["^Converged|^At the minimum"],
            Status.DESCENDING: claims["Descending"],
            Status.DIVERGED: lambda: loop.blows_up,
            Status.OSCILLATING: lambda: (
                max(rose, above_start) > 0 or loop.move(step) @ loop.move(step + 1) < 0
            ),
        }[status]()


def from_elsewhere(made):
    return Loop(
        replace(made, run=replace(made.run, start=made.run.start._replace(theta0=0.7, theta1=-0.3))), 500
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_each_remedy_ends_nearer_the_minimum_than_carrying_on(seed):
    made = seeded_scene(seed)
    remedy = verdict(Frame(made)).remedy
    if remedy is None:
        assert not (Frame(made).live.status is Status.DIVERGED and made.step)
        return
    cured = remedy.apply(made)
    assert cured.step == 0
    after, before = Loop(cured, 1000), Loop(made, made.step + 1000)
    assert after.final_excess < before.final_excess


@pytest.mark.parametrize("hidden", [Option.LIMIT, Option.MINIMUM])
def test_a_hidden_answer_shows_in_no_verdict(hidden):
    telling = r"needs|to go|as long as|far from|does better|could be|near its limit|"
    telling += (
        "limit|will |for ever|lucky|Use α" if hidden is Option.LIMIT else "eye|best line is|At the min|deep"
    )
    for seed in SEEDS:
        made = seeded_scene(seed)
        frame = Frame(edits.toggle(made, hidden))
        assert not re.search(telling, f"{verdict(frame)} {caveat(frame)}"), seed


@pytest.mark.parametrize("data", [THREE, NINE, H, LONG_VALLEY])
@pytest.mark.parametrize("share", [1e-3, 0.1, 0.5, 0.99, 0.9999])
def test_a_remedy_for_a_slow_run_shortens_it(data, share):
    made = scene(data, share * Frame(scene(data)).trace.limit)
    steps, remedy = Frame(made).trace.forecast(), verdict(Frame(made)).remedy
    assert (remedy is not None) == (steps > 5000)
    if remedy:
        assert Frame(remedy.apply(made)).trace.forecast() < steps / 2


@pytest.mark.parametrize("data", [NINE, H])
@pytest.mark.parametrize("alpha", [None, 0.3])
@pytest.mark.parametrize("method", METHODS)
def test_a_remedy_for_an_absurd_start_begins_again_from_zero(data, alpha, method):
    made = scene(data, alpha, 3, start=(2, -1e30), **method)
    found = verdict(Frame(made))
    cured = found.remedy.apply(made)
    assert (cured.run.start, cured.step, cured.scaled) == ((0, 0), 0, False)


@pytest.mark.parametrize(
    ("data", "alpha", "steps", "options", "status"),
    [
        (NINE, 0.15, 3000, {"method": "stochastic", "seed": 8}, {"descending", "oscillating"}),
        (NINE, 0.15, None, {"method": "stochastic", "seed": 8}, {"descending", "oscillating"}),
        (NINE, 0.3, None, {"method": "stochastic"}, {"diverged"}),
        (NINE, None, 10, {"method": "momentum"}, {"oscillating"}),
        (NINE, 2, 1, {"update": "sequential"}, {"diverged"}),
        (THREE, 0.42858, None, {"through_origin": True}, {"diverged"}),
        (SYMMETRIC, 2.5, None, {}, {"converged"}),
        (SYMMETRIC, 3, None, {}, {"oscillating"}),
        (([-0.001, 0, 0.001], [-1, 0, 1]), 2.5, 50, {}, {"descending"}),
        (CENTRED, 1, None, {}, {"oscillating"}),
    ],
)
def test_the_reported_status_is_what_the_run_does(data, alpha, steps, options, status):
    assert descend(*data, alpha, steps, **options).status in status


def test_a_status_does_not_depend_on_what_was_asked_before():
    made = scene(NINE, 0.17, method="stochastic", seed=8)
    steps = [5, 127, 128, 900, 2500]
    forwards, backwards = (Trace(made.problem, made.run) for _ in range(2))
    assert [forwards.status(n) for n in steps] == [backwards.status(n) for n in steps[::-1]][::-1]


def test_a_line_that_has_not_converged_has_the_best_line_beside_it():
    best = Frame(scene(NINE, step=END)).equation
    for made in (scene(NINE, step=1), scene(NINE, 0.3, END), scene(NINE, step=1, scaled=True)):
        assert caveat(Frame(made)) == f"Not converged. The best line is {best}."
    assert caveat(Frame(scene(NINE, step=1, hidden=Option.MINIMUM))) == "Not converged."
    assert caveat(Frame(scene(NINE))) == caveat(Frame(scene(NINE, step=END))) == ""


@pytest.mark.parametrize("x", [[1991, 1992, 1993], [1.7e9, 1.7e9 + 60, 1.7e9 + 90]])
def test_the_best_line_that_is_shown_checks_on_a_calculator(x):
    y = [5.9, 5.1, 9.1]
    text = caveat(Frame(scene((x, y), step=1))).replace("\u202f", "").replace("−", "-")
    intercept, slope = map(float, re.search(r"= (\S+) \+ ([\d.e-]+)", text).groups())
    assert intercept + slope * np.mean(x) == pytest.approx(np.mean(y), abs=0.02)


def test_continue_is_offered_only_to_a_run_that_is_still_gaining():
    slow = scene(H, step=END)
    carried_on = edits.go_to_end(verdict(Frame(slow)).remedy.apply(slow))
    assert Frame(carried_on).live.cost < Frame(slow).live.cost
    for stuck in (
        scene(NINE, 1e-40, END),
        scene(CENTRED, 1, END),
        scene(NINE, step=100_000, method="stochastic"),
    ):
        assert "Continue" not in str(verdict(Frame(stuck)))
