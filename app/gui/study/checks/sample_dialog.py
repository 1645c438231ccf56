"""The dialog that plans the sample of a column, and draws it."""

from functools import partial
from random import Random

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from app.formats.core.problems import listed
from app.gui.common.context import WindowContext
from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr, translated
from app.gui.common.tasks import run_task
from app.gui.import_export.controls import set_up_dialog
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.workflow.study.checks.estimates import Tally
from app.workflow.study.checks.result import STRATUM_NAMES, Result, described
from app.workflow.study.checks.sampling import (
    USUAL_SIZES,
    Population,
    concept_words,
    draw_sample,
    stratify,
)
from app.workflow.study.checks.stored import Stratum, add_check
from app.workflow.study.columns import Column
from app.workflow.study.groups import split_members
from app.workflow.study.writing import WrittenTable

_LARGEST_SAMPLE = 2000
_WORDS_SHOWN = 20


class SampleDialog(QDialog):
    drawn = Signal(object)

    def __init__(
        self, parent: QWidget, context: WindowContext, table: WrittenTable, column: Column
    ) -> None:
        super().__init__(parent)
        self._session, self._table, self._column = context.session, table, column
        self._population: Population | None = None
        self._counted_words: list[str] | None = None
        set_up_dialog(self, tr("Check a column"))
        self.setMinimumWidth(720)
        self.more_words = QLineEdit(
            placeholderText=tr("Synonyms and abbreviations, separated by commas")
        )
        self.sizes = {stratum: plain_label() for stratum in Stratum}
        self.counts = {stratum: QSpinBox() for stratum in Stratum}
        for count in self.counts.values():
            count.setKeyboardTracking(False)
        self.outlook = plain_label("", "notice", wrap=True)
        self.outlook.setMargin(6)
        self._lay_out()
        self.more_words.editingFinished.connect(self.count_patients)
        for box in self.counts.values():
            box.valueChanged.connect(self._show_outlook)

    def count_patients(self) -> bool:
        """Divide the patients by the keywords, and return whether that succeeded."""
        words = [*concept_words(self._column), *split_members(self.more_words.text())]
        if words != self._counted_words:
            # Set first, because the progress dialog takes the focus, which calls this again.
            self._counted_words, self._population = words, None
            work = partial(stratify, self._session.project, self._table, self._column, words)
            with showing_errors(self):
                self._population = run_task(self, self.windowTitle(), work, session=self._session)
            if self._population:
                self._show_sizes(self._population)
            else:
                self._counted_words = None
        return self._population is not None

    def draw(self) -> None:
        if not (self.count_patients() and self._population):
            return
        counts = {stratum: box.value() for stratum, box in self.counts.items()}
        check = draw_sample(self._population, counts, Random())
        with showing_errors(self):
            add_check(self._session.project, check)
            self.accept()
            self.drawn.emit(check)

    def _lay_out(self) -> None:
        purpose = tr(
            "You read the notes of a random sample of patients, and say for each whether they have "
            "it. That gives the column's precision and sensitivity. You can stop at any time, and "
            "go on later."
        )
        hint = tr("Keywords are highlighted, and help to find the patients whom the table missed.")
        words = QFormLayout()
        found = listed(concept_words(self._column), _WORDS_SHOWN)
        words.addRow(tr("Keywords"), plain_label(found, wrap=True))
        words.addRow(tr("More keywords"), self.more_words)
        words.addRow("", plain_label(hint, "muted"))
        grid = QGridLayout()
        grid.setHorizontalSpacing(24)
        grid.setColumnStretch(3, 1)
        for place, heading in enumerate((tr("Value in the table"), tr("Patients"), tr("To read"))):
            grid.addWidget(plain_label(heading, "muted"), 0, place)
        for row, stratum in enumerate(Stratum, start=1):
            name = translated(STRATUM_NAMES[stratum])
            self.counts[stratum].setAccessibleName(name)
            self.counts[stratum].setMinimumWidth(90)
            grid.addWidget(plain_label(name), row, 0)
            grid.addWidget(self.sizes[stratum], row, 1, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(self.counts[stratum], row, 2)
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        layout.addWidget(plain_label(self._column.heading, "subtitle", wrap=True))
        layout.addWidget(plain_label(purpose, wrap=True))
        layout.addLayout(words)
        layout.addLayout(grid)
        layout.addWidget(self.outlook)
        draw = button(tr("Draw the sample"), self.draw, "primary")
        layout.addLayout(row_of([], [draw, button(tr("Cancel"), self.reject)]))

    def _show_sizes(self, population: Population) -> None:
        for stratum, cells in population.strata.items():
            box = self.counts[stratum]
            is_chosen = box.value() not in (0, min(USUAL_SIZES[stratum], box.maximum()))
            wanted = box.value() if is_chosen else USUAL_SIZES[stratum]
            self.sizes[stratum].setText(f"{len(cells):,}")
            box.setRange(min(1, len(cells)), min(_LARGEST_SAMPLE, len(cells)))
            box.setValue(wanted)
        self._show_outlook()

    def _show_outlook(self) -> None:
        if not self._population:
            return
        tallies = {}
        for stratum, cells in self._population.strata.items():
            count = min(self.counts[stratum].value(), len(cells))
            tallies[stratum] = Tally(len(cells), count, count * (stratum is Stratum.PRESENT))
        best = Result.of(tallies)
        text = tr(
            "Patients to read: {n:,}. If you find no error, the result will be:\n"
            "Precision: {precision}\nSensitivity: {sensitivity}",
            n=sum(one.checked for one in tallies.values()),
            precision=described(best.precision),
            sensitivity=described(best.sensitivity),
        )
        others = [one for one in Stratum if one is not Stratum.PRESENT]
        thinnest = max(others, key=lambda one: tallies[one].size / max(tallies[one].checked, 1))
        if tallies[thinnest].checked < tallies[thinnest].size:
            text += "\n" + tr(
                "To narrow the interval of sensitivity, read more of “{stratum}”.",
                stratum=STRATUM_NAMES[thinnest],
            )
        self.outlook.setText(text)
