"""Undo, and changing the points."""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter

from thetalab.model import edits
from thetalab_gui.commands.factory import Kit
from thetalab_gui.state.actions import Command


def commands(kit: Kit) -> Iterator[Command]:
    store, history, points = kit.store, kit.store.history, attrgetter("points")

    def delete() -> None:
        index = store.selected if store.lit is None else store.lit
        if index is None:
            store.tell("Click a point first, then delete it.")
        else:
            store.edit(partial(edits.remove_point, index=index))

    yield Command("undo", "Undo", store.undo, ("Ctrl+Z",), enabled=lambda: history.can_undo)
    yield Command("redo", "Redo", store.redo, ("Ctrl+Shift+Z", "Ctrl+Y"), enabled=lambda: history.can_redo)
    yield Command("delete", "Delete the point", delete, ("Del", "Backspace"), enabled=kit.when(points))
    yield kit.command(
        "clear", "Clear the points", edits.clear, "Ctrl+L", halts=True, needs=points, short="Clear"
    )
    yield kit.command(
        "restore-points", "Restore the original points", edits.restore_points, needs=attrgetter("is_edited")
    )
    yield kit.command("add-row", "Add a row to the table", edits.add_row)
    yield kit.command("duplicate", "Duplicate the points", edits.duplicate_points, "Ctrl+D", needs=points)
