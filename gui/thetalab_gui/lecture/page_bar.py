"""A page's title, note and challenge, above the panels. All of it is plain text."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPalette, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import BODY, READOUT, TICK

_NOTE = 18
_LARGEST_SHARE = 0.26  # of the window's height; a longer note gets smaller type


class PageBar(QWidget):
    """The title and note of the current page."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._title, self._place, self._note, self._challenge = (
            self._label(name) for name in ("page-title", "page-place", "page-note", "page-challenge")
        )
        self._place.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._note.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self._note.setWordWrap(True)
        self._drawn_for: object = None
        self.hide()
        store.changed.connect(self.draw)

    def _label(self, name: str) -> QLabel:
        label = QLabel(self, textFormat=Qt.TextFormat.PlainText)
        label.setObjectName(name)
        return label

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.draw()

    def draw(self) -> None:
        document, theme, say = self._store.document, self._store.theme, self._store.frame.in_notation
        trying = self._store.editing.trying
        key = (
            trying,
            document.pages,
            document.page_index,
            document.stage_index,
            document.solved,
            document.scene.notation,
            theme,
            self.width(),
        )
        if key == self._drawn_for:
            return
        self._drawn_for, page, stage = key, document.page, document.stage
        self.setVisible(page is not None)
        if page is None or stage is None:
            return
        margin, colours = theme.px(4), theme.colours
        width, line = self.width() - 2 * margin, theme.px(READOUT + 8)
        clicks = (
            "".join("●" if n <= document.stage_index else "○" for n in range(len(page.stages)))
            if 1 < len(page.stages) < 12
            else ""
        )
        chapter = "Your changes are not kept" if trying else theme.elided(page.chapter, TICK, width / 4)
        place = f"{chapter}   {document.page_index + 1}/{len(document.pages)}  {clicks}"
        room = round(width - theme.width_of(place, TICK)) - 3 * margin
        title = say(page.title)
        self._set(
            self._title,
            title,
            theme.fitting(title, READOUT, room, True),
            colours.text,
            QRect(margin, 0, room, line),
            bold=True,
        )
        ink = colours.text if trying else colours.quiet
        self._set(self._place, place, TICK, ink, QRect(margin + room, 0, width - room, line))
        # As high as the page's longest note needs, so that the panels stay put through its reveals.
        size, height = self._fit([say(each.note) for each in page.stages], width)
        self._set(self._note, say(stage.note), size, colours.text, QRect(margin, line, width, height))
        task = (
            say(f"{'✓ Done' if document.solved else '☐ Challenge'}: {page.challenge.text}")
            if page.challenge
            else ""
        )
        box = QRect(margin, line + height, width, theme.px(BODY + 8) if task else 0)
        self._set(
            self._challenge, task, BODY, colours.minimum if document.solved else colours.path, box, bold=True
        )
        self._challenge.setVisible(document.solved or not document.stage_index)  # a reveal closes it
        self.setFixedHeight(line + height + box.height() + theme.px(2))

    def _fit(self, notes: list[str], width: int) -> tuple[int, int]:
        for size in range(_NOTE, 8, -1):
            metrics = QFontMetrics(self._store.theme.font(size))
            height = max(
                metrics.boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, note).height()
                for note in notes
            )
            if height <= _LARGEST_SHARE * self.window().height():
                break
        return size, min(
            max(height, 2 * metrics.lineSpacing()), round(_LARGEST_SHARE * self.window().height())
        )

    def _set(
        self, label: QLabel, text: str, size: float, colour: str, box: QRect, bold: bool = False
    ) -> None:
        palette = label.palette()
        palette.setColor(QPalette.ColorRole.WindowText, QColor(colour))
        label.setPalette(palette)
        label.setFont(self._store.theme.font(size, bold))
        label.setText(text)
        label.setGeometry(box)
