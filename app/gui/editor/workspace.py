"""The main window's central widget."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QFrame,
    QSplitter,
    QStackedWidget,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from app.gui.canvas.linking_view import LinkingCanvas
from app.gui.common import preferences
from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr
from app.gui.common.tasks import is_in_use
from app.gui.editor.menus import Menus
from app.gui.editor.navigation import Navigator
from app.gui.editor.page import RecordPage
from app.gui.editor.panels.action_bar import ActionBar
from app.gui.editor.panels.details import DetailsPanel
from app.gui.editor.panels.header import Header, Notice
from app.gui.editor.panels.label_bar import LabelBar
from app.gui.editor.panels.queue_panel import QueuePanel
from app.gui.editor.panels.record_list import RecordList
from app.gui.editor.poller import ProjectPoller
from app.gui.editor.selection_actions import select_entity
from app.gui.editor.state import StateChange, TextPosition
from app.gui.theme import styled
from app.gui.widgets.empty_state import EmptyState
from app.workflow.core.change import Change, Changed
from app.workflow.queue.serving import QueueItem
from cner_model.text import Entity, Mention

_DEFERRED_REFRESH_MILLISECONDS = 30
_READ_BELOW = 3


class Workspace(QSplitter):
    """Arranges the canvas and its panels, and keeps them in step with the editor's state.

    It is built again when the labels or the language change.
    """

    def __init__(
        self, navigator: Navigator, canvas: LinkingCanvas, menus: Menus, poller: ProjectPoller
    ) -> None:
        super().__init__()
        self._navigator = navigator
        self._editor_state = editor_state = navigator.editor_state
        self._menus = menus
        self._record_id: str | None = None
        self._changed_records: set[str] = set()
        self.deferred_refresh = QTimer(
            self, interval=_DEFERRED_REFRESH_MILLISECONDS, singleShot=True
        )
        self.deferred_refresh.timeout.connect(self._refresh_deferred)
        self.canvas = canvas
        self.queue = QueuePanel(partial(menus.run, "confirm_repeats"))
        self.records = RecordList(editor_state.session, poller.background)
        self.labels = LabelBar(editor_state.session.labels, menus.run)
        self.header = Header(navigator, menus, self.labels)
        self.notice = Notice(navigator, menus)
        self.action_bar = ActionBar(editor_state, menus)
        self.details = DetailsPanel(editor_state, menus.run, poller.background)
        self.empty = EmptyState()
        self.tabs = QTabWidget()
        self.lists = self._lists()
        self._centre = QStackedWidget()
        self._centre.addWidget(canvas)
        self._centre.addWidget(self.empty)
        middle = (
            self.header,
            styled(QFrame(), "rule"),
            self.notice,
            self._centre,
            styled(QFrame(), "rule"),
            self.action_bar,
        )
        for pane in (self.lists, _stacked(QWidget(), *middle), self.details):
            self.addWidget(pane)
        self.setStretchFactor(1, 1)
        self.setSizes([236, 860, 268])
        self.restoreState(preferences.PANEL_SIZES.get())
        self.setChildrenCollapsible(False)
        self.setHandleWidth(1)
        self._connect(poller)
        self.records.reload()

    def show_state(self, update: StateChange) -> None:
        editor_state, canvas = self._editor_state, self.canvas
        selected_annotation = editor_state.selected_annotation
        if StateChange.PAGE in update:
            self._show_page()
        canvas.show_selection(editor_state.selection, editor_state.index)
        if StateChange.JUMP in update:
            canvas.reveal_sentence()
        elif StateChange.CARET in update:
            canvas.reveal_caret()
        self.labels.highlight(
            selected_annotation.entity.label
            if selected_annotation and not editor_state.selection.text_ranges
            else None
        )
        self.queue.select_row(editor_state.sentence)
        if StateChange.CONTENT in update:
            self.details.entities.refresh()
        self._refresh_panels()

    def _refresh_panels(self) -> None:
        for panel in (self.details, self.action_bar, self.header, self.notice):
            panel.refresh()

    def _note_change(self, change: Change) -> None:
        if change.affects(Changed.RECORDS):
            self.records.reload()
        elif change.affects(Changed.CONFIRMATIONS | Changed.SENTENCES | Changed.SENTENCE_FLAGS):
            self._changed_records.update(change.ranges)

    def show_panels(self) -> None:
        has_record = self._editor_state.page is not None
        self.lists.setVisible(preferences.SHOWS_LISTS.get() and has_record)
        self.details.setVisible(preferences.SHOWS_DETAILS.get() and has_record)
        self.header.setVisible(has_record)
        self.action_bar.setVisible(has_record)

    def _note_shown_sentences(self) -> None:
        if (page := self._editor_state.page) and (column := self.canvas.column):
            visible = [placed.number for placed in column.visible_sentences()]
            page.shown.update(set(visible).difference(page.unread(visible)))

    def _schedule_refresh(self) -> None:
        if self._changed_records or self._stale_visible_sentences():
            self.deferred_refresh.start()

    def _stale_visible_sentences(self) -> list[int]:
        page, column = self._editor_state.page, self.canvas.column
        if not (page and column and page.spans):
            return []
        visible = [placed.number for placed in column.visible_sentences()]
        # The next ones are read too, so that Enter does not wait for them as it scrolls.
        below = range(visible[-1] + 1, min(visible[-1] + 1 + _READ_BELOW, len(page.spans)))
        return page.stale([*visible, *page.unread(below)])

    def _refresh_deferred(self) -> None:
        """Refresh the other visible sentences and the record list, after the key's own repaint."""
        if is_in_use(self._editor_state.session):
            self.deferred_refresh.start()
        elif page := self._editor_state.page:
            self._read_some_stale_sentences(page)
            self.canvas.viewport().update()
            self.records.refresh(self._changed_records)
            self._changed_records.clear()

    def _read_some_stale_sentences(self, page: RecordPage) -> None:
        """Read them all, or only the most urgent if the relation model would make a key wait."""
        current, stale = self._editor_state.index, self._stale_visible_sentences()
        if stale and self._editor_state.session.relation_types:
            needed_next = [index for index in stale if 0 <= index - current <= 1]
            urgent = needed_next or page.unread(stale) or stale
            stale = [min(urgent, key=lambda index: abs(index - current))]
        page.read_stale(stale)
        for index in stale:
            self.canvas.prepare_sentence(index)
        if current in stale:
            self._refresh_panels()
        if self._stale_visible_sentences():
            self.deferred_refresh.start()

    def _lists(self) -> QWidget:
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.addTab(self.queue, tr("Queue"))
        self.tabs.addTab(self.records, tr("Records"))
        self.tabs.setTabToolTip(
            0, tr("Enter goes to the sentence from which the model will learn most.")
        )
        self.tabs.setTabToolTip(1, tr("Enter goes to the record's next unconfirmed sentence."))
        self.tabs.setCurrentIndex(0 if self._navigator.follows_queue else 1)
        self.tabs.setMinimumWidth(190)
        return _stacked(styled(QFrame(), "bar"), self.tabs)

    def _connect(self, poller: ProjectPoller) -> None:
        self.tabs.currentChanged.connect(self._choose_order)
        self.queue.chosen.connect(self._serve)
        self.records.chosen.connect(self._open_record)
        self.records.listed.connect(self._set_listed_records)
        self.records.escape_pressed.connect(self.canvas.setFocus)
        self.details.note.editing_finished.connect(self.canvas.setFocus)
        self.details.entities.chosen.connect(self._go_to_entity)
        self.canvas.linking_changed.connect(self._show_linking)
        self.canvas.painted.connect(self._note_shown_sentences)
        self.canvas.painted.connect(self._schedule_refresh)
        self._editor_state.project_changed.connect(self._note_change)
        poller.queue_read.connect(self._show_queue)
        poller.repeats_read.connect(self.queue.show_repeats)
        poller.colleagues_worked.connect(self.records.refresh)
        poller.reconnected.connect(self.records.reload)

    def _show_page(self) -> None:
        page = self._editor_state.page
        record_id = page.record_id if page else None
        self.canvas.show_page(page, keep_place=record_id == self._record_id)
        if record_id is None or self._record_id is None:
            self.show_panels()
        self._record_id = record_id
        self.records.select_row(record_id)
        if page and page.spans:
            if self._centre.currentWidget() is not self.canvas:
                self._centre.setCurrentWidget(self.canvas)
                self.canvas.setFocus()
            return
        if page:
            action = tr("Next"), partial(self._menus.run, "confirm")
            self.empty.explain(
                tr("This record has no text"), tr("There is nothing to label."), action
            )
        elif "import" in self._menus.commands:
            advice = tr(
                "Drop text files, Word files, spreadsheets or a corpus folder on this window."
            )
            action = tr("Import records…"), partial(self._menus.run, "import")
            self.empty.explain(tr("No records yet"), advice, action)
        else:
            self.empty.explain(tr("No records yet"), tr("Ask the lead to import some."))
        self._centre.setCurrentWidget(self.empty)
        self.empty.button.setFocus()

    def _show_queue(self, items: list[QueueItem]) -> None:
        self.queue.show_items(items)
        self.queue.select_row(self._editor_state.sentence)
        if not is_in_use(self._editor_state.session):
            self._navigator.read_ahead(items)
        if self._navigator.reason is None:
            self._navigator.served = next(
                (one for one in items if one.sentence == self._editor_state.sentence),
                self._navigator.served,
            )
            self.header.refresh()

    def _choose_order(self, tab: int) -> None:
        self._navigator.follows_queue = tab == 0

    def _set_listed_records(self, ids: list[str]) -> None:
        self._navigator.records = ids

    def _show_linking(self) -> None:
        linking, prompt = self.canvas.linking, ""
        if linking and linking.keys:
            prompt = tr("Press the key beside the other entity, or click it. Esc cancels.")
        elif linking:
            prompt = tr("Let go on one of the outlined tags.")
        self.action_bar.show_prompt(prompt)

    def _go_to_entity(self, key: Mention) -> None:
        self.canvas.setFocus()
        if page := self._editor_state.page:
            with showing_errors(self):
                self._navigator.visit(TextPosition(page.record_id, key.fragments[0].start))
                select_entity(self._editor_state, Entity(*key))

    def _serve(self, item: QueueItem) -> None:
        self.canvas.setFocus()
        with showing_errors(self):
            self._navigator.serve(item)

    def _open_record(self, record_id: str) -> None:
        self.canvas.setFocus()
        with showing_errors(self):
            self._navigator.open_record(record_id)


def _stacked(pane: QWidget, *widgets: QWidget) -> QWidget:
    layout = QVBoxLayout(pane)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    for widget in widgets:
        layout.addWidget(widget, isinstance(widget, QStackedWidget))
    return pane
