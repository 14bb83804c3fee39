"""The parts of a Scene that would show a question's answer while it is asked."""

from dataclasses import replace

from thetalab.model.scene import Control, Option, PanelName, Scene
from thetalab.practice.question import Ask, Question

Shown = PanelName | Option | Control

_WORKED: set[Shown] = {PanelName.WORKING, PanelName.DERIVATION, PanelName.ALGORITHM}
# Each plot of J gives its value in a label, under the pointer or to a screen reader.
_COST: set[Shown] = {
    *(*_WORKED, Control.COST, Option.OTHER_SCORES),
    *(PanelName.CURVE, PanelName.BOWL, PanelName.CONTOUR, PanelName.HISTORY),
}
_SLOPE: set[Shown] = {
    *(*_WORKED, Option.TANGENT, Option.COMPASS, Option.FIELD),
    *(Option.NEXT_STEP, Option.BOTH_UPDATES, Option.PULLS),
}
_BEST: set[Shown] = {Option.BEST_LINE, Option.MINIMUM, PanelName.NORMAL_EQUATION}
_SHOWN_BY: dict[tuple[Ask, ...], set[Shown]] = {
    (Ask.PREDICTION, Ask.HEIGHT): _WORKED,
    (Ask.ERROR,): {*_WORKED, Option.ERRORS},  # a point's label gives its error
    (Ask.SUM_OF_SQUARES, Ask.COST, Ask.CHEAPEST_TRY): _COST,
    (Ask.DERIVATIVE0, Ask.DERIVATIVE1, Ask.SIGN, Ask.NEXT_THETA0, Ask.NEXT_THETA1, Ask.PLACE_NEXT): _SLOPE,
    (Ask.BEST_THETA0, Ask.BEST_THETA1, Ask.PLACE_BEST): _BEST,
    (Ask.ALPHA_LIMIT, Ask.ALPHA_OUTCOME): {Option.LIMIT},
}


def concealed(scene: Scene, question: Question) -> Scene:
    """The scene without whatever would show an answer."""
    asks = {part.ask for part in question.parts}
    hidden = {each for group, shown in _SHOWN_BY.items() if asks.intersection(group) for each in shown}
    return replace(
        scene,
        panels=scene.panels - hidden or frozenset({PanelName.DATA}),
        enlarged=None if scene.enlarged in hidden else scene.enlarged,
        options=scene.options - hidden,
        controls=scene.controls - hidden,
        predict_x=None if asks & {Ask.PREDICTION, Ask.HEIGHT} else scene.predict_x,
    )


def hides_verdict(scene: Scene, question: Question) -> bool:
    """Whether the words on how the run is going could answer a question that is asked of that scene."""
    return question.is_worked or (scene.step > 0 and not question.goal)
