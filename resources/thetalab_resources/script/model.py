"""The model."""

from collections.abc import Iterator

from thetalab.base.number_text import grouped, number
from thetalab.examples import houses, nine
from thetalab.lecture.document import Keeps
from thetalab.model.notation import pair
from thetalab.model.scene import Option
from thetalab.regression.bowl import hypothesis
from thetalab_resources.script.draft import DATA, THETA, WORKING, Draft


def pages() -> Iterator[Draft]:
    page = Draft("Learning from examples", houses()).using(DATA, WORKING).hide(Option.LINE)
    page.say(
        "Each dot is a house that was sold: its size is x and its price is y. These examples are all we know. Which dot is the third row of the table?"
    )
    x, y = map(number, page.scene.points[2])
    yield page.say(
        f"This one: (x⁽³⁾, y⁽³⁾) = ({x}, {y}). The raised number counts rows and is not a power. Together, the m = {len(page.scene.points)} examples are the training set.",
        picked=2,
    )

    page = Draft("Two numbers make a line", nine()).using(DATA, THETA).hide(Option.ERRORS).line(1.5, 0.5)
    page.say(
        "Our guess for y is the hypothesis h(x) = θ₀ + θ₁x. Every choice of θ₀ and θ₁ is another line. What will it look like when θ₁ is 0?"
    )
    page.line(1.5, 0).say(
        "Flat: it predicts 1.5 whatever x is. θ₁ is the slope, the rise for each step to the right. So what does θ₀ do?"
    )
    yield page.line(0, 0.5).say(
        "θ₀ is the height at x = 0, so with θ₀ = 0 the line goes through the origin. Drag the two diamonds to feel the difference."
    )

    page = Draft("Which line fits best?", nine()).using(DATA, THETA).hide(Option.ERRORS).line(2, 0.2)
    page.say(
        "No line goes through all nine points. Move this one until it looks right to you. Would your neighbour choose the same?"
    )
    bowl = page.frame.problem.bowl
    yield page.show(Option.BEST_LINE).say(
        f"The dashed line, θ = {pair(bowl.bottom)}, is the one that a computer picks. It cannot look at the picture, so it needs a number that says how bad a line is.",
        keeps=Keeps.LINE,
    )

    page = Draft("Making a prediction", houses()).using(DATA).hide(Option.ERRORS)
    line = page.frame.problem.bowl.bottom
    page.line(*line).say(
        "This is the best line for our houses. A friend is selling one of 1200 square feet. What is a fair price to ask?"
    )
    price = hypothesis(line, 1200.0)
    yield page.set(predict_x=1200.0).say(
        f"Go up from 1200 to the line, then across: h(1200) = {number(price)}, or about ${grouped(round(price) * 1000)}. Drag the triangle to price another house."
    )
