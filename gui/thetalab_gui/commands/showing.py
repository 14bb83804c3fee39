"""Choosing what is on screen."""

from collections.abc import Iterator
from functools import partial

from thetalab.model import cuts, edits, view_fitting
from thetalab.model.notation import Notation
from thetalab.model.panels import RECORDS, open_beside
from thetalab.model.scene import HIDDEN_BY_FOG, LAYOUTS, Control, Option, PanelName, Scene
from thetalab_gui.commands import nudge
from thetalab_gui.commands.factory import CommandFactory
from thetalab_gui.state.actions import Command

_OPTIONS = {
    Option.LINE: ("The line", ""),
    Option.ERRORS: ("Errors", "E"),
    Option.SQUARES: ("Error squares", "Q"),
    Option.SLOPE: ("Slope as a rise over a run", ""),
    Option.PULLS: ("Each point’s pull on the line", ""),
    Option.BEST_LINE: ("Best-fit line", "F"),
    Option.ABSOLUTE_LINE: ("Best line by absolute error", ""),
    Option.SNAP: ("Snap to grid", "G"),
    Option.MINIMUM: ("Minimum", "M"),
    Option.CURVE: ("Cost curve", ""),
    Option.TANGENT: ("Tangent", ""),
    Option.CURVE_OF_THETA0: ("Cost curve along θ₀", ""),
    Option.CONTOURS: ("Contours and bowl", ""),
    Option.EQUAL_AXES: ("Equal axes on the contours", ""),
    Option.HOLD_COST: ("Keep the cost the same while dragging θ", ""),
    Option.COMPASS: ("Show the steepest direction", "A"),
    Option.FIELD: ("Downhill arrows", ""),
    Option.FOG: ("Fog: see only the ground near θ", ""),
    Option.NEXT_STEP: ("Show the next step’s arithmetic", "X"),
    Option.LIMIT: ("Limit on α and forecast", ""),
    Option.LOG_COST: ("Logarithmic J", ""),
    Option.EVEN_STEPS: ("Evenly spaced steps", ""),
    Option.OTHER_SCORES: ("Mean squared error and R²", ""),
}
_CONTROL_TITLES = {
    Control.THETA: "θ₀ and θ₁",
    Control.COST: "The value of J",
    Control.MEASURE: "The kind of error",
    Control.ALPHA: "α",
    Control.STEPS: "Play and step",
}


def commands(factory: CommandFactory) -> Iterator[Command]:
    for option, (text, key) in _OPTIONS.items():
        change, checked = partial(edits.toggle, option=option), partial(Scene.has, option=option)
        needs = (lambda scene: not scene.has(Option.FOG)) if option in HIDDEN_BY_FOG else None
        yield factory.command(option.value, text, change, *filter(None, [key]), checked=checked, needs=needs)
    yield from (_cut(factory, varied) for varied in (0, 1))
    yield from nudge.commands(factory)
    yield from (_layout(factory, name, str(key)) for key, name in enumerate(LAYOUTS, 1))
    yield from (_control(factory, control) for control in Control)
    for panel in PanelName:
        yield from _panel(factory, panel)
    yield factory.command("fit", "Fit every view", edits.refit, "Home")
    yield factory.command("zoom-to-path", "Zoom to the path", _zoom_to_path, "Z", needs=lambda s: s.step)
    yield factory.command(
        "notation",
        "Use the notation f(x) = wx + b",
        edits.toggle_notation,
        checked=lambda scene: scene.notation is Notation.WEIGHT,
        tip="Write b, w and f for the intercept, the slope and the hypothesis",
    )


def _zoom_to_path(scene: Scene) -> Scene:
    if not scene.visible_panels & {PanelName.CONTOUR, PanelName.BOWL}:
        scene = edits.show_panel(scene, PanelName.CONTOUR)
    return view_fitting.zoomed_to_paths(scene)


def _cut(factory: CommandFactory, varied: int) -> Command:
    return factory.command(
        f"cut along {varied}",
        ("Slice the bowl along θ₀", "Slice the bowl along θ₁")[varied],
        partial(cuts.toggle, varied=varied),
        checked=lambda scene: varied in cuts.shown(scene),
        tip="The slope of the slice is a partial derivative",
    )


def _layout(factory: CommandFactory, name: str, key: str) -> Command:
    return factory.command(
        f"layout {name}",
        name,
        partial(edits.use_layout, name=name),
        key,
        checked=lambda scene: scene.visible_panels == LAYOUTS[name].panels,
        tip=f"The {name} layout",
    )


def _control(factory: CommandFactory, control: Control) -> Command:
    change = partial(edits.toggle_control, control=control)
    return factory.command(
        f"control {control}", _CONTROL_TITLES[control], change, checked=lambda s: control in s.controls
    )


def _panel(factory: CommandFactory, panel: PanelName) -> Iterator[Command]:
    title = RECORDS[panel].title
    show, enlarge = partial(_toggle_panel, panel=panel), partial(edits.toggle_enlarged, panel=panel)
    yield factory.command(f"panel {panel}", title, show, checked=lambda s: panel in s.panels)
    yield factory.command(
        f"enlarge {panel}", f"{title} alone", enlarge, checked=lambda s: s.enlarged is panel
    )
    if RECORDS[panel].can_be_fitted:
        yield factory.command(f"fit {panel}", "Fit the view", partial(edits.refit, panel=panel))


def _toggle_panel(scene: Scene, panel: PanelName) -> Scene:
    if RECORDS[panel].explains and panel not in scene.panels:
        return open_beside(scene, panel)
    return edits.toggle_panel(scene, panel)
