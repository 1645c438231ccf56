"""The dialog that lists the project's checks, to go on with one or read its result."""

from datetime import datetime

from PySide6.QtWidgets import QDialog, QVBoxLayout

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import ask, showing_errors
from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.import_export.controls import set_up_dialog
from app.gui.study.checks.check_dialog import CheckDialog
from app.gui.study.checks.note_files import remember_files
from app.gui.widgets.controls import button, row_of
from app.gui.widgets.table_view import TableView
from app.workflow.reports.tables.table import Cell, Column, ColumnKind, Table
from app.workflow.study.checks.result import state_of
from app.workflow.study.checks.stored import Check, delete_check, load_checks
from cner_model.text import Message

_HEADINGS = (
    Column(Message("Column"), ColumnKind.TEXT),
    Column(Message("Table of patients"), ColumnKind.TEXT),
    Column(Message("Sample drawn"), ColumnKind.TIME),
    Column(Message("State of the check"), ColumnKind.PROSE),
)


class CheckListDialog(QDialog):
    """It is accepted when the person wants a new check."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.widget)
        self._session = context.session
        self._checks: list[Check] = []
        set_up_dialog(self, tr("Checks of columns"))
        fit_to_screen(self, 900, 420)
        self.table = TableView(
            tr("No column has been checked yet. Make a table of patients, and choose a column.")
        )
        self.open_button = button(tr("Open the check"), self._open_check, "primary")
        self.delete_button = button(tr("Delete"), self._delete)
        left = [button(tr("New check…"), self.accept), self.delete_button]
        layout = QVBoxLayout(self)
        layout.addWidget(self.table)
        layout.addLayout(row_of(left, [self.open_button, button(tr("Close"), self.reject)]))
        self.table.opened.connect(self._open_check)
        self._refresh()

    @property
    def _current(self) -> Check:
        return self._checks[self.table.row or 0]

    def _refresh(self) -> None:
        self._checks = load_checks(self._session.project)
        rows: list[list[Cell]] = [
            [one.heading, one.table, datetime.fromtimestamp(one.at), state_of(one)]
            for one in self._checks
        ]
        table = Table(Message("Checks of columns"), _HEADINGS, rows)
        self.table.show_table(table, self.table.row or 0)
        for action in (self.open_button, self.delete_button):
            action.setEnabled(bool(rows))

    def _open_check(self) -> None:
        dialog = CheckDialog(self, self._session, self._current)
        dialog.finished.connect(self._refresh)
        dialog.start()

    def _delete(self) -> None:
        check = self._current
        question = tr(
            "Delete the check of “{column}”, with its answers ({n:,})? This cannot be undone.",
            column=check.heading,
            n=len(check.answered),
        )
        if ask(self, question, tr("Delete")):
            with showing_errors(self):
                delete_check(self._session.project, check.id)
                remember_files(self._session, check, ())
                self._refresh()
