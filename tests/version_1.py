"""What `version-1-every-value.thetalab` holds. Theta Lab's first release saved it, and it never changes."""

from dataclasses import replace

from thetalab.geometry.view import View
from thetalab.lecture.document import Document, Page, Stage
from thetalab.methods import Method
from thetalab.model.notation import Notation
from thetalab.model.scene import Camera, Control, Option, PanelName, Scene, Try, Views
from thetalab.practice.question import Ask, Part, Question
from thetalab.regression.bowl import Theta
from thetalab.regression.measures import Measure
from thetalab.regression.points import Points
from thetalab.runs.run import Run, Update

OPTIONS = """line errors squares best-line absolute-line snap minimum curve tangent curve-of-theta0 contours
equal-axes hold-cost compass field next-step limit log-cost even-steps other-scores"""
PANELS = "data cost-curve bowl contour history working"
CONTROLS = "theta cost measure alpha steps"
METHODS = "batch stochastic minibatch momentum adam"
CHECKS = "cost-below tries diverges converges-within deepest-valley"


def every_value():
    """Five pages, which between them set every field and use every enum value."""
    large = Points.of([n / 8 for n in range(1200)], [n * n % 97 - 0.1 for n in range(1200)])
    runs = [
        Run(Theta(n, -0.5), 0.01, Method(name), batch_size=3, seed=n)
        for n, name in enumerate(METHODS.split())
    ]
    pages = []
    for n, check in enumerate(CHECKS.split()):
        box = View(-1.0 - n, 3.5, -2.0, 5.0 + n, n % 2 == 0)
        scene = Scene(
            points=large if n == 1 else Points.of([1, 2, 3 + n], [0.1, -2e-7, 4]),
            x_name="Größe (m²)",
            y_name="“Price”",
            credit="Made-up data",
            run=runs[n],
            step=n,
            kept=(Run(update=Update("sequential")), *runs[:n]),
            through_origin=n == 2,
            scaled=n == 3,
            hilly=n == 4,
            measure=Measure(("squared", "absolute", "signed")[n % 3]),
            tries=(Try(Theta(0.5, n), 27),),
            predict_x=n + 0.25 if n else None,
            notation=Notation(("theta", "weight")[n % 2]),
            options=frozenset(map(Option, OPTIONS.split()[n::5])),
            panels=frozenset(map(PanelName, PANELS.split()[n:])),
            controls=frozenset(map(Control, CONTROLS.split()[n:])),
            enlarged=PanelName("working") if n else None,
            speed=2.0 ** (n - 2),
            views=Views(box, box, box, box, n == 1, Camera(-30.0 * n, 10.0, 2.0)),
        )
        question = Stage(f"Is θ₁ = {n}?\n<b>Guess</b> & see: 76,748 steps.", scene, n % 3, n == 0, plain=True)
        reveal = Stage(" J(θ) falls. ", replace(scene, predict_x=9.0), plain=True)
        pages.append(
            Page(
                f"Page {n} of θ",
                (question, reveal),
                f"Chapter {n // 2}",
                Question((Part(Ask(check), target=n + 1.0),)),
            )
        )
    looked_at = replace(pages[0].stages[0].scene, points=Points.of([7, 8], [9, 10]))
    return Document(looked_at, tuple(pages), page_index=3, stage_index=1, solved=True)
