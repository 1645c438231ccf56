"""The editor's canvas, on which relations can be made."""

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent

from app.gui.canvas.content import CanvasContent, DrawnEntity
from app.gui.canvas.linking import Linking, paint_linking
from app.gui.canvas.selection import Selection
from app.gui.canvas.view import Canvas
from app.gui.theme import current_theme
from cner_model.text import Mention

_COMMAND_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_STEPS: dict[int, int] = {
    Qt.Key.Key_Tab: 1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Down: 1,
    Qt.Key.Key_Backtab: -1,
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Up: -1,
}


class LinkingCanvas(Canvas):
    """A canvas that also asks for a relation's other end, after a drag from a chip or a key."""

    linked = Signal(object, object)
    """Carries the keys of the entity where a relation began, and of the one where it ended."""
    linking_changed = Signal()

    linking: Linking | None = None

    def begin_link(self, source: DrawnEntity) -> bool:
        """Offer the visible targets on keys. Return False if there is none."""
        linking = Linking(source)
        if self.column:
            linking.assign_keys(self.column)
        self._set_linking(linking if linking.keys else None)
        return self.linking is not None

    def cancel_link(self) -> None:
        if self.linking:
            self._gesture = None
            self._set_linking(None)

    def show_page(self, page: CanvasContent | None, *, keep_place: bool = True) -> None:
        self.cancel_link()
        super().show_page(page, keep_place=keep_place)

    def show_selection(self, selection: Selection, focus: int) -> None:
        if self.linking and selection.selected_key != self.linking.source.key:
            self.cancel_link()
        super().show_selection(selection, focus)

    def event(self, event: QEvent) -> bool:
        if self.linking and isinstance(event, QKeyEvent):
            if event.modifiers() & _COMMAND_MODIFIERS:
                self.cancel_link()
            else:
                # Accepting the override keeps the labels' and commands' shortcuts from running.
                event.accept()
                if event.type() == QEvent.Type.KeyPress:
                    self._press_key(self.linking, event)
                return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.linking and self.column:
            with QPainter(self.viewport()) as painter:
                paint_linking(painter, current_theme(), self.column, self.linking)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.cancel_link()
        super().focusOutEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        super().wheelEvent(event)
        if self.linking and self.linking.keys and self.column:
            self.linking.assign_keys(self.column)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.linking and event.button() == Qt.MouseButton.LeftButton:
            self._finish_at(self.linking, event.position())
        else:
            self.cancel_link()
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.linking and self.linking.pointer is not None:
            self._finish_at(self.linking, event.position())
        else:
            super().mouseReleaseEvent(event)

    def _drag_to(self, point: QPointF) -> None:
        gesture = self._gesture
        if gesture is None or gesture.link_source is None:
            super()._drag_to(point)
            return
        linking = Linking(gesture.link_source, pointer=point)
        linking.current = linking.target_under(self._hit(point))
        if self.linking is None:
            self._request_selection(
                gesture, self._selection.with_entity_selected(linking.source.key)
            )
        self._set_linking(linking)

    def _press_key(self, linking: Linking, event: QKeyEvent) -> None:
        key = event.key()
        if key in _STEPS:
            linking.step(_STEPS[key])
            self._set_linking(linking)
        elif key == Qt.Key.Key_Escape:
            self.cancel_link()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._finish(linking, linking.current)
        elif key < Qt.Key.Key_Escape and (target := linking.keys.get(chr(key))):
            self._finish(linking, target)

    def _finish_at(self, linking: Linking, point: QPointF) -> None:
        """End on the entity at a point. One that does not fit is reported too, to be explained."""
        hit = self._hit(point)
        others = (one.key for one in hit.entities if one.key != linking.source.key) if hit else ()
        self._finish(linking, linking.target_under(hit) or next(iter(others), None))

    def _finish(self, linking: Linking, target: Mention | None) -> None:
        self.cancel_link()
        if target:
            self.linked.emit(linking.source.key, target)

    def _set_linking(self, linking: Linking | None) -> None:
        self.linking = linking
        self.viewport().update()
        self.linking_changed.emit()
