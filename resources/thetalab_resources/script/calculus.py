"""The chapter on the calculus: partial derivatives, the gradient and the algorithm."""

from collections.abc import Iterator

from thetalab.base.number_text import number
from thetalab.examples import nine, three
from thetalab.model import comparisons, cuts
from thetalab.model.notation import pair
from thetalab.model.scene import Option
from thetalab.practice.question import Ask
from thetalab_resources.script.draft import (
    ALGORITHM,
    BOWL,
    CONTOUR,
    CURVE,
    DATA,
    DERIVATION,
    HISTORY,
    WORKING,
    Draft,
)


def pages() -> Iterator[Draft]:
    page = Draft("Two slices, two derivatives", nine()).using(BOWL, CURVE).hide(Option.LIMIT).line(0, 0.3)
    along_slope = CURVE, -1.1, 2.4, -2.4, 11.5
    page.do(cuts.toggle, 1).view(*along_slope).say(
        "Nine points, two parameters. Hold θ₀ still and slice the bowl: a parabola again.\n"
        r"Its steepness is a **partial derivative**: $\partial J / \partial \theta_1$ = {{dJ/dθ1}}.",
        private="The curly ∂ only says that the other parameter is held still. Drag the dot to move the slice.",
    )
    page.do(cuts.toggle, 1).do(cuts.toggle, 0).view(CURVE, -5, 7, -2.4, 11.5).say(
        r"Now hold θ₁ still and slice the other way: $\partial J / \partial \theta_0$ = {{dJ/dθ0}}."
    )
    page.do(cuts.toggle, 1).view(*along_slope)
    yield page.say("The two together are the **gradient**. It points straight uphill, so we step against it.")

    page = Draft("Working out the derivatives", nine()).using(DERIVATION).hide(Option.LINE)
    page.line_by_line(
        "derivation_lines",
        "We need not nudge. Calculus gives us a formula.",
        "The derivative of a square is twice the inside, times the derivative of the inside.",
        "That is why we put the half in $J$.",
        "Raise θ₀ by 1, and $h(x)$ rises by 1. Raise θ₁ by 1, and $h(x)$ rises by $x$.",
        "So the derivative for θ₀ is just the **mean error**.",
        "The derivative for θ₁ is the **mean of error times x**.",
    )
    yield page

    page = Draft("The gradient by hand", nine()).using(DATA, CONTOUR).aloud()
    page.ask(Ask.DERIVATIVE0, "∂J/∂θ₀, the mean error").ask(Ask.DERIVATIVE1, "∂J/∂θ₁, the mean of error·x")
    page.view(DATA, -0.5, 6.8, -0.8, 5.8).say(
        "We start at θ = (0, 0), so every prediction is 0. What are the two derivatives?"
    )
    m = len(page.scene.points)
    first, second = (f"{number(each * m)}/{m} = **{number(each, 5)}**" for each in page.frame.gradient)
    page.using(DATA, WORKING).show(Option.PULLS).say(
        f"Add up each column and divide by $m$: {first} and {second}."
    )
    yield page.say(
        "Each point **pulls** on the line. A point far to the right turns it most, like a lever.",
        picked=7,
        private="Point at any row to light its pull.",
    )

    page = Draft("The algorithm", nine()).using(DATA, ALGORITHM).hide(Option.LIMIT, Option.ERRORS).alpha(0.05)
    page.view(DATA, -0.5, 6.8, -0.8, 5.8)
    for line, note in (
        (1, "Here is the whole of gradient descent. We start at θ = (0, 0), with α = {{α}}."),
        (2, "Work out the new θ₀ from its derivative. Do not use it yet: keep it in temp0."),
        (3, "Work out the new θ₁ from the **same** place, and keep it in temp1."),
        (4, "Only now store the new θ₀."),
        (5, "Then store the new θ₁. That is one step."),
    ):
        page.set(algorithm_line=line).say(note)
    before = page.j
    page.set(algorithm_line=1, step=1).say(
        f"The line has moved, and $J$ has fallen from {before} to {page.j}. Go round again."
    )
    yield page.set(step=4).say(
        "Every step looks at all $m$ examples, so this is called **batch** gradient descent.",
        private="Press N to go on a line at a time, or Space to let it run.",
    )

    yield from _both_updates()

    page = Draft("Check: the gradient", three()).using(DATA).hide(Option.LIMIT).line(1, 2.5).alpha(0.1)
    page.ask(Ask.DERIVATIVE0, "∂J/∂θ₀").ask(Ask.DERIVATIVE1, "∂J/∂θ₁")
    page.ask(Ask.NEXT_THETA0, "The new θ₀").ask(Ask.NEXT_THETA1, "The new θ₁").view(
        DATA, -0.4, 3.5, -0.7, 9.5
    )
    page.say("Three points, θ = (1, 2.5) and α = 0.1. What is the gradient, and where does one step go?")
    gradient = ", ".join(map(number, page.frame.gradient))
    yield page.show(Option.NEXT_STEP).say(
        f"The gradient is ({gradient}), so one step goes to **{pair(page.frame.move.after)}**."
    )


def _both_updates() -> Iterator[Draft]:
    page = Draft("Update both at once", three()).using(ALGORITHM).alpha(0.1).hide(Option.LIMIT)
    page.show(Option.BOTH_UPDATES).set(algorithm_line=3).aloud().choose(
        "The two recipes give…",
        "the same θ | The derivative for θ₁ depends on θ₀. Which θ₀ does each recipe use?",
        "a different θ₀ | Both work out the new θ₀ first, from the same place.",
        "* a different θ₁",
    )
    page.say("Back to three points. The second recipe stores θ₀ early. Does step 1 land in the same place?")
    together, in_turn = (
        pair(page.frame.move_of(run).after) for run in comparisons.compare_updates(page.scene).kept
    )
    yield page.set(algorithm_line=None).say(f"They do not: **{together}** against **{in_turn}**.")

    page = Draft("Another algorithm", three()).alpha(0.1).do(comparisons.compare_updates).beside()
    page.using(CONTOUR).hide(Option.NEXT_STEP, Option.LIMIT, Option.MINIMUM)
    page.view(CONTOUR, -0.04, 0.34, -0.06, 0.54).set(step=1)
    page.say("The sequential step moves θ₀ first. It then takes θ₁’s derivative at the **new** place.")
    first_step = page.scene
    page.show(Option.MINIMUM).view(CONTOUR, -0.3, 0.6, -0.1, 1.2).run_to_end().say(
        "It is not broken: it finds the same minimum."
    )
    page.alpha(0.4).do(comparisons.compare_updates).using(HISTORY).hide(Option.NEXT_STEP)
    page.history(-0.3, 6.4, -2.5, 28).set(step=6)
    page.say("It even does so at α = 0.4, where ours diverges.")
    page.scene = first_step
    yield page.say("But its numbers are different. In your homework, ==update both at once==.")
