"""The part of a dialog that chooses notes from outside the project, and previews them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from app.formats import ReadOptions
from app.gui.common.context import WindowContext
from app.gui.common.i18n import tr
from app.gui.common.tasks import run_task
from app.gui.import_export.column_chooser import ColumnChooser
from app.gui.import_export.extra_options import ExtraOptions
from app.gui.import_export.file_choice import PathChooser, encoding_box, format_box
from app.gui.import_export.preview_pane import PreviewPane
from app.gui.theme import plain_label
from app.workflow.import_export.importing import ImportRequest
from app.workflow.import_export.previews import preview_import

_TEXT_FLAGS = ("--text-column", "--drop-column", "--decode-html", "--keep-markup")


class NotesChooser(QWidget):
    changed = Signal()

    def __init__(self, context: WindowContext) -> None:
        super().__init__()
        self._context = context
        self.has_notes = False
        self.setAcceptDrops(True)
        self.files = PathChooser(tr("Choose the notes"))
        self.format, self.encoding = format_box(), encoding_box()
        self.columns = ColumnChooser()
        self.preview = PreviewPane(context.session.project.language)
        self.preview.placeholder.setText(
            tr(
                "Choose files or a folder, or drop them here.\n\n"
                "Notes are read from text, Word, PDF, Excel, CSV and zip files.\n"
                "They are not added to the project."
            )
        )
        self.extra_options = ExtraOptions(only=_TEXT_FLAGS)
        self._lay_out()
        self.files.chosen.connect(self.set_paths)
        for box in (self.format, self.encoding):
            box.activated.connect(self._reset_options)
        # Queued, because a refresh may replace the control that is still handling its click.
        for part in (self.columns, self.extra_options):
            part.changed.connect(self._refresh, Qt.ConnectionType.QueuedConnection)

    @property
    def request(self) -> ImportRequest:
        """The files, and how to read their text."""
        options = ReadOptions(
            format=self.format.currentData(),
            encoding=self.encoding.currentData(),
            text_only=True,
            table=self.columns.options(),
        )
        chosen = self.extra_options.applied_to(ImportRequest(self.files.paths, options))
        return replace(chosen, include_purged=True)

    def set_paths(self, paths: Sequence[Path]) -> None:
        self.files.show_paths(paths)
        self._reset_options()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        self.set_paths([Path(url.toLocalFile()) for url in urls if url.isLocalFile()])

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        top.addWidget(self.files, 1)
        for caption, box in ((tr("Format"), self.format), (tr("Encoding"), self.encoding)):
            box.setAccessibleName(caption)
            top.addWidget(plain_label(caption, "muted"))
            top.addWidget(box)
        middle = QHBoxLayout()
        middle.addWidget(self.columns, 2)
        middle.addWidget(self.preview, 3)
        self.columns.hide()
        for heading in (self.columns.heading, self.preview.heading):
            heading.setMinimumHeight(self.format.sizeHint().height())
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(top)
        layout.addLayout(middle, 1)
        layout.addWidget(self.extra_options)

    def _reset_options(self) -> None:
        self.columns.reset()
        self.extra_options.reset()
        self._refresh()

    def _refresh(self) -> None:
        if not self.files.paths:
            return
        session = self._context.session
        read = partial(preview_import, session.project, self.request)
        preview = run_task(self, tr("Reading files"), read, session=session)
        self.has_notes = bool(preview and preview.records)
        if preview:
            self.preview.show_preview(preview)
            self.preview.contents.hide()
            self.columns.setVisible(preview.table is not None)
            if preview.table:
                self.columns.show_table(preview.table)
            self.extra_options.show_for(preview)
            self.extra_options.show_advised(preview.advice, is_table=preview.table is not None)
        self.changed.emit()
