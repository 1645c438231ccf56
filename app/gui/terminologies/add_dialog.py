"""The dialog that shows how a table of codes is read, and adds it to the project."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from app.formats import FaultyFilesError, ReadOptions
from app.formats.code_tables import CodeSheet, read_code_sheets
from app.formats.core.reading import ReadContext
from app.gui.common.context import WindowContext
from app.gui.common.dialogs import ask, showing_errors
from app.gui.common.i18n import tr, translated
from app.gui.common.screen import fit_to_screen
from app.gui.common.tasks import run_task
from app.gui.import_export.reports import show_refusal, show_summary
from app.gui.terminologies.label_choice import LabelChoice
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.gui.widgets.table_view import TableView
from app.workflow.import_export.summaries import Summary
from app.workflow.reports.tables.table import Column, ColumnKind, Table
from app.workflow.terminologies.loading import add_from_sheet
from app.workflow.terminologies.stored import list_terminologies
from cner_model.text import Message

_PREVIEW_ROWS = 100
_KNOWN_NAME = re.compile(r"ICD[-_ ]?(9[-_ ]?CM[-_ ]?3|9|10|11|O)|SNOMED|LOINC|ATC|MEDDRA")


def add_terminology_from(parent: QWidget, context: WindowContext, path: Path) -> str | None:
    """Read a file and let the lead add it. Return the terminology's name if they do."""
    reading = ReadContext(ReadOptions(context.session.project.language))
    try:
        sheets = run_task(
            parent,
            tr("Add a terminology"),
            lambda progress: read_code_sheets(path, reading, progress),
            session=None,
        )
    except FaultyFilesError as error:
        show_refusal(parent, error)
        return None
    if not sheets:
        return None
    dialog = AddTerminologyDialog(parent, context, sheets)
    name = dialog.name.text().strip() if dialog.exec() else None
    dialog.deleteLater()
    return name


class AddTerminologyDialog(QDialog):
    """Asks for a terminology's name and labels, beside a preview of its first rows."""

    def __init__(
        self, parent: QWidget, context: WindowContext, sheets: Sequence[CodeSheet]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Add a terminology"))
        fit_to_screen(self, 820, 480)
        self._context, self._sheets = context, sheets
        known = _KNOWN_NAME.search(sheets[0].path.stem.upper())
        self.name = QLineEdit(re.sub("[-_ ]", "", known[0]) if known else "")
        self.name.setPlaceholderText(tr("A short name, such as ICD10"))
        self.labels = LabelChoice(context.session.labels)
        self.sheet, self.code_column, self.name_column = QComboBox(), QComboBox(), QComboBox()
        self.sheet.addItems([one.name for one in sheets])
        self.preview = TableView(tr("Choose the column of codes and the column of names."))
        self.size_label = plain_label("", "muted")
        self.add_button = button(tr("Add"), self._add, "primary")
        form = QFormLayout()
        form.addRow(tr("Name"), self.name)
        form.addRow(tr("For the labels"), self.labels)
        form.addRow(tr("Sheet"), self.sheet)
        form.setRowVisible(self.sheet, len(sheets) > 1)
        form.addRow(tr("Column of codes"), self.code_column)
        form.addRow(tr("Column of names"), self.name_column)
        sides = QHBoxLayout()
        sides.addLayout(form, 2)
        sides.addWidget(self.preview, 3)
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(sheets[0].path.name, "heading", wrap=True))
        layout.addLayout(sides)
        cancel = button(tr("Cancel"), self.reject)
        layout.addLayout(row_of([self.size_label], [cancel, self.add_button]))
        self._show_sheet()
        self.sheet.currentIndexChanged.connect(self._show_sheet)
        for box in (self.code_column, self.name_column):
            box.currentIndexChanged.connect(self._show_preview)
        self.name.textChanged.connect(self._update_button)
        self.labels.itemChanged.connect(self._update_button)

    @property
    def _chosen(self) -> CodeSheet | None:
        code, name = self.code_column.currentIndex(), self.name_column.currentIndex()
        if min(code, name) < 0 or code == name:
            return None
        return replace(self._sheets[self.sheet.currentIndex()], code_column=code, name_column=name)

    def _show_sheet(self) -> None:
        sheet = self._sheets[self.sheet.currentIndex()]
        boxes = (self.code_column, sheet.code_column), (self.name_column, sheet.name_column)
        for box, column in boxes:
            box.clear()
            box.addItems(list(sheet.headings))
            box.setCurrentIndex(-1 if column is None else column)
        self._show_preview()

    def _show_preview(self) -> None:
        sheet = self._chosen
        columns = (
            Column(Message("Code"), ColumnKind.TEXT),
            Column(Message("Name"), ColumnKind.PROSE),
        )
        rows = [sheet.code_and_name(one) for _, one in sheet.rows[:_PREVIEW_ROWS]] if sheet else []
        self.preview.show_table(Table(Message("Codes"), columns, rows))
        self._update_button()

    def _update_button(self) -> None:
        sheet = self._chosen
        self.add_button.setEnabled(bool(sheet and self.name.text().strip() and self.labels.ticked))
        if not self.labels.ticked:
            self.size_label.setText(tr("Tick the labels whose entities take these codes."))
        elif not self.name.text().strip():
            self.size_label.setText(tr("Give the terminology a short name."))
        else:
            self.size_label.setText(tr("{count:,} rows", count=len(sheet.rows)) if sheet else "")

    def _add(self) -> None:
        name = self.name.text().strip()
        with showing_errors(self):
            with self._context.session.project.read() as connection:
                is_taken = any(one.name == name for one in list_terminologies(connection))
            question = tr("Replace {name}? Entities keep the codes that they have.", name=name)
            if is_taken and not ask(self, question, tr("Replace")):
                return
            try:
                self._store(name, skip_bad=False)
            except FaultyFilesError as error:
                if show_refusal(self, error):
                    self._store(name, skip_bad=True)

    def _store(self, name: str, *, skip_bad: bool) -> None:
        session, sheet, labels = self._context.session, self._chosen, self.labels.ticked
        assert sheet
        reading = ReadContext(ReadOptions(skip_bad=skip_bad))
        added = run_task(
            self,
            self.windowTitle(),
            lambda _: add_from_sheet(
                session.project, session.annotator.id, sheet, name, labels, reading
            ),
            session=session,
        )
        if added:
            self._context.apply_change(added.change)
            self._context.show_message(translated(added.headline))
            summary = Summary(added.headline, added.notices, added.skipped)
            if summary.warnings or summary.skipped:
                show_summary(self, self.windowTitle(), summary)
            self.accept()
