"""The dialog that creates a project."""

import re
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QWidget,
)

from app.gui.common.i18n import tr, translated
from app.gui.common.tasks import run_task
from app.gui.start.model_choice import MatchingTable, choose_model_file
from app.gui.theme import plain_label, styled
from app.workflow.core.project import DEFAULT_LEAD, Project, create_project
from app.workflow.files.unsafe_places import network_warning
from app.workflow.labels.presets import DEFAULT_PRESET, PRESETS, load_preset, load_relation_preset
from cner_model.model_file import ModelFile
from cner_model.text import CnerError, Label, RelationType
from cner_model.user_folder import data_folder

_FOLDER_KEY = "projects_folder"
_NONE = ""
_FROM_FILE = "?"
_OF_MODEL = "*"
# Windows' rules apply everywhere, since projects travel between computers.
_INVALID_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)


def projects_folder() -> Path:
    """Return the first usual place that is neither synchronised nor on a network drive.

    Documents is not among them, because Windows and macOS often copy it to the cloud.
    """
    usual = map(Path, filter(None, (QSettings().value(_FOLDER_KEY), Path.home() / "CNER")))
    return next((one for one in usual if not network_warning(one)), data_folder() / "projects")


class NewProjectDialog(QDialog):
    """Asks for a project's name, folder, starting model, language and labels, and creates it."""

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.created: Path | None = None
        self.setWindowTitle(tr("New project"))
        self.setMinimumWidth(560)
        self.name = QLineEdit()
        self.folder = QLineEdit(str(projects_folder()))
        self.lead = QLineEdit()
        self.lead.setPlaceholderText(tr("Optional; shown beside your labels in a team"))
        self.language = QComboBox()
        for code, name in (("zh", tr("Chinese")), ("es", tr("Spanish")), ("en", tr("English"))):
            self.language.addItem(name, code)
        self._file: ModelFile | None = None
        self.model = QComboBox()
        self.model.addItem(tr("No model: learn from this project alone"), _NONE)
        self.model.addItem(tr("A model file…"), _FROM_FILE)
        self.matching = MatchingTable()
        self.labels = _label_sets()
        self.preview = plain_label("", "muted", wrap=True)
        self.problem = plain_label("", "danger", wrap=True)
        self.problem.hide()
        self._lay_out()
        self.model.activated.connect(self._choose_model)
        self.labels.activated.connect(self._choose_labels)
        self.language.activated.connect(self._choose_preset_for_language)
        self._choose_labels()

    def accept(self) -> None:
        try:
            path, labels, types = self._path(), self._chosen_labels(), self._chosen_types()
            language, lead = self.language.currentData(), self.lead.text().strip() or DEFAULT_LEAD
            file, matches = self._file, self.matching.matches if self._must_match() else None

            def create() -> Project:
                if file is None:
                    return create_project(path, labels, language, lead, types)
                from app.workflow.model_files.starting import Start  # It imports numpy.

                return Start.of(file, labels, types, matches).create(path, lead)

            run_task(self, tr("Creating the project…"), lambda _: create().close(), session=None)
        except CnerError as error:
            self._show_problem(error)
            return
        QSettings().setValue(_FOLDER_KEY, str(path.parent))
        self.created = path
        super().accept()

    def _lay_out(self) -> None:
        browse = QPushButton(tr("Browse…"), autoDefault=False)
        browse.clicked.connect(self._browse)
        place = QHBoxLayout()
        place.setSpacing(6)
        place.addWidget(self.folder)
        place.addWidget(browse)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        styled(buttons.addButton(tr("Create"), QDialogButtonBox.ButtonRole.AcceptRole), "primary")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = self._form = QFormLayout(self)
        form.setVerticalSpacing(10)
        form.addRow(tr("Project name"), self.name)
        form.addRow(tr("Folder"), place)
        form.addRow(tr("Start from"), self.model)
        form.addRow(tr("Language of the records"), self.language)
        form.addRow(tr("Labels"), self.labels)
        form.addRow("", self.preview)
        form.addRow("", self.matching)
        form.addRow(tr("Your name"), self.lead)
        form.addRow(self.problem)
        form.addRow(buttons)

    def _browse(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, tr("Folder"), self.folder.text()):
            self.folder.setText(str(Path(chosen)))

    def _choose_model(self) -> None:
        if self.model.currentData() == _FROM_FILE:
            try:
                chosen = choose_model_file(self, Path(self.folder.text()))
            except CnerError as error:
                chosen = None
                self._show_problem(error)
            if chosen:
                self._use_model(*chosen)
            self.model.setCurrentIndex(0)
        elif self.model.currentData() == _NONE and self._file:
            self._use_model(Path(), None)

    def _use_model(self, path: Path, file: ModelFile | None) -> None:
        """Put the file and its labels first in their lists, in place of any earlier file's."""
        if self._file:
            self.model.removeItem(0)
            self.labels.removeItem(self.labels.findData(_OF_MODEL))
        self._file = file
        self.language.setEnabled(file is None)
        if file:
            self.model.insertItem(0, path.name, _OF_MODEL)
            self.labels.insertItem(0, tr("The model's own labels"), _OF_MODEL)
            self.labels.setCurrentIndex(0)
            self.language.setCurrentIndex(self.language.findData(file.language))
        self._choose_labels()

    def _must_match(self) -> bool:
        return self._file is not None and self.labels.currentData() != _OF_MODEL

    def _choose_preset_for_language(self) -> None:
        if self.labels.currentData() in PRESETS:
            preset = DEFAULT_PRESET if self.language.currentData() == "zh" else "ehealthkd"
            self.labels.setCurrentIndex(self.labels.findData(preset))
            self._choose_labels()

    def _choose_labels(self) -> None:
        if self.labels.currentData() == _FROM_FILE:
            self._ask_for_label_file()
        self.problem.hide()
        self._form.setRowVisible(self.matching, False)
        try:
            labels = self._chosen_labels()
            types = " · ".join(one.name for one in self._chosen_types())
        except CnerError as error:
            self.preview.clear()
            self._show_problem(error)
            return
        later = tr("Add labels later, or import them with labelled files.")
        relations = f"\n{tr('Relations: {types}', types=types)}" if types else ""
        missing = self._file and self._file.missing_encoder
        warning = f"\n{translated(missing)}" if missing else ""
        names = " · ".join(label.name for label in labels)
        self.preview.setText((names or later) + relations + warning)
        if self._file and self._must_match():
            self.matching.fill(self._file.labels, labels)
            self._form.setRowVisible(self.matching, True)
        self._form.activate()
        self.adjustSize()

    def _ask_for_label_file(self) -> None:
        kinds = tr("Label files (*.toml);;All files (*)")
        chosen, _ = QFileDialog.getOpenFileName(self, tr("Labels"), self.folder.text(), kinds)
        if chosen:
            self.labels.insertItem(0, Path(chosen).name, chosen)
        self.labels.setCurrentIndex(0)

    def _chosen_labels(self) -> list[Label]:
        chosen = self.labels.currentData()
        if self._file and chosen == _OF_MODEL:
            return list(self._file.labels)
        return [] if chosen == _NONE else load_preset(chosen)

    def _chosen_types(self) -> list[RelationType]:
        chosen = self.labels.currentData()
        if self._file and chosen == _OF_MODEL:
            return list(self._file.relation_types)
        return [] if chosen == _NONE else load_relation_preset(chosen)

    def _path(self) -> Path:
        name, folder = self.name.text().strip().removesuffix(".cner"), self.folder.text().strip()
        if not name or _INVALID_NAME.search(name):
            raise CnerError('Type a project name that a file can have, without \\ / : * ? " < > |')
        if not Path(folder).expanduser().is_absolute():
            raise CnerError("Choose the folder that will hold the project.")
        if danger := network_warning(Path(folder).expanduser()):
            raise CnerError(danger)
        return Path(folder).expanduser() / f"{name}.cner"

    def _show_problem(self, error: CnerError) -> None:
        self.problem.setText(translated(error))
        self.problem.show()
        self.adjustSize()


def _label_sets() -> QComboBox:
    described = {
        "icrc": tr("Chinese clinical records, with assertions (icrc)"),
        "clinical": tr("Chinese clinical records, with assertions and relations (clinical)"),
        "ccks2017": tr("Chinese clinical records, with body parts (ccks2017)"),
        "ehealthkd": tr("Spanish and English health texts (ehealthkd)"),
    }
    box = QComboBox()
    for preset in sorted(PRESETS, key=lambda name: name != DEFAULT_PRESET):
        box.addItem(described.get(preset, preset), preset)
    box.addItem(tr("Start without labels"), _NONE)
    box.addItem(tr("From a label file…"), _FROM_FILE)
    return box
