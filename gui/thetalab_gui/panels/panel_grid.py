"""Where the panels go."""

import importlib
import pkgutil
from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest

from PySide6.QtCore import QRect
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from thetalab.lecture.steady_layout import page_scenes, places_shared
from thetalab.model.frame import Frame
from thetalab.model.panels import PLOTS, RECORDS, Place
from thetalab.model.scene import PanelName, Scene
from thetalab_gui import panels
from thetalab_gui.drawing.guard import guarded
from thetalab_gui.panels.base.panel import Panel
from thetalab_gui.panels.base.plot import Plot
from thetalab_gui.panels.legend import Legend
from thetalab_gui.state.store import Store

_GAP = 6


def _panel_classes() -> Iterator[type[Panel]]:
    """Every class in this package that is a panel with a name of its own."""
    for module in pkgutil.walk_packages(panels.__path__, f"{panels.__name__}."):
        for each in vars(importlib.import_module(module.name)).values():
            is_panel = isinstance(each, type) and issubclass(each, Panel)
            if is_panel and each.__module__ == module.name and "name" in vars(each):
                yield each


def one_for_each_name(classes: Sequence[type[Panel]]) -> list[type[Panel]]:
    """The classes in the order of PanelName. A panel with a part missing stops the app from starting."""
    for name in PanelName:
        found = [each for each in classes if each.name is name]
        if len(found) != 1 or name not in RECORDS:
            raise TypeError(f"The {name} panel needs one class in the panels package, and a record.")
        if issubclass(found[0], Plot) != (name in PLOTS):
            raise TypeError(f"The {name} panel's record must have a Fitting if, and only if, it is a Plot.")
    return sorted(classes, key=lambda each: list(PanelName).index(each.name))


PANELS = one_for_each_name(list(_panel_classes()))


class PanelGrid(QWidget):
    """The widget that holds every panel and the legend, and lays out and draws those that are shown."""

    def __init__(self, store: Store, only: Collection[PanelName] = tuple(PanelName)) -> None:
        """With `only`, the other panels are not built, and must never be shown."""
        super().__init__()
        self._store = store
        self.panels = {kind.name: kind(store) for kind in PANELS if kind.name in only}
        for panel in self.panels.values():
            panel.setParent(self)
        self.legend = Legend(store, self)
        self._outlines: list[QFrame] = []
        self._drawn: Scene | None = None
        self._moving = False
        self._arranged_for: object = None
        store.changed.connect(self.draw)
        store.restyled.connect(self._restyle)

    def draw(self) -> None:
        frame, last = self._store.frame, self._drawn
        # When a gesture ends, what it had drawn roughly is drawn well.
        all_stale = self._arrange() or (self._moving and not self._store.gestures)
        self._moving = bool(self._store.gestures)
        # Zooming or turning one panel need not repaint the others.
        only_views = not all_stale and last is not None and last.differs_only_in("views", frame.scene)
        only_ink = not all_stale and last is not None and last.differs_only_in("ink", frame.scene)
        for name in frame.scene.visible_panels:
            if only_ink or (last and only_views and _view_for(last, name) == _view_for(frame.scene, name)):
                self.panels[name].keep_picture(frame)
            else:
                self.panels[name].draw(frame)
        if frame.kept and not (only_views or only_ink):
            self.legend.draw()
        self._drawn = frame.scene

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.draw()

    def _restyle(self) -> None:
        for panel in self.panels.values():
            panel.restyle()

    def _arrange(self) -> bool:
        store = self._store
        shown, theme, scenes = store.scene.visible_panels, store.theme, page_scenes(store.document)
        needs = [(each.visible_panels, each.kept) for each in scenes]
        key = needs, theme, self.legend.wanted_height(store.frame), self.size()
        if key == self._arranged_for:
            return False
        self._arranged_for = key
        legend = max((self.legend.wanted_height(Frame(each)) for each in scenes if each.kept), default=0)
        self.legend.setGeometry(0, self.height() - legend, self.width(), legend)
        self.legend.setVisible(bool(store.frame.kept))
        gap = theme.px(_GAP)
        room = QRect(0, 0, self.width() + gap, self.height() - legend + (0 if legend else gap))
        owners = places_shared(scenes)
        places = _places(list(dict.fromkeys(owners.values())), room)
        for name, panel in self.panels.items():
            if name in shown:
                panel.frame = store.frame
                panel.setGeometry(places[owners[name]].adjusted(0, 0, -gap, -gap))
            panel.setVisible(name in shown)
        taken = {owners[name] for name in shown}
        self._outline([box.adjusted(0, 0, -gap, -gap) for name, box in places.items() if name not in taken])
        return True

    def _outline(self, boxes: list[QRect]) -> None:
        """Mark the places that are kept for other stages' panels."""
        self._outlines += [QFrame(self) for _ in boxes[len(self._outlines) :]]
        for outline, box in zip_longest(self._outlines, boxes):
            outline.setVisible(box is not None)
            if box is not None:
                outline.setGeometry(box)
                outline.setStyleSheet(f"border: 1px dashed {self._store.theme.colours.border}")


def _view_for(scene: Scene, name: PanelName) -> object:
    if name is PanelName.BOWL:
        return scene.views.camera, scene.views.contour
    return scene.views.of(name)


def _places(names: Sequence[PanelName], room: QRect) -> dict[PanelName, QRect]:
    lower = [name for name in names if RECORDS[name].place in (Place.LOWER, Place.TEXT)]
    upper = [name for name in names if name not in lower]
    has_low_plot = any(RECORDS[name].place is Place.LOWER for name in lower)
    if len(names) <= 2 or not (upper and lower) or (len(names) == 3 and not has_low_plot):
        return _row(names, room)
    places = {}
    if len(names) <= 4 and RECORDS[upper[0]].place is Place.LEFT and len(upper) > 1 and len(lower) == 1:
        width = round(room.width() * (0.4 if len(names) == 4 else 0.5))
        places[upper.pop(0)] = QRect(room.left(), room.top(), width, room.height())
        room = room.adjusted(width, 0, 0, 0)
    height = round(room.height() * 0.59)
    top = QRect(room.left(), room.top(), room.width(), height)
    return places | _row(upper, top) | _row(lower, room.adjusted(0, height, 0, 0), text_share=1.9)


def _row(names: Sequence[PanelName], room: QRect, text_share: float = 1.2) -> dict[PanelName, QRect]:
    shares = [text_share if RECORDS[name].place is Place.TEXT else 1.0 for name in names]
    edges = [room.left() + round(room.width() * sum(shares[:n]) / sum(shares)) for n in range(len(names) + 1)]
    return {
        name: QRect(edges[n], room.top(), edges[n + 1] - edges[n], room.height())
        for n, name in enumerate(names)
    }
