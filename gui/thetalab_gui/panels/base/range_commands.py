"""The commands that ask for each plot's axis ranges."""

from collections.abc import Iterable, Iterator

from thetalab.model.panels import RECORDS
from thetalab_gui.panels.base.panel import Panel
from thetalab_gui.panels.base.plot import Plot
from thetalab_gui.state.actions import Command


def range_commands(panels: Iterable[Panel]) -> Iterator[Command]:
    return (_command(panel) for panel in panels if isinstance(panel, Plot))


def _command(plot: Plot) -> Command:
    return Command(
        f"ranges {plot.name}",
        f"{RECORDS[plot.name].title}: type the axis ranges…",
        plot.ask_for_ranges,
        enabled=lambda: plot.name in plot.store.scene.visible_panels and not plot.absence(),
        tip="Or double-click the numbers on an axis",
    )
