"""The lecture's pages as a list of titles, and as an overview of pictures."""

from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QKeyEvent, QPixmap, QResizeEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QFrame, QListView, QScroller, QWidget

from thetalab.lecture import pages
from thetalab_gui.controls.key_routing import ARROWS, ENTER, KeyConsumer, give_keys_to_window
from thetalab_gui.presenting.page_pictures import PagePictures
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import TICK, tint

_COLUMNS = 5


class PageList(QListView):
    """Marks the present page. A click goes to another."""

    def __init__(self, store: Store, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._store, self._items = store, QStandardItemModel(self)
        self._listed: object = None
        self.setObjectName("page-list")
        self.setAccessibleName("Pages")
        self.setModel(self._items)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        QScroller.grabGesture(self.viewport(), QScroller.ScrollerGestureType.TouchGesture)
        self.clicked.connect(self._go_to)

    def draw(self) -> None:
        document, frame = self._store.document, self._store.frame
        titles = [" ".join(frame.in_notation(page.title).split()) for page in document.pages]
        if titles != self._listed:
            self._listed = titles
            self._items.clear()
            for number, title in enumerate(titles, 1):
                self._items.appendRow(QStandardItem(f"{number}.  {title}"))
        self.setCurrentIndex(self._items.index(document.page_index, 0))
        self.scrollTo(self.currentIndex(), QListView.ScrollHint.PositionAtCenter)

    def _go_to(self, index: QModelIndex) -> None:
        if index.row() != self._store.document.page_index:  # the present page keeps its reveals
            self._store.edit_document(partial(pages.go_to, page_index=index.row()))


class Overview(KeyConsumer, PageList):
    """Covers the window with each page's first stage, which gives no answer away."""

    keys = frozenset({*ARROWS, *ENTER, Qt.Key.Key_Escape, Qt.Key.Key_Home, Qt.Key.Key_End})

    def __init__(self, store: Store, pictures: PagePictures, window: QWidget) -> None:
        super().__init__(store, window)
        self._pictures, self._document = pictures, store.document
        self.setObjectName("overview")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setUniformItemSizes(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFont(store.theme.font(TICK))
        # One picture at a time, the nearest first, so that the overview answers at once.
        self._undrawn = sorted(range(len(self._document.pages)), key=self._distance, reverse=True)
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._draw_picture)
        self._timer.start()
        self.setGeometry(window.rect())
        self._size_cells()
        self.draw()
        self.show()
        waiting = QPixmap(self.iconSize())
        waiting.fill(tint(store.theme.colours.window))
        for row in self._undrawn:
            self._set_picture(row, waiting)
        self.doItemsLayout()
        self.draw()
        self.setFocus()
        window.installEventFilter(self)
        store.changed.connect(self._close_if_turned)

    def dismiss(self) -> None:
        self._timer.stop()
        give_keys_to_window(self)
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.parent() and isinstance(event, QResizeEvent):
            self.dismiss()
        return super().eventFilter(watched, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._go_to(self.currentIndex())
        elif event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            super().keyPressEvent(event)

    def _go_to(self, index: QModelIndex) -> None:
        self.dismiss()
        super()._go_to(index)

    def _distance(self, row: int) -> int:
        return abs(row - self._document.page_index)

    def _size_cells(self) -> None:
        px = self._store.theme.px
        width = (self.width() - self.verticalScrollBar().sizeHint().width() - px(8)) // _COLUMNS
        self.setIconSize(QSize(width - px(14), round((width - px(14)) * 9 / 16)))
        self.setGridSize(QSize(width, self.iconSize().height() + px(TICK + 22)))

    def _draw_picture(self) -> None:
        if not self._undrawn:
            self._timer.stop()
            return
        row, width = self._undrawn.pop(), round(self.iconSize().width() * self.devicePixelRatioF())
        page = pages.go_to(self._document, row)
        self._set_picture(row, self._pictures.picture(page, self._store.theme.dark, width))

    def _set_picture(self, row: int, picture: QPixmap) -> None:
        icon = QIcon(picture)
        icon.addPixmap(picture, QIcon.Mode.Selected)
        self._items.setData(self._items.index(row, 0), icon, Qt.ItemDataRole.DecorationRole)

    def _close_if_turned(self) -> None:
        document = self._store.document
        if document.stage is not self._document.stage and self.isVisible():
            self.dismiss()
