"""Undo, and changing the points."""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter

from thetalab.model import edits
from thetalab_gui.commands.factory import CommandFactory
from thetalab_gui.state.actions import Command


def commands(factory: CommandFactory) -> Iterator[Command]:
    store, history, points = factory.store, factory.store.undo_stack, attrgetter("points")

    def delete() -> None:
        index = store.selected if store.hovered is None else store.hovered
        if index is None:
            store.notify("Click a point first, then delete it.")
        else:
            store.edit(partial(edits.remove_point, index=index))

    yield Command("undo", "Undo", store.undo, ("Ctrl+Z",), enabled=lambda: history.can_undo)
    yield Command("redo", "Redo", store.redo, ("Ctrl+Shift+Z", "Ctrl+Y"), enabled=lambda: history.can_redo)
    yield Command("delete", "Delete the point", delete, ("Del", "Backspace"), enabled=factory.when(points))
    yield factory.command(
        "clear", "Clear the points", edits.clear, "Ctrl+L", halts=True, needs=points, short="Clear"
    )
    yield factory.command(
        "restore-points", "Restore the original points", edits.restore_points, needs=attrgetter("is_edited")
    )
    yield factory.command("add-row", "Add a row to the table", edits.add_row)
    yield factory.command("duplicate", "Duplicate the points", edits.duplicate_points, "Ctrl+D", needs=points)
