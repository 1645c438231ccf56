"""The dialog that labels notes from outside the project, and writes them in any format."""

from pathlib import Path

from PySide6.QtCore import Qt

from app.formats import FORMATS, WRITABLE, WriteOptions
from app.gui.common.context import WindowContext
from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.import_export.format_titles import format_title
from app.gui.import_export.reports import show_summary
from app.gui.study.run_dialog import RunDialog
from app.workflow.import_export.summaries import Summary
from app.workflow.prediction.files import predict_files
from app.workflow.prediction.run import Models
from cner_model.text import Progress


class LabelDialog(RunDialog):
    def __init__(self, context: WindowContext) -> None:
        names = sorted(WRITABLE, key=lambda name: name != "xlsx")
        formats: list[tuple[str, object]] = [(format_title(name), name) for name in names]
        super().__init__(context, tr("Label new notes"), "labelled", formats)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fit_to_screen(self, 1100, 620)
        self.start_button.setEnabled(False)
        self.notes.changed.connect(lambda: self.start_button.setEnabled(self.notes.has_notes))

    @property
    def suffix(self) -> str:
        return FORMATS[self.format.currentData()].export_suffix

    def start(self) -> None:
        notes, name = self.notes.request, self.format.currentData()

        def label(models: Models, out: Path, overwrite: bool, progress: Progress) -> Summary:
            writing = WriteOptions(name, overwrite=overwrite)
            return predict_files(models, notes.paths, out, notes.options, writing, progress)

        if summary := self.run(label, needs_model=True):
            self.accept()
            show_summary(self.context.widget, tr("Label new notes"), summary)
