"""The search dialog."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QModelIndex, QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QInputDialog,
    QLineEdit,
    QTableView,
    QVBoxLayout,
)

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import inform, showing_errors
from app.gui.common.i18n import tr, translated
from app.gui.common.screen import fit_to_screen
from app.gui.common.tasks import is_in_use, run_task
from app.gui.search.attribute_box import AttributeBox
from app.gui.search.hit_table import CONTEXT, LABEL, RECORD, STATE, ContextDelegate, HitModel
from app.gui.theme import plain_label, swatch
from app.gui.widgets.controls import button, row_of
from app.workflow.annotation.hit_actions import (
    count_blind,
    hits_allowing,
    label_hits,
    send_back,
    set_attribute_of_hits,
)
from app.workflow.annotation.search import SearchHit, SearchQuery, Unlabelled, search
from app.workflow.annotation.search_pattern import PatternError
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.change import Change
from app.workflow.core.people import Role
from cner_model.text import Progress

Argument = TypeVar("Argument")

FIRST_HITS = 300
_TYPING_PAUSE_MILLISECONDS = 200


def open_search(context: WindowContext, query: SearchQuery | None = None) -> "SearchDialog":
    """Show the window's search dialog, with the given query or else its last one."""
    dialog = context.widget.findChild(SearchDialog) or SearchDialog(context)
    dialog.show_query(query or dialog.query)
    return dialog


class SearchDialog(QDialog):
    """Searches the project, and labels, sets attributes on or sends back the ticked hits."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.widget)
        self._context = context
        self._batches: Iterator[list[SearchHit]] | None = None
        self._wants_all = False
        self._unsent = ""
        """The reason typed for a request that failed, kept for the next try."""
        self._problem = ""
        """Why the regular expression cannot be searched for."""
        self.setWindowTitle(tr("Search"))
        fit_to_screen(self, 1020, 560)
        self.table = HitModel()
        self.text = QLineEdit(placeholderText=tr("Words to find"), clearButtonEnabled=True)
        self.is_regex = QCheckBox(tr("Regular expression"))
        self.label_filter, self.state_filter, self.new_label = QComboBox(), QComboBox(), QComboBox()
        self.attribute_filter, self.new_value = AttributeBox(tr("Any attribute")), AttributeBox()
        self.set_value = button(tr("Set attribute"), self._set_attribute)
        self.tick_all = QCheckBox(tr("Tick all"))
        self.summary = plain_label(role="muted")
        self.more = button(tr("Find all"), self._find_all, "flat")
        self.apply = button(tr("Label ticked"), self._label, "primary")
        self.send = button(tr("Send back for re-checking…"), self._send_back)
        self.send.setVisible(context.session.annotator.role == Role.LEAD)
        self.view = self._hit_view()
        self._typing_timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MILLISECONDS)
        # One batch for each turn of the event loop, so that typing goes on during a long search.
        self._batch_timer = QTimer(self)
        self._lay_out()
        self._connect()

    @property
    def query(self) -> SearchQuery:
        label, confirmed = self.label_filter.currentData(), self.state_filter.currentData()
        return SearchQuery(
            self.text.text().strip(),
            label,
            confirmed,
            self.is_regex.isChecked(),
            self.attribute_filter.chosen,
        )

    @property
    def is_searching(self) -> bool:
        return self._batch_timer.isActive() or self._typing_timer.isActive()

    def show_query(self, query: SearchQuery) -> None:
        self._list_labels()
        self.text.setText(query.text)
        self.is_regex.setChecked(query.is_regex)
        for box, value in ((self.label_filter, query.label), (self.state_filter, query.confirmed)):
            values = [box.itemData(row) for row in range(box.count())]
            box.setCurrentIndex(values.index(value) if value in values else 0)
        self.attribute_filter.choose(query.attribute)
        self.show()
        self.activateWindow()
        self.text.setFocus()
        self.text.selectAll()
        self._restart()

    def done(self, result: int) -> None:
        self._batch_timer.stop()
        super().done(result)

    def _hit_view(self) -> QTableView:
        view = QTableView(showGrid=False, wordWrap=False)
        view.setTabKeyNavigation(False)
        view.setModel(self.table)
        view.setItemDelegateForColumn(CONTEXT, ContextDelegate(self.table))
        view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        view.verticalHeader().hide()
        header = view.horizontalHeader()
        header.setSectionResizeMode(CONTEXT, QHeaderView.ResizeMode.Stretch)
        for column, width in ((RECORD, 220), (LABEL, 170), (STATE, 110)):
            header.resizeSection(column, width)
        return view

    def _lay_out(self) -> None:
        states = {tr("Any state"): None, tr("Unconfirmed"): False, tr("Confirmed"): True}
        for name, confirmed in states.items():
            self.state_filter.addItem(name, confirmed)
        filters = QHBoxLayout()
        filters.addWidget(self.text, 1)
        filters.addWidget(self.is_regex)
        filters.addWidget(self.label_filter)
        filters.addWidget(self.attribute_filter)
        filters.addWidget(self.state_filter)
        layout = QVBoxLayout(self)
        layout.addLayout(filters)
        layout.addWidget(self.view)
        layout.addLayout(row_of([self.summary, self.more], []))
        actions = [self.new_value, self.set_value, self.new_label, self.apply]
        layout.addLayout(row_of([self.tick_all, self.send], actions))

    def _connect(self) -> None:
        self.text.textEdited.connect(lambda: self._typing_timer.start())
        self.text.returnPressed.connect(self._restart)
        self.is_regex.clicked.connect(self._restart)
        self.label_filter.activated.connect(self._restart)
        self.state_filter.activated.connect(self._restart)
        self.attribute_filter.activated.connect(self._restart)
        self.new_value.activated.connect(self._update_summary)
        self._typing_timer.timeout.connect(self._restart)
        self._batch_timer.timeout.connect(self._read_next_batch)
        self.tick_all.clicked.connect(self.table.tick_all)
        self.table.dataChanged.connect(self._update_summary)
        self.view.activated.connect(self._open_hit)

    def _list_labels(self) -> None:
        chosen = self.new_label.currentData()
        self.label_filter.clear()
        self.new_label.clear()
        self.label_filter.addItem(tr("Any label"), None)
        self.label_filter.addItem(tr("Not labelled"), Unlabelled.ONLY)
        for label in self._context.session.labels:
            for box in (self.label_filter, self.new_label):
                box.addItem(swatch(label.colour), label.name, label.id)
        self.new_label.setCurrentIndex(max(0, self.new_label.findData(chosen)))
        for values in (self.attribute_filter, self.new_value):
            values.list_values(self._context.session.labels)
        self.set_value.setVisible(self.new_value.count() > 0)

    def _restart(self) -> None:
        self._typing_timer.stop()
        self.table.clear(self._context.session.labels)
        self.tick_all.setChecked(False)
        self._wants_all, self._problem = False, ""
        self._batches = None if self.query.is_empty else search(self._context.session, self.query)
        self._batch_timer.start()

    def _find_all(self) -> None:
        self._wants_all = True
        self._batch_timer.start()

    def _read_next_batch(self) -> None:
        self._batch_timer.stop()
        if is_in_use(self._context.session):
            QTimer.singleShot(_TYPING_PAUSE_MILLISECONDS, self, self._batch_timer.start)
            return
        with showing_errors(self):
            try:
                batch = next(self._batches, None) if self._batches else None
            except PatternError as error:
                # An expression is often wrong while it is being typed, so no box pops up.
                batch, self._problem = None, translated(error.message)
            if batch is None:
                self._batches = None
            else:
                self.table.extend(batch)
                if self._wants_all or len(self.table.hits) < FIRST_HITS:
                    self._batch_timer.start()
        if self.tick_all.isChecked() and not self._batch_timer.isActive():
            self.table.tick_all(True)
        self._update_summary()

    def _update_summary(self) -> None:
        ticked, found = self.table.ticked, len(self.table.hits)
        unfinished = self._batches is not None
        if self._problem:
            text = self._problem
        elif self.query.is_empty:
            text = tr("Type a word or a single character, or choose a label or a state.")
        elif unfinished:
            text = tr("Hits so far: {found}. Ticked: {ticked}.", found=found, ticked=len(ticked))
        elif found:
            text = tr(
                "Hits: {found}. Ticked: {ticked}. Double-click one to open it.",
                found=found,
                ticked=len(ticked),
            )
        else:
            text = tr("Nothing found.")
        self.summary.setText(text)
        self.more.setVisible(unfinished and not self._batch_timer.isActive())
        self.apply.setEnabled(any(hit.fragments for hit in ticked))
        value = self.new_value.chosen
        self.set_value.setEnabled(
            bool(value and hits_allowing(self._context.session, ticked, value))
        )
        self.send.setEnabled(any(hit.confirmed for hit in ticked))

    def _open_hit(self, index: QModelIndex) -> None:
        hit = self.table.hits[index.row()]
        self._context.go_to(hit.sentence.record_id, hit.sentence.span.start)
        self._context.widget.activateWindow()

    def _label(self) -> None:
        with showing_errors(self):
            blind = count_blind(self._context.session, self.table.ticked)
            self._run_on_ticked(tr("Label ticked"), label_hits, self.new_label.currentData())
            if blind:
                left = tr(
                    "Hits that were not labelled: {count}. Their sentences are used to score the "
                    "model or to measure agreement, so they must be labelled one by one.",
                    count=blind,
                )
                inform(self, left)

    def _set_attribute(self) -> None:
        if value := self.new_value.chosen:
            with showing_errors(self):
                self._run_on_ticked(tr("Set attribute"), set_attribute_of_hits, value)

    def _send_back(self) -> None:
        title = tr("Send back for re-checking")
        reason, accepted = QInputDialog.getText(
            self, title, tr("What should be checked?"), QLineEdit.EchoMode.Normal, self._unsent
        )
        if accepted:
            self._unsent = reason
            with showing_errors(self):
                self._run_on_ticked(title, send_back, reason)
                self._unsent = ""

    def _run_on_ticked(
        self,
        title: str,
        action: Callable[[AnnotationSession, list[SearchHit], Argument, Progress], Change],
        argument: Argument,
    ) -> None:
        """Run an action on the ticked hits. If it raises an error, the ticks stay."""
        self._batch_timer.stop()
        work = partial(action, self._context.session, self.table.ticked, argument)
        if change := run_task(self, title, work, session=self._context.session):
            self._context.apply_change(change)
            self._context.show_message(tr("Done. One Undo reverses all of it."))
        self._restart()
