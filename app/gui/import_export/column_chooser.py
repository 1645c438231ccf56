"""The part of the import dialog that asks for a table's sheet and the use of each column."""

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
        self._recognised: dict[str, Role] = {}
        self._changes: dict[str, Role] = {}
        self._text_columns: tuple[str, ...] = ()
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
        """Return only what the person changed, so that the other columns are still checked."""
        return TableOptions(
            self.sheet.currentData(),
            self._single_column("id"),
            self._single_column("patient"),
            self._text_columns if self._has_changed("text") else (),
            self._changed_to("dropped"),
            self._changed_to("metadata"),
        )

    def reset(self) -> None:
        self._changes.clear()
        self.sheet.clear()

    def show_table(self, table: TablePreview) -> None:
        if not self.sheet.count():
            self.sheet.addItem(tr("Sheets with records"), None)
            for name in table.sheets:
                self.sheet.addItem(name, name)
            self.sheet.setVisible(len(table.sheets) > 1)
        layout = table.layout
        roles = dict(zip(layout.columns, layout.roles, strict=True)) if layout else {}
        if not self._changes:
            self._recognised = roles
            self._list_columns(roles, table.first_row)
        for name in roles.keys() & self.roles.keys():
            self.roles[name].setCurrentIndex(max(self.roles[name].findData(roles[name]), 0))

    def _list_columns(self, roles: dict[str, Role], first_row: tuple[str, ...]) -> None:
        examples = [*first_row, *[""] * len(roles)]
        rows = [(name, "", example) for name, example in zip(roles, examples, strict=False)]
        fill_table(self._table, [tr("Column"), tr("Use as"), tr("First value")], rows)
        self.roles = {name: self._role_box(name, role) for name, role in roles.items()}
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
        # Labels can be read only from a column that was recognised as a list of entities.
        if role == "spans":
            box.addItem(tr("Entities"), "spans")
        box.setAccessibleName(column)
        box.activated.connect(lambda: self._choose_role(column))
        return box

    def _changed_to(self, role: Role) -> tuple[str, ...]:
        return tuple(name for name, chosen in self._changes.items() if chosen == role)

    def _has_changed(self, role: Role) -> bool:
        return any(role in (new, self._recognised[name]) for name, new in self._changes.items())

    def _single_column(self, role: Role) -> str | None:
        """Return the chosen column, "" if the person wants none, or None to have it recognised."""
        return next(iter(self._changed_to(role)), "") if self._has_changed(role) else None

    def _choose_role(self, column: str) -> None:
        role = self.roles[column].currentData()
        if role in ("id", "patient"):
            for other in self._changed_to(role):
                del self._changes[other]
        self._changes[column] = role
        if role == self._recognised[column]:
            del self._changes[column]
        self._text_columns = tuple(
            name for name, box in self.roles.items() if box.currentData() == "text"
        )
        self.changed.emit()

    def _choose_sheet(self) -> None:
        self._changes.clear()
        self.changed.emit()
