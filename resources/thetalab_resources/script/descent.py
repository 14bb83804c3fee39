"""Gradient descent."""

from collections.abc import Iterator

from thetalab.base.number_text import number, roughly
from thetalab.examples import nine, three
from thetalab.model import comparisons, edits, view_fitting
from thetalab.model.notation import pair
from thetalab.model.scene import Option
from thetalab.practice.question import Ask
from thetalab.regression.bowl import Theta
from thetalab_resources.script.draft import (
    ALPHA,
    BOWL,
    CONTOUR,
    COST,
    CURVE,
    DATA,
    HISTORY,
    STEPS,
    THETA,
    WORKING,
    Draft,
)
from thetalab_resources.script.parameters import through_origin


def pages() -> Iterator[Draft]:
    yield from _the_idea()
    yield from _the_learning_rate()
    yield from _the_whole_picture()


def _the_idea() -> Iterator[Draft]:
    page = Draft("Lost in the fog", nine()).using(BOWL, CONTOUR, COST).line(4, 0.6).alpha(0.03)
    page.say(
        "You are standing on the side of this bowl in thick fog. You can feel the ground under your feet and nothing else. How do you reach the bottom?"
    )
    yield page.run_to_end().say(
        "Take a small step downhill, feel the ground again, and repeat. That is gradient descent."
    )

    page = Draft("Which way is downhill?", nine()).using(CONTOUR, COST).show(Option.EQUAL_AXES).line(1.3, 0.8)
    page.view(CONTOUR, -1.6, 2.4, -0.15, 1.6).say(
        "Half of all directions go down. Which goes down fastest? Is it the one that points at the star?"
    )
    yield page.show(Option.COMPASS).say(
        "No. Look all round: the steepest way leaves the contour at a right angle. It only looks square when both axes have the same scale, as they do here."
    )

    page = through_origin("Reading the slope").using(DATA, CURVE, THETA).line(0, 2)
    page.say(
        f"The derivative is the slope of the tangent. Here it is {number(page.frame.gradient[1])}, which is positive. Should θ₁ go up or down?"
    )
    page.line(0, 0).say(
        f"Down, against the slope. On this side the slope is {number(page.frame.gradient[1])}, which is negative. Which way now?"
    )
    yield (
        page.alpha(0.1)
        .show(Option.NEXT_STEP)
        .say(
            "Up. One rule covers both sides: take a little of the slope away from θ₁. How much is set by the learning rate, α."
        )
    )

    page = (
        Draft("The update rule", nine())
        .using(CONTOUR, WORKING, COST)
        .show(Option.NEXT_STEP)
        .view(CONTOUR, -0.7, 1.0, -0.15, 1.0)
    )
    frame = page.frame
    page.say(
        f"With two parameters there are two slopes. At θ = (0, 0) they are {pair(Theta(*frame.gradient), 5)}. With α = {number(frame.trace.alpha)}, the working leads to the hollow dot. Will the slopes be the same there?"
    )
    page.set(step=1).say(
        f"No, they are gentler, so we work them out again. θ is now {pair(page.frame.theta)}, and J has fallen from {number(frame.live.cost)} to {page.j}."
    )
    yield page.set(step=2).say(
        "The same sum, with new numbers. Every step uses all m examples, which is why this is called batch gradient descent."
    )


def _the_learning_rate() -> Iterator[Draft]:
    on_the_curve = DATA, CURVE, COST, ALPHA, STEPS
    page = through_origin("How long is a step?").using(*on_the_curve).alpha(0.1).hide(Option.TANGENT)
    page.say("We keep α at 0.1 for the whole run. Will all the steps be the same length?")
    yield page.set(step=6).say(
        f"No: θ₁ goes {page.slopes(3)}. A step is α times the slope, and the slope fades near the bottom. There is no need to turn α down."
    )

    page = through_origin("A small α").using(*on_the_curve).alpha(0.005).hide(Option.LIMIT, Option.TANGENT)
    page.say("Small steps sound safe, so let us take α = 0.005. What does that safety cost?")
    yield (
        page.show(Option.LIMIT)
        .run_to_end()
        .say(
            f"Time. It gets there, but it needs about {roughly(page.frame.end)} steps for three points on a straight line."
        )
    )

    page = (
        through_origin("A large α")
        .ask(Ask.DIVERGES)
        .using(*on_the_curve)
        .alpha(0.3)
        .hide(Option.LIMIT, Option.TANGENT)
    )
    page.say("Then why not take big steps? Here α is 0.3. Where will the first step land?")
    page.set(step=4).say(
        f"Past the bottom: θ₁ goes {page.slopes(3)}. Each overshoot is smaller, so it still converges. What about α = 3/7?"
    )
    page.alpha(3 / 7).set(step=6).say(
        f"θ₁ goes {page.slopes(3)} for ever. This α is exactly the limit for these points. And a little more, α = 0.5?"
    )
    page.alpha(0.5).show(Option.LIMIT).view(CURVE, -4.2, 6.2, -6, 55).set(step=5)
    yield page.say(
        f"θ₁ goes {page.slopes(3)}. Each step lands somewhere steeper, which makes the next one longer. The descent diverges."
    )

    page = (
        through_origin("Arriving at the minimum")
        .ask(Ask.CONVERGES_WITHIN, target=3.0)
        .using(*on_the_curve)
        .alpha(0.1)
        .hide(Option.LIMIT)
    )
    page.say(
        "Between too small and too large there is an α that lands on the minimum in one step. Once it is there, what will the next step do?"
    )
    yield (
        page.alpha(3 / 14)
        .show(Option.LIMIT)
        .set(step=3)
        .say(
            f"Nothing. With α = 3/14, θ₁ goes {page.slopes(3)}. The tangent is flat at the bottom, and α times 0 is 0."
        )
    )

    page = (
        Draft("Reading the cost at each step", nine())
        .line(3, 0.5)
        .do(comparisons.compare_alphas)
        .using(CONTOUR, HISTORY)
    )
    small, right, large = (number(run.alpha or 0) for run in page.scene.kept)
    page.say(
        f"Three runs start together, with α = {small}, {right} and {large}. In real work you see only the plot on the right. How would you tell them apart there?"
    )
    yield page.set(step=300).say(
        "If J creeps down, raise α. If J ever rises, lower it. With a good α it falls at every step, and quickly."
    )


def _the_whole_picture() -> Iterator[Draft]:
    page = (
        Draft("Update both at once", three())
        .alpha(0.1)
        .show(Option.NEXT_STEP)
        .using(CONTOUR, WORKING)
        .hide(Option.MINIMUM)
        .view(CONTOUR, -0.1, 0.4, -0.04, 0.58)
    )
    page.say(
        "The rule takes both slopes first, and only then moves. Suppose that we move θ₀ and take θ₁’s slope afterwards. Do we land in the same place?"
    )
    page.do(comparisons.compare_updates).using(CONTOUR, WORKING)
    together, in_turn = (pair(run.trace.theta(1)) for run in page.frame.kept)
    page.say(
        f"No: {together} against {in_turn}. The sequential update is a different algorithm. Is it a broken one?"
    )
    page.alpha(0.4).do(comparisons.compare_updates).hide(Option.NEXT_STEP).show(Option.MINIMUM).using(
        CONTOUR, HISTORY
    ).view(CONTOUR, -2.2, 2.6, -2.2, 4)
    yield page.set(step=60).say(
        "Not at all. It heads for the same minimum, and at α = 0.4 it converges where ours diverges. But it is not what “gradient descent” means, and its numbers will not match."
    )

    page = (
        Draft("A hilly cost", nine())
        .ask(Ask.DEEPEST_VALLEY)
        .do(edits.toggle_hills)
        .using(BOWL, CONTOUR, COST, STEPS)
    )
    page.line(0.4, 1).say(
        "This hilly cost is not linear regression, but other models do have costs like it. Will every start end in the same place?"
    )
    yield (
        page.do(comparisons.scatter_starts)
        .using(BOWL, CONTOUR, COST)
        .run_to_end()
        .say(
            "No. Descent only feels the ground nearby, so it stops in whichever valley it meets. Two of these began side by side."
        )
    )

    page = (
        Draft("How many valleys has our cost?", nine())
        .do(view_fitting.framed)
        .do(comparisons.scatter_starts)
        .using(BOWL, CONTOUR)
    )
    page.say(
        "Back to linear regression, with five starts round the rim. Must we worry about choosing the wrong one?"
    )
    yield page.run_to_end().say(
        "No. This J is convex: one bowl, with no other dip in it. With a small enough α, every start ends at the same line."
    )

    page = Draft("Watch the line settle", nine()).using(DATA, CONTOUR, COST, STEPS).line(4.5, -0.9)
    page.say(
        "Here is all of it together, from a really bad line. The path has a quick part and a slow part. What will the line do in each?"
    )
    yield page.run_to_end().say(
        f"It jumps into the cloud of points, then turns slowly as θ follows the valley to {pair(page.frame.theta)}. That is the line we saw at the start, found with no guessing."
    )
