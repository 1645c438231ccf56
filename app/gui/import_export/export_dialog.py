"""The dialog that asks what to export, in which format, and what to leave out."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from app.formats import FORMATS, WRITABLE, OutputExistsError, WriteOptions, WriteResult
from app.gui.common.context import WindowContext
from app.gui.common.dialogs import ask, showing_errors, warn
from app.gui.common.i18n import tr, translated
from app.gui.common.tasks import run_task
from app.gui.identifiers.options import DeidentifyOptions, may_write
from app.gui.import_export.controls import CheckList, combo_box, set_up_dialog, split_combo_box
from app.gui.import_export.flags import without_flags
from app.gui.import_export.format_titles import format_title
from app.gui.import_export.output_dialog import OutputDialog
from app.gui.import_export.reports import show_summary
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.workflow.core.people import people
from app.workflow.import_export.deidentify import Privacy
from app.workflow.import_export.exporting import (
    ExportRequest,
    ExportSelection,
    chosen_ids,
    count_chosen,
    export_records,
    export_warning,
)
from app.workflow.import_export.splitting import SplitPlan
from app.workflow.import_export.summaries import export_summary
from app.workflow.queue.preferences import QueueMode, set_queue_mode
from cner_model.schemes import SCHEMES
from cner_model.text import CnerError

_CONFIRMED, _FINISHED, _ALL = "confirmed", "finished", "all"


class ExportDialog(OutputDialog):
    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.widget)
        self._context = context
        self._project = context.session.project
        self._proposed_path = ""
        set_up_dialog(self, tr("Export"))
        self.setMinimumWidth(780)
        self.format = combo_box((_format_description(name), name) for name in WRITABLE)
        self.scheme = combo_box((name, name) for name in SCHEMES)
        self.scope = combo_box(
            [
                (tr("Confirmed text"), _CONFIRMED),
                (tr("Finished records only"), _FINISHED),
                (tr("All, confirmed or not"), _ALL),
            ]
        )
        self.split = split_combo_box(tr("Any split"))
        self.names = QLineEdit(placeholderText=tr("Any name. Or names such as 2024-*; case-7"))
        self.fields_ignoring_enter = [self.names]
        with self._project.read() as connection:
            everyone = [(person.name, person.name) for person in people(connection)]
        self.annotator = combo_box([(tr("The gold version"), None), *everyone])
        self.new_split = QCheckBox(tr("Divide by patient"))
        self.shares = [QSpinBox(maximum=100, value=share) for share in (80, 10, 10)]
        self.seed = QSpinBox(maximum=9999, prefix=tr("Seed") + " ")
        self.deidentify = DeidentifyOptions(context)
        self.omit_metadata = QCheckBox(tr("Omit metadata and patient ids"))
        self.rename = QCheckBox(tr("Replace record names with numbers"))
        self.masks = CheckList()
        for label in context.session.labels:
            self.masks.add(label.name, label.id, checked=False)
        self.out = QLineEdit()
        self.count = plain_label("", "muted")
        self.partly = plain_label("", "muted", wrap=True)
        self.finish_button = button(tr("Finish them first"), self._finish_started)
        self.finish_button.setToolTip(tr("The queue then serves the rest of these records."))
        self._partly_row = _row(self.partly, self.finish_button)
        self._partly_row.setStretch(0, 1)
        self.start_button = button(tr("Export"), self._export, "primary")
        self._form = QFormLayout(self)
        self._lay_out()
        self._form.setRowVisible(self.annotator, len(everyone) > 1)
        self._connect()

    def _lay_out(self) -> None:
        for box, name in zip(self.shares, (tr("Train"), tr("Dev"), tr("Test")), strict=True):
            box.setPrefix(f"{name} ")
            box.setSuffix("%")
        form = self._form
        form.setSpacing(10)
        form.addRow(tr("Format"), self.format)
        form.addRow(tr("Tagging scheme"), self.scheme)
        form.addRow(tr("Records"), _row(self.scope, self.split))
        form.addRow("", self._partly_row)
        form.addRow(tr("Record names"), self.names)
        form.addRow(tr("Labelled by"), self.annotator)
        form.addRow(tr("New split"), _row(self.new_split, *self.shares, self.seed))
        form.addRow(tr("Identifiers"), self.deidentify)
        form.addRow("", _row(self.omit_metadata, self.rename))
        form.addRow(tr("Mask with *"), self.masks)
        form.addRow(tr("Write to"), _row(self.out, button(tr("Browse…"), self._browse)))
        form.addRow(row_of([self.count], [self.start_button, button(tr("Cancel"), self.reject)]))

    def _connect(self) -> None:
        self.format.currentIndexChanged.connect(self._update_for_format)
        for box in (self.scope, self.split, self.annotator):
            box.currentIndexChanged.connect(self._update_counts)
        self.names.textChanged.connect(self._update_counts)
        self.deidentify.changed.connect(self._update_counts)
        for spin in (*self.shares, self.seed):
            spin.setEnabled(False)
            self.new_split.toggled.connect(spin.setEnabled)
        self._update_for_format()
        if not count_chosen(self._project, ExportSelection()):
            self.scope.setCurrentIndex(self.scope.findData(_ALL))
        self._update_counts()

    def _update_for_format(self) -> None:
        row = FORMATS[self.format.currentData()]
        self._form.setRowVisible(self.scheme, row.uses_scheme)
        typed = self.out.text().strip()
        if typed == self._proposed_path:
            project = self._project.location.path or Path.home() / "cner"
            self._propose_path(project.absolute().parent)
        elif typed and Path(typed).suffix in {known.export_suffix for known in FORMATS.values()}:
            with suppress(ValueError):
                self.out.setText(str(Path(typed).with_suffix(row.export_suffix)))

    def _propose_path(self, folder: Path) -> None:
        row, project = FORMATS[self.format.currentData()], self._project.location.path
        name = f"{project.stem if project else 'export'}{row.export_suffix or f'-{row.name}'}"
        self._proposed_path = str(folder / name)
        self.out.setText(self._proposed_path)

    def _browse(self) -> None:
        if suffix := FORMATS[self.format.currentData()].export_suffix:
            quiet = QFileDialog.Option.DontConfirmOverwrite
            chosen = QFileDialog.getSaveFileName(
                self, tr("Export"), self.out.text(), f"*{suffix}", options=quiet
            )[0]
            if chosen:
                self.out.setText(str(Path(chosen if chosen.endswith(suffix) else chosen + suffix)))
        elif chosen := QFileDialog.getExistingDirectory(
            self, tr("Export"), str(Path(self.out.text()).parent)
        ):
            # People pick Desktop or a USB stick, and mean a new folder inside it.
            self._propose_path(Path(chosen))
            self._proposed_path = ""

    def _selection(self) -> ExportSelection:
        names = (name.strip() for name in self.names.text().replace("；", ";").split(";"))
        return ExportSelection(
            self.scope.currentData() == _ALL,
            self.annotator.currentData(),
            tuple(filter(None, names)),
            self.split.currentData(),
            finished=self.scope.currentData() == _FINISHED,
        )

    def _update_counts(self) -> None:
        choice = self._selection()
        ids = chosen_ids(self._project, choice)
        self.deidentify.set_records(ids)
        chosen = len(ids) - self.deidentify.left_out
        self.rename.setVisible(self.deidentify.choice is None)
        started = replace(choice, everything=False, finished=False)
        partly = count_chosen(self._project, started)
        partly -= count_chosen(self._project, replace(started, finished=True))
        self._form.setRowVisible(self._partly_row, partly > 0 and not choice.everything)
        self.partly.setText(
            tr("Partly confirmed records, which are left out: {n:,}", n=partly)
            if choice.finished
            else tr("Partly confirmed records, which go out as passages: {n:,}", n=partly)
        )
        self.count.setText(tr("Records chosen: {n:,}", n=chosen))
        self.start_button.setEnabled(chosen > 0)

    def _finish_started(self) -> None:
        with showing_errors(self):
            set_queue_mode(self._project, QueueMode.FINISH)
            self._context.show_message(tr("The queue now finishes the started records first."))
            self.reject()

    def _request(self) -> ExportRequest:
        out = Path(self.out.text().strip()).expanduser()
        if not out.is_absolute():
            raise CnerError("Choose where to write the export.")
        train, dev, test = (box.value() for box in self.shares)
        return ExportRequest(
            out,
            WriteOptions(self.format.currentData(), scheme=self.scheme.currentData()),
            self._selection(),
            Privacy(
                self.omit_metadata.isChecked(),
                self.rename.isChecked(),
                tuple(self.masks.newly_checked),
                self.deidentify.choice,
            ),
            SplitPlan(train, dev, test, self.seed.value()) if self.new_split.isChecked() else None,
        )

    def _export(self) -> None:
        try:
            request = self._request()
            find = partial(export_warning, self._project, request)
            written = self._attempt(request) if may_write(self, self._context, find) else None
        except CnerError as error:
            warn(self, without_flags(error))
            return
        if written is not None:
            self.accept()
            show_summary(self._context.widget, tr("Export"), export_summary(written))

    def _attempt(self, request: ExportRequest) -> WriteResult | None:
        try:
            return run_task(
                self,
                tr("Exporting"),
                partial(export_records, self._project, request),
                session=self._context.session,
            )
        except OutputExistsError:
            question = tr("{out} holds an earlier export. Replace it?", out=request.out)
            if not ask(self, question, tr("Replace")):
                return None
        return self._attempt(replace(request, options=replace(request.options, overwrite=True)))


def _format_description(name: str) -> str:
    description = FORMATS[name].export_description
    return translated(description) if description else format_title(name)


def _row(*widgets: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setSpacing(8)
    for widget in widgets:
        row.addWidget(widget)
    return row
