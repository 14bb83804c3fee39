"""Commands for the nudge that turns a chord into the tangent."""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter

from thetalab.model import nudging
from thetalab_gui.commands.factory import CommandFactory
from thetalab_gui.state.actions import Command


def commands(factory: CommandFactory) -> Iterator[Command]:
    is_on = attrgetter("nudge")
    yield factory.command(
        "nudge",
        "Nudge θ: from chord to tangent",
        nudging.toggle_nudge,
        "D",
        checked=is_on,
        tip="Drag the end of the chord, or click the fraction to type the nudge",
    )
    yield factory.command(
        "smaller-nudge", "Smaller nudge", partial(nudging.step_nudge, larger=False), "[", needs=is_on
    )
    yield factory.command(
        "larger-nudge", "Larger nudge", partial(nudging.step_nudge, larger=True), "]", needs=is_on
    )
