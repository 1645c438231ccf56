"""The dialog in which files are chosen, previewed and imported."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QVBoxLayout,
)

from app.formats import FaultyFilesError, ReadOptions
from app.gui.common.context import WindowContext
from app.gui.common.dialogs import warn
from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.common.tasks import run_task
from app.gui.import_export.column_chooser import ColumnChooser
from app.gui.import_export.controls import combo_box, split_combo_box
from app.gui.import_export.extra_options import ExtraOptions
from app.gui.import_export.file_choice import PathChooser, encoding_box, format_box
from app.gui.import_export.flags import advised_flags, without_flags
from app.gui.import_export.format_titles import format_title
from app.gui.import_export.import_bar import ImportBar, running_import
from app.gui.import_export.preview_pane import PreviewPane
from app.gui.import_export.reports import show_refusal, show_summary
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.workflow.core.people import default_annotator, people
from app.workflow.import_export.importing import ImportReport, ImportRequest, import_files
from app.workflow.import_export.previews import advice_in, preview_import
from app.workflow.import_export.summaries import import_summary
from cner_model.text import CnerError, Message

_TEXT_ONLY = "text only"


class ImportDialog(QDialog):
    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.widget)
        self._context = context
        self.setWindowTitle(tr("Import"))
        self.rejected.connect(self.deleteLater)
        self.setAcceptDrops(True)
        fit_to_screen(self, 1100, 640)
        self.files = PathChooser(tr("Import"))
        self.purpose = combo_box(
            [
                (tr("Records, with their labels"), "records"),
                (tr("Records, text only"), _TEXT_ONLY),
                (tr("Suggestions to review"), "suggestions"),
                (tr("Dictionary (term, label)"), "dictionary"),
                (tr("Records whose labels are identifiers"), "identifiers"),
            ]
        )
        self.format, self.encoding = format_box(), encoding_box()
        self.split = split_combo_box(tr("As in the files"))
        self.annotator = self._annotator_box()
        self.columns = ColumnChooser()
        self.preview = PreviewPane(context.session.project.language)
        self.extra_options = ExtraOptions()
        self.text_only_button = button(tr("Leave the labels out"), self._choose_text_only)
        self.text_only_button.hide()
        self.import_button = button(tr("Import"), self._import, "primary")
        self.import_button.setEnabled(False)
        self._lay_out()
        self.files.chosen.connect(self.set_paths)
        self.purpose.activated.connect(self._refresh)
        for box in (self.format, self.encoding):
            box.activated.connect(self._reset_options)
        for heading in (self.columns.heading, self.preview.heading):
            heading.setMinimumHeight(self.format.sizeHint().height())
        # Queued, because a refresh may replace the control that is still handling its click.
        for part in (self.columns, self.extra_options):
            part.changed.connect(self._refresh, Qt.ConnectionType.QueuedConnection)

    def set_paths(self, paths: Sequence[Path]) -> None:
        self.files.show_paths(paths)
        self._reset_options()
        self.import_button.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.set_paths(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )

    def _annotator_box(self) -> QComboBox:
        with self._context.session.project.read() as connection:
            box = combo_box((person.name, None) for person in people(connection))
            self._default_annotator = default_annotator(connection).name
        box.setEditable(True)
        box.setCurrentText(self._default_annotator)
        box.setToolTip(tr("Type a new name to keep the files' labels apart, for comparing."))
        return box

    def _lay_out(self) -> None:
        options = QGridLayout()
        options.setVerticalSpacing(2)
        captions = (
            tr("Import as"),
            tr("Format"),
            tr("Encoding"),
            tr("Data split"),
            tr("Labelled by"),
        )
        boxes = (self.purpose, self.format, self.encoding, self.split, self.annotator)
        for column, (caption, box) in enumerate(zip(captions, boxes, strict=True)):
            box.setAccessibleName(caption)
            options.addWidget(plain_label(caption, "muted"), 0, column)
            options.addWidget(box, 1, column)
        middle = QHBoxLayout()
        middle.addWidget(self.columns, 2)
        middle.addWidget(self.preview, 3)
        self.columns.hide()
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        layout.addWidget(self.files)
        layout.addLayout(options)
        layout.addLayout(middle, 1)
        layout.addWidget(self.extra_options)
        layout.addLayout(
            row_of([self.text_only_button], [self.import_button, button(tr("Cancel"), self.reject)])
        )

    def _request(self) -> ImportRequest:
        purpose = self.purpose.currentData()
        options = ReadOptions(
            format=self.format.currentData(),
            encoding=self.encoding.currentData(),
            text_only=purpose == _TEXT_ONLY,
            table=self.columns.options(),
        )
        name = self.annotator.currentText().strip() if purpose == "records" else ""
        # With a name, the files' labels are stored as that person's version even if they only
        # repeat what a colleague confirmed.
        annotator = None if name in ("", self._default_annotator) else name
        request = ImportRequest(
            self.files.paths,
            options,
            "records" if purpose == _TEXT_ONLY else purpose,
            annotator,
            self.split.currentData(),
        )
        return self.extra_options.applied_to(request)

    def _reset_options(self) -> None:
        self.columns.reset()
        self.extra_options.reset()
        self._refresh()

    def _choose_text_only(self) -> None:
        self.purpose.setCurrentIndex(self.purpose.findData(_TEXT_ONLY))
        self._refresh()

    def _refresh(self) -> None:
        purpose = self.purpose.currentData()
        self.annotator.setEnabled(purpose == "records")
        for box in (self.format, self.split):
            box.setEnabled(purpose != "dictionary")
        self.import_button.setEnabled(False)
        if not self.files.paths:
            return
        read = partial(preview_import, self._context.session.project, self._request())
        preview = run_task(self, tr("Reading files"), read, session=self._context.session)
        if preview is None:
            return
        self.preview.show_preview(preview)
        self.columns.setVisible(preview.table is not None)
        if preview.table:
            self.columns.show_table(preview.table)
        self.extra_options.show_for(preview)
        self._show_advised_options(preview.advice)
        self.import_button.setEnabled(bool(preview.records or preview.terms))

    def _show_advised_options(self, messages: Sequence[Message]) -> None:
        self.extra_options.show_advised(messages, is_table=not self.columns.isHidden())
        self.text_only_button.setVisible(
            "--text-only" in _flags_in(messages) and self.purpose.currentData() != _TEXT_ONLY
        )

    def _import(self) -> None:
        """Start the import. The dialog is only hidden, since it may be needed for another try."""
        if running_import(self._context.widget):
            warn(self, tr("Another import is still running. Wait until it is done."))
            return
        work = partial(import_files, self._context.session.project, self._request())
        self.accept()
        ImportBar(self._context, work, self._show_outcome, on_cancelled=self.deleteLater)

    def _show_outcome(self, finished: Future[ImportReport]) -> None:
        window = self._context.widget
        try:
            report = finished.result()
        except FaultyFilesError as error:
            if show_refusal(window, error):
                self.extra_options.skip_problems()
                self._import()
            else:
                self._reopen([problem.cause for problem in error.problems])
            return
        except CnerError as error:
            warn(window, without_flags(error))
            self._reopen([error.message])
            return
        advice = list(advice_in(report.findings))
        action = tr("Import again with other options…") if _flags_in(advice) else ""
        if show_summary(window, tr("Import"), import_summary(report, format_title), action):
            self._reopen(advice)
        else:
            self.deleteLater()

    def _reopen(self, advice: Sequence[Message]) -> None:
        """Show the dialog again, with the options that reading the whole files has called for."""
        self.open()
        self._show_advised_options(advice)


def _flags_in(messages: Sequence[Message]) -> set[str]:
    return {flag for message in messages for flag, _ in advised_flags(message)}
