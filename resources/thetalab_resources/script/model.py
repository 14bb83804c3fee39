"""The opening, and the chapter on the model: the training set, the hypothesis and a prediction."""

from collections.abc import Iterator

from thetalab.base.number_text import number
from thetalab.examples import houses, nine
from thetalab.lecture.document import Keeps
from thetalab.model.scene import Option
from thetalab.practice.question import Ask, Tolerance
from thetalab_resources.script.draft import DATA, THETA, WORKING, Draft


def pages() -> Iterator[Draft]:
    page = Draft("Linear regression: what is this house worth?", houses()).using(DATA).beside()
    page.hide(Option.LINE).say(
        "Each dot is a house that was sold. A friend has one of **1200 square feet**. What price should she ask?",
        private="Take a few guesses and write them down. The last chapter comes back to them.\n"
        "Plan on 75 minutes: the model 9, the cost 7, one parameter 10, two parameters 8, gradient descent 17, "
        "the calculus 12, descent at work 8, the ending 4. Leave the checks and the optional pages for home.",
    )
    yield page.say(
        "You guessed by following the trend. Today a computer learns to do that, in three moves:\n"
        "1. Draw a line: the **model**.\n"
        "2. Score the line: the **cost**.\n"
        "3. Improve the score: **gradient descent**."
    )

    page = Draft("The training set", houses()).using(DATA, WORKING).hide(Option.LINE).aloud()
    page.choose(
        "It is the dot that is…",
        "third from the bottom | That house cost 205. Go across to the row’s size first, then up to its price.",
        "* third from the left",
        "third from the right | That house has 2200 square feet. The third row has a much smaller one.",
    )
    page.say(
        "These sales are our **training set**. We write $m$ for the number of examples: here, {{m}}. "
        "Which dot is the third row of the table?"
    )
    x, y = map(number, page.scene.points[2])
    yield page.say(
        rf"This dot: $(x^{{(3)}}, y^{{(3)}}) = ({x}, {y})$. The raised number is the row, not a power.",
        picked=2,
        private="Point at any row to light its dot.",
    )

    page = Draft("Some words for it", houses()).alone()
    yield page.lines(
        "The input $x$, the size, is a **feature**. The output $y$, the price, is the **target**.",
        "Every example comes with its right answer, so this is **supervised learning**.\n"
        "The answer is a number, not a category, so it is **regression**.",
        "Learning turns the examples into a function, the **hypothesis**.\n"
        r"$$\textcolor{data}{\boxed{\text{training set}}} \;\to\; \boxed{\text{learning algorithm}}"
        r" \;\to\; \textcolor{hypothesis}{\boxed{h(x)}}$$",
        "The hypothesis then makes predictions for houses that it has never seen.\n"
        r"$$\text{size } x \;\to\; \textcolor{hypothesis}{\boxed{h(x)}} \;\to\; \text{a guess at the price } y$$",
    )

    page = Draft("Two numbers make a line", nine()).using(DATA, THETA).beside().hide(Option.ERRORS)
    page.aloud().choose(
        "With θ₁ = 0, the line…",
        "goes through the origin | That needs θ₀ = 0. Here θ₀ stays at 1.5.",
        "* is flat",
        "is upright | An upright line has no run. This one has no rise.",
    )
    # Wide enough that the intercept's name lies left of the points, and the slope's triangle right of most.
    page.view(DATA, -2.8, 9.6, -0.6, 7.2).line(1.5, 0.5).show(Option.SLOPE).say(
        "Here are nine points with easier numbers. Our hypothesis is a line:\n"
        r"$$h_\theta(x) = \theta_0 + \theta_1 x$$"
        "\nIt is school’s $y = mx + c$. Our $m$ counts examples, so θ₁ names the **slope**: rise over run."
        "\nWhat if θ₁ is 0?"
    )
    page.ghost().line(1.5, 0).say("The line is flat. What does θ₀ do?")
    yield (
        page.ghost()
        .hide(Option.SLOPE)
        .line(3, 0)
        .say(
            "θ₀ is the **intercept**: the height at $x = 0$. It lifts the whole line.",
            private="Drag the two handles on the line: one lifts it and one turns it.",
        )
    )

    page = Draft("A line makes a prediction", houses()).using(DATA).hide(Option.ERRORS)
    page.line(100, 0.13).aloud().ask(Ask.PREDICTION, "The price, in thousands of dollars", x=1200.0).say(
        "Back to the houses, with a line drawn by eye. What price does the line give for 1200 square feet?"
    )
    page.set(predict_x=1200.0).say(
        "Go up to the line, then across: **{{h(1200)}} thousand dollars**. Would another line give the same price?",
        keeps=Keeps.EVERYTHING,
        private="Drag the triangle on the x axis to price another house.",
    )
    yield (
        page.ghost()
        .line(0, 0.18)
        .say("This line also looks fair, and it says **{{h(1200)}}**. We need the best line.")
    )

    page = Draft("Which line fits best?", nine()).using(DATA, THETA).beside().hide(Option.ERRORS).line(2, 0.2)
    page.aloud().ask(Ask.PLACE_BEST, "The best line", tolerance=Tolerance(0.1))
    page.view(DATA, -2.5, 8.6, -0.6, 6.6)
    page.say(
        "No line goes through all of our nine points. Where would you put the line?",
        private="Let the class steer while you drag the line. Their line stays for the reveal.",
    )
    yield page.show(Option.BEST_LINE).say(
        "A computer picks the dashed line.\n"
        "It cannot see the picture. It needs **one number** that says how bad a line is.",
        keeps=Keeps.EVERYTHING,
    )

    page = Draft("Check: the model", nine()).using(DATA).hide(Option.ERRORS).line(1, 0.5)
    page.ask(Ask.PREDICTION, "The prediction h(5)", x=5.0)
    page.say("This line has θ₀ = {{θ0}} and θ₁ = {{θ1}}. What does the line predict at $x = 5$?")
    yield page.set(predict_x=5.0).say("The intercept plus 5 times the slope: $h(5)$ = **{{h(5)}}**.")
