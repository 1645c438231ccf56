"""Pick a table's sheet, and say what each column is for."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from app.formats import TableOptions
from app.formats.tables.layout import Role
from app.gui.common.i18n import tr
from app.gui.import_export.controls import combo_box, fill_table, read_only_table
from app.gui.theme import plain_label
from app.workflow.import_export.previews import TablePreview

_ROLE_COLUMN = 1


class ColumnChooser(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.heading = plain_label(tr("Columns"), "heading")
        self.sheet = QComboBox()
        self.roles: dict[str, QComboBox] = {}
        self._edited = False
        self._table = read_only_table()
        self._table.setSelectionMode(self._table.SelectionMode.NoSelection)
        self.sheet.activated.connect(self._choose_sheet)
        top = QHBoxLayout()
        top.addWidget(self.heading, 1)
        top.addWidget(self.sheet)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(top)
        layout.addWidget(self._table)
        layout.addWidget(
            plain_label(tr("Several text columns become named sections."), "muted", wrap=True)
        )

    def options(self) -> TableOptions:
        """Until the person changes a column, each table's own columns are recognised."""
        if not self._edited:
            return TableOptions(self.sheet.currentData())
        return TableOptions(
            self.sheet.currentData(),
            next(iter(self._having("id")), ""),
            next(iter(self._having("patient")), ""),
            self._having("text"),
            self._having("dropped"),
            self._having("metadata"),
        )

    def forget(self) -> None:
        self._edited = False
        self.sheet.clear()

    def show_table(self, table: TablePreview) -> None:
        if not self.sheet.count():
            self.sheet.addItem(tr("Sheets with records"), None)
            for name in table.sheets:
                self.sheet.addItem(name, name)
            self.sheet.setVisible(len(table.sheets) > 1)
        if self._edited:
            return
        columns = (
            dict(zip(table.layout.columns, table.layout.roles, strict=True)) if table.layout else {}
        )
        examples = [*table.first_row, *[""] * len(columns)]
        rows = [(name, "", example) for name, example in zip(columns, examples, strict=False)]
        fill_table(self._table, [tr("Column"), tr("Use as"), tr("First value")], rows)
        self.roles = {name: self._role_box(name, role) for name, role in columns.items()}
        for row, box in enumerate(self.roles.values()):
            self._table.setCellWidget(row, _ROLE_COLUMN, box)
            self._table.setRowHeight(row, box.sizeHint().height())
            self._table.setColumnWidth(_ROLE_COLUMN, box.sizeHint().width())

    def _role_box(self, column: str, role: Role) -> QComboBox:
        box = combo_box(
            [
                (tr("Text"), "text"),
                (tr("Record id"), "id"),
                (tr("Patient id"), "patient"),
                (tr("Metadata"), "metadata"),
                (tr("Leave out"), "dropped"),
            ]
        )
        box.setCurrentIndex(box.findData(role))
        box.activated.connect(lambda: self._choose_role(column))
        return box

    def _having(self, role: Role) -> tuple[str, ...]:
        return tuple(name for name, box in self.roles.items() if box.currentData() == role)

    def _choose_role(self, column: str) -> None:
        role = self.roles[column].currentData()
        if role in ("id", "patient"):
            for other in set(self._having(role)) - {column}:
                self.roles[other].setCurrentIndex(self.roles[other].findData("metadata"))
        self._edited = True
        self.changed.emit()

    def _choose_sheet(self) -> None:
        self._edited = False
        self.changed.emit()
