"""One record for each panel: its title, its place in the grid and, for a plot, how its view is fitted."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

from thetalab.geometry.view import View
from thetalab.model import plot_fits
from thetalab.model.frame import Frame
from thetalab.model.scene import Control, PanelName, Scene


class Place(Enum):
    """Where a panel goes when the grid has two rows."""

    LEFT = auto()  # a column of its own if there is room, or else the upper row
    UPPER = auto()
    LOWER = auto()  # a plot that reads well low and wide
    TEXT = auto()  # the lower row, and wider than a plot


@dataclass(frozen=True, kw_only=True)
class Fitting:
    """How a plot's view is chosen. `view_fitting.reframed` says when each part is asked."""

    fit: Callable[[Frame], View]
    # The points that must stay in view, the most important first.
    subjects: Callable[[Frame], list[tuple[float, float]]]
    # From the frames before and after a change of step alone: whether the view stays, whatever leaves it.
    ignores_step: Callable[[Frame, Frame], bool]
    # From the view and the frames before and after an edit: whether to refit though no subject is lost.
    misfits: Callable[[View, Frame, Frame], bool]


@dataclass(frozen=True)
class PanelRecord:
    """What the menus, the grid and refitting know about a panel."""

    name: PanelName
    title: str
    place: Place
    fitting: Fitting | None  # None for a panel that is not a plot
    explains: PanelName | None = None  # a panel that needs room opens beside this one alone

    @property
    def can_be_fitted(self) -> bool:
        """Whether "Fit the view" applies. The bowl has no view of its own, but stands on the contours'."""
        return self.fitting is not None or self.name is PanelName.BOWL


RECORDS: dict[PanelName, PanelRecord] = {}
PLOTS: dict[PanelName, Fitting] = {}


def declare(
    name: PanelName, title: str, place: Place, fitting: Fitting | None, explains: PanelName | None = None
) -> PanelName:
    """Add a panel's record, and return its name. A panel's own file may call this."""
    if name in RECORDS:
        raise ValueError(f"The {name} panel already has a record.")
    RECORDS[name] = PanelRecord(name, title, place, fitting, explains)
    if fitting:
        PLOTS[name] = fitting
    return name


def open_beside(scene: Scene, name: PanelName) -> Scene:
    """The panel and the one that it explains, and no others."""
    other = RECORDS[name].explains or name
    if other is PanelName.CONTOUR and scene.problem.through_origin:
        other = PanelName.CURVE
    if name is PanelName.DERIVATION:
        scene = replace(scene, derivation_lines=1)
    if name is PanelName.ALGORITHM:
        scene = replace(scene, controls=scene.controls | {Control.ALPHA, Control.STEPS})
    return replace(scene, panels=frozenset({name, other}), enlarged=None)


# These are declared here because edits and the lecture's script use their views without a window.
declare(
    PanelName.DATA,
    "Data and hypothesis",
    Place.LEFT,
    Fitting(
        fit=plot_fits.fit_data,
        subjects=plot_fits.data_subjects,
        ignores_step=lambda old, new: new.scene.step > 0,
        misfits=lambda view, old, new: False,
    ),
)
declare(
    PanelName.CURVE,
    "Cost curve",
    Place.UPPER,
    Fitting(
        fit=plot_fits.fit_curve,
        subjects=plot_fits.curve_subjects,
        ignores_step=lambda old, new: False,
        misfits=partial(plot_fits.misfits_surface, plot_fits.fit_curve),
    ),
)
declare(PanelName.BOWL, "Bowl", Place.UPPER, None)
declare(
    PanelName.CONTOUR,
    "Contours",
    Place.UPPER,
    Fitting(
        fit=plot_fits.fit_contour,
        subjects=plot_fits.contour_subjects,
        ignores_step=lambda old, new: True,
        # Stretched contours make the bowl look like a trench.
        misfits=partial(plot_fits.misfits_surface, plot_fits.fit_contour, most_stretch=1.3),
    ),
)
declare(
    PanelName.HISTORY,
    "Cost at each step",
    Place.LOWER,
    Fitting(
        fit=plot_fits.fit_history,
        subjects=lambda frame: [],
        ignores_step=lambda old, new: old.span == new.span,
        misfits=lambda view, old, new: True,  # almost any edit changes the run's length or height
    ),
)
declare(PanelName.WORKING, "Working", Place.TEXT, None)
declare(PanelName.DERIVATION, "The derivatives, derived", Place.TEXT, None, explains=PanelName.DATA)
declare(PanelName.ALGORITHM, "The algorithm, line by line", Place.TEXT, None, explains=PanelName.CONTOUR)
declare(PanelName.NORMAL_EQUATION, "The normal equation", Place.TEXT, None, explains=PanelName.CONTOUR)
