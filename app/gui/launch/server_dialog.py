"""Ask where the team's server is."""

from dataclasses import replace

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from app.gui.i18n import tr, translated
from app.gui.tasks import run_task
from app.gui.theme import plain_label, styled
from app.workflow.project import open_project
from cner_model.text import CnerError
from db.location import Location


class ServerDialog(QDialog):
    """Stays open until the project has been reached, so that a slip costs no retyping."""

    def __init__(self, parent: QWidget | None, known: Location | None = None) -> None:
        super().__init__(parent)
        self.location: Location | None = None
        self.setWindowTitle(tr("Connect to a server"))
        self.setMinimumWidth(540)
        self.address = QLineEdit(str(known or ""))
        self.address.setPlaceholderText("postgresql://USER@HOST:5432/DATABASE")
        self.password = QLineEdit()
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self.problem = plain_label("", "danger", wrap=True)
        self.problem.hide()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        styled(buttons.addButton(tr("Connect"), QDialogButtonBox.ButtonRole.AcceptRole), "primary")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.setSizeConstraint(QFormLayout.SizeConstraint.SetMinimumSize)
        hint = tr("Your lead can give you the address. The password is not saved.")
        form.addRow(plain_label(hint, "muted", wrap=True))
        form.addRow(tr("Address"), self.address)
        form.addRow(tr("Password"), self.password)
        form.addRow(self.problem)
        form.addRow(buttons)
        (self.password if known else self.address).setFocus()

    def accept(self) -> None:
        try:
            location = self._typed_location()
            project = run_task(self, tr("Connecting…"), lambda _: open_project(location))
        except CnerError as error:
            self.problem.setText(translated(error))
            self.problem.show()
            self.adjustSize()
            return
        if project is not None:
            project.close()
            self.location = location
            super().accept()

    def _typed_location(self) -> Location:
        address = self.address.text().strip()
        location = Location.parse(address if "://" in address else f"postgresql://{address}")
        if self.password.text():
            return replace(location, url=location.url.set(password=self.password.text()))
        return location
