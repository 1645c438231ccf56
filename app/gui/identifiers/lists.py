"""The review's two lists: the identifiers grouped by value, and the records."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from app.gui.common.i18n import tr
from app.gui.identifiers.kinds import KINDS
from app.gui.widgets.table_view import TableView
from app.workflow.identifiers.review import Group, Review, State
from app.workflow.reports.tables.table import Column, ColumnKind, Excerpt, Table
from cner_model.text import Fragment, Message

_MOST_GROUPS = 500
_CONTEXT = 30


class ValueList(QWidget):
    """Lists the values in one state, each with its first occurrence in context."""

    moved = Signal()

    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review = review
        self._groups: list[Group] = []
        self.states = QComboBox()
        self.filter = QLineEdit(placeholderText=tr("Find a value"), clearButtonEnabled=True)
        self.view = TableView()
        for state in State:
            self.states.addItem("", state)
        row, layout = QHBoxLayout(), QVBoxLayout(self)
        row.addWidget(self.states)
        row.addWidget(self.filter, 1)
        layout.setContentsMargins(0, 8, 0, 0)
        layout.addLayout(row)
        layout.addWidget(self.view)
        self.states.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.states.currentIndexChanged.connect(lambda: self.refresh(0))
        self.states.activated.connect(lambda: self.view.setFocus())
        self.filter.textChanged.connect(lambda: self.refresh(0))
        self.view.moved.connect(self.moved)

    @property
    def group(self) -> Group | None:
        row = self.view.row
        return None if row is None else self._groups[row]

    def refresh(self, row: int | None = None) -> bool:
        """List the groups again, and return whether the same one is still selected.

        Unless a row is given, a group that has left the list gives way to the next.
        """
        review, state, before = self._review, self.states.currentData(), self.group
        titles = (
            tr("To review ({n:,})", n=review.count(State.FOUND)),
            tr("Accepted ({n:,})", n=review.count(State.MARKED)),
            tr("Dismissed ({n:,})", n=review.count(State.DISMISSED)),
        )
        for index, title in enumerate(titles):
            self.states.setItemText(index, title)
        self._groups = review.groups(state, self.filter.text(), _MOST_GROUPS)
        is_done = state == State.FOUND and not self.filter.text()
        self.view.empty_text = (
            tr("No value is left to review. Now read the records for what was missed.")
            if is_done
            else tr("Nothing found.")
        )
        columns = (
            Column(Message("Kind"), ColumnKind.TEXT),
            Column(Message("Times")),
            Column(Message("Value in context"), ColumnKind.PROSE),
        )
        rows = [
            (KINDS[group.kind].title, len(group.occurrences), self._context(group))
            for group in self._groups
        ]
        same = [at for at, one in enumerate(self._groups) if before and one.key == before.key]
        if row is None:
            row = same[0] if same else self.view.row or 0
        self.view.show_table(Table(Message("Identifiers"), columns, rows), row)
        return [row] == same

    def _context(self, group: Group) -> Excerpt:
        record_id, (start, end, _) = group.occurrences[0]
        first = max(0, start - _CONTEXT)
        text = self._review.records[record_id].text[first : end + _CONTEXT]
        return Excerpt(text, (Fragment(start - first, end - first),))


class RecordList(TableView):
    """Lists every record, and whether a person has checked it."""

    def __init__(self, review: Review) -> None:
        super().__init__(tr("The project has no records yet."))
        self._review = review
        self.ids = list(review.records)

    @property
    def record_id(self) -> str | None:
        return None if self.row is None else self.ids[self.row]

    def refresh(self, row: int | None = None) -> None:
        columns = (
            Column(Message("Record"), ColumnKind.PROSE),
            Column(Message("To review")),
            Column(Message("State"), ColumnKind.TEXT),
        )
        checked, unchecked = tr("✓ Checked"), tr("Not checked")
        rows = [
            (
                one.name,
                self._review.to_review(key) or None,
                checked if one.is_checked else unchecked,
            )
            for key, one in self._review.records.items()
        ]
        self.show_table(Table(Message("Records"), columns, rows), self.row if row is None else row)

    def next_unchecked(self) -> int:
        """Return the row of the next record to check, or the current row if there is none."""
        here, records = self.row or 0, self._review.records
        rows = (*range(here, len(self.ids)), *range(here))
        return next((row for row in rows if not records[self.ids[row]].is_checked), here)
