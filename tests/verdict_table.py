"""Scenes, and what the verdict says of each. A button is in square brackets."""

from dataclasses import replace

from textbook import NINE, THREE, H
from thetalab import best_fit
from thetalab.examples import EXAMPLES
from thetalab.methods import Method
from thetalab.model.frame import Frame
from thetalab.model.scene import DEFAULT_OPTIONS, Option, Scene
from thetalab.regression.bowl import Theta
from thetalab.regression.points import Points
from thetalab.runs.run import Run, Update

SYMMETRIC = [-1, 0, 1], [-1, 0, 1]
CENTRED = [-2, -1, 0, 1, 2], [6, 6, 9, 8, 11]
SCHOOL = EXAMPLES["School and poverty (US, 2009)"]().points.xy
HILLS = None
END = "where play stops"


def scene(
    data,
    alpha=None,
    step=0,
    *,
    start=(0, 0),
    method="batch",
    update="simultaneous",
    seed=0,
    hidden=None,
    **rest,
):
    run = Run(Theta(*map(float, start)), alpha, Method(method), Update(update), seed=seed)
    made = Scene(hilly=True) if data is HILLS else Scene(Points.of(*data))
    made = replace(made, **{"run": run, "options": DEFAULT_OPTIONS - {hidden}, **rest})
    return replace(made, step=Frame(made).end if step is END else step)


TABLE = [
    (scene(([], [])), "No points yet. Click in the data plot to add one."),
    (scene(NINE), "Ready. It needs about 1400 steps to converge."),
    (scene(THREE, 3 / 14, through_origin=True), "Ready. It needs 1 step to converge."),
    (scene(NINE, method="stochastic"), "Ready. Play runs stochastic descent from here."),
    (scene(NINE, start=best_fit(*NINE)[:2]), "At the minimum. The gradient is 0 here, so θ stays put."),
    (
        scene(([0, 0], [1, 2]), through_origin=True),
        "At the minimum. Every x is 0, so θ₁ makes no difference.",
    ),
    (
        scene(([2], [3])),
        "Ready. It needs 20 steps to converge. "
        "One point fits any line through it, so there is no single best line.",
    ),
    (
        scene(([5, 5, 5], [1, 2, 3]), step=2),
        "Descending. Not converged: 17 steps to go. All x are equal, so there is no single best line.",
    ),
    (
        scene(([1, 2, 3], [4, 4, 4])),
        "Ready. It needs about 1500 steps to converge. All y are equal, so the best line is flat.",
    ),
    (
        scene(THREE, step=END),
        "Converged after 1458 steps. A perfect fit: the line passes through every point.",
    ),
    (scene(NINE, step=2), "Descending. Not converged: about 1400 steps to go."),
    (scene(NINE, step=15), "As good as the eye can tell. Not converged: about 1400 steps to go."),
    (scene(THREE, 0.1, 1, through_origin=True), "Descending. Not converged: 21 steps to go."),
    (scene(NINE, step=1350), "As good as the eye can tell. Not converged: 55 steps to go."),
    (scene(NINE, step=END), "Converged after 1405 steps. The gradient is 0 here, so θ stays put."),
    (
        scene(NINE, step=END, method="adam"),
        "Converged after 312 steps. More steps can shake θ loose from the minimum.",
    ),
    (
        scene(NINE, 0.15, 3),
        "Oscillating. Steps overshoot, but less each time: α = 0.15 is under the limit of 0.1560.",
    ),
    (scene(NINE, 0.15, 3, hidden=Option.LIMIT), "Oscillating. The next step turns back on the last one."),
    (
        scene(NINE, 0.156),
        "Ready. It needs about 58 000 steps to converge. α is very near its limit. [Use α = 0.05]",
    ),
    (
        scene(NINE, 1e-4),
        "Ready. It needs over 320 000 steps to converge. α is far smaller than it could be. [Use α = 0.05]",
    ),
    (scene(NINE, 0.3), "This will diverge. α = 0.3 is above this data’s limit of 0.1560. [Use α = 0.05]"),
    (scene(NINE, 0.3, 2), "Diverging. α = 0.3 is above this data’s limit of 0.1560. [Use α = 0.05]"),
    (scene(NINE, 0.3, END), "Diverged. α = 0.3 is above this data’s limit of 0.1560. [Use α = 0.05]"),
    (
        scene(NINE, 0.3, END, hidden=Option.LIMIT),
        "Diverged. α is too large, so the steps grow out of control.",
    ),
    (
        scene(NINE, 0.157, 1, start=(-3.5, 1.75)),
        "This will diverge. α = 0.157 is above this data’s limit of 0.1560. [Use α = 0.05]",
    ),
    (
        scene(THREE, 0.42858, END, through_origin=True),
        "Diverging. α = 0.42858 is above this data’s limit of 0.42857. [Use α = 0.1]",
    ),
    (
        scene(THREE, 3 / 7, through_origin=True),
        "This will oscillate for ever. "
        "α = 0.4286 is exactly this data’s limit, so the swings never die down. [Use α = 0.1]",
    ),
    (
        scene(CENTRED, 1, 5),
        "Oscillating for ever. α = 1 is exactly this data’s limit, so the swings never die down. "
        "[Use α = 0.2]",
    ),
    (
        scene(SYMMETRIC, 2.5),
        "Ready. It needs 35 steps to converge. A lucky start: from most others, α = 2.5 diverges.",
    ),
    (scene(SYMMETRIC, 2.5, 2), "Oscillating. A lucky start: from most others, α = 2.5 diverges."),
    (
        scene(SYMMETRIC, 2.5, END),
        "Converged after 35 steps. A lucky start: from most others, α = 2.5 diverges.",
    ),
    (scene(SYMMETRIC, 2, 1), "Oscillating. A lucky start: from most others, α = 2 never settles."),
    (
        scene(SYMMETRIC, 2, END),
        "Converged after 13 steps. A lucky start: from most others, α = 2 never settles.",
    ),
    (scene(NINE, step=10, method="momentum"), "J went up. Speed left from earlier steps carried θ uphill."),
    (scene(NINE, step=3, method="momentum"), "J went up. Speed left from earlier steps carried θ uphill."),
    (
        scene(NINE, 2, 1, update="sequential"),
        "Diverging. α is too large, so the steps grow out of control. [Use α = 0.05]",
    ),
    (scene(NINE, 1.05, 1, update="sequential"), "J went up. The last step was too long, and overshot."),
    (scene(NINE, 1.05, 6, update="sequential"), "Oscillating. The next step turns back on the last one."),
    (scene(NINE, 1000, 1, method="adam"), "J went up. The last step was too long, and overshot."),
    (
        scene(THREE, step=2, method="minibatch"),
        "Descending. The batch holds every point, so this is plain batch descent.",
    ),
    (
        scene(NINE, step=5, method="stochastic"),
        "Noisy descent. Each step sees only some points, so J can go up as well as down.",
    ),
    (
        scene(NINE, 0.15, 1000, method="stochastic"),
        "J is above where it began. A smaller α does better. [Use α = 0.01]",
    ),
    (
        scene(NINE, 0.15, 3000, method="stochastic", seed=8),
        "Noisy descent. A smaller α does better. [Use α = 0.01]",
    ),
    (
        scene(NINE, 0.3, END, method="minibatch"),
        "Diverged. α is too large, so the steps grow out of control. [Use α = 0.01]",
    ),
    (
        scene(NINE, step=100_000, method="stochastic"),
        "Stopped at 100 000 steps. It has not converged, and a run holds no more steps.",
    ),
    (
        scene(H),
        "Ready. It needs over 370 million steps to converge. "
        "The valley is 6000 times as long as wide; the axes are stretched. [Scale x]",
    ),
    (
        scene(H, step=1),
        "Descending. Not converged: over 370 million steps to go. "
        "The valley is 6000 times as long as wide; the axes are stretched. [Scale x]",
    ),
    (
        scene(H, step=1, options=DEFAULT_OPTIONS | {Option.EQUAL_AXES}),
        "Descending. Not converged: over 370 million steps to go. "
        "The valley is 6000 times as long as it is wide. [Scale x]",
    ),
    (
        scene(H, step=END),
        "Stopped at 100 000 steps. Not converged: over 370 million steps to go. [Continue] [Scale x]",
    ),
    (scene(H, step=1, hidden=Option.MINIMUM), "Descending."),
    (
        scene(SCHOOL, step=50, method="stochastic"),
        "Noisy descent. The valley is 2300 times as long as wide; the axes are stretched. [Scale x]",
    ),
    (
        scene(SCHOOL, step=50, method="minibatch"),
        "Noisy descent. The valley is 2300 times as long as wide; the axes are stretched. [Scale x]",
    ),
    (
        scene(SCHOOL, step=50, method="momentum"),
        "J went up. The valley is 2300 times as long as wide; the axes are stretched. [Scale x]",
    ),
    (
        scene(SCHOOL, step=50, method="adam"),
        "J went up. The valley is 2300 times as long as wide; the axes are stretched. [Scale x]",
    ),
    (
        scene(SCHOOL, step=50, update="sequential"),
        "Descending. The valley is 2300 times as long as wide; the axes are stretched. [Scale x]",
    ),
    (
        scene(NINE, start=(0, -1e30)),
        "Ready. It needs about 9200 steps to converge. The start is very far from the minimum. [Start at 0]",
    ),
    (
        scene(NINE, step=1, kept=(Run(alpha=0.01),)),
        "Descending (α = 0.05). Not converged: about 1400 steps to go.",
    ),
    (
        scene(NINE, 0.05, 1, kept=(Run(Theta(1, 1), 0.05),)),
        "Descending (start: (0, 0)). Not converged: about 1400 steps to go.",
    ),
    (
        scene(NINE, 0.05, END, kept=(Run(Theta(1, 1), 0.05),)),
        "Converged after 1405 steps from (0, 0). The gradient is 0 here, so θ stays put.",
    ),
    (scene(HILLS), "Not linear regression. This made-up cost has three valleys. Click to pick a start."),
    (scene(HILLS, step=END, start=(-0.2, 1)), "Converged after 48 steps. This is the deepest valley."),
    (
        scene(HILLS, step=END, start=(0.4, 1)),
        "Converged after 59 steps. This is only a local minimum: another valley is deeper.",
    ),
    (scene(HILLS, step=END, start=(0.4, 1), hidden=Option.MINIMUM), "Converged after 59 steps."),
    (
        scene(HILLS, step=3, start=(0.4, 1), method="stochastic"),
        "Descending. Not converged: 56 steps to go.",
    ),
    (scene(HILLS, 2, 20, start=(0.4, 1)), "Descending. A smaller α does better. [Use α = 0.1]"),
    (
        scene(HILLS, 30, END, start=(0.4, 1)),
        "Diverged. α is too large, so the steps grow out of control. [Use α = 0.1]",
    ),
]
