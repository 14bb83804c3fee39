"""Which command goes in which menu."""

from thetalab.examples import EXAMPLES
from thetalab.methods import Method
from thetalab.model.scene import LAYOUTS, Control, PanelName
from thetalab.regression.measures import Measure
from thetalab_gui.commands.descent import BATCH_SIZES
from thetalab_gui.export import commands as export
from thetalab_gui.files import file_menu
from thetalab_gui.state.actions import MenuItems

FILE: MenuItems = (*file_menu.MENU, "", *export.MENU, "", "quit")
EDIT: MenuItems = (
    "undo",
    "redo",
    "",
    "add-row",
    "delete",
    "duplicate",
    "clear",
    "restore-points",
    "",
    "snap",
    "name-x",
    "name-y",
)
EXAMPLE_SETS: MenuItems = (*(f"example {name}" for name in EXAMPLES), *file_menu.EXAMPLE_MENU)
VIEW: MenuItems = (
    *(f"layout {name}" for name in LAYOUTS),
    ("Panels", [f"panel {panel}" for panel in PanelName]),
    ("Enlarge", [f"enlarge {panel}" for panel in PanelName]),
    *("fit", "", "notation", "dark", "", "larger", "smaller", "normal-size"),
)
SHOW: MenuItems = (
    *("line", "errors", "squares", "pulls", "best-line", "absolute-line", "predict", ""),
    *("curve", "tangent", "curve-of-theta0", "contours", "minimum", "limit", ""),
    *("other-scores", "equal-axes", "field", "log-cost", "even-steps"),
)
COST: MenuItems = (
    *("trace", "hunt", "reveal", "forget-tries", ""),
    *(measure.value for measure in Measure),
    *("", "walk-ring", "hold-cost", "tilt"),
)
METHODS: MenuItems = (
    *(method.value for method in Method),
    *("sequential", "", ("Mini-batch size", [f"batch of {size}" for size in BATCH_SIZES]), "reshuffle"),
)
DESCENT: MenuItems = (
    *("play", "step", "back", "reset", "finish", "continue", "", "next-step", "compass", "fog", ""),
    *("keep", ("Compare", ("compare-alphas", "scatter", "compare-updates")), "forget-runs", ""),
    *("lock", "auto-alpha", "scale", "hills", ("Method", METHODS)),
)
LECTURE: MenuItems = (
    *("lecture", "leave-lecture", ""),
    *("next", "previous", "first-page", "restore", "", "present", "blank", ""),
    *("edit-pages", "add-page", "add-reveal", "try-page"),
    ("Controls on this page", [f"control {control}" for control in Control]),
)
HELP: MenuItems = ("keys", "about")

MENU_BAR: dict[str, MenuItems] = {
    "&File": FILE,
    "&Edit": EDIT,
    "E&xamples": EXAMPLE_SETS,
    "&View": VIEW,
    "&Show": SHOW,
    "&Cost": COST,
    "&Descent": DESCENT,
    "&Lecture": LECTURE,
    "&Help": HELP,
}
