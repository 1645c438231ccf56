"""Write, merge and refresh packs from the window."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QDialog, QFileDialog, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from app.formats.core.file_names import safe_stem
from app.gui.common.context import WindowContext
from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.common.tasks import run_task
from app.gui.identifiers.options import DeidentifyOptions, may_write
from app.gui.import_export.reports import message_lines, show_report
from app.gui.start.new_project import projects_folder
from app.gui.team.person_list import PersonList
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.workflow.core.people import Annotator
from app.workflow.identifiers.deidentifier import Deidentification
from app.workflow.packs.identifiers import assigned_ids, pack_warning
from app.workflow.packs.merge import merge_packs
from app.workflow.packs.write import write_pack
from app.workflow.team.assignments import workloads
from cner_model.text import CnerError, Message, Progress

_FOLDER = "team/pack_folder"


def write_packs(context: WindowContext, parent: QWidget | None = None) -> None:
    with context.session.project.read() as connection:
        assignees = [load.person for load in workloads(connection) if load.assigned]
    if not assignees:
        raise CnerError("Nobody has records yet. Assign some first, under People and assignments.")
    dialog = PackDialog(parent or context.widget, context, assignees)
    if dialog.exec():
        QSettings().setValue(_FOLDER, dialog.folder.text())
        packs = [(dialog.path_of(person), person) for person in dialog.people.ticked]
        _write(context, parent, packs, dialog.deidentify.choice)
    dialog.deleteLater()


def refresh(context: WindowContext) -> None:
    """Ask for packs, and update them from the project."""
    if paths := _choose_packs(context, context.widget, tr("Refresh packs")):
        _write(context, None, [(path, None) for path in paths])


def merge(context: WindowContext, parent: QWidget | None = None) -> None:
    """Ask for packs, merge them into the project, and report the result."""
    session, parent, title = context.session, parent or context.widget, tr("Merge packs")
    paths = _choose_packs(context, parent, title)
    if not paths:
        return
    outcome = run_task(
        parent,
        title,
        lambda progress: merge_packs(session.project, session.annotator, paths, progress),
        session=context.session,
    )
    if outcome is None:
        return
    merged, change = outcome
    context.apply_change(change)
    headline = tr(
        "Merged. Refresh the packs before you return them, either now or after "
        "answering the questions."
    )
    if any(one.conflicts for one in merged):
        headline = tr("Merged, with conflicts. Resolve them under Team, Adjudicate.")
    if any(one.missing_records for one in merged):
        headline = tr("Some work could not be merged. Keep these packs until it has been.")
    lines = message_lines(line for one in merged for line in one.summary())
    if show_report(parent, title, headline, lines, tr("Refresh these packs")):
        _write(context, parent, [(path, None) for path in paths])


class PackDialog(QDialog):
    """Asks whose packs to write, and into which folder."""

    def __init__(
        self, parent: QWidget, context: WindowContext, assignees: Sequence[Annotator]
    ) -> None:
        super().__init__(parent)
        self._project_name = context.session.project.location.name
        self.setWindowTitle(tr("Write packs"))
        self._project = context.session.project
        fit_to_screen(self, 680, 420)
        self.deidentify = DeidentifyOptions(context)
        others = [person for person in assignees if person.id != context.session.annotator.id]
        self.people = PersonList(assignees, others)
        self.folder = QLineEdit(_last_folder(context))
        self.go = button(tr("Write packs"), self.accept, "primary")
        hint = tr(
            "A pack holds one person's records, the labels and the model's suggestions. Keep it "
            "confidential. A pack that is already in the folder keeps its work."
        )
        place = QHBoxLayout()
        for widget in (plain_label(tr("Folder")), self.folder, button(tr("Browse…"), self._browse)):
            place.addWidget(widget)
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(hint, "muted", wrap=True))
        layout.addWidget(self.people)
        layout.addWidget(self.deidentify)
        layout.addLayout(place)
        layout.addLayout(row_of([], [button(tr("Cancel"), self.reject), self.go]))
        self.people.itemChanged.connect(self._preview)
        self.folder.textChanged.connect(self._preview)
        self._preview()

    def path_of(self, person: Annotator) -> Path:
        stem = safe_stem(f"{self._project_name}-{person.name}")
        return Path(self.folder.text().strip(), f"{stem}.cner")

    def _preview(self) -> None:
        def describe_file(person: Annotator) -> str:
            path = self.path_of(person)
            if os.path.exists(path):  # noqa: PTH110  Path.exists raises on a half-typed name.
                return tr("refresh {file}", file=path.name)
            return tr("new file {file}", file=path.name)

        self.people.remark(describe_file)
        self.deidentify.set_records(
            assigned_ids(self._project, [one.id for one in self.people.ticked])
        )
        self.go.setEnabled(bool(self.people.ticked) and Path(self.folder.text()).is_absolute())

    def _browse(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, tr("Folder"), self.folder.text()):
            self.folder.setText(str(Path(chosen)))


def _write(
    context: WindowContext,
    parent: QWidget | None,
    packs: Sequence[tuple[Path, Annotator | None]],
    deidentify: Deidentification | None = None,
) -> None:
    """Write the packs and report the result. An error in one does not stop the others."""
    parent, title = parent or context.widget, tr("Write packs")
    project = context.session.project
    written: list[Message] = []
    errors: list[Message] = []

    def find_warning(progress: Progress) -> Message | None:
        # A pack that cannot be read is reported below, when it is written.
        for path, person in packs:
            with suppress(CnerError):
                if warning := pack_warning(project, path, person, progress):
                    return warning
        return None

    def work(progress: Progress) -> None:
        for path, person in packs:
            try:
                written.extend(write_pack(project, path, person, progress, deidentify).summary())
            except CnerError as error:
                errors.append(error.message)

    if deidentify or may_write(parent, context, find_warning):
        run_task(parent, title, work, session=context.session)
    if written or errors:
        headline = tr("Give each file to its annotator, who opens it like any project.")
        if errors:
            headline = tr("Some packs could not be written.")
        show_report(parent, title, headline, message_lines([*errors, *written]))


def _choose_packs(context: WindowContext, parent: QWidget, title: str) -> list[Path]:
    chosen, _ = QFileDialog.getOpenFileNames(
        parent, title, _last_folder(context), tr("Packs (*.cner)")
    )
    paths = list(map(Path, chosen))
    if paths:
        QSettings().setValue(_FOLDER, str(paths[0].parent))
    return paths


def _last_folder(context: WindowContext) -> str:
    file = context.session.project.location.path
    return str(QSettings().value(_FOLDER) or (file.parent if file else projects_folder()) / "packs")
