"""The chapter on whole runs of descent, and the ending."""

from collections.abc import Iterator

from thetalab.base.number_text import number
from thetalab.examples import houses, nine
from thetalab.model import comparisons, cuts, edits
from thetalab.model.scene import Option
from thetalab.practice.question import Ask
from thetalab.regression.points import Points
from thetalab_resources.script.cost import COST_FUNCTION
from thetalab_resources.script.draft import BOWL, CONTOUR, COST, DATA, HISTORY, NORMAL_EQUATION, STEPS, Draft


def pages() -> Iterator[Draft]:
    page = Draft("Watch the line settle", nine()).using(DATA, CONTOUR, COST, STEPS).hide(Option.ERRORS)
    page.view(DATA, -0.5, 6.6, -0.5, 8.5).view(CONTOUR, -1, 4.8, -0.5, 1.3).line(4, 0.7).alpha(0.03)
    page.aloud().choose(
        "The line will…",
        "move evenly to the best line | Steps are long on the steep wall, and short on the valley floor.",
        "* move fast, then slowly",
        "move slowly, then fast | A step is longest where the rings crowd together.",
    )
    page.say("Nine points, and a really bad line. What will the line do as θ goes downhill?")
    _with_ghosts(page, 0, 1, 2, 4).set(step=8).say(
        "First it drops quickly into the points, as θ falls into the valley."
    )
    yield (
        _with_ghosts(page.set(ghosts=()), 8, 60, 130, 260)
        .run_to_end()
        .say(
            "Then it turns slowly, as θ follows the valley to the best line: **({{best θ0}}, {{best θ1}})**.",
            private="This is the dashed line of the first chapter. Click any other start and press Space.",
        )
    )

    page = Draft("A narrow valley", nine()).using(CONTOUR).show(Option.EQUAL_AXES).line(3, 0.33)
    page.aloud().choose(
        "They will go…",
        "straight to the star | Each step leaves its ring at a right angle. Does that point at the star?",
        "round the bold ring | The cost does not fall along a ring.",
        "* from wall to wall",
    )
    page.alpha(0.15).view(CONTOUR, -0.1, 3.3, -0.38, 0.84).say(
        "We start on the wall of the narrow valley, with a large α. Where will the steps go?"
    )
    page.set(step=1).say("The first goes straight across the rings, and overshoots the valley floor.")
    page.set(step=2).say("On the other wall, downhill points back again.")
    yield page.set(step=16).say(
        "The steep walls take most of each step. A narrow valley makes descent **zigzag**."
    )

    page = Draft("Is α right? Plot the cost (optional)", nine()).do(comparisons.compare_alphas)
    small, right, large = (number(run.alpha or 0) for run in page.scene.kept)
    page.aloud().choose(
        "The winner is α =",
        f"{small} | It is safe, but twenty such small steps do not get far enough.",
        f"* {right}",
        f"{large} | On these points α = 0.15 only just converged.",
    )
    page.using(HISTORY).history(-0.5, 21, -0.9, 9).say(
        f"With many parameters there is no map to look at. We race α = {small}, {right} and {large}. "
        "Which has the lowest cost after 20 steps?"
    )
    yield page.set(step=20).say(
        f"It is **{right}**. If $J$ creeps down, raise α. In batch descent, if $J$ ever rises, lower α."
    )

    page = Draft("A hilly cost", nine()).do(edits.toggle_hills).using(BOWL, CONTOUR).hide(Option.MINIMUM)
    page.aloud().choose(
        "The three runs will end in…",
        "the deepest valley | Descent feels only the ground at its feet. It cannot see a deeper valley.",
        "* different valleys",
    )
    _from_starts(page, (0.4, 1), (0.1, -0.6), (-0.2, 1)).say(
        "This is **not linear regression**, but other models have such costs. "
        "Will every start end in the same place?"
    )
    page.run_to_end().say("They will not. Descent stops in whichever valley it meets first.")
    yield page.show(Option.MINIMUM).say(
        "Each valley has a **local minimum**. The deepest is the **global minimum**.",
        private="Click another start and press Space. The three paths stay.",
    )

    page = (
        Draft("Our cost is convex", nine()).using(DATA, CONTOUR).hide(Option.ERRORS, Option.LINE).alpha(0.04)
    )
    page.view(CONTOUR, -7, 7.3, -1.35, 2.8).aloud().choose(
        "The three runs will end at…",
        "* one line",
        "three different lines | That needs three valleys. How many do these rings show?",
    )
    _from_starts(page, (-5, 1.6), (5.5, -0.3), (-1.5, 1.7)).say(
        "Back to linear regression, with three very different lines. Can we pick a wrong start?"
    )
    page.run_to_end().say(
        "We cannot. With a small enough α, every start ends at the **same line**.",
        private="Click another start and press Space. The three paths stay.",
    )
    yield page.using(BOWL, CONTOUR).say(
        "This $J$ is **convex**: one bowl, whose only minimum is the global one."
    )

    hills = Draft("", nine()).do(edits.toggle_hills)
    page = Draft("A short cut: the normal equation", nine()).using(BOWL).hide(Option.LINE)
    # The best line as exact fractions, so that every machine writes the same file.
    page.line(13 / 94, 34 / 47).view(CONTOUR, -3.6, 3.9, -0.4, 1.85).do(cuts.toggle, 0).do(cuts.toggle, 1)
    page.say("At the bottom the ground is level: **both derivatives are 0**.")
    page.using(NORMAL_EQUATION).line_by_line(
        "normal_lines",
        "So write both derivatives out, and set them to 0.",
        "That gives two equations in two unknowns.",
        "Put in the sums for our nine points.",
        "Solve them, with no α and no steps.",
    )
    page.using(DATA).show(Option.BEST_LINE).hide(Option.ERRORS).view(DATA, -0.5, 8.5, -0.5, 6.5).say(
        "It is the line that descent found. Then why learn descent at all?"
    )
    page.scene = hills.using(BOWL).set(speed=4.0).line(-0.2, 1).run_to_end().scene
    yield page.say(
        "Most costs, like our hills, have no such formula. **Descent still works**, even for a neural network.",
        private="Also: with very many features, solving the equations takes longer than descent does.",
    )

    page = (
        Draft("Check: two answers", nine())
        .alone()
        .choose(
            "It must be that…",
            "one found a local minimum | This J is convex. It has only one minimum.",
            "* at least one has not converged",
            "both lines are best | With two different x, only one line has the lowest cost.",
        )
    )
    yield page.lines(
        "Two students run descent on our nine points, from different starts. They get different lines. "
        "What has happened?",
        "At least one run has **not converged**. This $J$ is convex, so there is only one place to end.",
    )


def ending() -> Iterator[Draft]:
    sizes, prices = houses().points.xy
    in_thousands = houses()._replace(points=Points.of(sizes / 1000, prices), x_name="Size (1000s of sq ft)")
    page = Draft("Back to the houses", in_thousands).using(DATA, CONTOUR, COST).line(250, -70)
    page.view(DATA, 0, 3, 0, 540).view(CONTOUR, -120, 400, -100, 260).alpha(0.1).say(
        "We give sizes in thousands of square feet, so that the valley is not too narrow. "
        "What should our friend ask for her 1200 square feet?",
        private="Bring back the guesses from the first page. The optional chapter on scaling says why the unit matters.",
    )
    page.run_to_end().say("First we **train**. Descent takes a bad line to θ₀ = {{θ0}} and θ₁ = {{θ1}}.")
    yield (
        page.set(predict_x=1.2)
        .hide(Option.ERRORS)
        .say("Then we **predict**. From these sales, she should ask ==**{{h(1.2)}} thousand dollars**==.")
    )

    best = page.frame.line
    page = Draft("Check: all together", in_thousands).using(DATA).hide(Option.ERRORS)
    page.line(*map(round, best)).view(DATA, 0, 3, 0, 540)
    page.ask(Ask.PREDICTION, "The price, in thousands of dollars", x=2.0).say(
        "Rounded, our line is $h(x) = {{θ0}} + {{θ1}}x$. What is a house of 2000 square feet worth?"
    )
    yield page.set(predict_x=2.0).say("Its size is $x = 2$, so it is worth **{{h(2)}} thousand dollars**.")

    page = Draft("Summary", nine()).alone()
    page.lines(
        r"The **model** is a line: $\textcolor{hypothesis}{h_\theta(x) = \theta_0 + \theta_1 x}$.",
        rf"The **cost** says how bad a line is: $\displaystyle {COST_FUNCTION}$.",
        "**Gradient descent** steps downhill, in both parameters at once.\n"
        r"$$\theta_0 := \theta_0 - \alpha \, \textcolor{path}{\frac{\partial J}{\partial \theta_0}} \qquad "
        r"\theta_1 := \theta_1 - \alpha \, \textcolor{path}{\frac{\partial J}{\partial \theta_1}}$$",
        "Too small an α is slow. Too large an α diverges.",
    )
    yield page.say(
        "==A model, a cost, and a way downhill:== much of machine learning is built from these. "
        "Now work some by hand, under **Practice**.",
        private="The lecture ends here. The pages that follow are optional.",
    )


def _with_ghosts(page: Draft, *steps: int) -> Draft:
    """With a ghost of the line at each of those steps of its run."""
    return page.ghost(*(page.frame.trace.theta(step) for step in steps))


def _from_starts(page: Draft, *starts: tuple[float, float]) -> Draft:
    """With a kept run from each start."""
    return page.set(kept=tuple(page.line(*start).frame.fixed_run for start in starts))
