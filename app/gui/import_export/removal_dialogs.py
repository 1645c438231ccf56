"""The dialogs that undo an import and purge a record."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QDialog, QVBoxLayout

from app.formats import Notice
from app.gui.common.context import WindowContext
from app.gui.common.dialogs import ask, showing_errors
from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.common.tasks import run_task
from app.gui.import_export.controls import fill_table, read_only_table, set_up_dialog
from app.gui.import_export.flags import without_flags
from app.gui.import_export.reports import show_summary
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.workflow.maintenance.past_imports import (
    LaterWorkError,
    PastImport,
    UndoneImport,
    past_imports,
    undo_import,
    undo_summary,
)
from app.workflow.maintenance.purging import purge_records, purge_summary
from cner_model.text import Message


class PastImportsDialog(QDialog):
    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.widget)
        self._context = context
        self._imports: list[PastImport] = []
        set_up_dialog(self, tr("Undo an import"))
        fit_to_screen(self, 820, 380)
        self.table = read_only_table()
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
        fill_table(self.table, headings, rows)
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
                if not ask(self, without_flags(error), tr("Discard that work")):
                    return
                removal = self._run(chosen, discard_work=True)
            if removal is not None:
                self._context.apply_change(removal.change)
                show_summary(self, tr("Undo an import"), undo_summary(removal, chosen.number))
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
        summary = purge_summary(purge)
        if purge.config:
            training = Notice(Message("A new model is being trained without it."))
            summary = replace(summary, notices=[*summary.notices, training])
        headline = Message("“{name}” is purged.", name=name)
        if len(purge.names) == 1:
            summary = replace(summary, headline=headline)
        show_summary(context.widget, tr("Purge"), summary)
