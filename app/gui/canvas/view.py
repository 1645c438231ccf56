"""The canvas widget."""

from copy import copy

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from app.gui.canvas.caret import word_at
from app.gui.canvas.column import MARGIN, PlacedSentence, SentenceColumn
from app.gui.canvas.content import CanvasContent
from app.gui.canvas.metrics import Metrics
from app.gui.canvas.painting import PaintState
from app.gui.canvas.pixmap_cache import SentencePixmapCache
from app.gui.canvas.pointer import Gesture, PointerTarget, target_at
from app.gui.canvas.selection import RelationKey, Selection
from app.gui.theme import current_theme, plain_tip, styled
from cner_model.text import Fragment, Mention

_LONGEST_LINE = 1150
_CLICK_SLOP = 4
_MOST_DESCRIBED = 6


class Canvas(QAbstractScrollArea):
    """Shows a record with its current sentence and selection.

    It changes nothing itself. It emits a signal for what the mouse asks, and its owner decides.
    """

    selected = Signal(object, int)
    """Carries the selection made with the mouse, and the index of the sentence where it began."""
    edge_dropped = Signal(object, object)
    """Carries the `EdgeHandle` that was dragged, and the new extent of its fragment."""
    zoom_stepped = Signal(int)
    painted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.column: SentenceColumn | None = None
        self._preloaded: SentenceColumn | None = None
        self._metrics = Metrics(1.0)
        self._pixmaps = SentencePixmapCache()
        self._selection = Selection()
        self._focus = 0
        self._shades_uncertainty = False
        self._hovered: Mention | RelationKey | None = None
        self._dragged: Fragment | None = None
        self._gesture: Gesture | None = None
        self._pressed_at: QPointF | None = None
        self._pointer = QPointF()
        self._edge_scroll = QTimer(self, interval=30, singleShot=True)
        self._edge_scroll.timeout.connect(self._scroll_past_edge)
        styled(self, "bare")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # With no input method attached, single keys reach the commands while Pinyin is on.
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)
        self.verticalScrollBar().valueChanged.connect(self._follow_scroll_bar)
        self.viewport().setMouseTracking(True)

    def show_page(self, page: CanvasContent | None, *, keep_place: bool = True) -> None:
        before, preloaded = self.column, self._preloaded
        self.column = self._preloaded = None
        if page is not None:
            # A change of size or zoom discards the preloaded layout here, so it always fits.
            self.column = (
                preloaded if preloaded and preloaded.page is page else self._column_of(page)
            )
            if before and keep_place:
                self.column.place(before.first, before.first_top)
            else:
                self._gesture = self._dragged = self._hovered = None
        self.viewport().update()

    def preload_page(self, page: CanvasContent, index: int) -> None:
        """Lay out and paint the sentences that are likely to come next, so that Enter is quick."""
        if self.column and self.column.page is page:
            # The copy shares the layouts, and scrolls without moving the screen.
            column = copy(self.column)
        else:
            if self._preloaded is None or self._preloaded.page is not page:
                self._preloaded = self._column_of(page)
            column = self._preloaded
        column.scroll_to_reading_height(index)
        state = self._paint_state().without_selection(index)
        for placed in column.visible_sentences():
            self._pixmaps.pixmap(state, placed, self.devicePixelRatio())

    def prepare_sentence(self, index: int) -> None:
        """Lay out and paint a sentence that is about to scroll into view."""
        if self.column:
            placed = PlacedSentence(index, 0, self.column.layout(index))
            self._pixmaps.pixmap(self._paint_state(), placed, self.devicePixelRatio())

    def show_selection(self, selection: Selection, focus: int) -> None:
        self._selection, self._focus = selection, focus
        self.viewport().update()

    def set_zoom(self, zoom: float) -> None:
        self._metrics = Metrics(zoom)
        self.show_page(self.column.page if self.column else None)
        self.reveal_sentence()

    def set_shades_uncertainty(self, shaded: bool) -> None:
        self._shades_uncertainty = shaded
        self.viewport().update()

    def reveal_sentence(self) -> None:
        if column := self._filled_column():
            column.scroll_to_reading_height(self._focus)
            self.viewport().update()

    def reveal_caret(self) -> None:
        if not (column := self._filled_column()):
            return
        if column.placed(self._focus) is None:
            self.reveal_sentence()
        if placed := column.placed(self._focus):
            caret = placed.layout.caret(self._selection.caret).translated(0, placed.top)
            below = caret.bottom() + 2 * self._metrics.lane_height - column.height
            column.scroll_by(min(caret.top() - MARGIN, 0) or max(below, 0))

    def point_of(self, index: int, offset: int) -> QPoint:
        """Return the viewport position of a caret at an offset in a visible sentence."""
        placed = self.column.placed(index) if self.column else None
        if placed is None:
            return self.viewport().rect().center()
        centre = placed.layout.caret(offset).center()
        return (centre + QPointF(self._metrics.gutter, placed.top)).toPoint()

    def point_below(self, key: Mention | None) -> QPoint:
        """Return the screen position under an entity's chip, where its menus open."""
        chips = {drawn.key: chip for drawn, chip in self.column.chips()} if self.column else {}
        viewport = self.viewport()
        corner = chips[key].bottomLeft().toPoint() if key in chips else viewport.rect().center()
        return viewport.mapToGlobal(corner + QPoint(0, 2))

    def paintEvent(self, event: QPaintEvent) -> None:
        state = self._paint_state()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(state.theme.window))
            for placed in self.column.visible_sentences() if self.column else ():
                self._pixmaps.paint(painter, state, placed)
        self._update_scroll_bar()
        self.painted.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.column and event.size().width() != event.oldSize().width():
            self.show_page(self.column.page)
        # The header's height differs between records, and must not cost a new layout.
        for column in filter(None, (self.column, self._preloaded)):
            column.height = self.viewport().height()
        self.reveal_sentence()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta().y()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_stepped.emit((turn > 0) - (turn < 0))
        elif self.column:
            self.column.scroll_by(-(event.pixelDelta().y() or 0.75 * turn))
            self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hit, modifiers = self._hit(event.position()), event.modifiers()
        if hit is None:
            return
        adds = bool(modifiers & Qt.KeyboardModifier.ControlModifier)
        extends = bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
        stays = adds or extends or hit.sentence == self._focus
        gesture = Gesture(hit, self._selection if stays else Selection(), adds, extends)
        if event.button() == Qt.MouseButton.LeftButton:
            self._gesture, self._pressed_at = gesture, event.position()
            self._request_selection(gesture, gesture.dragged_to(hit.boundary))
        elif not (self._selection.text_ranges or hit.is_selected_in(self._selection)):
            self._request_selection(gesture, gesture.clicked())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self._pointer = event.position()
        if self._gesture is None:
            self._hover(self._hit(point))
        elif self._pressed_at is None or (point - self._pressed_at).manhattanLength() > _CLICK_SLOP:
            self._pressed_at = None
            self._drag_to(point)
            if not self._edge_scroll.isActive():
                self._edge_scroll.start()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gesture, dragged = self._gesture, self._dragged
        if gesture is None or event.button() != Qt.MouseButton.LeftButton:
            return
        self._gesture = self._dragged = None
        self._edge_scroll.stop()
        if gesture.edge_handle and dragged and dragged != gesture.edge_handle.fragment:
            self.edge_dropped.emit(gesture.edge_handle, dragged)
        elif self._selection.caret == self._selection.anchor == gesture.pressed.boundary:
            self._request_selection(gesture, gesture.clicked())
        self.viewport().update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Select the word. On overlapping entities, select the next entity instead."""
        self.mousePressEvent(event)
        gesture = self._gesture
        if gesture is None or self.column is None or len(gesture.pressed.entities) > 1:
            return
        if (character := gesture.pressed.character) is not None:
            self._gesture = None
            self._request_selection(
                gesture, gesture.spanning(word_at(self.column.page.text, character))
            )

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        elif isinstance(event, QHelpEvent):
            hit = self._hit(QPointF(event.pos()))
            found = (hit.entities or hit.relations)[:_MOST_DESCRIBED] if hit else ()
            tip = "\n\n".join(drawn.description for drawn in found)
            QToolTip.showText(event.globalPos(), plain_tip(tip), self)
            return True
        return super().viewportEvent(event)

    def _paint_state(self) -> PaintState:
        return PaintState(
            current_theme(),
            self._selection,
            self._focus,
            self._hovered,
            self._dragged,
            self.hasFocus(),
            self._shades_uncertainty,
        )

    def _column_of(self, page: CanvasContent) -> SentenceColumn:
        metrics, viewport = self._metrics, self.viewport()
        room = viewport.width() - metrics.gutter - metrics.right_margin
        return SentenceColumn(
            page, metrics, min(room, _LONGEST_LINE * metrics.zoom), viewport.height()
        )

    def _filled_column(self) -> SentenceColumn | None:
        return self.column if self.column and self._focus < len(self.column.page.spans) else None

    def _hit(self, point: QPointF) -> PointerTarget | None:
        return target_at(self.column, point, self._selection) if self.column else None

    def _request_selection(self, gesture: Gesture, selection: Selection) -> None:
        stays = gesture.adds or gesture.extends
        self.selected.emit(selection, self._focus if stays else gesture.pressed.sentence)

    def _drag_to(self, point: QPointF) -> None:
        if self._gesture and (hit := self._hit(point)):
            self._dragged = self._gesture.reshaped_to(hit.boundary)
            self._request_selection(self._gesture, self._gesture.dragged_to(hit.boundary))

    def _scroll_past_edge(self) -> None:
        point = self._pointer
        if self.column and not 0 <= point.y() <= self.height():
            self.column.scroll_by(-14 if point.y() < 0 else 14)
            self._drag_to(point)
            self._edge_scroll.start()

    def _hover(self, hit: PointerTarget | None) -> None:
        shape = Qt.CursorShape.IBeamCursor
        if hit and hit.edge_handle:
            shape = Qt.CursorShape.SizeHorCursor
        elif hit and (hit.entities or hit.relations) and hit.character is None:
            shape = Qt.CursorShape.PointingHandCursor
        self.viewport().setCursor(shape)
        hovered = next((one.key for one in hit.entities or hit.relations), None) if hit else None
        if hovered != self._hovered:
            self._hovered = hovered
            self.viewport().update()

    def _follow_scroll_bar(self, position: int) -> None:
        if self.column:
            self.column.scroll_to(position)
            self.viewport().update()

    def _update_scroll_bar(self) -> None:
        bar, column = self.verticalScrollBar(), self.column
        if bar.isSliderDown():
            return
        bar.blockSignals(True)
        bar.setRange(0, max(0, round(column.length - column.height)) if column else 0)
        bar.setPageStep(self.viewport().height())
        bar.setValue(round(column.position) if column else 0)
        bar.blockSignals(False)
        bar.setEnabled(bar.maximum() > 0)
