"""The Records tab of the left panel."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractListModel, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QStackedWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from app.gui.common.background import BackgroundRunner
from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr
from app.gui.editor.panels.row_list import Index, RowList, draw_line, draw_row_background
from app.gui.theme import current_theme, plain_tip
from app.gui.theme.drawing import draw_rounded_rect
from app.gui.widgets.empty_state import EmptyState
from app.workflow.annotation.browse import RecordFilter, RecordSummary, record_ids, summaries
from app.workflow.annotation.session import AnnotationSession
from cner_model.text import CnerError

_ROWS_PER_READ = 20


class RecordModel(QAbstractListModel):
    """Holds the ids of the listed records, and reads a summary when its row is shown."""

    def __init__(self, session: AnnotationSession) -> None:
        super().__init__()
        self.ids: list[str] = []
        self._session = session
        self._summaries: dict[str, RecordSummary | None] = {}

    def replace(self, ids: list[str]) -> None:
        self.beginResetModel()
        self.ids = ids
        self._summaries.clear()
        self.endResetModel()

    def forget(self, ids: Collection[str] | None = None) -> None:
        for record_id in list(self._summaries) if ids is None else ids:
            self._summaries.pop(record_id, None)

    def summary(self, row: int) -> RecordSummary | None:
        if self.ids[row] not in self._summaries:
            unread = [
                one for one in self.ids[row : row + _ROWS_PER_READ] if one not in self._summaries
            ]
            self._summaries |= dict.fromkeys(unread)
            # The row stays blank. The notice above the canvas reports a failed read.
            with suppress(CnerError):
                self._summaries |= summaries(self._session, unread)
        return self._summaries[self.ids[row]]

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.ids)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_tip = role == Qt.ItemDataRole.ToolTipRole
        if (is_tip or role == Qt.ItemDataRole.DisplayRole) and (found := self.summary(index.row())):
            return plain_tip(found.name) if is_tip else found.name
        return None


class RecordDelegate(QStyledItemDelegate):
    """Paints a record's name and progress."""

    def __init__(self, model: RecordModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        summary, theme = self._model.summary(index.row()), current_theme()
        box = draw_row_background(painter, option)
        if summary is None:
            return
        is_done = summary.confirmed >= summary.sentences
        draw_line(painter, QRect(box.left(), box.top(), box.width(), 22), summary.name, theme.text)
        count = f"{summary.confirmed}/{summary.sentences}"
        below = QRect(box.left(), box.top() + 21, box.width(), 16)
        track = QRectF(below.left(), below.center().y(), 64, 4)
        draw_rounded_rect(painter, track, QColor(theme.outline))
        track.setWidth(track.width() * summary.confirmed / max(summary.sentences, 1))
        draw_rounded_rect(painter, track, QColor(theme.success if is_done else theme.accent))
        draw_line(
            painter, below.adjusted(72, 0, 0, 0), count + " ✓" * is_done, theme.muted, small=True
        )
        if summary.flagged:
            draw_line(
                painter, below.adjusted(136, 0, 0, 0), tr("Question"), theme.warning, small=True
            )


class RecordList(QWidget):
    """Lists the project's records, filtered by name, patient, metadata and state."""

    chosen = Signal(str)
    escape_pressed = Signal()
    listed = Signal(object)
    """Carries the ids of the records that pass the filter."""

    def __init__(self, session: AnnotationSession, background: BackgroundRunner) -> None:
        super().__init__()
        self._session = session
        self._background = background
        self._current: str | None = None
        self.model = RecordModel(session)
        self.rows = RowList(self.model, RecordDelegate(self.model), 48)
        self.rows.clicked.connect(lambda index: self.chosen.emit(self.model.ids[index.row()]))
        self.name = QLineEdit(
            placeholderText=tr("Name, patient or metadata"), clearButtonEnabled=True
        )
        self.name.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.name.textChanged.connect(lambda: self.reload())
        self.name.returnPressed.connect(self._choose_first)
        escape = QShortcut(QKeySequence(Qt.Key.Key_Escape), self.name)
        escape.setContext(Qt.ShortcutContext.WidgetShortcut)
        escape.activated.connect(self.escape_pressed)
        self.record_filter = _filter_box()
        self.record_filter.currentIndexChanged.connect(lambda: self.reload())
        empty = EmptyState()
        empty.explain("", tr("No record matches."))
        self._stack = QStackedWidget()
        self._stack.addWidget(self.rows)
        self._stack.addWidget(empty)
        filters = QVBoxLayout()
        filters.setContentsMargins(10, 8, 10, 0)
        filters.addWidget(self.name)
        filters.addWidget(self.record_filter)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(filters)
        layout.addWidget(self._stack)

    def reload(self) -> None:
        read = partial(
            record_ids, self._session, self.name.text().strip(), self.record_filter.currentData()
        )
        self._background.submit("records", read, self._show)

    def refresh(self, ids: Collection[str] | None = None) -> None:
        if ids is None or ids:
            self.model.forget(ids)
            self.rows.viewport().update()

    def select_row(self, record_id: str | None) -> None:
        self._current = record_id
        self.rows.select_row(
            self.model.ids.index(record_id) if record_id in self.model.ids else None
        )

    def _show(self, ids: list[str]) -> None:
        self.model.replace(ids)
        self._stack.setCurrentIndex(0 if ids else 1)
        self.select_row(self._current)
        self.listed.emit(ids)

    def _choose_first(self) -> None:
        with showing_errors(self):
            record_filter = self.record_filter.currentData()
            for record_id in record_ids(
                self._session, self.name.text().strip(), record_filter, limit=1
            ):
                self.chosen.emit(record_id)


def _filter_box() -> QComboBox:
    box = QComboBox()
    box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.addItem(tr("All records"), RecordFilter.ALL)
    box.addItem(tr("Unfinished"), RecordFilter.UNFINISHED)
    box.addItem(tr("Finished"), RecordFilter.FINISHED)
    box.addItem(tr("With a question"), RecordFilter.FLAGGED)
    box.addItem(tr("With a skipped sentence"), RecordFilter.SKIPPED)
    box.addItem(tr("Assigned to me"), RecordFilter.ASSIGNED)
    return box
