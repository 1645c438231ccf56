"""Draw each version of a sentence and the ruling, with the differences highlighted."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from app.gui.adjudication.state import Position
from app.gui.canvas.content import DrawnEntity, DrawnSentence
from app.gui.canvas.entity_painting import EntityPainter
from app.gui.canvas.metrics import Metrics
from app.gui.canvas.relation_painting import RelationPainter
from app.gui.canvas.sentence_layout import SentenceLayout
from app.gui.canvas.view import Canvas
from app.gui.theme import current_theme, plain_label, styled
from app.gui.theme.drawing import draw_rounded_rect, translucent
from cner_model.text import Fragment, Mention, Section

NAME_WIDTH = 76
"""The width left of the canvas's gutter. A version's name spans both."""

_AGREED_COLOUR = "#8a8f98"
_SCROLL_BAR = 12
_SPACING = 4


@dataclass(frozen=True, slots=True)
class RulingPage:
    """The canvas's content: the whole record, with entities only in the disputed sentence."""

    text: str
    spans: Sequence[Fragment]
    sections: Sequence[Section]
    disputed: DrawnSentence

    def sentence(self, index: int) -> DrawnSentence:
        span = self.spans[index]
        return self.disputed if span == self.disputed.span else DrawnSentence(span)


class RulingCanvas(Canvas):
    """A canvas that also highlights the differences in the disputed sentence."""

    def __init__(self) -> None:
        super().__init__()
        self.position: Position | None = None
        self.disputed = 0

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        placed = self.column.placed(self.disputed) if self.column else None
        if placed and self.position:
            with QPainter(self.viewport()) as painter:
                painter.translate(placed.layout.metrics.gutter, round(placed.top))
                _highlight_differences(painter, placed.layout, self.position)


class VersionStack(QScrollArea):
    """Stacks the versions, and scrolls if they need more than half of the window."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.strips: Sequence[VersionStrip] = ()
        styled(self, "bare")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_strips(self, strips: Sequence["VersionStrip"]) -> None:
        self.strips, sheet = strips, QWidget()
        column = QVBoxLayout(sheet)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(_SPACING)
        for strip in strips:
            column.addWidget(strip)
            strip.resized.connect(self._fit)
        # The button that caused this may be on the old widget, and still handling its click.
        if old := self.takeWidget():
            old.deleteLater()
        self.setWidget(sheet)
        self._fit()

    def _fit(self) -> None:
        wanted = sum(strip.minimumHeight() + _SPACING for strip in self.strips) - _SPACING
        self.setFixedHeight(max(0, min(wanted, self.window().height() // 2)))


class VersionStrip(QWidget):
    """Draws one version. Agreed entities are grey, so that colour marks a difference."""

    difference_clicked = Signal(int)
    """Carries the index of the difference that was clicked."""
    resized = Signal()

    def __init__(
        self,
        text: str,
        sentence: DrawnSentence,
        agreed: Collection[Mention],
        metrics: Metrics,
        position: Position,
    ) -> None:
        super().__init__()
        self.position = position
        self._text, self._agreed, self._metrics = text, agreed, metrics
        self._sentence = replace(
            sentence, entities=tuple(map(self._styled_for_comparison, sentence.entities))
        )
        self._left = NAME_WIDTH + metrics.gutter
        self._layout = self._make_layout()

    def set_author(self, button: QWidget, remark: str) -> None:
        """Put the button with the annotator's name, and a remark, in the margin."""
        button.setParent(self)
        button.setGeometry(4, 8, min(button.sizeHint().width(), self._left - 10), 28)
        label = plain_label(remark, "warning")
        label.setParent(self)
        label.move(10, 38)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._layout = self._make_layout()
        self.setFixedHeight(self._layout.height + 2)
        self.resized.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        offset = self._layout.character_at(event.position() - QPointF(self._left, 0))
        for index, difference in enumerate(self.position.ruling.differences):
            if offset is not None and any(a <= offset < b for a, b in difference.fragments):
                self.difference_clicked.emit(index)
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, layout = current_theme(), self._layout
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            card = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            draw_rounded_rect(painter, card, QColor(theme.surface), QPen(QColor(theme.border)))
            painter.translate(self._left, 0)
            _highlight_differences(painter, layout, self.position)
            painter.setPen(QColor(theme.text))
            for line, top in enumerate(layout.tops):
                layout.shaped.draw(painter, line, top + self._metrics.baseline)
            RelationPainter(painter, theme, layout).draw()
            entity_painter = EntityPainter(painter, theme, layout)
            for entity_row in layout.entity_rows:
                painter.setOpacity(0.7 if entity_row.drawn.key in self._agreed else 1)
                entity_painter.draw(entity_row, is_selected=False)

    def _styled_for_comparison(self, drawn: DrawnEntity) -> DrawnEntity:
        if drawn.key in self._agreed:
            return replace(drawn, colour=_AGREED_COLOUR)
        # Two captions that differ must not be shortened until they look alike.
        return replace(drawn, brief=drawn.caption)

    def _make_layout(self) -> SentenceLayout:
        room = self.width() - self._left - self._metrics.right_margin - _SCROLL_BAR
        return SentenceLayout(self._text, self._sentence, "", self._metrics, max(room, 60))


def _highlight_differences(painter: QPainter, layout: SentenceLayout, position: Position) -> None:
    """Highlight the differences: red until decided, and with a frame round the current one."""
    theme = current_theme()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for index, difference in enumerate(position.ruling.differences):
        colour = theme.success if index in position.ruling.decided else theme.danger
        fill = translucent(colour, 0.07 if index in position.ruling.decided else 0.13)
        pen = QPen(QColor(colour), 2) if index == position.difference else None
        for box in (box for fragment in difference.fragments for box in layout.boxes(fragment)):
            draw_rounded_rect(painter, box, fill, pen)
