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
from app.gui.theme import plain_label, styled
from app.workflow.core.project import DEFAULT_LEAD, create_project
from app.workflow.files.unsafe_places import network_warning
from app.workflow.labels.presets import DEFAULT_PRESET, PRESETS, load_preset, load_relation_preset
from cner_model.text import CnerError, Label, RelationType
from cner_model.user_folder import data_folder

_FOLDER_KEY = "projects_folder"
_NO_LABELS = ""
_FROM_FILE = "?"
# Windows' rules apply everywhere, since projects travel between computers.
_INVALID_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)


def projects_folder() -> Path:
    """Return the first usual place that is neither synchronised nor on a network drive.

    Documents is not among them, because Windows and macOS often copy it to the cloud.
    """
    usual = map(Path, filter(None, (QSettings().value(_FOLDER_KEY), Path.home() / "CNER")))
    return next((one for one in usual if not network_warning(one)), data_folder() / "projects")


class NewProjectDialog(QDialog):
    """Asks for a project's name, folder, language and labels, and creates it."""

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
        self.labels = _label_sets()
        self.preview = plain_label("", "muted", wrap=True)
        self.problem = plain_label("", "danger", wrap=True)
        self.problem.hide()
        self._lay_out()
        self.labels.activated.connect(self._choose_labels)
        self.language.activated.connect(self._choose_preset_for_language)
        self._choose_labels()

    def accept(self) -> None:
        try:
            path, labels, types = self._path(), self._chosen_labels(), self._chosen_types()
            language, lead = self.language.currentData(), self.lead.text().strip() or DEFAULT_LEAD
            run_task(
                self,
                tr("Creating the project…"),
                lambda _: create_project(path, labels, language, lead, types).close(),
                session=None,
            )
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
        form = QFormLayout(self)
        form.setVerticalSpacing(10)
        form.addRow(tr("Project name"), self.name)
        form.addRow(tr("Folder"), place)
        form.addRow(tr("Language of the records"), self.language)
        form.addRow(tr("Labels"), self.labels)
        form.addRow("", self.preview)
        form.addRow(tr("Your name"), self.lead)
        form.addRow(self.problem)
        form.addRow(buttons)

    def _browse(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, tr("Folder"), self.folder.text()):
            self.folder.setText(str(Path(chosen)))

    def _choose_preset_for_language(self) -> None:
        if self.labels.currentData() in PRESETS:
            preset = DEFAULT_PRESET if self.language.currentData() == "zh" else "ehealthkd"
            self.labels.setCurrentIndex(self.labels.findData(preset))
            self._choose_labels()

    def _choose_labels(self) -> None:
        if self.labels.currentData() == _FROM_FILE:
            self._ask_for_label_file()
        self.problem.hide()
        try:
            names = [label.name for label in self._chosen_labels()]
            types = " · ".join(one.name for one in self._chosen_types())
        except CnerError as error:
            self.preview.clear()
            self._show_problem(error)
            return
        later = tr("Add labels later, or import them with labelled files.")
        relations = f"\n{tr('Relations: {types}', types=types)}" if types else ""
        self.preview.setText((" · ".join(names) or later) + relations)

    def _ask_for_label_file(self) -> None:
        kinds = tr("Label files (*.toml);;All files (*)")
        chosen, _ = QFileDialog.getOpenFileName(self, tr("Labels"), self.folder.text(), kinds)
        if chosen:
            self.labels.insertItem(0, Path(chosen).name, chosen)
        self.labels.setCurrentIndex(0)

    def _chosen_labels(self) -> list[Label]:
        chosen = self.labels.currentData()
        return [] if chosen == _NO_LABELS else load_preset(chosen)

    def _chosen_types(self) -> list[RelationType]:
        chosen = self.labels.currentData()
        return [] if chosen == _NO_LABELS else load_relation_preset(chosen)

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
        "clinical": tr("Chinese clinical records, with sites and relations (clinical)"),
        "ccks2017": tr("Chinese clinical records, with body parts (ccks2017)"),
        "ehealthkd": tr("Spanish and English health texts (ehealthkd)"),
    }
    box = QComboBox()
    for preset in sorted(PRESETS, key=lambda name: name != DEFAULT_PRESET):
        box.addItem(described.get(preset, preset), preset)
    box.addItem(tr("Start without labels"), _NO_LABELS)
    box.addItem(tr("From a label file…"), _FROM_FILE)
    return box
