"""Ask which annotator is using the program."""

from collections.abc import Sequence

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QDialog, QListWidget, QVBoxLayout, QWidget

from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.workflow.core.people import Annotator, Role, people
from app.workflow.core.project import PROJECT_ID, Project


def choose_annotator(project: Project, parent: QWidget | None = None) -> Annotator | None:
    """Return the annotator who is working, asking if there are several. None means cancelled."""
    with project.read() as connection:
        everyone, key = people(connection), f"team/me/{PROJECT_ID.get(connection)}"
    if len(everyone) == 1:
        return everyone[0]
    dialog = AnnotatorDialog(parent, everyone, QSettings().value(key))
    chosen = dialog.chosen if dialog.exec() else None
    dialog.deleteLater()
    if chosen:
        QSettings().setValue(key, chosen.id)
    return chosen


class AnnotatorDialog(QDialog):
    """Lists the project's people, with the name that was chosen last selected."""

    def __init__(self, parent: QWidget | None, everyone: Sequence[Annotator], last: object) -> None:
        super().__init__(parent)
        self._everyone = everyone
        self.setWindowTitle(tr("Who are you?"))
        fit_to_screen(self, 380, 340)
        self.names = QListWidget()
        for person in everyone:
            leads = person.role == Role.LEAD
            self.names.addItem(tr("{name} (lead)", name=person.name) if leads else person.name)
        self.start = button(tr("Start"), self.accept, "primary")
        self.start.setDefault(True)
        self.names.itemSelectionChanged.connect(self._update_buttons)
        self.names.itemDoubleClicked.connect(self.accept)
        for row, person in enumerate(everyone):
            if person.id == last:
                self.names.setCurrentRow(row)
        self._update_buttons()
        hint = tr(
            "Your work is saved under this name. If yours is missing, ask the lead to add it."
        )
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(tr("Who are you?"), "subtitle"))
        layout.addWidget(plain_label(hint, "muted", wrap=True))
        layout.addWidget(self.names)
        layout.addLayout(row_of([], [button(tr("Cancel"), self.reject), self.start]))

    @property
    def chosen(self) -> Annotator | None:
        return next((self._everyone[index.row()] for index in self.names.selectedIndexes()), None)

    def _update_buttons(self) -> None:
        # Start needs a selected name, so that a hasty Enter cannot choose someone else.
        self.start.setEnabled(self.chosen is not None)
