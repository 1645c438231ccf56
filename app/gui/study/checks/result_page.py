"""The page with a check's estimates, its counts and the statement for a paper."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QFormLayout, QPlainTextEdit, QVBoxLayout, QWidget

from app.gui.common.i18n import (
    INTERFACE_LANGUAGES,
    interface_language,
    tr,
    translated,
    translated_into,
)
from app.gui.import_export.controls import combo_box
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.gui.widgets.table_view import TableView
from app.workflow.reports.tables.table import Column, ColumnKind, Table
from app.workflow.study.assertions import Status
from app.workflow.study.checks.result import (
    STRATUM_NAMES,
    cautions,
    described,
    result_of,
    statement,
)
from app.workflow.study.checks.stored import Check, Stratum
from cner_model.text import Message

_HEADINGS = (
    Column(Message("Value in the table"), ColumnKind.PROSE),
    Column(Message("Patients")),
    Column(Message("Reviewed")),
    Column(Message("Found present")),
    Column(Message("Estimated cases"), ColumnKind.DECIMAL),
)


class ResultPage(QWidget):
    patient_chosen = Signal(object)
    """Gives a place in the sample, or None for where the reader left off."""

    def __init__(self, check: Check) -> None:
        super().__init__()
        self._check, self._result = check, result_of(check)
        self.language = combo_box((name, code) for code, name in INTERFACE_LANGUAGES.items())
        self.statement = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.errors = combo_box(
            (tr("No. {number}", number=place + 1), place)
            for place, cell in enumerate(check.cells)
            if cell.answer and (cell.answer == Status.PRESENT) != (cell.value == Status.PRESENT)
        )
        self.errors.setPlaceholderText(tr("Errors in the table: {n:,}", n=self.errors.count()))
        self.errors.setCurrentIndex(-1)
        self.errors.setEnabled(self.errors.count() > 0)
        self._lay_out()
        self.errors.activated.connect(lambda: self.patient_chosen.emit(self.errors.currentData()))
        self.language.currentIndexChanged.connect(self._show_statement)
        self.language.setCurrentIndex(self.language.findData(interface_language()))
        self._show_statement()

    def _lay_out(self) -> None:
        check, result = self._check, self._result
        figures = QFormLayout()
        figures.setHorizontalSpacing(18)
        for name, estimate, meaning in (
            (tr("Precision"), result.precision, tr("Of the present cells, how many are right.")),
            (
                tr("Sensitivity"),
                result.sensitivity,
                tr("Of the patients who have it, how many the table found."),
            ),
            (
                tr("Sensitivity with keywords"),
                result.keyword_sensitivity,
                tr("The same, leaving out the empty cells with no keyword."),
            ),
        ):
            figure = plain_label(translated(described(estimate)), "heading")
            row = row_of([figure, plain_label(meaning, "muted")], [])
            row.setSpacing(18)
            figures.addRow(name, row)
        counts = TableView()
        rows = [(STRATUM_NAMES[name], *one, one.cases) for name, one in result.tallies.items()]
        counts.show_table(Table(Message("Check a column"), _HEADINGS, rows))
        counts.fit_height(len(Stratum))
        notice = plain_label("\n".join(map(translated, cautions(check))), "notice", wrap=True)
        notice.setMargin(6)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(12)
        layout.addWidget(plain_label(check.heading, "subtitle", wrap=True))
        layout.addLayout(figures)
        layout.addWidget(counts)
        layout.addWidget(notice)
        notice.setVisible(bool(notice.text()))
        copying = [self.language, button(tr("Copy"), self.copy, "primary")]
        layout.addLayout(row_of([plain_label(tr("For a paper"), "heading")], copying))
        layout.addWidget(self.statement, 1)
        back = button(tr("Back to the answers"), lambda: self.patient_chosen.emit(None))
        close = button(tr("Close"), lambda: self.window().close())
        layout.addLayout(row_of([back, self.errors], [close]))

    def copy(self) -> None:
        QApplication.clipboard().setText(self.statement.toPlainText())

    def _show_statement(self) -> None:
        text = statement(self._check, self._result)
        self.statement.setPlainText(translated_into(self.language.currentData(), text))
