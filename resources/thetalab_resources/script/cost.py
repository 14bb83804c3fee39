"""The chapter on the cost function, and the reason for each part of it."""

from collections.abc import Iterator

from thetalab.base.number_text import number
from thetalab.examples import houses, three
from thetalab.explain import cost_working
from thetalab.lecture.document import Keeps
from thetalab.model import edits
from thetalab.model.scene import Option
from thetalab.practice.question import Ask
from thetalab.regression.measures import Measure
from thetalab_resources.script.draft import COST, DATA, WORKING, Draft

ERROR = r"\textcolor{error}{(h_\theta(x^{(i)}) - y^{(i)})}"
COST_FUNCTION = r"J(\theta_0, \theta_1) = \frac{1}{2m} \sum_{i=1}^{m} " + ERROR + "^2"


def pages() -> Iterator[Draft]:
    page = Draft("How wrong is a line?", houses()).using(DATA).beside().hide(Option.ERRORS).line(235, 0.04)
    page.aloud().choose(
        "We measure it…",
        "* straight up or down",
        "sideways | That would be a mistake in the size. We know the size, and predict the price.",
        "the shortest way | That would mix square feet with dollars.",
    )
    page.view(DATA, 400, 3000, 90, 530).say(
        "This line is a poor fit. Do we measure a miss upwards, sideways, or the shortest way?"
    )
    page.show(Option.ERRORS).say(
        "Straight up or down, because it is the price that we get wrong.\n"
        "The **error** is the prediction minus the truth: $h(x) - y$.",
        keeps=Keeps.EVERYTHING,
    )
    page.say("Where the line is too high, the error is **positive**.", picked=1)
    yield page.say("Where the line is too low, the error is **negative**.", picked=10)

    page = Draft("Can we just add the errors?", three()).using(DATA).beside().line(2, 0).aloud()
    page.choose(
        "Their sum is…",
        "−2 | At x = 1 the line is too high, so that error is positive.",
        "* 0",
        "2 | At x = 3 the line is too low, so that error is negative.",
    )
    page.view(DATA, -0.2, 4.2, -0.2, 3.7).say(
        "Take just three points, and a flat line that fits them badly. What do the errors add up to?"
    )
    page.set(measure=Measure.SIGNED).say(
        "$$1 + 0 - 1 = 0$$\nThat is a perfect score for a bad line.\nHow can we stop errors from cancelling?"
    )
    squares = " + ".join(map(number, cost_working.terms(page.set(measure=Measure.SQUARED).frame, 0, 3)))
    yield page.show(Option.SQUARES).say(
        f"**Square** them. An area is never negative.\n$${squares} = {_total(page)}$$"
    )

    page = Draft("The cost function", three()).using(DATA).beside().show(Option.SQUARES).line(2, 0)
    page.view(DATA, -0.2, 4.2, -0.2, 3.7).lines(
        "Square the error of each example.\n$$" + ERROR + "^2$$",
        "Add the squares up, and divide by $2m$.\n" + r"$$J = \frac{1}{2m} \sum_{i=1}^{m} " + ERROR + "^2$$",
        "This is the **cost function**.\nHere $J$ = =={{J}}==.",
    )
    yield page.line(0.8, 0.6).say(
        "A better line has smaller squares, and so a lower cost.",
        private="Drag a point, and watch J change in the text. The next pages ask why J has this form.",
    )

    page = Draft("Why squares?", three()).using(DATA, WORKING).show(Option.SQUARES).line(1, 0.5)
    page.aloud().choose(
        "The square grows…",
        "6 times | That is one side. The other side grows too.",
        "12 times | The area is the two sides multiplied, not added.",
        "* 36 times",
    )
    # Tall enough that the large square also fits sideways on a 4:3 screen.
    page.view(DATA, -0.7, 6.7, -0.5, 6.5).say(
        "The marked point misses by 0.5. If it misses by six times as much, how does its square grow?",
        picked=2,
    )
    small = cost_working.terms(page.frame, 2, 3)[0]
    large = cost_working.terms(page.do(edits.move_point, 2, 3, 5.5).frame, 2, 3)[0]
    yield page.say(
        f"It grows **{number(large / small)} times**, to {number(large)} out of a total of {_total(page)}. "
        "Far points weigh most.",
        picked=2,
        private="Drag the point further out and back.",
    )

    page = Draft("Why divide by m?", three()).using(DATA, WORKING, COST).show(Option.SQUARES).line(2, 0)
    page.aloud().choose(
        "The cost J will…",
        "double | The sum doubles. What happens to m?",
        "* stay the same",
        "halve | The number of examples doubles. What happens to the sum?",
    )
    page.view(DATA, -0.2, 4.2, -0.2, 3.7).say(
        f"The squares add up to {_total(page)}. If we record every example twice, what happens to the cost?"
    )
    yield page.do(edits.duplicate_points).say(
        f"It is the same fit, yet the sum doubles to {_total(page)}. So does $m$, and **J stays at {page.j}**."
    )

    page = Draft("Squaring is a choice (optional)", houses()).using(DATA).beside()
    page.hide(Option.ERRORS, Option.LINE).show(Option.BEST_LINE, Option.ABSOLUTE_LINE)
    page.aloud().choose(
        "The line that moves more has the…",
        "* least squares",
        "least absolute error | A miss six times as large counts six times here. What does its square count?",
    )
    page.view(DATA, 300, 3300, -150, 1050).say(
        "Absolute errors cannot cancel either, and on the houses they pick nearly the same line. "
        "Which line moves more if one price is typed wrongly?"
    )
    yield page.do(edits.move_point, 11, 2750, 978).say(
        "Least squares chases the outlier. Absolute error hardly notices it.\n"
        "Both costs are reasonable. We keep squares because they make $J$ smooth.",
        picked=11,
    )

    page = Draft("Check: the cost", three()).using(DATA).line(3, 0.5).view(DATA, -0.2, 4.2, -0.2, 5.4)
    page.ask(Ask.ERROR, "The error at the point (3, 3)", point=2)
    page.ask(Ask.SUM_OF_SQUARES, "The sum of the squared errors").ask(Ask.COST, "The cost J")
    page.say("Take $h(x) = {{θ0}} + {{θ1}}x$. What does this line cost?")
    yield page.show(Option.SQUARES).say("Square the errors, add them, and divide by $2m$: $J$ = **{{J}}**.")


def _total(page: Draft) -> str:
    return number(cost_working.total(page.frame))
