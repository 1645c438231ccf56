"""A read-only view of a report's `Table`."""

import re
from datetime import date, datetime

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView

from app.gui.common.i18n import translated
from app.gui.theme import Theme, current_theme, plain_tip, styled
from app.gui.theme.chart_colours import AMBER
from app.gui.theme.drawing import CENTRE, LEFT, RIGHT
from app.workflow.reports.tables.table import Cell, Column, ColumnKind, Excerpt, Table
from cner_model.text import Message

Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_NUMBER_FORMATS = {
    ColumnKind.COUNT: ",.0f",
    ColumnKind.DECIMAL: ",.1f",
    ColumnKind.RATIO: ".3f",
    ColumnKind.SHARE: ".1%",
}
_BREAKS = re.compile(r"\s")
_PADDING = 7
_WIDEST_TEXT = 220
_NARROWEST_PROSE = 160
_ROWS_MEASURED = 100


class TableView(QTableView):
    """Shows a `Table`. Rows are never sorted, so a row's number is its index in the table."""

    opened = Signal(int)
    moved = Signal()

    def __init__(self, empty_text: str = "") -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAlternatingRowColors(True)
        self.empty_text = empty_text
        self._rows = _TableModel(self)
        self._natural_widths: list[int] = []
        styled(self, "bare")
        self.setModel(self._rows)
        self.setItemDelegate(_CellDelegate(self._rows))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.horizontalHeader().setHighlightSections(False)
        self.doubleClicked.connect(lambda index: self.opened.emit(index.row()))
        self.selectionModel().selectionChanged.connect(self.moved)

    @property
    def row(self) -> int | None:
        return next((index.row() for index in self.selectionModel().selectedRows()), None)

    def show_table(self, table: Table, row: int | None = None) -> None:
        """Show a table and select a row, or the last row if there are fewer."""
        scrolled = self.verticalScrollBar().value()
        self._rows.set_table(table)
        self._natural_widths = [
            self._width_for(column_number) for column_number in range(len(self._rows.columns))
        ]
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)
        self._share_width()
        if row is not None and table.rows:
            self.selectRow(min(row, len(table.rows) - 1))
        else:
            self.moved.emit()

    def fit_height(self, rows: int) -> None:
        header = self.horizontalHeader().sizeHint().height()
        self.setFixedHeight(header + rows * self.verticalHeader().defaultSectionSize())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.row is not None:
            self.opened.emit(self.row)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._rows.columns and not self._rows.cells:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(current_theme().muted))
                area = self.viewport().rect().adjusted(24, 0, -24, 0)
                painter.drawText(area, CENTRE | Qt.TextFlag.TextWordWrap, self.empty_text)

    def _width_for(self, column_number: int) -> int:
        column, measure = self._rows.columns[column_number], self.fontMetrics().horizontalAdvance
        if column.kind == ColumnKind.PROSE:
            return _NARROWEST_PROSE
        texts = (
            format_cell(row[column_number], column.kind)
            for row in self._rows.cells[:_ROWS_MEASURED]
        )
        widest = min(_WIDEST_TEXT, max(map(measure, texts), default=0))
        return max(widest, measure(translated(column.heading))) + 2 * _PADDING + 8

    def _share_width(self) -> None:
        widths = self._natural_widths
        prose = [
            at for at, column in enumerate(self._rows.columns) if column.kind == ColumnKind.PROSE
        ]
        stretching = prose or range(len(widths))
        spare = max(0, self.viewport().width() - sum(widths))
        for column_number, width in enumerate(widths):
            self.setColumnWidth(
                column_number,
                width + (spare // len(stretching) if column_number in stretching else 0),
            )


def format_cell(cell: Cell, kind: ColumnKind = ColumnKind.TEXT) -> str:
    match cell:
        case None:
            return ""
        case Message():
            return translated(cell)
        case Excerpt():
            return cell.text
        case datetime():
            return f"{cell:%Y-%m-%d %H:%M}"
        case str() | date():
            return str(cell)
    return format(cell, _NUMBER_FORMATS[kind])


class _TableModel(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.columns: list[Column] = []
        self.cells: list[list[Cell]] = []

    def set_table(self, table: Table) -> None:
        kept = [
            column_number for column_number, column in enumerate(table.columns) if column.for_window
        ]
        self.beginResetModel()
        self.columns = [table.columns[column_number] for column_number in kept]
        self.cells = [[row[column_number] for column_number in kept] for row in table.rows]
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.cells)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return _side(self.columns[section])
        is_text = role == Qt.ItemDataRole.DisplayRole
        return translated(self.columns[section].heading) if is_text else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        kind = self.columns[index.column()].kind
        text = format_cell(self.cells[index.row()][index.column()], kind)
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return text
        return None if kind in _NUMBER_FORMATS else plain_tip(text)


class _CellDelegate(QStyledItemDelegate):
    """Draws a cell on one line, keeping an excerpt's highlighted fragments visible."""

    def __init__(self, rows: _TableModel) -> None:
        super().__init__(rows)
        self._rows = rows

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        cell, column = (
            self._rows.cells[index.row()][index.column()],
            self._rows.columns[index.column()],
        )
        area = QRectF(option.rect).adjusted(_PADDING, 2, -_PADDING, -2)
        metrics, theme = QFontMetricsF(option.font), current_theme()
        pieces = (
            cell.pieces()
            if isinstance(cell, Excerpt)
            else [(format_cell(cell, column.kind), False)]
        )
        pieces = [(_BREAKS.sub(" ", text), is_marked) for text, is_marked in pieces]
        if len(pieces) > 1:
            rest = metrics.horizontalAdvance("".join(text for text, _ in pieces[1:]))
            room = max(area.width() * 0.4, area.width() - rest - 1)
            pieces[0] = metrics.elidedText(pieces[0][0], Qt.TextElideMode.ElideLeft, room), False
        painter.setPen(QColor(theme.text))
        for text, is_marked in pieces:
            fitted = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width() + 1)
            width = metrics.horizontalAdvance(fitted)
            if is_marked:
                painter.fillRect(
                    QRectF(area.x(), area.y(), width, area.height()), highlight_colour(theme)
                )
            painter.drawText(area, _side(column) | Qt.TextFlag.TextDontClip, fitted)
            if fitted != text:
                break
            area.setLeft(area.left() + width)


def highlight_colour(theme: Theme) -> QColor:
    return QColor(theme.tint(AMBER(theme), 0.4))


def _side(column: Column) -> Qt.AlignmentFlag:
    return RIGHT if column.kind in _NUMBER_FORMATS else LEFT
