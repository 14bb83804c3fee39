"""Feature scaling, and the other methods."""

from collections.abc import Iterator
from dataclasses import replace

from thetalab.base.number_text import number, roughly
from thetalab.examples import Example, nine
from thetalab.explain.verdict import steps_to_get_near
from thetalab.methods import Method
from thetalab.model import edits
from thetalab.model.notation import pair
from thetalab.model.scene import Option
from thetalab.regression.bowl import hypothesis
from thetalab.regression.points import Points
from thetalab_resources.script.draft import ALPHA, CONTOUR, COST, DATA, HISTORY, STEPS, Draft


def _four_houses() -> Example:
    points = Points.of([1000, 1500, 2000, 2500], [200, 280, 370, 450])
    return Example(points, "Size (sq ft)", "Price ($1000s)", "Made-up data")


def scaling() -> Iterator[Draft]:
    page = (
        Draft("Real units", _four_houses())
        .using(DATA, CONTOUR, COST, ALPHA, STEPS)
        .alpha(0.01)
        .hide(Option.LIMIT)
    )
    page.say(
        "Four houses, in square feet. α = 0.01 was a cautious choice on our small examples. Is it cautious here?"
    )
    limit = number(page.frame.trace.limit or 0)
    yield (
        page.show(Option.LIMIT)
        .set(step=3)
        .say(
            f"It explodes at once. With x in the thousands, a tiny change in θ₁ moves the line a long way, and the limit on α is only {limit}."
        )
    )

    page = (
        Draft("When is it finished?", _four_houses())
        .using(DATA, HISTORY, COST)
        .alpha(1e-7)
        .hide(Option.MINIMUM)
    )
    page.view(CONTOUR, -25, 50, 0.13, 0.21).say(
        "So we take α = 1e−7 and run 10\u202f000 steps. Watch J. How will we know when it has converged?"
    )
    page.set(step=10_000).say(
        f"J has settled at {page.j}, and the last few thousand steps changed almost nothing. Are we done?"
    )
    bowl, left = page.frame.problem.bowl, roughly(steps_to_get_near(page.frame))
    yield (
        page.show(Option.MINIMUM)
        .using(CONTOUR, HISTORY, COST)
        .say(
            f"No. The best line has θ = {pair(bowl.bottom)} and J = {number(bowl.least_cost)}, about {left} steps away. We are crawling along the floor of a very long valley."
        )
    )

    page = Draft("Changing the units", _four_houses()).using(DATA, CONTOUR, COST).show(Option.EQUAL_AXES)
    page.say(
        "On equal axes the valley is so long that its rings look like straight lines. The units of x made it so. What if we measure x differently?"
    )
    page.do(edits.toggle_scaling).alpha(1.0)
    page.say(
        "Take away the mean of x and divide by its standard deviation. The rings become circles, so downhill points straight at the minimum. How many steps will α = 1 need?"
    )
    line = page.set(step=1, predict_x=1800.0).frame.line
    yield page.say(
        f"One. In square feet again, that is θ = {pair(line)}, and h(1800) = {number(hypothesis(line, 1800.0))}. Scaling changes the journey and leaves the answer alone."
    )


def methods() -> Iterator[Draft]:
    page = (
        Draft("A few points at a time", nine())
        .using(DATA, CONTOUR, COST)
        .line(3, 0.5)
        .alpha(0.035)
        .do(edits.set_method, Method.STOCHASTIC)
    )
    page.view(CONTOUR, -1, 3.6, -0.6, 1.4)
    page.say(
        "With millions of examples, one batch step is slow. Stochastic descent looks at just one, the point in the ring. What will its path be like?"
    )
    page.set(step=1000).say(
        "Drunken, but cheap. Each point pulls its own way, so θ jitters about the minimum and never quite settles. Can we have something in between?"
    )
    yield (
        page.do(edits.set_method, Method.MINIBATCH)
        .set(step=1000)
        .say(
            "Mini-batch descent averages a few points, four here, and the path is calmer. Most large models are trained this way."
        )
    )

    page = (
        Draft("Remembering earlier steps", nine())
        .using(CONTOUR, HISTORY)
        .line(3, 0.5)
        .alpha(0.01)
        .view(CONTOUR, -1, 3.6, -0.9, 1.4)
    )
    plain = page.scene.run
    rolling, adam = replace(plain, method=Method.MOMENTUM), replace(plain, method=Method.ADAM, alpha=0.1)
    page.set(kept=(plain, rolling), run=rolling).say(
        "Momentum keeps most of its last step, like a ball that rolls. It has the same α as batch descent here. Which will get along the valley first?"
    )
    page.set(step=150).say(
        "Momentum, by far. Its swings across the valley cancel, while its progress along the valley adds up."
    )
    yield page.set(kept=(plain, rolling, adam), run=adam).say(
        "Adam also gives each parameter a step size of its own. Under all of them is the idea that you now know: measure the cost, find its slope, step downhill."
    )
