"""Opening the calculus, and going through it a line at a time."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from thetalab.explain import line_by_line
from thetalab.explain.algorithm import has_two_updates
from thetalab.model import edits, panels
from thetalab.model.scene import Option, PanelName, Scene
from thetalab_gui.commands.factory import CommandFactory
from thetalab_gui.state.actions import Command


def commands(factory: CommandFactory) -> Iterator[Command]:
    def command(
        name: str, text: str, change: Callable[[Scene, PanelName | None], Scene], *keys: str
    ) -> Command:
        def on_shown(scene: Scene) -> Scene:
            return change(scene, line_by_line.panel_in(scene))

        return factory.command(name, text, on_shown, *keys, halts=True, needs=line_by_line.panel_in)

    yield command("next-line", "Next line", partial(line_by_line.move, forward=True), "N")
    yield command("previous-line", "Previous line", partial(line_by_line.move, forward=False), "Shift+N")
    yield command("first-line", "Back to the first line", line_by_line.to_first)
    yield command("all-lines", "Every line at once", line_by_line.show_all)
    yield factory.command("gradient", "The gradient by hand", _show_gradient, needs=lambda s: not s.hilly)
    yield factory.command(
        Option.BOTH_UPDATES.value,
        "Simultaneous beside sequential",
        _toggle_both_updates,
        checked=partial(Scene.has, option=Option.BOTH_UPDATES),
        needs=has_two_updates,
    )


def _show_gradient(scene: Scene) -> Scene:
    options = scene.options - {Option.NEXT_STEP} | {Option.LINE, Option.PULLS}
    shown = frozenset({PanelName.DATA, PanelName.WORKING})
    return replace(edits.use_layout(scene, "Line"), options=options, panels=shown)


def _toggle_both_updates(scene: Scene) -> Scene:
    """Two boxes need the whole window to be read from the back of a room."""
    scene = edits.toggle(scene, Option.BOTH_UPDATES)
    if not scene.has(Option.BOTH_UPDATES):
        return replace(scene, enlarged=None) if scene.enlarged is PanelName.ALGORITHM else scene
    if PanelName.ALGORITHM not in scene.panels:
        scene = panels.open_beside(scene, PanelName.ALGORITHM)
    return replace(scene, enlarged=PanelName.ALGORITHM)
