"""The one mutable state: the document with its undo history, the theme, and what is pointed at."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from thetalab.lecture.document import Document
from thetalab.lecture.page_editing import PageEditing
from thetalab.model import edits, view_fitting
from thetalab.model.frame import frame_of
from thetalab.model.scene import Scene
from thetalab.model.undo import UndoStack
from thetalab.refusal import InputError
from thetalab_gui.state.pointing import Pointing
from thetalab_gui.style.theme import Theme

Edit = Callable[[Scene], Scene]


@dataclass(eq=False)
class Gesture:
    """A drag or an animation. All its edits make one undo entry, and axes hold still until it ends."""

    by_hand: bool
    recorded: bool = False
    began_from: Document | None = None  # set by a drag's first move
    sets_step: bool = False  # it has moved θ or the step, so play must wait for it


class Store(QObject):
    """The document and its undo stack. Every edit goes through here, and every view listens here."""

    changed = Signal()
    restyled = Signal()
    pointer_changed = Signal()
    answered_changed = Signal()
    notified = Signal(str, bool)  # a sentence for the user, and whether it is a refusal
    said = Signal(str)  # a sentence for a screen reader alone

    def __init__(self, document: Document, theme: Theme | None = None) -> None:
        super().__init__()
        self.theme = theme or Theme()
        self.undo_stack = UndoStack(replace(document, scene=view_fitting.framed(document.scene)))
        self.frame = frame_of(self.scene)
        self.hovered: int | None = None  # the point under the mouse, in any panel
        self.selected: int | None = None
        self.pointing = Pointing()
        self.is_answered = False  # whether the question on screen is finished
        self.gestures: list[Gesture] = []
        self.in_mid_gesture = False  # while announcing a later move of a drag or a run
        self.is_repeating_edit = False  # while announcing a later notch of the wheel, or nudge of a key
        self._at_rest = self.scene
        self.editing = PageEditing(self.undo_stack)
        self._last_kind: str | None = None
        self._announced_points: tuple[int | None, int | None] = None, None
        self._drawing = False

    @property
    def document(self) -> Document:
        return self.undo_stack.present

    @property
    def scene(self) -> Scene:
        return self.undo_stack.present.scene

    def edit(self, change: Edit, kind: str | None = None) -> bool:
        """Make one complete edit; False if it was refused. Edits of one `kind` in a row undo together."""
        if self._drawing:
            return True
        scene = self._attempt(change)
        if scene is None:
            return False
        # A drag's idea of what it holds may no longer be true.
        self.gestures = [gesture for gesture in self.gestures if not gesture.by_hand]
        if not self.gestures:
            scene = self._at_rest = edits.finished(self._at_rest, scene)
        if scene != self.scene:
            self.is_repeating_edit = kind is not None and kind == self._last_kind
            self._record(self.editing.showing(scene), push=not self.is_repeating_edit)
            self.is_repeating_edit, self._last_kind = False, kind
        elif not self.gestures:
            self._at_rest = self.scene
        return True

    def begin(self, by_hand: bool = True, recorded: bool = False) -> Gesture:
        """With `recorded`, the gesture joins the undo entry that was just made."""
        self.gestures.append(Gesture(by_hand, recorded))
        return self.gestures[-1]

    def drag(self, gesture: Gesture, change: Edit) -> None:
        if self._drawing or gesture not in self.gestures:
            return
        scene = self._attempt(change)
        if scene is not None and scene != self.scene:
            gesture.sets_step |= (scene.step, scene.run.start) != (self.scene.step, self.scene.run.start)
            push, gesture.recorded = not gesture.recorded, True
            self.in_mid_gesture = not push
            if gesture.by_hand:
                gesture.began_from = gesture.began_from or self.document
            self._record(self.editing.showing(scene, gesture.began_from), push)
            self.in_mid_gesture = False

    def end(self, gesture: Gesture) -> None:
        if gesture not in self.gestures:
            return
        self.gestures.remove(gesture)
        if not self.gestures and self.scene is not self._at_rest:
            self._at_rest = edits.finished(self._at_rest, self.scene)
            self.undo_stack.amend(self.editing.showing(self._at_rest))
        if gesture.recorded or self.scene is not self.frame.scene:
            self._announce()

    def edit_document(self, change: Callable[[Document], Document], kind: str | None = None) -> bool:
        """Like `edit`, for loading and for pages. It ends whatever is moving, and refits nothing."""
        before = self.document
        try:
            document = change(before)
        except InputError as error:
            self.refuse(error)
            return False
        self._drop_all()
        scene = view_fitting.framed(document.scene)
        if scene is not document.scene:  # otherwise it stays the same object, by which its file is known
            document = replace(document, scene=scene)
        if document != self.document:
            self._record(document, push=kind is None or kind != self._last_kind)
            self._last_kind = kind
        else:
            self._announce()
        self._at_rest = self.scene
        self.editing.follow_turn(before)
        self.select(document.stage.picked if document.stage else None)
        return True

    def let_go(self) -> None:
        """End every drag, for when the mouse's release will never arrive."""
        for gesture in [each for each in self.gestures if each.by_hand]:
            self.end(gesture)

    def undo(self) -> None:
        self._travel(self.undo_stack.undo)

    def redo(self) -> None:
        self._travel(self.undo_stack.redo)

    def set_answered(self, answered: bool) -> None:
        if answered != self.is_answered:
            self.is_answered = answered
            self.answered_changed.emit()

    def hover(self, index: int | None) -> None:
        self.hovered = self._if_a_point(index)
        self._announce_points()

    def select(self, index: int | None) -> None:
        self.selected = self._if_a_point(index)
        self._announce_points()

    def set_theme(self, theme: Theme) -> None:
        if theme != self.theme:
            self.theme = theme
            self.restyled.emit()
            self._announce()

    def notify(self, sentence: str) -> None:
        self.notified.emit(sentence, False)

    def say(self, sentence: str) -> None:
        """Have a screen reader speak it, if one is running. Symbols are turned into words."""
        self.said.emit(sentence)

    def refuse(self, error: InputError) -> None:
        self.notified.emit(str(error), True)

    def _if_a_point(self, index: int | None) -> int | None:
        """A panel that has just been hidden can still report a point of the scene that it last drew."""
        return index if index is not None and 0 <= index < len(self.scene.points) else None

    def _attempt(self, change: Edit) -> Scene | None:
        try:
            return view_fitting.framed(change(self.scene))
        except InputError as error:
            self.refuse(InputError(self.frame.in_notation(str(error))))
            return None

    def _record(self, document: Document, push: bool) -> None:
        (self.undo_stack.push if push else self.undo_stack.amend)(document)
        self._last_kind = None
        self._announce()

    def halt(self) -> None:
        """End every drag and animation where it is."""
        self._drop_all()
        self._announce()

    def _drop_all(self) -> None:
        self.gestures = []
        self.hovered = self.selected = None

    def _travel(self, move: Callable[[], None]) -> None:
        self._drop_all()
        before = self.document
        move()
        self.editing.follow_undo(before)
        self._at_rest, self._last_kind = self.scene, None
        self._announce()

    def _announce_points(self) -> None:
        if self._announced_points != (self.hovered, self.selected):
            self._announced_points = self.hovered, self.selected
            self.pointer_changed.emit()

    def _announce(self) -> None:
        if len(self.scene.points) != len(self.frame.scene.points):
            self.hovered = self.selected = None
        if (self.scene.run, self.scene.step) != (self.frame.scene.run, self.frame.scene.step):
            self.selected = None  # attention has moved on to the line
        if self.scene is not self.frame.scene:
            self.frame = frame_of(self.scene)
        # Widgets echo what is set on them, and those echoes are not edits.
        self._drawing = True
        try:
            self.changed.emit()
            self._announce_points()
        finally:
            self._drawing = False
