"""The sentences that the queue will serve, each with its reason."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QRect, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QPushButton,
    QStackedWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from app.gui.i18n import tr, translated
from app.gui.theme import current_theme, plain_tip
from app.gui.workbench.panels.empty_state import EmptyState
from app.gui.workbench.panels.row_list import Index, RowList, draw_line, draw_row_background
from app.workflow.queue.serving import QueueItem
from app.workflow.rows import Sentence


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
    def __init__(self, model: QueueModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        item, theme = self._model.items[index.row()], current_theme()
        box = draw_row_background(painter, option)
        draw_line(painter, QRect(box.left(), box.top(), box.width(), 22), item.text, theme.text)
        below = QRect(box.left(), box.top() + 21, box.width(), 18)
        draw_line(painter, below, translated(item.reason), theme.muted, small=True)


class QueuePanel(QWidget):
    chosen = Signal(object)

    def __init__(self, confirm_repeats: Callable[[], None]) -> None:
        super().__init__()
        self.model = QueueModel()
        self.rows = RowList(self.model, QueueDelegate(self.model), 50)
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

    def show_items(self, items: Sequence[QueueItem]) -> None:
        self.model.replace(items)
        self._stack.setCurrentWidget(self.rows if items else self.empty)

    def show_repeats(self, count: int) -> None:
        self.repeats.setText(tr("Confirm repeats ({count:,})…", count=count))
        self.repeats.setVisible(count > 0)

    def point_at(self, sentence: Sentence | None) -> None:
        rows = (row for row, item in enumerate(self.model.items) if item.sentence == sentence)
        self.rows.point_at(next(rows, None))
