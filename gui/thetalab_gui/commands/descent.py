"""Running a descent, and choosing what kind it is."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from operator import attrgetter

from thetalab.lecture import what_if
from thetalab.methods import Method
from thetalab.model import comparisons, edits
from thetalab.model.scene import Scene
from thetalab.runs.run import Update
from thetalab_gui.commands.factory import CommandFactory
from thetalab_gui.state.actions import Command

BATCH_SIZES = (2, 4, 8, 16, 32)


def commands(factory: CommandFactory) -> Iterator[Command]:
    yield from _transport(factory)
    yield from _choices(factory)
    yield from (
        _method(factory, method.value, _capitalised(method.record.label), method, Update.SIMULTANEOUS)
        for method in Method
    )
    yield _method(factory, "sequential", "Batch, updated sequentially", Method.BATCH, Update.SEQUENTIAL)
    yield from (_batch_size(factory, size) for size in BATCH_SIZES)


def _capitalised(label: str) -> str:
    """Unlike `str.capitalize`, it keeps the capitals within a name."""
    return label[0].upper() + label[1:]


def _has_cost(scene: Scene) -> bool:
    return scene.hilly or bool(scene.points)


def _transport(factory: CommandFactory) -> Iterator[Command]:
    player = factory.player

    def can_run(scene: Scene) -> bool:
        """A page that is not about descent keeps its answer, whatever keys a clicker sends."""
        return _has_cost(scene) and (factory.store.editing.on or what_if.may_run(factory.store.document))

    yield Command(
        "play",
        "Play or pause",
        player.play_or_pause,
        ("Space",),
        enabled=factory.when(can_run),
        short=lambda: "Pause" if player.playing else "Play",
    )
    onward = partial(factory.command, halts=True, needs=can_run)
    yield onward("step", "Take one step", partial(edits.step_by, count=1), "Right", short="Step")
    yield onward("finish", "Jump to the end", edits.go_to_end, "End")
    started = partial(factory.command, halts=True, needs=attrgetter("step"))
    yield started("back", "Go back one step", partial(edits.step_by, count=-1), "Left", short="Back")
    yield started("reset", "Reset to the start", partial(edits.go_to_step, step=0), "R", short="Reset")
    yield started(
        "continue", "Continue from here", edits.continue_from_here, "C", tip="Make this θ the start"
    )


def _choices(factory: CommandFactory) -> Iterator[Command]:
    live, halting = factory.command, partial(factory.command, halts=True)
    yield live(
        "auto-alpha",
        "Automatic learning rate α",
        edits.toggle_automatic_alpha,
        checked=lambda scene: scene.run.alpha is None,
        short="Auto",
        tip="A round α that descends without zigzag",
    )
    yield halting(
        "lock",
        "Lock the intercept θ₀ at 0",
        edits.toggle_through_origin,
        "L",
        checked=attrgetter("problem.through_origin"),
        short="Lock",
    )
    yield halting(
        "scale",
        "Feature scaling",
        edits.toggle_scaling,
        "S",
        checked=attrgetter("problem.scaled"),
        tip="Descend on x with mean 0 and deviation 1",
    )
    yield halting(
        "hills",
        "A cost with local minima",
        edits.toggle_hills,
        checked=attrgetter("hilly"),
        tip="A made-up cost with several valleys. It is not linear regression",
    )
    yield live(
        "keep",
        "Keep this run",
        comparisons.keep_run,
        "K",
        needs=_has_cost,
        short="Keep run",
        tip="Keep this run on screen, to compare others with",
    )
    yield live(
        "forget-runs", "Forget the kept runs", partial(replace, kept=()), "Shift+K", needs=attrgetter("kept")
    )
    yield halting("compare-alphas", "α too small, about right and too large", comparisons.compare_alphas)
    yield halting("compare-updates", "Simultaneous against sequential", comparisons.compare_updates)
    yield halting("scatter", "Several starts", comparisons.scatter_starts)
    yield live(
        "reshuffle",
        "Shuffle the points again",
        edits.reshuffle,
        needs=attrgetter("run.method.record.samples"),
    )


def _method(factory: CommandFactory, name: str, text: str, method: Method, update: Update) -> Command:
    change = partial(edits.set_method, method=method, update=update)
    return factory.command(
        name, text, change, halts=True, checked=lambda s: (s.run.method, s.run.update) == (method, update)
    )


def _batch_size(factory: CommandFactory, size: int) -> Command:
    change = partial(edits.change_run, batch_size=size)
    return factory.command(
        f"batch of {size}", f"{size} points", change, checked=lambda s: s.run.batch_size == size
    )
