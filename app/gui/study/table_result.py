"""The dialog that shows a written table's columns, with their counts."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QLineEdit, QVBoxLayout

from app.gui.common.context import WindowContext
from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.import_export.controls import set_up_dialog
from app.gui.import_export.flags import without_flags
from app.gui.import_export.reports import show_summary
from app.gui.study.checks.check_dialog import CheckDialog
from app.gui.study.checks.note_files import remember_files
from app.gui.study.checks.sample_dialog import SampleDialog
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.gui.widgets.table_view import TableView
from app.workflow.reports.tables.table import Cell, Column, ColumnKind, Table, label_name
from app.workflow.study import columns
from app.workflow.study.assertions import Status
from app.workflow.study.checks.result import state_of
from app.workflow.study.checks.sampling import column_checksum
from app.workflow.study.checks.stored import Check, load_checks
from app.workflow.study.writing import WrittenTable
from cner_model.codes.terminology import folded
from cner_model.text import Message

_KINDS = {"group": Message("Group"), "code": Message("Code"), "term": Message("Term")}
_VALUES = (Status.PRESENT, Status.POSSIBLE, Status.ABSENT)
_HEADINGS = (
    Column(Message("Column"), ColumnKind.PROSE),
    Column(Message("Kind"), ColumnKind.TEXT),
    Column(Message("Labels"), ColumnKind.TEXT),
    *map(Column, (Message("present"), Message("possible"), Message("absent"), Message("empty"))),
    Column(Message("State of the check"), ColumnKind.PROSE),
)
_WARNINGS_SHOWN = 3


class TableResult(QDialog):
    """It is accepted when the person wants to change the table's options."""

    def __init__(self, context: WindowContext, table: WrittenTable) -> None:
        super().__init__(context.widget)
        self._context, self._table = context, table
        self._shown: list[columns.Column] = []
        set_up_dialog(self, tr("Table of patients"))
        fit_to_screen(self, 1100, 620)
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.columns = TableView(tr("No concept was found."))
        self._checks: dict[columns.Column, Check] = {}
        self.check_button = button(tr("Check this column…"), self._check_column, "primary")
        self._lay_out()
        self.search.textChanged.connect(self._list_columns)
        self.columns.opened.connect(self._check_column)
        self._find_checks()
        self.columns.setFocus()

    def _lay_out(self) -> None:
        summary = self._table.summary
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addWidget(plain_label(without_flags(summary.headline), "heading", wrap=True))
        if warnings := summary.warnings[:_WARNINGS_SHOWN]:
            lines = (without_flags(one.statement(_WARNINGS_SHOWN)) for one in warnings)
            notice = plain_label("\n".join(lines), "notice", wrap=True)
            notice.setMargin(6)
            layout.addWidget(notice)
        layout.addWidget(self.search)
        layout.addWidget(self.columns, 1)
        details = button(tr("Details"), lambda: show_summary(self, self.windowTitle(), summary))
        details.setEnabled(bool(summary.notices))
        left = [
            button(tr("Open the table"), self._open_file),
            details,
            button(tr("Change the options…"), self.accept),
        ]
        layout.addLayout(row_of(left, [self.check_button, button(tr("Close"), self.reject)]))

    def _find_checks(self) -> None:
        """Find the checks that were drawn from a column with exactly these cells."""
        checks = {one.column_checksum: one for one in load_checks(self._context.session.project)}
        headings = {one.heading for one in checks.values()}
        self._checks = {
            column: check
            for column in self._table.columns
            if column.heading in headings
            and (check := checks.get(column_checksum(self._table, column)))
        }
        self._list_columns()

    def _check_column(self) -> None:
        column = self._shown[self.columns.row or 0]
        if column in self._checks:
            self._open_check(self._checks[column])
            return
        dialog = SampleDialog(self, self._context, self._table, column)
        dialog.drawn.connect(self._open_check)
        if dialog.count_patients():
            dialog.open()
        else:
            dialog.deleteLater()

    def _open_check(self, check: Check) -> None:
        remember_files(self._context.session, check, self._table.request.paths)
        dialog = CheckDialog(self, self._context.session, check)
        dialog.finished.connect(self._find_checks)
        dialog.start()

    def _list_columns(self) -> None:
        wanted = folded(self.search.text())
        self._shown = [one for one in self._table.columns if wanted in folded(one.heading)]
        rows = list(map(self._row, self._shown))
        table = Table(Message("Table of patients"), _HEADINGS, rows)
        self.columns.show_table(table, self.columns.row or 0)
        self.check_button.setEnabled(bool(rows))

    def _row(self, column: columns.Column) -> list[Cell]:
        labels = {label.id: label for label in self._context.session.labels}
        return [
            column.heading,
            _KINDS[column.kind],
            ", ".join(label_name(labels, one) for one in sorted(column.labels)),
            *(column.patients[value] for value in _VALUES),
            len(self._table.patients) - column.patients.total(),
            state_of(self._checks[column]) if column in self._checks else None,
        ]

    def _open_file(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._table.request.out))
