"""The Queue tab of the left panel."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QPushButton,
    QStackedWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from app.gui.canvas.shaping import ShapedText
from app.gui.common.i18n import tr, translated
from app.gui.editor.panels.row_list import (
    Index,
    RowList,
    draw_line,
    draw_row_background,
    smaller,
)
from app.gui.theme import current_theme, plain_tip
from app.gui.widgets.empty_state import EmptyState
from app.workflow.core.rows import Sentence
from app.workflow.queue.serving import QueueItem
from cner_model.text import Fragment

_REASON_LINE = 16
_ROW_MARGINS = 40


class QueueModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.items: Sequence[QueueItem] = ()

    def replace(self, items: Sequence[QueueItem]) -> None:
        self.beginResetModel()
        self.items = items
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.items)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        item = self.items[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_tip(f"{item.text}\n\n{item.record_name}\n{translated(item.reason)}")
        return item.text if role == Qt.ItemDataRole.DisplayRole else None


class QueueDelegate(QStyledItemDelegate):
    """Paints a queued sentence, with its reason on one or two lines below it."""

    def __init__(self, model: QueueModel, panel: QWidget) -> None:
        super().__init__(model)
        self._model = model
        self._panel = panel

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        lines = self._reason_lines(option.font, index)
        return QSize(0, 34 + _REASON_LINE * len(lines))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        item, theme = self._model.items[index.row()], current_theme()
        box = draw_row_background(painter, option)
        draw_line(painter, QRect(box.left(), box.top(), box.width(), 22), item.text, theme.text)
        for number, line in enumerate(self._reason_lines(option.font, index)):
            below = QRect(
                box.left(), box.top() + 22 + number * _REASON_LINE, box.width(), _REASON_LINE
            )
            draw_line(painter, below, line, theme.muted, small=True)

    def _reason_lines(self, font: QFont, index: Index) -> list[str]:
        reason = translated(self._model.items[index.row()].reason)
        width = self._panel.width() - _ROW_MARGINS
        cut = ShapedText(reason, Fragment(0, len(reason)), smaller(font), width).lines[0].end
        return [line for line in (reason[:cut], reason[cut:]) if line]


class QueuePanel(QWidget):
    """Lists the next sentences of the queue, each with the reason why it was chosen."""

    chosen = Signal(object)

    def __init__(self, confirm_repeats: Callable[[], None]) -> None:
        super().__init__()
        self.model = QueueModel()
        self.rows = RowList(self.model, QueueDelegate(self.model, self), 50)
        # A new ranking may put the current sentence far down, but the top should stay visible.
        self.rows.setAutoScroll(False)
        self.rows.clicked.connect(lambda index: self.chosen.emit(self.model.items[index.row()]))
        self.empty = EmptyState()
        self.empty.explain(
            tr("The queue is empty"),
            tr("Sentences wait here until they are confirmed. Skipped ones are under Records."),
        )
        self.repeats = QPushButton()
        self.repeats.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.repeats.setToolTip(tr("These sentences are identical to confirmed ones."))
        self.repeats.clicked.connect(lambda: confirm_repeats())
        self.repeats.hide()
        self._stack = QStackedWidget()
        self._stack.addWidget(self.rows)
        self._stack.addWidget(self.empty)
        foot = QVBoxLayout()
        foot.setContentsMargins(10, 0, 10, 6)
        foot.addWidget(self.repeats)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 6, 0, 0)
        layout.addWidget(self._stack)
        layout.addLayout(foot)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.rows.resizeRowsToContents()

    def show_items(self, items: Sequence[QueueItem]) -> None:
        self.model.replace(items)
        self.rows.resizeRowsToContents()
        self._stack.setCurrentWidget(self.rows if items else self.empty)

    def show_repeats(self, count: int) -> None:
        self.repeats.setText(tr("Confirm repeats ({count:,})…", count=count))
        self.repeats.setVisible(count > 0)

    def select_row(self, sentence: Sentence | None) -> None:
        rows = (row for row, item in enumerate(self.model.items) if item.sentence == sentence)
        row = next(rows, None)
        self.rows.select_row(row)
        if row == 0:
            self.rows.scrollToTop()
