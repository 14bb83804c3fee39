"""The readout and the rows of controls, at one height throughout a page."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from thetalab.lecture.document import PageLayout
from thetalab.lecture.steady_layout import page_scenes
from thetalab.model.scene import Control
from thetalab_gui.controls.button import HEIGHT
from thetalab_gui.state.store import Store

_PARAMETERS = frozenset({Control.THETA, Control.ALPHA, Control.MEASURE})


class PageControls(QWidget):
    """Keeps room for a row that another stage of the page shows. A page of text alone has none of them."""

    def __init__(self, store: Store, readout: QWidget, parameters: QWidget, transport: QWidget) -> None:
        super().__init__()
        self._store, self._parameters, self._transport = store, parameters, transport
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        for part in (readout, parameters, transport):
            self._column.addWidget(part)
        self._arranged_for: object = None

    def draw(self) -> None:
        """Call after the rows have shown or hidden themselves."""
        if not self._store.in_mid_gesture:
            self._keep_room()
            self._column.activate()  # now, or the panels would first be painted at the wrong height

    def _keep_room(self) -> None:
        store, page = self._store, self._store.document.page
        scenes = page_scenes(store.document)[1:]
        parameters = any(each.controls & _PARAMETERS or each.predict_x is not None for each in scenes)
        transport = any(Control.STEPS in each.controls for each in scenes)
        alone = page is not None and page.layout is PageLayout.ALONE
        if (key := (parameters, transport, alone, store.theme)) == self._arranged_for:
            return
        self._arranged_for = key
        self._column.setSpacing(store.theme.px(4))
        self._parameters.setMinimumHeight(store.theme.px(HEIGHT) if parameters else 0)
        for row, kept in ((self._parameters, parameters), (self._transport, transport)):
            policy = row.sizePolicy()
            policy.setRetainSizeWhenHidden(kept)
            row.setSizePolicy(policy)
        self.setVisible(not alone)
