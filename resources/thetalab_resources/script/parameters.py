"""J as a function of one parameter, then of two."""

from collections.abc import Iterator

from thetalab.base.number_text import number
from thetalab.examples import nine, three
from thetalab.explain import cost_working
from thetalab.lecture.document import Keeps
from thetalab.model import edits
from thetalab.model.notation import pair
from thetalab.model.scene import Option
from thetalab.practice.question import Ask
from thetalab_resources.script.draft import BOWL, CONTOUR, COST, CURVE, DATA, THETA, WORKING, Draft


def through_origin(title: str) -> Draft:
    page = Draft(title, three()).set(through_origin=True)
    return page.view(CURVE, -1.2, 3.2, -0.9, 7.5).view(DATA, -0.4, 3.5, -1.8, 4.8)


def one() -> Iterator[Draft]:
    page = through_origin("One dial is easier than two").using(DATA, THETA).hide(Option.ERRORS).line(0, 0.5)
    page.say(
        "For a while we lock θ₀ at 0, which leaves h(x) = θ₁x. As θ₁ changes, is there a place that the line never leaves?"
    )
    yield page.line(0, 1.5).say(
        "The origin. Every line now swings about (0, 0), and a single number, θ₁, tells us which line we have."
    )

    page = (
        through_origin("Two plots, two functions")
        .using(DATA, CURVE, THETA, COST)
        .hide(Option.CURVE, Option.MINIMUM)
        .line(0, 1.8)
    )
    page.say(
        "On the left, h(x) is a function of x. On the right, J is a function of θ₁, so a whole line becomes one dot. Where will the dot be for θ₁ = 1?"
    )
    yield page.line(0, 1).say(
        f"On the floor. That line passes through every point, all the errors are 0, and J(1) = {page.j}. A perfect fit costs nothing.",
        keeps=Keeps.LINE,
    )

    page = through_origin("A cost worked by hand").using(DATA).line(0, 0.5)
    page.say(
        "Your turn, with θ₁ = 0.5. Find the three errors, square them, add them up and divide by 2m. What is J(0.5)?"
    )
    terms, total = (
        " + ".join(map(number, cost_working.terms(page.frame, 0, 3))),
        number(cost_working.total(page.frame)),
    )
    yield page.using(DATA, WORKING, THETA, COST).say(
        f"J(0.5) = ({terms})/(2·3) = {total}/6 = {page.j}. Point at a row or a term to see which example it comes from."
    )

    page = through_origin("What shape is J?").ask(Ask.TRIES, target=7.0).using(DATA, CURVE, THETA, COST)
    page.hide(Option.CURVE, Option.MINIMUM, Option.ERRORS, Option.TANGENT).tries((0, 1), (0, 0.5))
    page.say(
        "Each line that we try leaves a mark, with the same colour and letter on both sides. We have two so far. Where will θ₁ = 0 land?"
    )
    page.tries((0, 0)).say(
        f"Higher: J(0) = {number(cost_working.total(page.frame))}/6 = {page.j}. And a line that slopes the wrong way, with θ₁ = −0.5?",
        keeps=Keeps.LINE,
    )
    page.tries((0, -0.5)).say(
        f"Higher still: J(−0.5) = {page.j}. What happens on the other side, when the line is too steep?",
        keeps=Keeps.LINE,
    )
    page.tries((0, 1.5), (0, 2), (0, 2.5)).say(
        "The same costs come back in a mirror. Can you see the shape yet?", keeps=Keeps.LINE
    )
    yield page.show(Option.CURVE).say(
        "A parabola. Every point on it stands for one line, and its height is how badly that line fits.",
        keeps=Keeps.LINE,
    )

    page = (
        through_origin("Where is the best line?")
        .using(DATA, CURVE, THETA, COST)
        .hide(Option.MINIMUM, Option.TANGENT)
        .line(0, 2)
    )
    page.say("Slide the dot along the curve and watch the line. Where on the curve is the line that we want?")
    yield (
        page.line(0, 1)
        .show(Option.MINIMUM)
        .say(
            "At the bottom, θ₁ = 1. Fitting a line and minimising J are the same job, and the second is one that a computer can do."
        )
    )


def two() -> Iterator[Draft]:
    page = Draft("Two dials", nine()).using(DATA, THETA, COST).line(3, 0.3)
    page.say(
        "Now θ₀ is free again, so J has two inputs. With one, its graph was a parabola. What do you expect with two?"
    )
    yield page.using(DATA, BOWL, THETA, COST).say(
        "A bowl. Each place on the floor is a line, and the height above it is that line’s cost. Drag the bowl to look round it.",
        keeps=Keeps.EVERYTHING,
    )

    page = Draft("The bowl from above", nine()).using(BOWL).line(3, 0.3).do(edits.set_camera, 24, 36, 1.12)
    page.say(
        "A bowl is awkward to read. Each ring drawn on this one stays at a single height. What will we see from straight above?"
    )
    page.do(edits.set_camera, 0, 90, 1).say(
        "Ellipses, one inside another, like the contours on a walker’s map. The lowest point is in the middle.",
        keeps=Keeps.LINE,
    )
    yield page.using(BOWL, CONTOUR).say(
        "That view is the contour plot, and we shall use it from now on. The bowl is steep across the ellipses, and gentle along them.",
        keeps=Keeps.LINE,
    )

    page = (
        Draft("One ring, many lines", nine()).using(DATA, CONTOUR, COST).line(2, 0.3).show(Option.HOLD_COST)
    )
    page.view(CONTOUR, -3, 3.2, -0.3, 1.7)
    page.say(
        "The bold ring goes through our θ. We are about to walk once round it, always at the same height. If J cannot change, can the line?"
    )
    yield page.say(
        f"Yes. It swings, the errors trade places, and J stays at {page.j}. All of these lines are equally bad. Drag the dot to walk it yourself.",
        walks_ring=True,
    )

    page = (
        Draft("Hunt for the minimum", nine())
        .ask(Ask.COST_BELOW, target=0.4)
        .using(DATA, CONTOUR, THETA, COST)
    )
    page.hide(Option.CONTOURS, Option.MINIMUM).view(CONTOUR, -1.6, 2.6, -0.2, 1.3).line(2, 0)
    page.say(
        "The map is hidden. Click on the right to try a θ, and you are told only its cost. How few tries do you need?"
    )
    bowl = page.frame.problem.bowl
    yield page.show(Option.CONTOURS, Option.MINIMUM).say(
        f"The lowest cost is {number(bowl.least_cost)}, at θ = {pair(bowl.bottom)}. Guessing is slow with two parameters and hopeless with a thousand. We need a method.",
        keeps=Keeps.LINE,
    )
