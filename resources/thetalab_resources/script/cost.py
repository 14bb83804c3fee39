"""The cost."""

from collections.abc import Iterator

from thetalab.base.number_text import number
from thetalab.examples import Example, nine, three
from thetalab.explain import cost_working
from thetalab.lecture.document import Keeps
from thetalab.model import edits
from thetalab.model.scene import Option
from thetalab.regression.measures import Measure
from thetalab.regression.points import Points
from thetalab_resources.script.draft import COST, DATA, MEASURE, THETA, WORKING, Draft


def _near_a_line() -> Example:
    return Example(Points.of([1, 2, 3, 4, 5, 6], [1.5, 1.5, 3, 2.5, 4, 4]), credit="Made-up data")


def pages() -> Iterator[Draft]:
    page = Draft("How wrong is a line?", nine()).using(DATA, THETA).hide(Option.ERRORS).line(1, 0.5)
    page.say(
        "For each example the line predicts h(x), and the truth is y. How would you draw the mistake: straight up, sideways, or the shortest way to the line?"
    )
    yield page.show(Option.ERRORS).say(
        "Straight up or down. We are given x and have to guess y, so the error is the vertical gap h(x) − y. It is negative when the line is too low.",
        keeps=Keeps.EVERYTHING,
    )

    page = (
        Draft("Can we just add the errors?", three())
        .using(DATA, THETA)
        .line(2, 0)
        .do(edits.set_measure, Measure.SIGNED)
    )
    page.say(
        "This flat line is plainly a poor fit. Work out its three errors and add them up. What do you get?"
    )
    page.using(DATA, WORKING, THETA, COST, MEASURE).say(
        "1 + 0 − 1 = 0, a perfect score for a bad line. Too high and too low have cancelled. How can we stop that?"
    )
    yield (
        page.do(edits.set_measure, Measure.SQUARED)
        .show(Option.SQUARES)
        .say(
            f"Square each error first, and nothing can cancel. The score made from the squares is the cost J, here {page.j}."
        )
    )

    page = Draft("A far point", _near_a_line()).using(DATA, WORKING, COST).show(Option.SQUARES).line(1, 0.5)
    # Tall enough that the large square also fits sideways on a 4:3 screen.
    page.view(DATA, -0.7, 7, -0.7, 9).say(
        "The point at x = 3 misses the line by 0.5. Suppose that it missed by six times as much. How much larger would its square be?"
    )
    page.do(edits.move_point, 2, 3, 5.5)
    square, total = cost_working.terms(page.frame, 2, 3)[0], cost_working.total(page.frame)
    yield page.say(
        f"36 times. That one square is now {number(square)} out of a total of {number(total)}. Squaring makes one large miss far worse than many small ones."
    )

    page = Draft("Why divide by m?", three()).using(DATA, WORKING, COST).line(1, 0.5)
    before, cost = number(cost_working.total(page.frame)), page.j
    page.say(
        f"The squares add up to {before}. Now we record every example twice, and leave the line alone. Is the fit any worse?"
    )
    page.do(edits.duplicate_points)
    yield page.say(
        f"No, yet the sum has doubled to {number(cost_working.total(page.frame))}. Dividing by m turns it into an average, so J is still {cost}."
    )

    page = Draft("Why the half?", three()).using(DATA, WORKING, THETA, COST).line(1, 0.5)
    page.say(
        "The formula divides by 2m, where an average would divide by m. If we halve every line’s score, can a different line come out best?"
    )
    yield page.show(Option.OTHER_SCORES).say(
        "No: J is always half the mean squared error, so the same line wins. The half cancels the 2 that appears when we differentiate a square. R² is another score, which we shall not need."
    )

    page = (
        Draft("Squaring is a choice", _near_a_line())
        .using(DATA)
        .hide(Option.ERRORS)
        .show(Option.BEST_LINE, Option.ABSOLUTE_LINE)
    )
    page.hide(Option.LINE).view(DATA, -0.5, 7, -0.5, 10)
    page.say(
        "Absolute errors cannot cancel either, and here they pick almost the same line as squares do. Which line will move further if the last point is a wild mistake?"
    )
    yield page.do(edits.move_point, 5, 6, 9.5).say(
        "Least squares chases the outlier, while absolute error hardly notices. Both are reasonable. We go on with squares because their cost is smooth, which will soon matter."
    )
