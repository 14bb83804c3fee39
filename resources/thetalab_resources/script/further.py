"""The optional chapters: feature scaling, and other methods of descent."""

from collections.abc import Iterator
from dataclasses import replace

from thetalab.base.number_text import grouped, number, roughly
from thetalab.examples import Example, nine
from thetalab.explain.verdict import steps_to_get_near
from thetalab.methods import Method
from thetalab.model import edits
from thetalab.model.notation import pair
from thetalab.model.scene import Option
from thetalab.practice.question import Ask
from thetalab.regression.points import Points
from thetalab_resources.script.draft import ALPHA, CONTOUR, COST, DATA, HISTORY, STEPS, Draft


def _four_houses() -> Example:
    points = Points.of([1000, 1500, 2000, 2500], [200, 280, 370, 450])
    return Example(points, "Size (sq ft)", "Price ($1000s)", "Made-up data")


def scaling() -> Iterator[Draft]:
    page = Draft("Real units", _four_houses()).using(DATA, HISTORY, COST, ALPHA, STEPS).alpha(0.01)
    page.hide(Option.LIMIT, Option.MINIMUM).show(Option.LOG_COST).history(-0.2, 4.3, 0, 46)
    page.aloud().ask(Ask.ALPHA_OUTCOME, "Choose how the run goes.").say(
        "Four new houses, in plain square feet. In the fog we used α = 0.01. What will α = 0.01 do here?"
    )
    yield (
        page.show(Option.LIMIT)
        .set(step=4)
        .say(
            "It **explodes**. With $x$ in the thousands, a tiny change in θ₁ swings the line a long way.\n"
            "The limit on α is only {{limit}}."
        )
    )

    page = Draft("When is it finished?", _four_houses()).using(DATA, HISTORY, COST).alpha(1e-7)
    page.hide(Option.MINIMUM, Option.LIMIT).show(Option.LOG_COST).set(last_step=10_000)
    page.aloud().choose(
        "The lowest cost is…",
        "about the same | Look at θ₀. It has hardly left 0, and the line misses both end points.",
        "* far lower",
    )
    page.view(CONTOUR, -25, 50, 0.13, 0.21).set(step=10_000).say(
        f"So we take α = 1e−7. After {grouped(10_000)} steps, $J$ has gone flat at {page.j}. "
        "Is that near the lowest cost?"
    )
    yield (
        page.show(Option.MINIMUM)
        .using(CONTOUR, HISTORY, COST)
        .say(
            "It is not. The lowest cost is {{best J}}, "
            f"about {roughly(steps_to_get_near(page.frame))} steps away.\n"
            "We are crawling along the floor of a very long valley."
        )
    )

    page = Draft("Changing the units", _four_houses()).using(CONTOUR).beside().show(Option.EQUAL_AXES)
    page.aloud().choose(
        "The cause is…",
        "the small α | α sets the steps. It does not change the bowl.",
        "* the units of x",
        "too few houses | More houses of these sizes would give the same shape.",
    )
    page.say("On equal axes, that valley is so long that its rings look straight. What made it so long?")
    page.do(edits.toggle_scaling).alpha(1.0).say(
        "The units of $x$ did. **Scale** it: take away its mean, and divide by its standard deviation.\n"
        "The rings become circles.\nHow many steps will α = 1 need?"
    )
    yield page.set(step=1).say(
        f"**One.** Back in square feet:\nθ = {pair(page.frame.line)}, " + "and $h(1800)$ = {{h(1800)}}."
    )

    page = Draft("Check: scaling", _four_houses()).alone()
    page.choose(
        "You get a different…",
        "* number of steps",
        "best line | Convert θ back to square feet, and it is the same line.",
        "lowest cost | The same line makes the same errors.",
    )
    yield page.lines(
        "You scale the feature and train again. What changes?",
        "Only **the number of steps**. The best line, its cost and its predictions stay the same.",
    )


def methods() -> Iterator[Draft]:
    page = Draft("A few points at a time", nine()).using(DATA, CONTOUR).hide(Option.ERRORS, Option.MINIMUM)
    page.line(1.6, 0.7).alpha(0.035)
    page.aloud().choose(
        "The path will…",
        "be as smooth as before | Each step listens to one point, and the points disagree.",
        "* stagger",
    )
    page.do(edits.set_method, Method.STOCHASTIC).view(CONTOUR, 1.25, 1.66, 0.05, 0.78).say(
        "With millions of examples, one batch step is slow. **Stochastic** descent looks at just one. "
        "What will the path be like?"
    )
    page.set(step=18).say("Each point pulls its own way, so θ staggers. But every step is cheap.")
    yield (
        page.do(edits.set_method, Method.MINIBATCH)
        .set(step=18)
        .say(
            f"**Mini-batch** descent averages a few points, here {number(page.scene.run.batch_size)}, "
            "and the path is calmer.\nMost large models are trained this way."
        )
    )

    page = Draft("Remembering earlier steps", nine()).using(CONTOUR, HISTORY).line(3, 0.5).alpha(0.01)
    page.history(-4, 158, -0.2, 3)
    plain = page.view(CONTOUR, -0.3, 3.3, -0.45, 1).scene.run
    rolling, adam = replace(plain, method=Method.MOMENTUM), replace(plain, method=Method.ADAM, alpha=0.1)
    page.aloud().choose(
        "The faster will be…",
        "batch descent | Along the valley floor every step points the same way. What if they add up?",
        "* momentum",
    )
    page.set(kept=(plain, rolling), run=rolling).say(
        "**Momentum** keeps most of its last step, like a rolling ball. "
        "With the same α, will momentum beat batch descent?"
    )
    page.set(step=150).say("It will. It swings across the valley at first, but it gathers speed along it.")
    yield page.set(kept=(plain, rolling, adam), run=adam).say(
        "**Adam** also gives each parameter a step size of its own."
    )

    page = Draft("Check: other methods", nine()).alone()
    page.choose(
        "Choose one.",
        "Yes, α must be too large | That rule is for batch descent. One point can pull away from the minimum.",
        "* Not necessarily",
    )
    yield page.lines(
        "In stochastic descent, $J$ rises at one step. Is something wrong?",
        "**Not necessarily.** One point can pull the wrong way. Watch the trend over many steps.",
    )

    yield (
        Draft("One idea", nine())
        .alone()
        .say(
            "Scaling reshapes the bowl. Mini-batches make each step cheaper. Momentum speeds along the valley.\n"
            "Under all of them is the idea that you now know:\n"
            "==measure the cost, find its gradient, and step downhill.=="
        )
    )
