"""Small pictures of pages as the class would see them."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QPixmap

from thetalab.lecture.document import Document
from thetalab_gui.lecture.reveal import Reveal
from thetalab_gui.presenting.class_window import ClassWindow
from thetalab_gui.state.actions import Actions
from thetalab_gui.state.player import Player
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import PRESENTING_SCALE, Theme


class PagePictures(QObject):
    """Draws on a Store of its own, off screen, and so never disturbs the lecture."""

    def __init__(self, commands: Actions, parent: QObject) -> None:
        super().__init__(parent)
        self._commands = commands
        self._window: ClassWindow | None = None

    def picture(self, document: Document, dark: bool, width: int) -> QPixmap:
        window = self._window = self._window or self._build(document)
        window.show()
        window.store.set_theme(Theme(dark, PRESENTING_SCALE, presenting=True))
        window.store.edit_document(lambda _: document)
        picture = window.page_view.grab()
        window.hide()
        picture.setDevicePixelRatio(1)
        return picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)

    def _build(self, document: Document) -> ClassWindow:
        store = Store(document)
        window = ClassWindow(store, Reveal(store, Player(store)), self._commands)
        store.setParent(window)
        self.destroyed.connect(window.deleteLater)
        window.setObjectName("page-pictures")
        window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        return window
