"""The dialogs for managing the team."""

from collections.abc import Callable
from datetime import datetime

from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QPushButton, QVBoxLayout, QWidget

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import ask, showing_errors
from app.gui.common.i18n import tr, translated
from app.gui.common.screen import fit_to_screen
from app.gui.team.assign_dialog import AssignDialog
from app.gui.team.packs import merge, write_packs
from app.gui.theme import Role as StyleRole
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.gui.widgets.table_view import TableView
from app.workflow.core.people import Annotator, Role
from app.workflow.reports.tables.table import Cell, Column, ColumnKind, Table
from app.workflow.team.assignments import Workload, take_back, workloads
from app.workflow.team.roster import LONGEST_NAME, add_person, change_person, remove_person
from cner_model.text import CnerError, Message

_COLUMNS = (
    Column(Message("Person"), ColumnKind.PROSE),
    Column(Message("Role"), ColumnKind.TEXT),
    Column(Message("Records assigned")),
    Column(Message("Finished")),
    Column(Message("Double-labelled")),
    Column(Message("Confirmed sentences")),
    Column(Message("Last packed"), ColumnKind.TIME),
    Column(Message("Last work"), ColumnKind.TIME),
)


def show_team(context: WindowContext) -> None:
    dialog = TeamDialog(context)
    dialog.exec()
    dialog.deleteLater()


class TeamDialog(QDialog):
    """Lists the people with their progress, and has buttons to assign, pack and merge."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.widget)
        self._context, self._project, self._me = (
            context,
            context.session.project,
            context.session.annotator,
        )
        self._loads: list[Workload] = []
        self.setWindowTitle(tr("People and assignments"))
        fit_to_screen(self, 960, 460)
        self.table = TableView()
        self.advice = plain_label("", "muted", wrap=True)
        self.add = self._button(tr("Add a person…"), lambda: self._edit(None))
        self.edit = self._button(tr("Edit…"), lambda: self._edit(self._chosen.person))
        self.remove = self._button(tr("Remove"), self._remove)
        self.take_back = self._button(tr("Take back unfinished records"), self._take_back)
        self.assign = self._button(tr("Assign records…"), self._assign, "primary")
        self.write = self._button(tr("Write packs…"), lambda: write_packs(context, self))
        self.merge = self._button(tr("Merge packs…"), lambda: merge(context, self))
        limits = tr(
            "Names and roles are not protected by passwords. Anyone who can open the "
            "project can choose any name."
        )
        layout = QVBoxLayout(self)
        layout.addWidget(self.advice)
        layout.addLayout(row_of([self.add, self.edit, self.remove], [self.take_back]))
        layout.addWidget(self.table, 1)
        layout.addWidget(plain_label(limits, "muted", wrap=True))
        close = button(tr("Close"), self.accept)
        layout.addLayout(row_of([self.assign, self.write, self.merge], [close]))
        self.table.moved.connect(self._update_buttons)
        self.table.opened.connect(self.edit.click)
        self._reload()

    @property
    def _chosen(self) -> Workload:
        return self._loads[self.table.row or 0]

    def _button(self, text: str, act: Callable[[], None], role: StyleRole = "") -> QPushButton:
        def run() -> None:
            with showing_errors(self):
                act()
                self._reload()

        return button(text, run, role)

    def _reload(self) -> None:
        with self._project.read() as connection:
            self._loads = workloads(connection)
        rows = [_row(load) for load in self._loads]
        self.table.show_table(Table(Message("People"), _COLUMNS, rows), self.table.row or 0)
        is_team, has_shares = len(self._loads) > 1, any(load.assigned for load in self._loads)
        self.assign.setEnabled(is_team)
        self.write.setEnabled(has_shares)
        self.merge.setEnabled(is_team)
        if not is_team:
            self.advice.setText(
                tr("You work alone in this project. To share the work, add people.")
            )
        elif not has_shares:
            self.advice.setText(tr("Next, assign records. Give a share of them to two people."))
        else:
            self.advice.setText(tr("Send packs to those who work offline, and merge them weekly."))

    def _update_buttons(self) -> None:
        load = self._chosen
        self.remove.setEnabled(load.person.id != self._me.id)
        self.take_back.setEnabled(load.finished < load.assigned)

    def _edit(self, person: Annotator | None) -> None:
        def save(name: str, role: Role) -> None:
            if person is None:
                self._context.apply_change(add_person(self._project, self._me, name, role))
            else:
                self._context.apply_change(
                    change_person(self._project, self._me, person, name, role)
                )

        PersonDialog(self, person, save).exec()

    def _remove(self) -> None:
        self._context.apply_change(remove_person(self._project, self._me, self._chosen.person))

    def _take_back(self) -> None:
        load = self._chosen
        question = tr(
            "Take back the unfinished records of {name} ({count})? Their labels stay. A record "
            "that they shared will count as labelled by the other person alone.",
            name=load.person.name,
            count=load.assigned - load.finished,
        )
        if ask(self, question, tr("Take back")):
            self._context.apply_change(take_back(self._project, self._me, load.person))

    def _assign(self) -> None:
        AssignDialog(self, self._context, [load.person for load in self._loads]).exec()


class PersonDialog(QDialog):
    """Asks for a person's name and role."""

    def __init__(
        self, parent: QWidget, person: Annotator | None, save: Callable[[str, Role], None]
    ) -> None:
        super().__init__(parent)
        self._save = save
        self.setWindowTitle(tr("Edit a person") if person else tr("Add a person"))
        self.setMinimumWidth(400)
        self.name = QLineEdit(person.name if person else "", maxLength=LONGEST_NAME)
        self.leads = QCheckBox(tr("A lead, who assigns, adjudicates and exports"))
        self.leads.setChecked(person is not None and person.role == Role.LEAD)
        self.problem = plain_label("", "danger", wrap=True)
        done = button(tr("Save"), self.accept, "primary")
        done.setDefault(True)
        layout = QVBoxLayout(self)
        for widget in (plain_label(tr("Their name")), self.name, self.leads, self.problem):
            layout.addWidget(widget)
        layout.addLayout(row_of([], [button(tr("Cancel"), self.reject), done]))

    def accept(self) -> None:
        try:
            self._save(self.name.text(), Role.LEAD if self.leads.isChecked() else Role.ANNOTATOR)
        except CnerError as error:
            self.problem.setText(translated(error))
        else:
            super().accept()


def _row(load: Workload) -> list[Cell]:
    role = Message("Lead") if load.person.role == Role.LEAD else Message("Annotator")
    counts = load.assigned, load.finished, load.shared, load.sentences
    times = (datetime.fromtimestamp(at) if at else None for at in (load.packed_at, load.worked_at))
    return [load.person.name, role, *counts, *times]
