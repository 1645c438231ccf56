"""Choose files, see how they will be read, and import them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFileDialog,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QVBoxLayout,
)

from app.formats import FORMATS, FaultyFilesError, ReadOptions
from app.gui.common.context import WindowContext
from app.gui.common.dialogs import warn
from app.gui.common.i18n import tr
from app.gui.common.preferences import Preference
from app.gui.common.tasks import run_task
from app.gui.import_export.column_chooser import ColumnChooser
from app.gui.import_export.controls import combo_box, set_up_dialog, split_combo_box
from app.gui.import_export.flags import without_flags
from app.gui.import_export.preview_pane import PreviewPane
from app.gui.import_export.reports import show_refusal, show_summary
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.workflow.core.people import people
from app.workflow.import_export.importing import ImportReport, ImportRequest, import_files
from app.workflow.import_export.previews import preview_import
from app.workflow.import_export.summaries import import_summary
from cner_model.text import CnerError

_LAST_FOLDER = Preference("import_folder", str(Path.home()))
_TEXT_ONLY = "text only"
_ENCODINGS = {
    "UTF-8": "utf-8",
    "UTF-16": "utf-16",
    "UTF-16 LE": "utf-16-le",
    "GBK / GB18030": "gb18030",
    "Big5": "big5",
    "Windows-1252": "cp1252",
}


class ImportDialog(QDialog):
    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.widget)
        self._context = context
        self._paths: list[Path] = []
        set_up_dialog(self, tr("Import"))
        self.setAcceptDrops(True)
        self.resize(1040, 600)
        self.chosen = QLineEdit(readOnly=True, placeholderText=tr("No files chosen"))
        self.purpose = combo_box(
            [
                (tr("Records, with their labels"), "records"),
                (tr("Records, text only"), _TEXT_ONLY),
                (tr("Suggestions to review"), "suggestions"),
                (tr("Dictionary (term, label)"), "dictionary"),
            ]
        )
        self.format = combo_box([(tr("Detect"), None), *((name, name) for name in FORMATS)])
        self.encoding = combo_box([(tr("Detect"), None), *_ENCODINGS.items()])
        self.split = split_combo_box(tr("As in the files"))
        self.annotator = self._annotators()
        self.columns = ColumnChooser()
        self.preview = PreviewPane()
        self.import_button = button(tr("Import"), self._import, "primary")
        self.import_button.setEnabled(False)
        self._lay_out()
        for box in (self.purpose, self.format, self.encoding):
            box.activated.connect(self._start_afresh)
        for heading in (self.columns.heading, self.preview.heading):
            heading.setMinimumHeight(self.format.sizeHint().height())
        self.columns.changed.connect(self._refresh)

    def set_paths(self, paths: Sequence[Path]) -> None:
        self._paths = list(paths)
        _LAST_FOLDER.set(str(paths[0].parent))
        self.chosen.setText(
            str(paths[0]) if len(paths) == 1 else "; ".join(path.name for path in paths)
        )
        self.chosen.setCursorPosition(0)
        self._start_afresh()
        self.import_button.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.set_paths(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )

    def _annotators(self) -> QComboBox:
        session = self._context.session
        with session.project.read() as connection:
            box = combo_box((person.name, None) for person in people(connection))
        box.setEditable(True)
        box.setCurrentText(session.annotator.name)
        box.setToolTip(tr("Type a new name to keep the files' labels apart, for comparing."))
        return box

    def _lay_out(self) -> None:
        place = QHBoxLayout()
        place.addWidget(button(tr("Choose files…"), self._choose_files))
        place.addWidget(button(tr("Choose a folder…"), self._choose_folder))
        place.addWidget(self.chosen, 1)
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
        layout.addLayout(place)
        layout.addLayout(options)
        layout.addLayout(middle, 1)
        layout.addLayout(row_of([], [self.import_button, button(tr("Cancel"), self.reject)]))

    def _choose_files(self) -> None:
        if names := QFileDialog.getOpenFileNames(self, tr("Import"), _LAST_FOLDER.get())[0]:
            self.set_paths([Path(name) for name in names])

    def _choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, tr("Import"), _LAST_FOLDER.get()):
            self.set_paths([Path(name)])

    def _request(self) -> ImportRequest:
        purpose = self.purpose.currentData()
        options = ReadOptions(
            format=self.format.currentData(),
            encoding=self.encoding.currentData(),
            text_only=purpose == _TEXT_ONLY,
            table=self.columns.options(),
        )
        named = self.annotator.currentText().strip() if purpose == "records" else ""
        return ImportRequest(
            self._paths,
            options,
            "records" if purpose == _TEXT_ONLY else purpose,
            named or self._context.session.annotator.name,
            self.split.currentData(),
        )

    def _start_afresh(self) -> None:
        purpose = self.purpose.currentData()
        self.annotator.setEnabled(purpose == "records")
        for box in (self.format, self.split):
            box.setEnabled(purpose != "dictionary")
        self.columns.forget()
        self._refresh()

    def _refresh(self) -> None:
        self.import_button.setEnabled(False)
        if not self._paths:
            return
        look = partial(preview_import, self._context.session.project, self._request())
        preview = run_task(self, tr("Reading files"), look, session=self._context.session)
        if preview is None:
            return
        self.preview.show_preview(preview)
        self.columns.setVisible(preview.table is not None)
        if preview.table:
            self.columns.show_table(preview.table)
        self.import_button.setEnabled(bool(preview.records or preview.terms))

    def _import(self) -> None:
        try:
            report = self._attempt(self._request())
        except CnerError as error:
            warn(self, without_flags(error))
            return
        if report is None:
            return
        self._context.apply_change(report.change)
        self.accept()
        show_summary(self._context.widget, tr("Import"), import_summary(report))

    def _attempt(self, request: ImportRequest) -> ImportReport | None:
        """None if the person stops it, or would rather mend the files."""
        try:
            return run_task(
                self,
                tr("Importing"),
                partial(import_files, self._context.session.project, request),
                session=self._context.session,
            )
        except FaultyFilesError as error:
            if not show_refusal(self, error):
                return None
        return self._attempt(replace(request, options=replace(request.options, skip_bad=True)))
