"""The Training history tab."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout

from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr
from app.gui.dashboard.cards import Card, DashboardPage
from app.gui.theme import plain_label
from app.gui.widgets.controls import button
from app.gui.widgets.table_view import TableView
from app.workflow.core.project import Project
from app.workflow.jobs.queue import Job, request_retrain
from app.workflow.models.registry import ModelVersion, use_version
from app.workflow.reports.dashboard_data import ModelFigures
from app.workflow.reports.tables.models import history, history_table


class HistoryPage(DashboardPage):
    """Lists the training runs, and lets the lead go back to an earlier model."""

    changed = Signal()

    def __init__(self, project: Project) -> None:
        super().__init__()
        self._project = project
        self._runs: Sequence[ModelVersion | Job] = ()
        self._in_use: Sequence[ModelVersion] = ()
        self.table = TableView(tr("No model has been trained. Confirm some sentences and retrain."))
        self.table.moved.connect(self._update_buttons)
        self.go_back = button(tr("Use this version"), self._go_back)
        self.afresh = button(tr("Retrain from the start"), self._retrain_afresh)
        self.go_back.setEnabled(False)
        rule = tr(
            "A new model replaces the one in use unless it is clearly worse on the same dev "
            "sentences. The oldest versions cannot be used again, but their scores are "
            "kept."
        )
        foot = QHBoxLayout()
        foot.addWidget(plain_label(rule, "muted", wrap=True), 1)
        foot.addWidget(self.afresh)
        foot.addWidget(self.go_back)
        self.add_row((Card(tr("Training history"), self.table, foot), 1), stretch=1)

    @property
    def _usable(self) -> ModelVersion | None:
        run = None if self.table.row is None else self._runs[self.table.row]
        return (
            run if isinstance(run, ModelVersion) and run.kept and run not in self._in_use else None
        )

    def show_models(self, models: ModelFigures) -> None:
        chosen = None if self.table.row is None else self._runs[self.table.row]
        self._runs, self._in_use = history(models), models.in_use
        row = next((row for row, run in enumerate(self._runs) if run == chosen), None)
        self.table.show_table(history_table(models), row)

    def _update_buttons(self) -> None:
        self.go_back.setEnabled(self._usable is not None)

    def _go_back(self) -> None:
        if version := self._usable:
            with showing_errors(self):
                use_version(self._project, version.id)
            self.changed.emit()

    def _retrain_afresh(self) -> None:
        with showing_errors(self):
            request_retrain(self._project, afresh=True)
        self.changed.emit()
