"""Help for a question's author: a part to start from, and warnings about the question on its page."""

from collections.abc import Iterator

from thetalab.base.number_text import round_below, to_multiple
from thetalab.maths.cost import Theta
from thetalab.model.frame import Frame
from thetalab.model.scene import Control, Option, PanelName, Scene
from thetalab.practice import goals
from thetalab.practice.giveaways import concealed
from thetalab.practice.marking import distance, solve
from thetalab.practice.question import Ask, Choice, Form, Part, Question, Tolerance
from thetalab.refusal import InputError

_BY_HAND = Tolerance(0.1)
_MOVE_THETA = frozenset({PanelName.CURVE, PanelName.CONTOUR, PanelName.BOWL})


def usual_part(ask: Ask, scene: Scene) -> Part:
    """A part of that kind, with values that suit the scene."""
    frame = Frame(scene)
    left, right, bottom, top = scene.points.extent if scene.points else (0.0, 1.0, 0.0, 1.0)
    width, height = right - left or 1.0, top - bottom or 1.0
    match ask:
        case Ask.PREDICTION:
            return Part(ask, x=to_multiple((left + right) / 2, round_below(width / 5)))
        case Ask.CHOICE:
            return Part(ask, choices=(Choice("Yes", right=True), Choice("No")))
        case Ask.MATCHING_TRY if scene.tries:
            return Part(ask, line=scene.tries[0].line)
        case Ask.PLACE_LINE:
            theta0, theta1 = scene.run.start
            return Part(ask, tolerance=_BY_HAND, line=Theta(theta0, theta1 + round_below(height / width)))
    if ask.form is Form.GOAL:
        return Part(ask, target=goals.usual_target(ask, frame))
    return Part(ask, tolerance=_BY_HAND) if ask.form is Form.PLACED else Part(ask)


def warnings_for(question: Question, scene: Scene) -> list[str]:
    """Parts that cannot be worked or met, are met already or reward a mistake, and answers on show."""
    frame = Frame(scene)
    found = [each for part in question.parts for each in _part_warnings(part, frame)]
    if (safe := concealed(scene, question)) != scene:
        shown = [*scene.panels - safe.panels, *scene.controls - safe.controls, *scene.options - safe.options]
        names = ", ".join(sorted(each.replace("-", " ") for each in shown)) or "prediction"
        found.append(f"The page shows the answer. Hide these until the reveal: {names}.")
    return list(dict.fromkeys(found))


def _part_warnings(part: Part, frame: Frame) -> Iterator[str]:
    by_hand = part.ask.form is Form.PLACED or part.ask in (Ask.COST_BELOW, Ask.TRIES, Ask.DEEPEST_VALLEY)
    if by_hand and not _can_move_theta(frame.scene):
        yield "The page has nothing with which to move θ. Show the line, a cost plot or the sliders."
    if part.ask.form is Form.GOAL:
        yield from goals.warnings_for(part, frame)
        return
    try:
        solution = solve(part, frame)
    except InputError as error:
        yield str(error)
        return
    if distance(frame.theta, solution.right, frame) <= solution.margin:
        yield "The page’s line already answers this question."
    for each in solution.wrong:
        if distance(each.value, solution.right, frame) <= solution.margin:
            yield f"This mistake would be marked right here. {each.sentence}"


def _can_move_theta(scene: Scene) -> bool:
    has_handles = PanelName.DATA in scene.visible_panels and scene.has(Option.LINE)
    return has_handles or Control.THETA in scene.controls or bool(_MOVE_THETA & scene.visible_panels)
