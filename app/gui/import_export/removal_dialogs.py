"""Undo an import, and purge a record."""

from functools import partial

from PySide6.QtWidgets import QDialog, QVBoxLayout

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import ask, showing_errors
from app.gui.common.i18n import tr
from app.gui.common.tasks import run_task
from app.gui.import_export.parts import fill, listing, transient, worded
from app.gui.import_export.reports import message_lines, show_report
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.workflow.maintenance.past_imports import (
    LaterWorkError,
    PastImport,
    UndoneImport,
    past_imports,
    undo_details,
    undo_import,
)
from app.workflow.maintenance.purging import purge_details, purge_records


class PastImportsDialog(QDialog):
    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.widget)
        self._context = context
        self._imports: list[PastImport] = []
        transient(self, tr("Undo an import"))
        self.resize(820, 380)
        self.table = listing()
        self.undo_button = button(tr("Undo this import"), self._undo, "danger")
        self._hint = plain_label("", "muted", wrap=True)
        layout = QVBoxLayout(self)
        layout.addWidget(self._hint)
        layout.addWidget(self.table)
        layout.addLayout(row_of([], [self.undo_button, button(tr("Close"), self.reject)]))
        self._load()

    def _load(self) -> None:
        project = self._context.session.project
        found = run_task(
            self,
            tr("Reading files"),
            lambda _: past_imports(project),
            session=self._context.session,
        )
        self._imports = list(reversed(found or []))
        headings = [
            tr("When"),
            tr("Labelled by"),
            tr("Records"),
            tr("Entities"),
            tr("Suggestions"),
            tr("Terms"),
            tr("Files"),
        ]
        rows = [
            (
                f"{one.at:%Y-%m-%d %H:%M}",
                one.annotator,
                one.records,
                one.entities,
                one.suggestions,
                one.terms,
                one.source,
            )
            for one in self._imports
        ]
        fill(self.table, headings, rows)
        self.table.selectRow(0)
        self.undo_button.setEnabled(bool(rows))
        self._hint.setText(
            tr("Undoing an import removes the records, labels and terms that it brought.")
            if rows
            else tr("There is no import to undo.")
        )

    def _undo(self) -> None:
        chosen = self._imports[max(self.table.currentRow(), 0)]
        question = tr(
            "Undo the import of {at:%Y-%m-%d %H:%M}? {source}", at=chosen.at, source=chosen.source
        )
        if not ask(self, question, tr("Undo this import")):
            return
        with showing_errors(self):
            try:
                removal = self._run(chosen, discard_work=False)
            except LaterWorkError as error:
                if not ask(self, worded(error), tr("Discard that work")):
                    return
                removal = self._run(chosen, discard_work=True)
            if removal is not None:
                self._context.apply_change(removal.change)
                lines = message_lines(undo_details(removal))
                show_report(self, tr("Undo an import"), tr("The import is undone."), lines)
                self._load()

    def _run(self, chosen: PastImport, discard_work: bool) -> UndoneImport | None:
        session = self._context.session
        return run_task(
            self,
            tr("Removing"),
            lambda _: undo_import(
                session.project, session.annotator.id, chosen.id, discard_work=discard_work
            ),
            session=self._context.session,
        )


def purge_current_record(context: WindowContext) -> None:
    if context.current_sentence is None:
        return
    session = context.session
    name = session.outline(context.current_sentence.record_id).record.name
    question = tr(
        "Purge “{name}”? Its text, everyone's labels on it and its history are removed for good, "
        "from the backups too. A model that has read it is trained again. This cannot be undone.",
        name=name,
    )
    if not ask(context.widget, question, tr("Purge")):
        return
    work = partial(purge_records, session.project, session.annotator.id, [name])
    if purge := run_task(context.widget, tr("Removing"), work, session=context.session):
        context.apply_change(purge.change)
        lines = message_lines(purge_details(purge))
        lines += [tr("A new model is being trained without it.")] * bool(purge.config)
        show_report(context.widget, tr("Purge"), tr("“{name}” is purged.", name=name), lines)
