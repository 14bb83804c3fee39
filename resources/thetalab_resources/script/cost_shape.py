"""The chapters on the shape of J: a parabola in one parameter, and a bowl in two."""

from collections.abc import Iterator

from thetalab.base.number_text import number
from thetalab.examples import Example, nine, three
from thetalab.explain import cost_working
from thetalab.geometry import contours
from thetalab.lecture.document import Keeps
from thetalab.model import edits
from thetalab.model.scene import Option, Try
from thetalab.practice.question import Ask, Tolerance
from thetalab.regression.bowl import Theta
from thetalab.regression.points import Points
from thetalab_resources.script.cost import COST_FUNCTION
from thetalab_resources.script.draft import BOWL, CONTOUR, COST, CURVE, DATA, THETA, WORKING, Draft


def through_origin(title: str) -> Draft:
    """A page on the three points with θ0 locked, whose views hold every line that the lecture tries."""
    page = Draft(title, three()).set(through_origin=True).hide(Option.LIMIT)
    return page.view(CURVE, -1.2, 3.2, -0.9, 7.5).view(DATA, -0.4, 3.5, -1.8, 4.8)


def one_parameter() -> Iterator[Draft]:
    page = through_origin("One parameter is easier than two").using(DATA, THETA).beside().hide(Option.ERRORS)
    page.aloud().choose(
        "We are left with the lines that…",
        "are flat | Those have θ₁ = 0. It is θ₀ that is locked.",
        "* pass through (0, 0)",
        "have one slope | The slope θ₁ is still free.",
    )
    page.line(0, -0.5).say(
        "Take the three points, and lock θ₀ at 0.\n" r"$$h_\theta(x) = \theta_1 x$$" "\nWhich lines are left?"
    )
    yield (
        page.ghost(*((0, slope) for slope in (-0.5, 0, 0.5, 1, 1.5, 2)))
        .line(0, 3)
        .say("Those that pass through the **origin**. One number, the slope θ₁, picks the line.")
    )

    page = through_origin("A cost worked by hand").using(DATA).line(0, 0.5).ask(Ask.COST, "The cost J")
    page.view(DATA, -0.4, 3.5, -0.4, 3.5).say(
        "Your turn. Find the three errors, square them, add them and divide by $2m$. What is $J(0.5)$?",
        private="Give them a minute with pen and paper.",
    )
    terms = " + ".join(map(number, cost_working.terms(page.frame, 0, 3)))
    yield page.using(WORKING).say(
        f"J(0.5) = ({terms})/(2·3) = {_sum_over_6(page)} = **{page.j}**.",
        private="Point at a row to light its term of the sum.",
    )

    page = through_origin("Two plots, two functions").using(DATA, CURVE).hide(Option.CURVE, Option.MINIMUM)
    page.aloud().choose(
        "The new dot goes…",
        "left and up | A larger θ₁ is further right.",
        "right and up | Higher means a larger cost. How large are the errors of h(x) = 1x?",
        "* right and down",
    )
    page.view(DATA, -0.4, 5.4, -0.7, 4.4).view(CURVE, -0.15, 1.6, -0.17, 1).tries((0, 0.5)).say(
        "On the left, $h$ is a function of $x$. On the right, $J$ is a function of θ₁. "
        "Where is the dot for θ₁ = 1?"
    )
    yield page.tries((0, 1)).say(f"A perfect fit costs nothing: $J(1) = {page.j}$. **One line is one dot.**")

    page = through_origin("What shape is J?").using(DATA, CURVE, THETA, COST).ask(Ask.TRIES, target=7.0)
    page.hide(Option.CURVE, Option.MINIMUM, Option.ERRORS, Option.TANGENT).tries((0, 0.5), (0, 1)).aloud()
    page.say(
        "Each line that we try leaves a mark, with the same colour and letter. What shape will the marks make?",
        private="Take slopes from the class and type them in. Their marks stay.",
    )
    page.tries((0, 0)).say(
        f"The flat line costs more: J(0) = {_sum_over_6(page)} = {page.j}.", keeps=Keeps.LINE
    )
    page.tries((0, -0.5)).say(f"A falling line costs more still: J(−0.5) = {page.j}.", keeps=Keeps.LINE)
    page.tries((0, 1.5), (0, 2), (0, 2.5)).say(
        "With lines that are too steep, the same costs come back, as in a mirror.", keeps=Keeps.LINE
    )
    page.show(Option.CURVE).say("They make a **parabola**. Each point on it is one line.", keeps=Keeps.LINE)
    yield (
        page.line(0, 1)
        .set(tries=())
        .show(Option.MINIMUM)
        .say("The best line is at the bottom, θ₁ = {{best θ1}}. To fit a line is to **minimise J**.")
    )

    page = through_origin("Why the half?").using(CURVE).beside().hide(Option.TANGENT).line(0, 0.4)
    page.aloud().choose(
        "Without the half, the best slope would…",
        "double | Every cost doubles, so the cheapest line is still the cheapest.",
        "* stay the same",
        "halve | The half scales the cost, not θ₁.",
    )
    page.view(CURVE, -0.3, 2.3, -0.6, 6).say(
        "An average divides by $m$, but our cost divides by $2m$. Could the half change which line wins?"
    )
    yield page.show(Option.OTHER_SCORES).say(
        "It cannot. The **mean squared error** is $2J$: twice as high, and lowest in the **same place**.\n"
        "The half is there for tidiness. It will cancel a 2 when we differentiate."
    )

    page = through_origin("Check: one parameter").using(DATA).line(0, 1.2).ask(Ask.COST, "The cost J")
    page.choose(
        "The other slope is…",
        "−1.2 | The parabola is a mirror image about its lowest point, which is not at 0.",
        "* 0.8",
        "2.2 | That is much further from the best slope than 1.2 is.",
    )
    page.say("Here θ₁ = 1.2. What does this line cost, and which other slope costs the same?")
    yield (
        page.view(CURVE, 0.5, 1.5, -0.06, 0.5)
        .using(CURVE)
        .hide(Option.TANGENT)
        .set(tries=(Try(Theta(0, 1.2), 0), Try(Theta(0, 0.8), 1)))
        .line(0, 0.8)
        .say(f"Both 1.2 and **0.8** cost **{page.j}**. They are equally far from the bottom.")
    )


def two_parameters() -> Iterator[Draft]:
    page = Draft("Two parameters", nine()).using(DATA, CURVE, THETA, COST).hide(Option.TANGENT).line(3, 0.3)
    page.view(DATA, -2.3, 7.2, -0.5, 5.8).view(CURVE, -1.1, 1.1, -0.8, 8).aloud().choose(
        "It becomes a…",
        "ramp | J is never negative, so it cannot keep falling.",
        "* bowl",
        "saddle | Moving θ₀ alone gives a parabola too, and that also opens upwards.",
    )
    page.say("Back to nine points, with θ₀ free. Now $J$ has two inputs. What does the parabola become?")
    page.using(DATA, BOWL, THETA, COST).say(
        "A **bowl**. Each place on the floor is a line, and the height is its cost.",
        keeps=Keeps.EVERYTHING,
        private="Drag the dot to move the line. Drag anywhere else to turn the bowl.",
    )
    yield page.ghost().line(1, 0.5).say("A better line sits lower in the bowl.")

    page = Draft("The bowl from above", nine()).using(DATA, BOWL).hide(Option.ERRORS).line(3, 0.3)
    page.aloud().choose(
        "The rings will look like…",
        "straight lines | Each ring closes on itself.",
        "* ellipses, one inside another",
        "ellipses that cross | Where two crossed, one θ would have two costs.",
    )
    page.say("Each ring on the bowl stays at one height. What will we see from straight above?")
    page.do(edits.set_camera, 0, 90, 1).say(
        "Ellipses, like the contours on a walker’s map. The lowest point is in the middle.", keeps=Keeps.LINE
    )
    yield (
        page.using(BOWL, CONTOUR)
        .do(edits.set_camera, 24, 36, 1)
        .say(
            "That view is the **contour plot**. Where the rings crowd together, the bowl is steep.",
            keeps=Keeps.LINE,
        )
    )

    page = Draft("One ring, many lines", nine()).using(DATA, CONTOUR, COST).line(2, 0.3)
    page.show(Option.HOLD_COST).hide(Option.ERRORS).view(CONTOUR, -3, 3.2, -0.3, 1.7)
    page.aloud().choose(
        "On the way round, the line…",
        "* changes",
        "stays the same | Each place on the ring has its own θ₀ and θ₁.",
    )
    page.say("We will walk once round the bold ring, so $J$ cannot change. Can the line change?")
    bowl, theta = page.frame.problem.bowl, page.frame.theta
    yield page.ghost(*(contours.along_ring(bowl, theta, n / 10) for n in range(10))).say(
        f"It can. All of these lines are **equally bad**: each costs {page.j}.",
        walks_ring=True,
        private="Drag the dot to walk the ring by hand.",
    )

    yield _hunt()

    page = Draft("The story so far", nine()).alone()
    yield page.lines(
        r"**Hypothesis:** a line." "\n" r"$$\textcolor{hypothesis}{h_\theta(x) = \theta_0 + \theta_1 x}$$",
        r"**Parameters:** the intercept $\theta_0$ and the slope $\theta_1$.",
        f"**Cost function:** half the mean squared error.\n$${COST_FUNCTION}$$",
        r"**Goal:** ==find the $\theta_0$ and $\theta_1$ that minimise $J$.==",
    )

    page = Draft("Check: two parameters", nine()).using(DATA, CONTOUR).hide(Option.ERRORS).line(0, 0.3)
    page.view(CONTOUR, -3, 4.2, -0.7, 1.7)
    page.ask(Ask.PLACE_LINE, "Mark θ there.", line=Theta(3.0, 0.0), tolerance=Tolerance(0.1))
    page.say("Think of the flat line $h(x) = 3$. Where is that line on the contour plot?")
    yield page.line(3, 0).say("At θ₀ = 3 and θ₁ = 0. The intercept goes across, and the slope goes up.")


def _hunt() -> Draft:
    """On points of its own, whose minimum no other page gives away."""
    points = Points.of([0, 1, 2, 3, 4, 5], [4.5, 3.5, 3.5, 2, 2, 0.5])
    page = Draft("Hunt for the minimum", Example(points, credit="Made-up data"))
    page.using(DATA, CONTOUR, COST).hide(Option.CONTOURS, Option.MINIMUM).aloud()
    page.ask(Ask.COST_BELOW, "Find a place in the empty plot where J is below 0.1.", target=0.1)
    page.view(CONTOUR, 0, 6, -1.4, 0.6).view(DATA, -0.5, 5.5, -0.5, 5.8).line(1, 0.2)
    page.say(
        "New points, and no map. We pick a θ and are told only its cost. Where should we try next?",
        private="Click in the right-hand plot where the class says, or click on for three prepared tries.",
    )
    for line, verdict in (
        ((3, 0.2), "Hardly better"),
        ((3, -0.4), "Much better"),
        ((5, -0.6), "Too far, and so hardly better"),
    ):
        page.tries(line).say(verdict + ": $J$ = {{J}}.", keeps=Keeps.LINE)
    return page.show(Option.CONTOURS, Option.MINIMUM).say(
        "The lowest cost was {{best J}}. Guessing is slow with two parameters.\n"
        "With a thousand it is hopeless. **We need a method.**",
        keeps=Keeps.LINE,
    )


def _sum_over_6(page: Draft) -> str:
    return f"{number(cost_working.total(page.frame))}/{2 * len(page.scene.points)}"
