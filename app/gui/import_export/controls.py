"""The combo boxes, tables and lists that the import and export dialogs share."""

from collections.abc import Iterable, Sequence
from typing import get_args

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from app.gui.common.i18n import tr
from app.gui.theme import plain_tip
from cner_model.text import Split

_LONGEST_CELL = 300
_WIDEST_COLUMN = 260
_ONE_ROW_WIDTH = 560
_VALUE = Qt.ItemDataRole.UserRole
_WAS_CHECKED = _VALUE + 1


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


class CheckList(QListWidget):
    """Check boxes in rows that wrap. It is one row high, or two if that is not enough."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.itemChanged.connect(self.changed)

    @property
    def newly_checked(self) -> list[str]:
        """The values that the person has ticked."""
        return self._changed_to(Qt.CheckState.Checked)

    @property
    def newly_unchecked(self) -> list[str]:
        """The values whose tick the person has removed."""
        return self._changed_to(Qt.CheckState.Unchecked)

    def add(self, text: str, value: str, *, checked: bool) -> None:
        """Add a check box, unless the value has one."""
        if any(item.data(_VALUE) == value for item in self._items()):
            return
        item = QListWidgetItem(text)
        item.setData(_VALUE, value)
        item.setData(_WAS_CHECKED, checked)
        item.setCheckState(Qt.CheckState.Checked if checked else Qt.CheckState.Unchecked)
        # Qt's own hint leaves out the theme's padding, and would cut the name.
        item.setSizeHint(self.fontMetrics().size(0, text) + QSize(48, 8))
        self.addItem(item)
        rows = 1 if sum(one.sizeHint().width() for one in self._items()) < _ONE_ROW_WIDTH else 2
        self.setFixedHeight(rows * item.sizeHint().height() + 8)

    def _items(self) -> list[QListWidgetItem]:
        return [self.item(row) for row in range(self.count())]

    def _changed_to(self, state: Qt.CheckState) -> list[str]:
        return [
            item.data(_VALUE)
            for item in self._items()
            if item.checkState() == state
            and item.data(_WAS_CHECKED) != (state == Qt.CheckState.Checked)
        ]
