"""The dialog that asks for a database server's address."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from app.gui.common.i18n import tr, translated
from app.gui.common.tasks import run_task
from app.gui.theme import plain_label, styled
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.project import open_project
from cner.store.location import Location
from cner_model.text import CnerError, Message, Progress


@dataclass(frozen=True, slots=True)
class ServerAction:
    """The dialog's texts, and what it does with the address, such as connect or copy."""

    title: Message
    hint: Message
    action: Message
    run: Callable[[Location, Progress], object]
    """The work, which runs in a thread. It must not return None, which means cancelled."""
    session: AnnotationSession | None = None
    """The window's session, if `run` uses its project."""


def _try_connection(location: Location, _: Progress) -> Location:
    open_project(location).close()
    return location


CONNECT = ServerAction(
    Message("Connect to a server"),
    Message("Your lead can give you the address. The password is not saved."),
    Message("Connect"),
    _try_connection,
)


class ServerDialog(QDialog):
    """Asks for an address and password, and runs an action. It stays open if that fails."""

    def __init__(
        self, parent: QWidget | None, known: Location | None = None, action: ServerAction = CONNECT
    ) -> None:
        super().__init__(parent)
        self.location: Location | None = None
        self._action = action
        self.setWindowTitle(translated(action.title))
        self.setMinimumWidth(540)
        self.address = QLineEdit(str(known or ""))
        self.address.setPlaceholderText("postgresql://USER@HOST:5432/DATABASE")
        self.password = QLineEdit()
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self.problem = plain_label("", "danger", wrap=True)
        self.problem.hide()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        go = buttons.addButton(translated(action.action), QDialogButtonBox.ButtonRole.AcceptRole)
        styled(go, "primary")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.setVerticalSpacing(10)
        form.addRow(plain_label(translated(action.hint), "muted", wrap=True))
        form.addRow(tr("Address"), self.address)
        form.addRow(tr("Password"), self.password)
        form.addRow(self.problem)
        form.addRow(buttons)
        (self.password if known else self.address).setFocus()

    def accept(self) -> None:
        try:
            location = self._typed_location()
            done = run_task(
                self,
                tr("Connecting…"),
                lambda progress: self._action.run(location, progress),
                session=self._action.session,
            )
        except CnerError as error:
            self.problem.setText(translated(error))
            self.problem.show()
            self.adjustSize()
            return
        if done is not None:
            self.location = location
            super().accept()

    def _typed_location(self) -> Location:
        address = self.address.text().strip()
        if not address:
            raise CnerError("Type the server's address.")
        location = Location.parse(address if "://" in address else f"postgresql://{address}")
        if self.password.text():
            return replace(location, url=location.url.set(password=self.password.text()))
        return location
