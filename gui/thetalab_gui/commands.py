"""Everything that can be done to the scene from a menu, a button or a key."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from thetalab import comparisons, edits
from thetalab.measures import Measure
from thetalab.notation import Notation
from thetalab.run import Method, Update
from thetalab.scene import LAYOUTS, Control, Option, Panel, Scene
from thetalab_gui.actions import Command
from thetalab_gui.player import Player
from thetalab_gui.store import Edit, Store

BATCH_SIZES = (2, 4, 8, 16, 32)
_OPTIONS = {
    Option.LINE: ("The line", ""),
    Option.ERRORS: ("Errors", "E"),
    Option.SQUARES: ("Error squares", "Q"),
    Option.BEST_LINE: ("Best-fit line", "F"),
    Option.ABSOLUTE_LINE: ("Best line by absolute error", ""),
    Option.SNAP: ("Snap to grid", "G"),
    Option.MINIMUM: ("Minimum", "M"),
    Option.CURVE: ("Cost curve", ""),
    Option.TANGENT: ("Tangent", ""),
    Option.CURVE_OF_THETA0: ("Cost curve along θ₀", ""),
    Option.CONTOURS: ("Contours and bowl", ""),
    Option.EQUAL_AXES: ("Equal axes on the contours", ""),
    Option.HOLD_COST: ("Drag θ along its ring", ""),
    Option.COMPASS: ("Look all round", "A"),
    Option.FIELD: ("Downhill arrows", ""),
    Option.NEXT_STEP: ("The next step, worked", "X"),
    Option.LIMIT: ("Limit on α and forecast", ""),
    Option.LOG_COST: ("Logarithmic J", ""),
    Option.EVEN_STEPS: ("Evenly spaced steps", ""),
    Option.OTHER_SCORES: ("Mean squared error and R²", ""),
}
_PANEL_TITLES = {
    Panel.DATA: "Data and hypothesis",
    Panel.CURVE: "Cost curve",
    Panel.BOWL: "Bowl",
    Panel.CONTOUR: "Contours",
    Panel.HISTORY: "Cost at each step",
    Panel.WORKING: "Working",
}
_CONTROL_TITLES = {
    Control.THETA: "θ₀ and θ₁",
    Control.COST: "The value of J",
    Control.MEASURE: "The kind of error",
    Control.ALPHA: "α",
    Control.STEPS: "Play and step",
}


class SceneCommands:
    def __init__(self, store: Store, player: Player) -> None:
        self._store, self._player = store, player

    def __iter__(self) -> Iterator[Command]:
        for group in (self._points, self._transport, self._descent, self._lessons, self._looks):
            yield from group()

    def _live(self, change: Edit) -> Callable[[], object]:
        """An edit that a playing run carries on through."""
        return partial(self._store.edit, change)

    def _halting(self, change: Edit) -> Callable[[], object]:
        def run() -> None:
            self._player.pause()
            self._store.edit(change)

        return run

    def _when(self, test: Callable[[Scene], object]) -> Callable[[], bool]:
        return lambda: bool(test(self._store.scene))

    def _points(self) -> Iterator[Command]:
        store, history, has_points = self._store, self._store.history, self._when(lambda scene: scene.points)
        yield Command("undo", "Undo", store.undo, ("Ctrl+Z",), enabled=lambda: history.can_undo)
        yield Command(
            "redo", "Redo", store.redo, ("Ctrl+Shift+Z", "Ctrl+Y"), enabled=lambda: history.can_redo
        )
        yield Command(
            "clear",
            "Clear the points",
            self._halting(edits.clear),
            ("Ctrl+L",),
            enabled=has_points,
            short="Clear",
        )
        yield Command("add-row", "Add a row to the table", self._live(edits.add_row))
        yield Command(
            "delete", "Delete the selected point", self._delete, ("Del", "Backspace"), enabled=has_points
        )
        yield Command(
            "duplicate",
            "Duplicate the points",
            self._live(edits.duplicate_points),
            ("Ctrl+D",),
            enabled=has_points,
        )

    def _delete(self) -> None:
        index = self._store.selected if self._store.lit is None else self._store.lit
        if index is None:
            self._store.tell("Click a point first, then delete it.")
        else:
            self._store.edit(partial(edits.remove_point, index=index))

    def _transport(self) -> Iterator[Command]:
        player, started = self._player, self._when(lambda scene: scene.step)
        can_run = self._when(lambda scene: scene.hilly or scene.points)
        yield Command(
            "play",
            "Play or pause",
            player.play_or_pause,
            ("Space",),
            enabled=can_run,
            short=lambda: "Pause" if player.playing else "Play",
        )
        yield Command(
            "step",
            "Take one step",
            self._halting(partial(edits.step_by, count=1)),
            ("Right",),
            enabled=can_run,
            short="Step",
        )
        yield Command(
            "back",
            "Go back one step",
            self._halting(partial(edits.step_by, count=-1)),
            ("Left",),
            enabled=started,
            short="Back",
        )
        yield Command(
            "reset",
            "Reset to the start",
            self._halting(partial(edits.go_to_step, step=0)),
            ("R",),
            enabled=started,
            short="Reset",
        )
        yield Command(
            "finish",
            "Jump to the end",
            self._halting(lambda scene: edits.go_to_step(scene, self._store.frame.end)),
            ("End",),
            enabled=can_run,
        )
        yield Command(
            "continue",
            "Continue from here",
            self._halting(edits.continue_from_here),
            ("C",),
            enabled=started,
            tip="Make the current θ the start",
        )

    def _descent(self) -> Iterator[Command]:
        when, halting, live = self._when, self._halting, self._live
        yield Command(
            "auto-alpha",
            "Automatic α",
            live(edits.toggle_automatic_alpha),
            checked=when(lambda s: s.run.alpha is None),
            short="Auto",
            tip="A round α that descends without zigzag",
        )
        yield Command(
            "lock",
            "Lock θ₀ at 0",
            halting(edits.toggle_through_origin),
            ("L",),
            when(lambda s: s.problem.through_origin),
            short="Lock",
        )
        yield Command(
            "scale",
            "Feature scaling",
            halting(edits.toggle_scaling),
            ("S",),
            when(lambda s: s.problem.scaled),
            tip="Descend on x with mean 0 and deviation 1",
        )
        yield Command(
            "hills",
            "Hilly landscape (not linear regression)",
            halting(edits.toggle_hills),
            checked=when(lambda s: s.hilly),
        )
        yield Command(
            "keep",
            "Keep this run",
            live(comparisons.keep_run),
            ("K",),
            short="Keep run",
            tip="Keep this run on screen, to compare others with",
        )
        yield Command(
            "forget-runs",
            "Forget the kept runs",
            live(lambda s: replace(s, kept=())),
            ("Shift+K",),
            enabled=when(lambda s: s.kept),
        )
        yield Command(
            "compare-alphas", "α too small, about right and too large", halting(comparisons.compare_alphas)
        )
        yield Command(
            "compare-updates", "Simultaneous against sequential", halting(comparisons.compare_updates)
        )
        yield Command("scatter", "Several starts", halting(comparisons.scatter_starts))
        methods = [(method, Update.SIMULTANEOUS) for method in Method]
        for method, update in (*methods, (Method.BATCH, Update.SEQUENTIAL)):
            name = method.value if update is Update.SIMULTANEOUS else update.value
            text = (
                method.label.capitalize() if update is Update.SIMULTANEOUS else "Batch, updated sequentially"
            )
            chosen = partial(lambda pair, s: (s.run.method, s.run.update) == pair, (method, update))
            yield Command(
                name,
                text,
                halting(partial(edits.set_method, method=method, update=update)),
                checked=when(chosen),
            )
        for size in BATCH_SIZES:
            chosen = partial(lambda size, s: s.run.batch_size == size, size)
            yield Command(
                f"batch of {size}",
                f"{size} points",
                live(partial(edits.change_run, batch_size=size)),
                checked=when(chosen),
            )
        yield Command(
            "reshuffle",
            "Shuffle the points again",
            live(lambda s: edits.change_run(s, seed=(s.run.seed + 1) % 2**32)),
            enabled=when(lambda s: s.run.method.samples),
        )

    def _lessons(self) -> Iterator[Command]:
        when, halting, live = self._when, self._halting, self._live
        yield Command(
            "trace",
            "Trace the parabola",
            halting(edits.trace_parabola),
            ("T",),
            tip="Hide the cost curve; each try leaves a mark",
        )
        yield Command(
            "hunt",
            "Hunt for the minimum",
            halting(edits.hunt_minimum),
            ("H",),
            tip="Hide the contours; each try leaves a mark",
        )
        yield Command(
            "reveal",
            "Reveal",
            live(edits.reveal),
            ("V",),
            enabled=when(lambda s: not s.options >= edits.ANSWERS),
            tip="Show the hidden curve, contours, minimum and limit",
        )
        yield Command(
            "forget-tries",
            "Wipe the marks",
            live(lambda s: replace(s, tries=())),
            enabled=when(lambda s: s.tries),
        )
        yield Command(
            "walk-ring",
            "Walk round the ring",
            self._player.walk_ring,
            ("W",),
            tip="The line swings and J does not move",
        )
        yield Command("tilt", "Tilt the bowl to or from above", self._player.tilt, ("U",))
        yield Command(
            "predict",
            "Predict",
            live(edits.toggle_prediction),
            ("I",),
            when(lambda s: s.predict_x is not None),
            tip="Read h(x) off guide lines",
        )
        for measure in Measure:
            chosen = partial(lambda measure, s: s.measure is measure, measure)
            yield Command(
                measure.value,
                f"{measure.capitalize()} error",
                live(partial(edits.set_measure, measure=measure)),
                checked=when(chosen),
                short=measure.capitalize(),
            )

    def _looks(self) -> Iterator[Command]:
        when, live = self._when, self._live
        for option, (text, key) in _OPTIONS.items():
            yield Command(
                option.value,
                text,
                live(partial(edits.toggle, option=option)),
                (key,) if key else (),
                when(partial(Scene.has, option=option)),
            )
        for number, (name, layout) in enumerate(LAYOUTS.items(), 1):
            chosen = partial(lambda layout, s: s.visible_panels == layout.panels, layout)
            yield Command(
                f"layout {name}",
                name,
                live(partial(edits.use_layout, name=name)),
                (str(number),),
                when(chosen),
                tip=f"The {name} layout",
            )
        for panel, title in _PANEL_TITLES.items():
            yield Command(
                f"panel {panel}",
                title,
                live(partial(edits.toggle_panel, panel=panel)),
                checked=when(partial(lambda panel, s: panel in s.panels, panel)),
            )
            yield Command(
                f"enlarge {panel}",
                f"{title} alone",
                live(partial(edits.toggle_enlarged, panel=panel)),
                checked=when(partial(lambda panel, s: s.enlarged is panel, panel)),
            )
            if panel is not Panel.WORKING:
                yield Command(f"fit {panel}", "Fit the view", live(partial(edits.refit, panel=panel)))
        for control, title in _CONTROL_TITLES.items():
            chosen = partial(lambda control, s: control in s.controls, control)
            yield Command(
                f"control {control}",
                title,
                live(partial(edits.toggle_control, control=control)),
                checked=when(chosen),
            )
        yield Command("fit", "Fit every view", live(edits.refit), ("Home",))
        yield Command(
            "notation",
            "Write b, w and f",
            live(_other_notation),
            checked=when(lambda s: s.notation is Notation.WEIGHT),
            tip="The notation of current courses",
        )


def _other_notation(scene: Scene) -> Scene:
    return replace(scene, notation=Notation.THETA if scene.notation is Notation.WEIGHT else Notation.WEIGHT)
