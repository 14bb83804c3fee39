"""Everything that the user has chosen. All else on screen is worked out from it."""

from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from thetalab.base.limits import LARGEST_VALUE
from thetalab.base.number_text import grouped
from thetalab.geometry.strokes import Ink
from thetalab.geometry.view import View
from thetalab.model.notation import Notation
from thetalab.refusal import InputError
from thetalab.regression.bowl import Theta
from thetalab.regression.measures import Measure
from thetalab.regression.points import Points
from thetalab.regression.problem import Problem
from thetalab.runs.run import LARGEST_THETA, Run
from thetalab.runs.trace import MOST_STEPS

MOST_KEPT = 6
MOST_TRIES = 26
MOST_GHOSTS = 24
SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0)


class PanelName(StrEnum):
    """The panels, in the order of the grid and the menus. Each has a record: see `panels`."""

    DATA = "data"
    CURVE = "cost-curve"
    BOWL = "bowl"
    CONTOUR = "contour"
    HISTORY = "history"
    WORKING = "working"
    DERIVATION = "derivation"
    ALGORITHM = "algorithm"
    NORMAL_EQUATION = "normal-equation"


class Control(StrEnum):
    """The groups of controls that a page can show."""

    THETA = "theta"
    COST = "cost"
    MEASURE = "measure"
    ALPHA = "alpha"
    STEPS = "steps"


class Layout(NamedTuple):
    """A named set of panels and controls."""

    panels: frozenset[PanelName]
    controls: frozenset[Control]


_FOR_DESCENT = frozenset(Control) - {Control.MEASURE}
LAYOUTS = {
    "Line": Layout(frozenset({PanelName.DATA}), frozenset({Control.THETA, Control.COST})),
    "Cost": Layout(
        frozenset({PanelName.DATA, PanelName.CURVE, PanelName.WORKING}),
        frozenset({Control.THETA, Control.COST, Control.MEASURE}),
    ),
    "Bowl": Layout(frozenset({PanelName.DATA, PanelName.BOWL, PanelName.CONTOUR}), _FOR_DESCENT),
    "Descent": Layout(
        frozenset({PanelName.DATA, PanelName.CURVE, PanelName.CONTOUR, PanelName.HISTORY}), _FOR_DESCENT
    ),
    "All": Layout(
        frozenset(
            {
                PanelName.DATA,
                PanelName.CURVE,
                PanelName.BOWL,
                PanelName.CONTOUR,
                PanelName.HISTORY,
                PanelName.WORKING,
            }
        ),
        _FOR_DESCENT,
    ),
}


class Option(StrEnum):
    """Things that are on or off."""

    LINE = "line"
    ERRORS = "errors"
    SQUARES = "squares"
    BEST_LINE = "best-line"
    ABSOLUTE_LINE = "absolute-line"
    SNAP = "snap"
    MINIMUM = "minimum"
    CURVE = "curve"
    TANGENT = "tangent"
    CURVE_OF_THETA0 = "curve-of-theta0"
    CUT = "cut"  # the bowl, along the cost curve
    CROSS_CUT = "cross-cut"  # and along the other parameter too
    CONTOURS = "contours"
    EQUAL_AXES = "equal-axes"
    HOLD_COST = "hold-cost"
    COMPASS = "compass"
    FIELD = "field"
    NEXT_STEP = "next-step"
    BOTH_UPDATES = "both-updates"
    LIMIT = "limit"
    LOG_COST = "log-cost"
    EVEN_STEPS = "even-steps"
    OTHER_SCORES = "other-scores"
    FOG = "fog"
    PULLS = "pulls"
    SLOPE = "slope"


DEFAULT_OPTIONS = frozenset(
    {Option.LINE, Option.ERRORS, Option.MINIMUM, Option.CURVE, Option.TANGENT, Option.CONTOURS, Option.LIMIT}
)


HIDDEN_BY_FOG = frozenset({Option.MINIMUM, Option.BEST_LINE, Option.ABSOLUTE_LINE, Option.LIMIT})


class Try(NamedTuple):
    """A line that was tried while the curve or the contours were hidden."""

    line: Theta
    number: int

    @property
    def label(self) -> str:
        return "ABCDEFGHIKLMNOPQRSTUVWXYZΩ"[self.number % MOST_TRIES]  # J is the cost


@dataclass(frozen=True)
class Camera:
    """Where the bowl is seen from, in degrees. At turn 0 and tilt 90 it is the contour plot."""

    turn: float = 24.0
    tilt: float = 36.0
    zoom: float = 1.0

    def __post_init__(self) -> None:
        if not (-180 <= self.turn <= 180 and 0 <= self.tilt <= 90 and 0.25 <= self.zoom <= 4):
            raise InputError("The bowl's camera is out of range.")


@dataclass(frozen=True)
class Views:
    """What each plot shows. None asks for a fresh fit."""

    data: View | None = None
    curve: View | None = None
    contour: View | None = None
    history: View | None = None
    spread_steps: bool = False  # whether the history's step axis is logarithmic
    camera: Camera = field(default_factory=Camera)
    others: tuple[tuple[PanelName, View], ...] = ()  # of plots that have no field above

    def of(self, panel: PanelName) -> View | None:
        return getattr(self, _VIEW_FIELDS[panel]) if panel in _VIEW_FIELDS else dict(self.others).get(panel)

    def with_view(self, panel: PanelName, view: View | None) -> Views:
        if panel in _VIEW_FIELDS:
            changes: dict[str, Any] = {_VIEW_FIELDS[panel]: view}
            return replace(self, **changes)
        views = dict(self.others) | {panel: view}
        return replace(self, others=tuple((name, each) for name in PanelName if (each := views.get(name))))


_VIEW_FIELDS = {
    PanelName.DATA: "data",
    PanelName.CURVE: "curve",
    PanelName.CONTOUR: "contour",
    PanelName.HISTORY: "history",
}


@dataclass(frozen=True)
class Scene:
    """The inputs: the data, the run, and what is shown."""

    points: Points = field(default_factory=Points)
    x_name: str = "x"
    y_name: str = "y"
    credit: str = ""  # where the data comes from
    run: Run = field(default_factory=Run)
    step: int = 0
    kept: tuple[Run, ...] = ()
    through_origin: bool = False
    scaled: bool = False
    hilly: bool = False
    measure: Measure = Measure.SQUARED
    tries: tuple[Try, ...] = ()
    predict_x: float | None = None
    notation: Notation = Notation.THETA
    options: frozenset[Option] = DEFAULT_OPTIONS
    panels: frozenset[PanelName] = LAYOUTS["Descent"].panels
    controls: frozenset[Control] = LAYOUTS["Descent"].controls
    enlarged: PanelName | None = None
    speed: float = 1.0
    views: Views = field(default_factory=Views)
    opened: Points | None = None  # the points as they came from a table or an example
    last_step: int | None = None  # where play stops; None is when the run has converged or diverged
    derivation_lines: int | None = None  # how many stages show; None is all
    normal_lines: int | None = None  # the same, for the normal equation
    algorithm_line: int | None = None  # the line that is lit; None shows the whole step at once
    ghosts: tuple[Theta, ...] = ()  # earlier lines, drawn faintly
    kept_step: int = 0  # the kept runs are drawn at least this far, whatever the step
    nudge: float | None = None  # the run of the chord on the cost curve; None shows no chord
    ink: Ink = field(default_factory=Ink)  # what has been drawn with the pen

    def __post_init__(self) -> None:
        if not all(0 <= step <= MOST_STEPS for step in (self.step, self.last_step or 0, self.kept_step)):
            raise InputError(
                f"A run holds steps 0 to {grouped(MOST_STEPS)}. To go further, start a new run from its end."
            )
        if len(self.kept) > MOST_KEPT:
            raise InputError(f"At most {MOST_KEPT} runs can be kept. Forget them to keep others.")
        if len(self.tries) > MOST_TRIES or any(
            abs(t) > LARGEST_THETA for each in self.tries for t in each.line
        ):
            raise InputError(f"There can be {MOST_TRIES} tries, with θ between −1e30 and 1e30.")
        if len(self.ghosts) > MOST_GHOSTS or not all(abs(t) <= LARGEST_THETA for g in self.ghosts for t in g):
            raise InputError(f"There can be {MOST_GHOSTS} ghosts, with θ between −1e30 and 1e30.")
        if self.predict_x is not None and not abs(self.predict_x) <= LARGEST_VALUE:
            raise InputError("The x to predict for must be between −1e15 and 1e15.")
        if self.nudge is not None and not 1e-30 <= abs(self.nudge) <= LARGEST_THETA:
            raise InputError("A nudge cannot be 0. Its size must be between 1e−30 and 1e30.")
        if self.speed not in SPEEDS:
            raise InputError(f"The speed must be one of {', '.join(f'{speed:g}' for speed in SPEEDS)}.")
        if any(
            n is not None and n < 1 for n in (self.derivation_lines, self.normal_lines, self.algorithm_line)
        ):
            raise InputError("The lines of a derivation or an algorithm are counted from 1.")
        if not self.panels:
            raise InputError("At least one panel must stay on screen.")

    @cached_property
    def problem(self) -> Problem:
        if self.hilly:
            return Problem(Points(), hilly=True)
        return Problem(self.points, self.through_origin, self.scaled)

    @property
    def visible_panels(self) -> frozenset[PanelName]:
        return frozenset({self.enlarged}) if self.enlarged else self.panels

    @property
    def is_edited(self) -> bool:
        """Whether the points are no longer those of the table or example that was opened."""
        return self.opened is not None and self.points != self.opened

    @property
    def leaves_marks(self) -> bool:
        return not (self.has(Option.CURVE) and self.has(Option.CONTOURS))

    @property
    def spells_out_tries(self) -> bool:
        """Whether there is room to label each try with its h(x) on the data, and its J(θ1) on the curve."""
        return self.through_origin and len(self.tries) <= 2

    def differs_only_in(self, name: str, other: Scene) -> bool:
        """Whether that one field is all that has changed, and it has."""
        mine, theirs = vars(self), vars(other)
        return bool(mine[name] != theirs[name]) and all(
            mine[each] is theirs[each] or each == name or mine[each] == theirs[each] for each in _FIELDS
        )

    def has(self, option: Option) -> bool:
        """Whether the option is in force. One that fog hides stays chosen, and returns when the fog lifts."""
        return option in self.options and not (option in HIDDEN_BY_FOG and Option.FOG in self.options)


_FIELDS = [each.name for each in fields(Scene)]
