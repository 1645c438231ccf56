"""The dialog that assigns records to people."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr, translated
from app.gui.common.screen import fit_to_screen
from app.gui.team.person_list import PersonList
from app.gui.theme import plain_label, styled
from app.gui.widgets.controls import button, row_of
from app.workflow.core.people import Annotator, Role
from app.workflow.team.assignments import AssignmentRequest, assign, plan
from cner_model.text import CnerError

_PAUSE_MILLISECONDS = 200
_RECORDS_EACH = 50


class AssignDialog(QDialog):
    """Asks who gets which records, and previews the result before assigning them."""

    def __init__(
        self, parent: QWidget, context: WindowContext, everyone: Sequence[Annotator]
    ) -> None:
        super().__init__(parent)
        self._context = context
        self.setWindowTitle(tr("Assign records"))
        fit_to_screen(self, 560, 480)
        annotators = [person for person in everyone if person.role != Role.LEAD] or everyone
        self.people = PersonList(everyone, annotators)
        self.pool = QComboBox()
        self.pool.addItems([tr("Unfinished and unassigned"), tr("Finished, for a second opinion")])
        self.matching = QLineEdit(placeholderText=tr("Any name"))
        self.records = QSpinBox(minimum=1, maximum=1_000_000, value=_RECORDS_EACH * len(annotators))
        self.double = QSpinBox(maximum=100, singleStep=5, suffix=" %")
        self.double.setValue(20 if len(annotators) > 1 else 0)
        self.blind = QCheckBox(tr("Also hide suggestions in records that one person labels"))
        self.outcome = plain_label("", wrap=True)
        self.go = button(tr("Assign"), self.accept, "primary")
        self._lay_out()
        self._pause = QTimer(self, interval=_PAUSE_MILLISECONDS, singleShot=True)
        self._pause.timeout.connect(self.preview)
        for changed in (
            self.people.itemChanged,
            self.pool.currentIndexChanged,
            self.matching.textChanged,
            self.records.valueChanged,
            self.double.valueChanged,
        ):
            changed.connect(lambda: self._pause.start())
        self.preview()

    @property
    def request(self) -> AssignmentRequest:
        return AssignmentRequest(
            self.people.ticked,
            self.records.value(),
            self.double.value() / 100,
            self.blind.isChecked(),
            self.matching.text().strip(),
            again=self.pool.currentIndex() == 1,
        )

    def preview(self) -> None:
        request = self.request
        self._form.setRowVisible(self.double, not request.again)
        self._form.setRowVisible(self.blind, not request.again)
        try:
            with self._context.session.project.read() as connection:
                planned = plan(connection, request)
        except CnerError as error:
            self.people.remark(lambda _: "")
            styled(self.outcome, "warning").setText(translated(error))
            self.go.setEnabled(False)
            return
        self.people.remark(lambda one: tr("records: {count}", count=planned.count_for(one)))
        styled(self.outcome, "").setText("\n".join(map(translated, planned.summary())))
        self.go.setEnabled(True)

    def accept(self) -> None:
        session = self._context.session
        with showing_errors(self):
            self._context.apply_change(assign(session.project, session.annotator, self.request)[1])
            super().accept()

    def _lay_out(self) -> None:
        form = self._form = QFormLayout(self)
        form.addRow(tr("People"), self.people)
        form.addRow(tr("Records"), self.pool)
        form.addRow(tr("Name contains"), self.matching)
        form.addRow(tr("At most"), self.records)
        form.addRow(tr("Labelled by two, blind"), self.double)
        form.addRow("", self.blind)
        form.addRow(self.outcome)
        form.addRow(row_of([], [button(tr("Cancel"), self.reject), self.go]))
