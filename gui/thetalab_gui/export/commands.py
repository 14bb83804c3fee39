"""The Export menu. What it runs is imported on first use, to keep start-up quick."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from thetalab.model.scene import PanelName
from thetalab.refusal import InputError
from thetalab_gui.state.actions import Command, MenuItems
from thetalab_gui.state.store import Store
from thetalab_gui.state.worker import Worker
lazy from thetalab_gui.export.exporter import Exporter

_TABLES = ("export-points", "export-working", "export-steps")
_PRINTED = {
    "handout": ("The lecture as a PDF handout…", "Every note and answer by its picture, on few sheets"),
    "worksheet": ("The lecture as a PDF worksheet…", "The questions, with room to write and no answers"),
    "slides": ("The lecture as PDF slides…", "One stage to a 16:9 sheet, large enough for a phone"),
}
MENU: MenuItems = (
    (
        "Export",
        ("export-picture", "export-animation", "", *_TABLES, "", *(f"export-{each}" for each in _PRINTED)),
    ),
    "copy-picture",
)


def panel_menu(name: str) -> MenuItems:
    return "", f"copy-picture {name}", f"export-picture {name}", f"export-animation {name}"


def export_commands(window: QWidget, store: Store, worker: Worker) -> Iterator[Command]:
    def run(use: Callable[[Exporter], None]) -> None:
        try:
            use(Exporter(window, store, worker))
        except InputError as error:
            store.refuse(error)

    def command(name: str, text: str, use: Callable[[Exporter], None], *keys: str) -> Command:
        return Command(name, text, partial(run, use), keys)

    def for_panel(panel: PanelName) -> Iterator[Command]:
        yield command(f"copy-picture {panel}", "Copy as a picture", lambda to: to.copy(panel))
        yield command(f"export-picture {panel}", "Export as a picture…", lambda to: to.picture(panel))
        yield command(f"export-animation {panel}", "Export as an animation…", lambda to: to.animation(panel))

    def for_lecture(style: str) -> Command:
        text, tip = _PRINTED[style]
        export = partial(run, lambda to: to.lecture(style))
        return Command(f"export-{style}", text, export, enabled=lambda: bool(store.document.pages), tip=tip)

    yield command("copy-picture", "Copy the view as a picture", lambda to: to.copy(None), "Ctrl+Shift+C")
    yield command("export-picture", "The view as a picture…", lambda to: to.picture(None), "Ctrl+E")
    yield command("export-animation", "The run as an animation…", lambda to: to.animation(None))
    yield command("export-points", "Points as CSV…", lambda to: to.table("points"))
    yield command("export-working", "Working as CSV…", lambda to: to.table("working"))
    yield command("export-steps", "Steps as CSV…", lambda to: to.table("steps"))
    yield from map(for_lecture, _PRINTED)
    for panel in PanelName:
        yield from for_panel(panel)
