"""The Review tab."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QComboBox

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr, translated
from app.gui.dashboard.cards import Card, DashboardPage
from app.gui.dashboard.review_detail import ReviewDetail
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.gui.widgets.table_view import TableView
from app.workflow.annotation.sentences import answer, remove_flag
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.change import Change
from app.workflow.core.undo import undo
from app.workflow.jobs.queue import JobKind, request_job
from app.workflow.reports.tables.review import check_state, review_table
from app.workflow.review.inconsistencies import Evidence
from app.workflow.review.review_list import LikelyError, Question, Review, correct, dismiss
from cner_model.text import Label, Message

Entry = Question | LikelyError

_FILTERS: Sequence[tuple[Message, Callable[[Entry], bool]]] = (
    (Message("Everything"), lambda entry: True),
    (Message("Flagged sentences"), lambda entry: isinstance(entry, Question)),
    (
        Message("The same text, labelled differently"),
        lambda entry: isinstance(entry, LikelyError) and entry.evidence != {Evidence.MODEL},
    ),
    (
        Message("The model disagrees"),
        lambda entry: isinstance(entry, LikelyError) and Evidence.MODEL in entry.evidence,
    ),
)


class ReviewPage(DashboardPage):
    """Lists questions and likely mistakes, and applies the lead's answers and corrections."""

    location_opened = Signal(object)
    changed = Signal()

    def __init__(self, context: WindowContext) -> None:
        super().__init__()
        self._context = context
        self._review: Review | None = None
        self._labels: Mapping[str, Label] = {}
        self._is_checking = False
        self._entries: list[Entry] = []
        self._before_step: tuple[list[Entry], Entry | None] = [], None
        self.listed: list[Entry] = []
        self.filter, self.state = QComboBox(), plain_label(role="muted")
        self.filter.addItems([translated(name) for name, _ in _FILTERS])
        self.filter.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.filter.currentIndexChanged.connect(lambda: self._list(None))
        self.check = button(tr("Check with a model"), self._request_check)
        self.check.setEnabled(False)
        self.undo = button(tr("Undo"), self._undo, "flat")
        self.undo.setShortcut(QKeySequence.StandardKey.Undo)
        self.undo.hide()
        self.rows.addLayout(row_of([self.filter, self.undo], [self.state, self.check]))

        self.table = TableView(tr("Nothing to review here."))
        self.table.opened.connect(self._open)
        self.table.moved.connect(self._show_detail)
        self.card = Card(tr("Questions, then likely mistakes"), self.table)
        self.add_row((self.card, 1), stretch=1)

        self.detail = ReviewDetail()
        self.detail.open.clicked.connect(self._open)
        self.detail.correct.clicked.connect(lambda: self._resolve(correct))
        self.detail.dismiss.clicked.connect(lambda: self._resolve(dismiss))
        self.detail.send.clicked.connect(self._answer)
        self.detail.answer.returnPressed.connect(self._answer)
        self.detail.remove.clicked.connect(self._remove_flag)
        self.add_row((self.detail, 1))

    @property
    def entry(self) -> Entry | None:
        return None if self.table.row is None else self.listed[self.table.row]

    def show_review(self, review: Review, labels: Mapping[str, Label]) -> None:
        self._review, self._labels = review, labels
        self._entries = [*review.questions, *review.likely_errors]
        self.show_check(self._is_checking)
        self.card.hint.setText(
            tr("Questions hidden until your double-labelling ends: {count}", count=review.withheld)
            if review.withheld
            else tr("Double-click a row to open its sentence")
        )
        self._list(self.entry, self.table.row or 0)

    def show_check(self, is_checking: bool) -> None:
        self._is_checking = is_checking
        if self._review:
            last = self._review.check
            self.check.setEnabled(last.is_possible and not (last.is_current or is_checking))
            self.state.setText(
                tr("The check is under way. Its findings will appear here.")
                if is_checking
                else translated(check_state(last))
            )

    def event(self, event: QEvent) -> bool:
        # The lead may make another change elsewhere, and Undo would then reverse that one.
        if event.type() in (QEvent.Type.WindowDeactivate, QEvent.Type.Hide):
            self.undo.hide()
        return super().event(event)

    def _list(self, keeping: Entry | None, row: int = 0) -> None:
        """Fill the list. Select the entry `keeping` if it is still listed, or else `row`."""
        if self._review is None:
            return
        for place, (name, keep) in enumerate(_FILTERS):
            count = sum(map(keep, self._entries))
            self.filter.setItemText(place, f"{translated(name)} ({count:,})")
        self.listed = list(filter(_FILTERS[self.filter.currentIndex()][1], self._entries))
        rows = (at for at, entry in enumerate(self.listed) if keeping and entry.key == keeping.key)
        self.table.show_table(review_table(self.listed, self._labels), next(rows, row))

    def _show_detail(self) -> None:
        self.detail.show_entry(self.entry, self._labels)

    def _open(self) -> None:
        if self.entry:
            self.location_opened.emit(self.detail.place)

    def _resolve(self, how: Callable[[AnnotationSession, LikelyError], Change]) -> None:
        if isinstance(likely_error := self.entry, LikelyError):
            self._act(lambda: how(self._context.session, likely_error), likely_error)

    def _answer(self) -> None:
        text = self.detail.answer.text().strip()
        if text and isinstance(question := self.entry, Question):
            answered = replace(question, answer=text)
            self._act(
                lambda: answer(self._context.session, question.flag_id, text), question, answered
            )

    def _remove_flag(self) -> None:
        if isinstance(question := self.entry, Question):
            self._act(lambda: remove_flag(self._context.session, question.flag_id), question)

    def _act(self, operation: Callable[[], Change], entry: Entry, *becomes: Entry) -> None:
        """Run an operation on an entry, and update the list without waiting for a reload."""
        with showing_errors(self):
            change = operation()
            place, row = self._entries.index(entry), self.listed.index(entry)
            self._before_step = list(self._entries), entry
            self._entries[place : place + 1] = becomes
            self._list(None, row + len(becomes))
            self._context.apply_change(change)
            self.undo.setVisible(bool(change))
            self.table.setFocus()
        self.changed.emit()

    def _undo(self) -> None:
        self.undo.hide()
        session = self._context.session
        with showing_errors(self):
            self._context.apply_change(undo(session.project, session.annotator.id))
            self._entries, entry = self._before_step
            self._list(entry)
        self.changed.emit()

    def _request_check(self) -> None:
        with showing_errors(self):
            request_job(self._context.session.project, JobKind.REVIEW)
        self.changed.emit()
