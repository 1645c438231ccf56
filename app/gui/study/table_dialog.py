"""The dialog that asks which notes and concepts a table of patients covers, and writes it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QRadioButton, QSpinBox

from app.formats.core.problems import listed
from app.gui.common.context import WindowContext
from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.common.tasks import run_task
from app.gui.import_export.controls import CheckList
from app.gui.study.group_editor import GroupEditor
from app.gui.study.run_dialog import RunDialog
from app.gui.study.table_result import TableResult
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.gui.widgets.elided_label import ElidedLabel
from app.workflow.prediction.run import Models
from app.workflow.study.groups import load_groups, marked_concepts
from app.workflow.study.saved_cells import load_table, save_cells
from app.workflow.study.writing import TableRequest, WrittenTable, write_table
from cner_model.text import CnerError, Progress


class TableDialog(RunDialog):
    def __init__(self, context: WindowContext) -> None:
        formats: list[tuple[str, object]] = [("Excel", ".xlsx"), ("CSV", ".csv")]
        super().__init__(context, tr("Table of patients"), "patients", formats)
        self.table: WrittenTable | None = None
        """The last one that was written or opened."""
        self.own_records = QRadioButton(tr("The project's records"))
        self.own_records.setChecked(True)
        self.other_files = QRadioButton(tr("Other notes, from files"))
        self.labels = CheckList()
        self.least = QSpinBox(minimum=1, maximum=1_000_000)
        self.group_names = ElidedLabel("muted")
        self._lay_out()
        self.other_files.toggled.connect(self._show_source)
        self.notes.changed.connect(self._enable_start)

    @property
    def suffix(self) -> str:
        return str(self.format.currentData())

    def open(self) -> None:
        left_out = self.labels.newly_unchecked
        self.labels.clear()
        for row, label in enumerate(self.context.session.labels):
            self.labels.add(label.name, label.id, checked=True)
            if label.id in left_out:
                self.labels.item(row).setCheckState(Qt.CheckState.Unchecked)
        self._show_groups()
        self._show_source()
        super().open()
        self.start_button.setFocus()

    def start(self) -> None:
        project, notes = self.context.session.project, self.notes.request
        paths = notes.paths if self.other_files.isChecked() else ()
        left_out, least = self.labels.newly_unchecked, self.least.value()
        labels = [
            one.id for one in self.context.session.labels if left_out and one.id not in left_out
        ]

        def write(models: Models, out: Path, overwrite: bool, progress: Progress) -> WrittenTable:
            if left_out and not labels:
                raise CnerError("Tick at least one label.")
            request = TableRequest(out, paths, notes.options, {}, labels, least, overwrite)
            written = write_table(project, models, request, progress)
            save_cells(written)
            return written

        if table := self.run(write, needs_model=bool(paths)):
            self.table = table
            self.show_result()

    def open_table(self, out: Path) -> None:
        with showing_errors(self):
            if table := run_task(self, self.windowTitle(), lambda _: load_table(out), session=None):
                self.table = table
                self.show_result()

    def show_result(self) -> None:
        assert self.table
        self.accept()
        result = TableResult(self.context, self.table)
        result.accepted.connect(self.open)
        result.open()

    def edit_groups(self) -> None:
        session = self.context.session
        with showing_errors(self):
            find = partial(marked_concepts, session.project)
            marked = run_task(self, tr("Groups"), find, session=session) or []
            found = [*(self.table.columns if self.table else ()), *marked]
            editor = GroupEditor(self, self.context, found)
            editor.accepted.connect(self._show_groups)
            editor.open()

    def _lay_out(self) -> None:
        sources = [plain_label(tr("Notes"), "heading"), self.own_records, self.other_files]
        earlier = button(tr("Open an earlier table…"), self._choose_table)
        self.parts.insertLayout(0, row_of(sources, [earlier]))
        groups = QHBoxLayout()
        groups.addWidget(button(tr("Edit groups…"), self.edit_groups))
        groups.addWidget(self.group_names, 1)
        hint = plain_label(tr("Rarer codes and terms get no column."), "muted")
        self.least.setAccessibleName(tr("Fewest patients"))
        self.form.insertRow(0, tr("Labels"), self.labels)
        self.form.insertRow(1, tr("Groups"), groups)
        self.form.insertRow(2, tr("Fewest patients"), row_of([self.least, hint], []))

    def _choose_table(self) -> None:
        title, typed = self.windowTitle(), self.out.text()
        if name := QFileDialog.getOpenFileName(self, title, typed, "*.xlsx *.csv")[0]:
            self.open_table(Path(name))

    def _show_groups(self) -> None:
        names = list(load_groups(self.context.session.project))
        self.group_names.show_text(
            listed(names) or tr("A group makes one column of several terms and codes.")
        )

    def _show_source(self) -> None:
        from_files = self.other_files.isChecked()
        self.notes.setVisible(from_files)
        self._enable_start()
        self.parts.activate()
        fit_to_screen(self, 1100, 650 if from_files else 0)

    def _enable_start(self) -> None:
        self.start_button.setEnabled(self.own_records.isChecked() or self.notes.has_notes)
