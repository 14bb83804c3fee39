"""The chapter that introduces gradient descent: the idea, the derivative and the learning rate."""

from collections.abc import Iterator

from thetalab.base.number_text import grouped, number
from thetalab.examples import nine
from thetalab.model import nudging
from thetalab.model.scene import Option
from thetalab.practice.question import Ask
from thetalab_resources.script.cost_shape import through_origin
from thetalab_resources.script.draft import ALPHA, CONTOUR, CURVE, HISTORY, STEPS, Draft

_RULE = r"$$\theta_1 := \theta_1 - \alpha \, \textcolor{path}{\frac{dJ}{d\theta_1}}$$"


def pages() -> Iterator[Draft]:
    yield from _the_idea()
    yield from _the_derivative()
    yield from _the_learning_rate()


def _the_idea() -> Iterator[Draft]:
    page = Draft("Lost in the fog", nine()).using(CONTOUR).beside().show(Option.FOG).hide(Option.LIMIT)
    page.view(CONTOUR, -0.7, 2.9, -0.1, 2.1).line(2, 1.8).alpha(0.01).say(
        "You stand on our bowl in thick fog. You can feel only the tilt at your feet: the gradient.\n"
        "At the bottom, we will say that you have **converged**.\nHow do you get there?"
    )
    page.set(step=1).say("Take one small step downhill.")
    page.set(step=8).say("Feel again, and step again.")
    page.run_to_end().say("On level ground you stop.")
    yield page.hide(Option.FOG).say(
        "That is **gradient descent**. It never needed the map.",
        private="Click any other start and press Space.",
    )

    page = Draft("Which way is downhill?", nine()).using(CONTOUR).show(Option.EQUAL_AXES).hide(Option.LIMIT)
    page.beside().aloud().line(1.25, 1).view(CONTOUR, -0.2, 2.0, 0.2, 1.35).choose(
        "It goes…",
        "straight at the star | In the fog you cannot see the star. Only the ground at your feet counts.",
        "* straight across the ring",
        "along the ring | The cost does not change along a ring.",
    )
    page.say("Look all round you. Which way goes down most steeply?")
    yield page.show(Option.COMPASS).say(
        "It leaves the ring at a **right angle**. It need not head for the star.",
        private="The angle looks right only because both axes have the same scale here. Drag the dot about.",
    )


def _the_derivative() -> Iterator[Draft]:
    page = through_origin("How steep is the ground?").using(CURVE).beside().hide(Option.TANGENT)
    page.view(CURVE, -0.6, 1.6, -1, 4.6).set(nudge=1.0).say(
        "Three points again. Nudge θ₁ from 0, and draw the **chord**. Divide the change in $J$ by the nudge.\n"
        f"- A nudge of 1 gives {_ratio(page)}.",
        private="Drag the end of the chord, or press [ and ], to try other nudges.",
    )
    for nudge in 0.5, 0.1, 0.01:
        page.set(nudge=nudge).say(f"- A nudge of {number(nudge)} gives {_ratio(page)}.")
    yield (
        page.set(nudge=None)
        .show(Option.TANGENT)
        .say(
            "The chord becomes the **tangent**. Its steepness is the **derivative**:\n"
            r"$$\textcolor{path}{\frac{dJ}{d\theta_1}} = " + number(page.frame.gradient[1], 5) + "$$"
        )
    )

    page = through_origin("The derivative shows the way").using(CURVE).beside().line(0, 2).alpha(0.1)
    page.view(CURVE, -0.85, 2.85, -1.1, 5.5).say(
        f"At θ₁ = 2 the derivative is **positive**, {number(page.frame.gradient[1])}. Downhill is to the left."
    )
    page.line(0, 0).say(
        f"At θ₁ = 0 it is **negative**, {number(page.frame.gradient[1])}. Downhill is to the right."
    )
    page.say("One rule covers both: go against the sign.\n" + _RULE)
    worked = rf"0 - {page.frame.trace.alpha} \cdot ({number(page.frame.gradient[1])}) = {page.slopes(1)}"
    yield page.set(step=1).say(
        f"Read := as “becomes”. The **learning rate** α sets the step’s size.\n$$\\theta_1 := {worked}$$"
    )


def _the_learning_rate() -> Iterator[Draft]:
    page = through_origin("How long is a step?").using(CURVE).alpha(0.1).hide(Option.TANGENT).aloud()
    page.view(CURVE, -0.12, 1.2, -0.35, 2.7).choose(
        "The steps will…",
        "stay the same | A step is α times the derivative. Does the derivative stay the same?",
        "grow | Is the curve steeper or flatter near the bottom?",
        "* shrink",
    )
    page.say("We keep α at 0.1 for the whole run. Will every step be the same length?")
    yield page.set(step=5).say(
        f"They **shrink by themselves**: θ₁ goes {page.slopes(3)}.\n"
        "The ground flattens, so the derivative fades. There is no need to turn α down."
    )

    page = through_origin("A small α").using(CURVE).alpha(0.005).hide(Option.TANGENT).aloud()
    page.choose(
        "They get about…",
        "* a tenth of the way",
        "half-way | The first step is only 0.005 times the derivative, and the rest are shorter.",
        "all the way | Five steps did not quite get there with twenty times this α.",
    )
    page.view(CURVE, -0.12, 1.2, -0.35, 2.7).say(
        "Small steps sound safe, so let us take α = 0.005. How far will the same five steps get?"
    )
    page.set(step=5).say("They get only as far as θ₁ = {{θ1}}.")
    yield page.run_to_end().say(
        f"A small α is safe but **slow**. This one needs {grouped(page.frame.end)} steps."
    )

    page = through_origin("A large α").using(CURVE).alpha(0.3).hide(Option.TANGENT).aloud()
    page.choose(
        "It lands…",
        "short of the minimum | With α = 0.1 it got almost half-way. This step is three times as long.",
        "on the minimum | With α = 0.1 the step was 0.4667. This one is three times as long.",
        "* past the minimum",
    )
    page.beside().view(CURVE, -0.12, 1.9, -0.3, 2.6).say(
        "So let us take big steps, with α = 0.3. Where will the first one land?"
    )
    page.set(step=1).say(f"It **overshoots** the minimum, to θ₁ = {page.slopes(1)}.")
    yield (
        page.view(CURVE, 0.7, 1.48, -0.05, 0.45)
        .set(step=3)
        .say(f"Look closer. Each overshoot is smaller: θ₁ goes {page.slopes(3)}. It still converges.")
    )

    page = (
        through_origin("Too large an α").using(CURVE, ALPHA, STEPS).beside().alpha(0.3).hide(Option.TANGENT)
    )
    page.ask(Ask.DIVERGES, "Find such an α, and run it.").view(CURVE, -1.7, 3.9, -1.5, 15)
    page.aloud().say("At α = 0.3 the overshoots died away. Can you find an α that makes $J$ grow?")
    page.alpha(3 / 7).set(step=4).say(
        f"At α = 3/7, θ₁ goes {page.slopes(3)} for ever. This is the limit for these points."
    )
    page.alpha(0.5).show(Option.LIMIT)
    yield page.set(step=3).say(
        f"At α = 0.5, θ₁ goes {page.slopes(3)}. Each step lands somewhere steeper. It **diverges**."
    )

    page = through_origin("At the minimum").using(CURVE, ALPHA, STEPS).beside().alpha(0.1)
    page.view(CURVE, -0.7, 2.4, -1.3, 4.5).aloud()
    page.ask(Ask.CONVERGES_WITHIN, "Find an α that converges within 5 steps. Use two decimals.", target=5.0)
    page.say("With just one parameter, a single step can be enough. Which α lands on the minimum?")
    page.alpha(3 / 14).set(step=1).say("It is α = 3/14, half of the limit. What will the next step do?")
    page.using(HISTORY, ALPHA, STEPS).set(step=5).history(-0.3, 5.4, -0.4, 2.7)
    yield page.say(
        f"Nothing: θ₁ goes {page.slopes(3)}. The tangent was flat, and α times 0 is 0. It **stays put**."
    )

    page = through_origin("Check: one step").using(CURVE).line(0, 1.6).alpha(0.25)
    page.ask(Ask.NEXT_THETA1, "The new θ₁")
    page.view(CURVE, -0.2, 2.2, -0.4, 2.6).say(
        "At θ₁ = {{θ1}} the derivative is {{dJ/dθ1}}. With α = {{α}}, where does one step go?"
    )
    start, derivative = page.frame.theta.theta1, page.frame.gradient[1]
    yield page.set(step=1).say(
        f"It goes to {number(start)} − {number(page.frame.trace.alpha)} × {number(derivative)} = "
        f"**{page.slopes(1)}**, just past the bottom."
    )


def _ratio(page: Draft) -> str:
    """ΔJ/Δθ for the page's nudge."""
    chord = nudging.chord_of(page.frame)
    assert chord
    return number(chord.rise / chord.run, 5)
