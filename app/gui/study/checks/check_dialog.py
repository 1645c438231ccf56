"""The dialog of one check, which shows its patients and then its result."""

from datetime import datetime

from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.import_export.controls import set_up_dialog
from app.gui.study.checks.answer_page import AnswerPage
from app.gui.study.checks.result_page import ResultPage
from app.workflow.annotation.session import AnnotationSession
from app.workflow.study.checks.stored import Check, reveal


class CheckDialog(QDialog):
    def __init__(self, parent: QWidget, session: AnnotationSession, check: Check) -> None:
        super().__init__(parent)
        self._session = session
        drawn = f"{datetime.fromtimestamp(check.at):%Y-%m-%d %H:%M}"
        set_up_dialog(self, tr("Check of {table}, drawn {time}", table=check.table, time=drawn))
        fit_to_screen(self, 1100, 650)
        self.answer_page = AnswerPage(session, check)
        self.result_page: ResultPage | None = None
        self._pages = QVBoxLayout(self)
        self._pages.addWidget(self.answer_page)
        self.answer_page.finished.connect(self._show_result)

    def start(self) -> None:
        if self.answer_page.check.is_revealed:
            self._show_result()
        else:
            self._show_answers(None)
        self.open()

    def _show_result(self) -> None:
        with showing_errors(self):
            check = reveal(self._session.project, self.answer_page.check.id)
            self.answer_page.check = check
            self.answer_page.hide()
            self.result_page = ResultPage(check)
            self.result_page.patient_chosen.connect(self._show_answers)
            self._pages.addWidget(self.result_page)

    def _show_answers(self, place: int | None) -> None:
        if self.result_page:
            self.result_page.hide()
            self.result_page.deleteLater()
            self.result_page = None
        self.answer_page.show()
        self.answer_page.start()
        self.answer_page.show_patient(self.answer_page.place if place is None else place)
