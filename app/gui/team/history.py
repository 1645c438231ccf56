"""The dialog that shows an entity's history."""

from collections.abc import Sequence
from datetime import datetime

from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from app.gui.common.attributes import attribute_name
from app.gui.common.context import WindowContext
from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.gui.widgets.table_view import TableView
from app.workflow.reports.tables.table import Column, ColumnKind, Table
from app.workflow.suggestions.annotations import Annotation
from app.workflow.team.history import HistoryEntry, entity_history
from cner_model.text import Message

_COLUMNS = (
    Column(Message("When"), ColumnKind.TIME),
    Column(Message("Who"), ColumnKind.TEXT),
    Column(Message("What was done"), ColumnKind.PROSE),
)


def show_history(context: WindowContext, annotation: Annotation) -> None:
    entries = entity_history(
        context.session, annotation.record_id, annotation.entity.id, attribute_name
    )
    words = annotation.entity.surface(context.session.text(annotation.record_id))
    dialog = HistoryDialog(context.widget, words, entries)
    dialog.exec()
    dialog.deleteLater()


class HistoryDialog(QDialog):
    """Lists who did what to an entity, and when."""

    def __init__(self, parent: QWidget, words: str, entries: Sequence[HistoryEntry]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("History of an entity"))
        fit_to_screen(self, 720, 380)
        self.table = TableView(tr("Nobody has accepted or changed this yet."))
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(words, "subtitle", wrap=True))
        layout.addWidget(self.table)
        layout.addLayout(row_of([], [button(tr("Close"), self.accept, "primary")]))
        rows = [(datetime.fromtimestamp(entry.at), entry.who, entry.what) for entry in entries]
        self.table.show_table(Table(Message("History of an entity"), _COLUMNS, rows))
