"""The combo boxes and tables that the import and export dialogs share."""

from collections.abc import Iterable, Sequence
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from app.gui.common.i18n import tr
from app.gui.theme import plain_tip
from cner_model.text import Split

_LONGEST_CELL = 300
_WIDEST_COLUMN = 260


def set_up_dialog(dialog: QDialog, title: str) -> None:
    """Give the dialog its title, and have it deleted when it closes."""
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)


def combo_box(options: Iterable[tuple[str, object]], parent: QWidget | None = None) -> QComboBox:
    box = QComboBox(parent)
    for text, value in options:
        box.addItem(text, value)
    return box


def split_combo_box(none: str) -> QComboBox:
    names = (tr("Train"), tr("Dev"), tr("Test"))
    return combo_box([(none, None), *zip(names, get_args(Split), strict=True)])


def read_only_table() -> QTableWidget:
    """Make a read-only table whose last column takes the spare width."""
    table = QTableWidget()
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
    table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
    table.setTabKeyNavigation(False)
    table.setWordWrap(False)
    table.setShowGrid(False)
    table.setAlternatingRowColors(True)
    table.verticalHeader().hide()
    header = table.horizontalHeader()
    header.setStretchLastSection(True)
    header.setHighlightSections(False)
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
    return table


def fill_table(
    table: QTableWidget, headings: Sequence[str], rows: Sequence[Sequence[object]]
) -> None:
    table.clear()
    table.setColumnCount(len(headings))
    table.setHorizontalHeaderLabels(headings)
    table.setRowCount(len(rows))
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            text = str(value)[:_LONGEST_CELL]
            item = QTableWidgetItem(" ".join(text.split()))
            item.setToolTip(plain_tip(text))
            table.setItem(row, column, item)
    for column in range(len(headings) - 1):
        table.resizeColumnToContents(column)
        table.setColumnWidth(column, min(table.columnWidth(column) + 8, _WIDEST_COLUMN))
    table.setColumnWidth(len(headings) - 1, table.horizontalHeader().minimumSectionSize())
