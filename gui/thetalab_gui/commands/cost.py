"""Exploring the cost: guessing, other measures, the ring and the bowl."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from operator import attrgetter

from thetalab.model import edits
from thetalab.regression.measures import Measure
from thetalab_gui.commands.factory import CommandFactory
from thetalab_gui.state.actions import Command


def commands(factory: CommandFactory) -> Iterator[Command]:
    hiding = partial(factory.command, halts=True, tip="Hide the answer; each try leaves a mark")
    yield hiding("trace", "Plot the cost curve yourself", edits.trace_parabola, "T")
    yield hiding("hunt", "Hunt for the minimum", edits.hunt_minimum, "H")
    yield factory.command(
        "reveal",
        "Reveal the answer",
        edits.reveal,
        "V",
        needs=lambda scene: not all(map(scene.has, edits.ANSWERS)),
        tip="Show the hidden curve, contours, minimum and limit",
        short="Reveal",
    )
    yield factory.command(
        "forget-tries", "Clear the tries", partial(replace, tries=()), needs=attrgetter("tries")
    )
    yield Command(
        "walk-ring",
        "Show lines with the same cost",
        factory.player.walk_ring,
        ("W",),
        tip="θ goes round its contour: the line swings and J stays the same",
    )
    yield Command("tilt", "See the bowl from above, or from the side", factory.player.tilt, ("U",))
    yield factory.command(
        "predict",
        "Predict y from x",
        edits.toggle_prediction,
        "I",
        checked=lambda scene: scene.predict_x is not None,
        tip="Read h(x) off guide lines",
    )
    yield from (_measure(factory, measure) for measure in Measure)


def _measure(factory: CommandFactory, measure: Measure) -> Command:
    name, change = measure.capitalize(), partial(edits.set_measure, measure=measure)
    return factory.command(
        measure.value, f"{name} error", change, checked=lambda s: s.measure is measure, short=name
    )
