"""Functions that make buttons, rows of widgets and editable tables."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QPushButton, QTableWidget, QWidget

from app.gui.theme import Role, styled


def button(text: str, action: Callable[[], object], role: Role = "") -> QPushButton:
    """Make a button that Enter does not press, since Enter also ends an input method's text."""
    made = styled(QPushButton(text, autoDefault=False), role)
    made.clicked.connect(lambda: action())
    return made


def row_of(left: Sequence[QWidget], right: Sequence[QWidget]) -> QHBoxLayout:
    """Make a row with some widgets at the left and others at the right."""
    row = QHBoxLayout()
    for widget in left:
        row.addWidget(widget)
    row.addStretch()
    for widget in right:
        row.addWidget(widget)
    return row


def editable_table(headings: Sequence[str]) -> QTableWidget:
    table = QTableWidget(0, len(headings))
    table.setHorizontalHeaderLabels(headings)
    table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    table.verticalHeader().hide()
    table.setEditTriggers(QTableWidget.EditTrigger.AllEditTriggers)
    return table


def cell_text(table: QTableWidget, row: int, column: int) -> str:
    item = table.item(row, column)
    return item.text().strip() if item else ""
