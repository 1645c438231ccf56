"""Show who did what to an entity."""

from collections.abc import Sequence
from datetime import datetime

from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from app.gui.common.attributes import attribute_name
from app.gui.common.context import Desk
from app.gui.common.i18n import tr
from app.gui.dashboard.table_view import TableView
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.workflow.reports.tables.table import Column, Kind, Table
from app.workflow.suggestions.annotations import Item
from app.workflow.team.history import Deed, entity_history
from cner_model.text import Message

_COLUMNS = (
    Column(Message("When"), Kind.TIME),
    Column(Message("Who"), Kind.TEXT),
    Column(Message("What was done"), Kind.PROSE),
)


def show_history(desk: Desk, item: Item) -> None:
    deeds = entity_history(desk.session, item.record_id, item.entity.id, attribute_name)
    words = item.entity.surface(desk.session.text(item.record_id))
    dialog = HistoryDialog(desk.widget, words, deeds)
    dialog.exec()
    dialog.deleteLater()


class HistoryDialog(QDialog):
    def __init__(self, parent: QWidget, words: str, deeds: Sequence[Deed]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("History of an entity"))
        self.resize(720, 380)
        self.table = TableView(tr("Nobody has accepted or changed this yet."))
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(words, "subtitle", wrap=True))
        layout.addWidget(self.table)
        layout.addLayout(row_of([], [button(tr("Close"), self.accept, "primary")]))
        rows = [(datetime.fromtimestamp(deed.at), deed.who, deed.what) for deed in deeds]
        self.table.show_table(Table(Message("History of an entity"), _COLUMNS, rows))
