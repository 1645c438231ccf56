"""The test set's card on the Settings tab."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSpinBox

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import ask, showing_errors
from app.gui.common.i18n import tr
from app.gui.common.tasks import run_task
from app.gui.dashboard.cards import Card
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.workflow.core.change import Change
from app.workflow.reports.dashboard_data import LabellingFigures
from app.workflow.training.test_set import freeze_test_set, frozen_records, release_test_records

_PROPOSED_SHARE = 0.1
_MAX_PROPOSED = 50


class FrozenTestSetCard(Card):
    """Shows the test set's size, with buttons to freeze and release its records."""

    changed = Signal()

    def __init__(self, context: WindowContext) -> None:
        purpose = tr(
            "The test set is a random sample of whole records, with each patient's records "
            "kept together. They are labelled blind and used only for reporting."
        )
        super().__init__(tr("Test set"), plain_label(purpose, "muted", wrap=True))
        self._context = context
        self.state, self.count = plain_label(), QSpinBox(maximum=0)
        self.freeze = button(tr("Freeze as a test set…"), self._freeze)
        self.release = button(tr("Release the test set…"), self._release)
        self.body.addLayout(
            row_of(
                [self.state],
                [plain_label(tr("Records to add")), self.count, self.freeze, self.release],
            )
        )
        self.setEnabled(False)

    def show_labelling(self, labelling: LabellingFigures) -> None:
        frozen, available = labelling.stats.splits["test"], labelling.freezable
        self.setEnabled(True)
        self.state.setText(
            tr(
                "Test records: {records}. Confirmed: {confirmed} of {sentences} sentences.",
                records=f"{frozen.records:,}",
                confirmed=f"{frozen.confirmed:,}",
                sentences=f"{frozen.sentences:,}",
            )
            if frozen.records
            else tr("There is no test set. Records to draw from: {count}.", count=f"{available:,}")
        )
        if available != self.count.maximum():
            wanted = self.count.value() or min(_MAX_PROPOSED, round(available * _PROPOSED_SHARE))
            self.count.setRange(min(1, available), available)
            self.count.setValue(wanted)
        self.count.setEnabled(available > 0)
        self.freeze.setEnabled(available > 0)
        self.release.setEnabled(frozen.records > 0)

    def _freeze(self) -> None:
        session, count = self._context.session, self.count.value()
        question = tr(
            "Records to add to the test set: {count}. They will be labelled without suggestions, "
            "and no model will learn from them. Any of their sentences that were confirmed with "
            "suggestions return to the queue, and are exported with their old labels until they "
            "are confirmed again. Freeze them?",
            count=count,
        )
        self._confirm(
            question,
            tr("Freeze"),
            lambda: freeze_test_set(session.project, session.annotator.id, count),
        )

    def _release(self) -> None:
        session = self._context.session

        def release() -> Change:
            with session.project.read() as connection:
                frozen = frozen_records(connection)
            return release_test_records(session.project, session.annotator.id, frozen)

        question = tr(
            "Release all test records, including imported ones? Their labels are kept and "
            "will be used for training, so these records can never give an unbiased score "
            "again."
        )
        self._confirm(question, tr("Release"), release)

    def _confirm(self, question: str, action: str, operation: Callable[[], Change]) -> None:
        if ask(self, question, action):
            with showing_errors(self):
                if change := run_task(
                    self, action, lambda _: operation(), session=self._context.session
                ):
                    self._context.apply_change(change)
            self.changed.emit()
