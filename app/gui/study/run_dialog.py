"""What the dialogs share that label many notes and write the result to a file."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import (
    QCheckBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QVBoxLayout,
)

from app.formats import OutputExistsError
from app.gui.common.context import WindowContext
from app.gui.common.dialogs import ask, warn
from app.gui.common.i18n import tr
from app.gui.common.tasks import run_task
from app.gui.import_export.controls import combo_box
from app.gui.import_export.flags import without_flags
from app.gui.import_export.output_dialog import OutputDialog
from app.gui.study.notes_chooser import NotesChooser
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.workflow.models.active import active_model
from app.workflow.prediction.run import Models
from cner.store.model_file import read_models
from cner_model.encoders.installed import installed_encoder
from cner_model.text import CnerError, Progress

Result = TypeVar("Result")


class RunDialog(OutputDialog):
    """Asks for notes and an output. A subclass adds rows to `form`, and defines `start`."""

    def __init__(
        self, context: WindowContext, title: str, ending: str, formats: list[tuple[str, object]]
    ) -> None:
        """The output is named after the project, with `ending`."""
        super().__init__(context.widget)
        self.context = context
        self.setWindowTitle(title)
        project = context.session.project
        stem = (project.location.path or Path.home() / "study").absolute().with_suffix("")
        self.notes = NotesChooser(context)
        self.format = combo_box(formats)
        self.format.setAccessibleName(tr("Format"))
        self.out = QLineEdit(f"{stem}-{ending}{self.suffix}")
        self.out.setAccessibleName(tr("Write to"))
        self._last_suffix = self.suffix
        self.fast = QCheckBox(tr("Leave out the pretrained encoder: much faster, less accurate"))
        self.stopped = plain_label(
            tr("Stopped. To go on from there, start again with the same notes and output."),
            "warning",
        )
        self.start_button = button(tr("Start"), self.start, "primary")
        self.form = QFormLayout()
        output = QHBoxLayout()
        output.addWidget(self.format)
        output.addWidget(self.out, 1)
        output.addWidget(button(tr("Browse…"), self._browse))
        self.form.addRow(tr("Write to"), output)
        self.form.addRow("", self.fast)
        self.form.setRowVisible(self.fast, installed_encoder(project.language) is not None)
        self.parts = QVBoxLayout(self)
        self.parts.setSpacing(12)
        self.parts.addWidget(self.notes, 1)
        self.parts.addLayout(self.form)
        self.parts.addLayout(
            row_of([self.stopped], [self.start_button, button(tr("Close"), self.reject)])
        )
        self.stopped.hide()
        self.format.currentIndexChanged.connect(self._follow_format)

    @property
    def suffix(self) -> str:
        """That of the chosen format, or an empty string if it is a folder."""
        raise NotImplementedError

    def start(self) -> None:
        raise NotImplementedError

    def run(
        self, work: Callable[[Models, Path, bool, Progress], Result], *, needs_model: bool
    ) -> Result | None:
        """Call `work` with the models, the output and whether to replace it. Show any error."""
        try:
            out = self._checked_output(needs_model)
            try:
                return self._attempt(work, out, overwrite=False)
            except OutputExistsError:
                question = tr("{out} holds an earlier export. Replace it?", out=out)
                is_allowed = ask(self, question, tr("Replace"))
            return self._attempt(work, out, overwrite=True) if is_allowed else None
        except CnerError as error:
            warn(self, without_flags(error))
            return None

    def _checked_output(self, needs_model: bool) -> Path:
        with self.context.session.project.read() as connection:
            if needs_model and not active_model(connection).model_id:
                raise CnerError(
                    "There is no model yet. Confirm some sentences, and wait until the status "
                    "bar shows a model."
                )
        out = Path(self.out.text().strip()).expanduser()
        if not (out.is_absolute() and out.name):
            raise CnerError("Choose where to write the export.")
        return out if out.name.lower().endswith(self.suffix) else Path(f"{out}{self.suffix}")

    def _attempt(
        self, work: Callable[[Models, Path, bool, Progress], Result], out: Path, overwrite: bool
    ) -> Result | None:
        session, fast = self.context.session, self.fast.isChecked()

        def with_models(progress: Progress) -> Result:
            models = Models(read_models(session.project, needs_entities=False), fast)
            return work(models, out, overwrite, progress)

        self.stopped.hide()
        result = run_task(self, self.windowTitle(), with_models, session=session)
        self.stopped.setVisible(result is None)
        return result

    def _follow_format(self) -> None:
        self.out.setText(self.out.text().strip().removesuffix(self._last_suffix) + self.suffix)
        self._last_suffix = self.suffix

    def _browse(self) -> None:
        title, typed = self.windowTitle(), Path(self.out.text().strip())
        if self.suffix:
            quiet = QFileDialog.Option.DontConfirmOverwrite
            pattern = f"*{self.suffix}"
            chosen = QFileDialog.getSaveFileName(self, title, str(typed), pattern, options=quiet)[0]
        elif chosen := QFileDialog.getExistingDirectory(self, title, str(typed.parent)):
            chosen = str(Path(chosen) / (typed.name or "labelled"))
        if chosen:
            self.out.setText(str(Path(chosen.removesuffix(self.suffix) + self.suffix)))
