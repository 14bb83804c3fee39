"""Which command goes in which menu."""

from thetalab.examples import EXAMPLES
from thetalab.methods import Method
from thetalab.model.panels import PLOTS
from thetalab.model.scene import LAYOUTS, Control, PanelName
from thetalab.regression.measures import Measure
from thetalab_gui.commands.descent import BATCH_SIZES
from thetalab_gui.export import commands as export
from thetalab_gui.files import file_menu
from thetalab_gui.pointing import commands as pointing
from thetalab_gui.presenting.console import CLASS_MENU
from thetalab_gui.state.actions import MenuItems

EXAMPLE_SETS: MenuItems = (*(f"example {name}" for name in EXAMPLES), *file_menu.EXAMPLE_MENU)
FILE: MenuItems = (*file_menu.MENU, "", *export.MENU, "", "quit")
EDIT: MenuItems = (
    *("undo", "redo", ""),
    *("add-row", "delete", "duplicate", "clear", "restore-points", ""),
    *("snap", "name-x", "name-y"),
)
VIEW: MenuItems = (
    ("Layout", [f"layout {name}" for name in LAYOUTS]),
    ("Panels", [f"panel {panel}" for panel in PanelName]),
    ("Enlarge", [f"enlarge {panel}" for panel in PanelName]),
    *("fit", "zoom-to-path", ""),
    (
        "On the data",
        ("line", "errors", "squares", "slope", "pulls", "", "best-line", "absolute-line", "other-scores"),
    ),
    (
        "On the cost plots",
        ("curve", "tangent", "curve-of-theta0", "", "contours", "field", "", "minimum", "limit"),
    ),
    ("Axes", ("equal-axes", "log-cost", "even-steps", "", *(f"ranges {panel}" for panel in PLOTS))),
    *("", "formulas", "notation", ""),
    ("Theme", ("system-theme", "dark")),
    *("larger", "smaller", "normal-size"),
)
_METHODS: MenuItems = (
    *(method.value for method in Method),
    *("sequential", "", ("Mini-batch size", [f"batch of {size}" for size in BATCH_SIZES]), "reshuffle"),
)
_CALCULUS: MenuItems = (
    *("panel derivation", "gradient", "panel algorithm", "both-updates", "panel normal-equation", ""),
    *("next-line", "previous-line", "first-line", "all-lines"),
)
# In the order of the lecture: the line, its cost, and the descent.
EXPLORE: MenuItems = (
    *("predict", "lock", ""),
    ("Kind of error", [measure.value for measure in Measure]),
    ("The derivative", ("nudge", "smaller-nudge", "larger-nudge")),
    ("Guess the minimum", ("trace", "hunt", "", "reveal", "forget-tries")),
    ("Contours", ("walk-ring", "hold-cost", "tilt")),
    ("Slice the bowl", ("cut along 0", "cut along 1")),
    "",
    ("Run gradient descent", ("play", "step", "back", "reset", "finish", "continue", "", "auto-alpha")),
    *("next-step", "compass", "fog"),
    ("The calculus", _CALCULUS),
    ("Compare runs", ("keep", "forget-runs", "", "compare-alphas", "scatter", "compare-updates")),
    ("Method", _METHODS),
    *("", "scale", "hills"),
)
PRACTICE: MenuItems = ("practise", "compare-my-run", "my-results")
LECTURE: MenuItems = (
    *("lecture", "continue-lecture", "leave-lecture", ("Practice", PRACTICE), ""),
    *("next", "previous", "first-page", "restore", "what-if", ""),
    *("present", "present-in-window", "overview", "blank"),
    ("Point and draw", pointing.MENU),
    ("While presenting", ("swap-screens", "restart-timer", "", *CLASS_MENU)),
    "",
    *("edit-pages", "add-page", "add-reveal", "try-page"),
    ("Mark this page", ("highlight-point", "leave-ghost", "clear-ghosts")),
    ("Controls on this page", [f"control {control}" for control in Control]),
)
HELP: MenuItems = ("guide", "glossary", "keys", "hints", "", "about")

MENU_BAR: dict[str, MenuItems] = {
    "&File": FILE,
    "&Edit": EDIT,
    "&View": VIEW,
    "E&xplore": EXPLORE,
    "&Lecture": LECTURE,
    "&Help": HELP,
}
