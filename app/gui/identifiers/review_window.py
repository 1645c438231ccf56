"""The window in which a person accepts, dismisses and marks identifiers, and checks records."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QSplitter, QTabWidget, QVBoxLayout, QWidget

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr, translated
from app.gui.common.screen import fit_to_screen
from app.gui.common.tasks import run_task
from app.gui.identifiers.kinds import KINDS
from app.gui.identifiers.lists import RecordList, ValueList
from app.gui.identifiers.record_canvas import RecordCanvas
from app.gui.theme import plain_label, styled
from app.gui.widgets.controls import button, row_of
from app.gui.widgets.elided_label import ElidedLabel
from app.gui.widgets.key_button import KeyButton
from app.workflow.core.change import Change, Changed
from app.workflow.core.project import Project
from app.workflow.core.undo import undo
from app.workflow.identifiers import marking
from app.workflow.identifiers.review import Occurrence, Review, places_of
from app.workflow.identifiers.stored import RecordIdentifiers
from cner_model.identifiers import Identifier, Kind
from cner_model.text import Fragment

_MOST_WITHOUT_DIALOG = 100
"""A progress dialog would take the next key, so only a change to more records gets one."""


def open_review(context: WindowContext, parent: QWidget | None = None) -> "ReviewWindow | None":
    """Scan the project behind a progress bar, and show the review. Return None if cancelled."""
    parent, session = parent or context.widget, context.session
    work = partial(Review.read, session.project)
    review = run_task(parent, tr("Review identifiers"), work, session=session)
    if review is None:
        return None
    window = ReviewWindow(context, review, parent)
    if context.selected_text and context.current_sentence:
        window.show_record(context.current_sentence.record_id)
    window.open()
    return window


class ReviewWindow(QDialog):
    """In the list of values a key acts on a whole group, and in that of records on one place."""

    def __init__(self, context: WindowContext, review: Review, parent: QWidget) -> None:
        super().__init__(parent)
        self._context, self.review = context, review
        self._done: list[list[str]] = []
        """For each operation that can be undone here, the records that it changed."""
        self._has_changes = False
        self._place = 0
        self._record: RecordIdentifiers | None = None
        self.setWindowTitle(tr("Review identifiers"))
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fit_to_screen(self, 1280, 660)
        self.values, self.records = ValueList(review), RecordList(review)
        self.canvas = RecordCanvas(context.session.project.language)
        self.tabs = QTabWidget()
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.addTab(self.values, tr("1. Values"))
        self.tabs.addTab(self.records, tr("2. Records"))
        self.name, self.state = ElidedLabel("heading"), plain_label()
        self.position, self.progress = plain_label(role="muted"), plain_label(role="muted")
        self._make_buttons()
        self._lay_out()
        self.values.moved.connect(partial(self._show_place, 0))
        self.records.moved.connect(partial(self._show_place, 0))
        self.tabs.currentChanged.connect(self._change_tab)
        self.canvas.resized.connect(self._resize)
        self.canvas.selection_changed.connect(self._update_controls)
        self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._change_tab()

    @property
    def is_by_value(self) -> bool:
        return self.tabs.currentWidget() is self.values

    def show_record(self, record_id: str) -> None:
        self.tabs.setCurrentWidget(self.records)
        self.records.selectRow(self.records.ids.index(record_id))

    def done(self, result: int) -> None:
        super().done(result)
        if self._has_changes:
            self._context.apply_change(Change(changed=Changed.ANNOTATIONS))

    def _make_buttons(self) -> None:
        def key_button(
            text: str, keys: str, act: Callable[[], None], colour: str = ""
        ) -> KeyButton:
            made = KeyButton(text, keys.split()[0], colour=colour, primary=act == self._go)
            made.on_click(act)
            for key in keys.replace("←", "Left").replace("→", "Right").split():
                QShortcut(QKeySequence(key), self, made.click, autoRepeat=False)
            return made

        self.go = key_button("", "Enter Return", self._go)
        # Not Enter, or one press too many would check a record that nobody has read.
        self.read = key_button(
            tr("Read the records"), "R", lambda: self.tabs.setCurrentWidget(self.records)
        )
        self.dismiss = key_button("", "X Del", partial(self._dismiss, whole_group=True))
        self.only_here = key_button(
            tr("Dismiss only here"), "Shift+X", partial(self._dismiss, False)
        )
        self.uncheck = key_button(tr("Uncheck"), "U", self._uncheck)
        self.undo = key_button(tr("Undo"), "Ctrl+Z", self._undo)
        self.back = key_button("", "←", lambda: self._show_place(self._place - 1))
        self.on = key_button("", "→", lambda: self._show_place(self._place + 1))
        self.kinds = [
            key_button(translated(title), str(key), partial(self._mark, kind), colour=colour)
            for key, (kind, (title, colour)) in enumerate(KINDS.items(), 1)
        ]

    def _lay_out(self) -> None:
        right = QWidget()
        column = QVBoxLayout(right)
        column.setContentsMargins(8, 0, 0, 0)
        heading = row_of([self.name, self.state], [self.position, self.back, self.on])
        heading.setStretch(0, 1)
        column.addLayout(heading)
        column.addWidget(self.canvas, 1)
        hint = tr("To mark a missed identifier, select its words and press the key of its kind.")
        column.addWidget(plain_label(hint, "muted", wrap=True))
        kinds = row_of(self.kinds, [])
        kinds.setSpacing(2)
        column.addLayout(kinds)
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(self.tabs)
        splitter.addWidget(right)
        splitter.setSizes([520, 760])
        layout = QVBoxLayout(self)
        layout.addWidget(splitter, 1)
        actions = [self.go, self.dismiss, self.only_here, self.read, self.uncheck, self.undo]
        layout.addLayout(row_of(actions, [self.progress, button(tr("Close"), self.accept)]))

    def _change_tab(self) -> None:
        if self.is_by_value:
            self.values.refresh()
            self.values.view.setFocus()
        else:
            self.records.refresh(self.records.next_unchecked())
            self.records.setFocus()

    def _occurrences(self) -> list[Occurrence]:
        group = self.values.group if self.is_by_value else None
        return group.occurrences if group else []

    def _show_place(self, place: int) -> None:
        """Show one of the selected value's occurrences, or else the selected record."""
        occurrences, picked = self._occurrences(), None
        record_id = self._record and self._record.id
        if occurrences:
            self._place = place % len(occurrences)
            record_id, picked = occurrences[self._place]
        elif not self.is_by_value:
            record_id = self.records.record_id
        self._record = self.review.records.get(record_id or "")
        if self._record:
            self.canvas.show_record(self._record, self.review.states(self._record.id), picked)
        self._update_controls()

    def _targets(self, whole_group: bool = True) -> list[Occurrence]:
        """Return what a key acts on: the group, unless another identifier has been clicked."""
        picked, group = self.canvas.picked, self._occurrences()
        here = [Occurrence(self._record.id, picked)] if self._record and picked else []
        return group if whole_group and group and group[self._place] in here else here

    def _update_controls(self) -> None:
        record, places, targets = self._record, len(self._occurrences()), len(self._targets())
        is_checked = bool(record and record.is_checked)
        self.name.show_text(record.name if record else "")
        self.state.setText(
            "" if not record else tr("✓ Checked") if is_checked else tr("Not checked")
        )
        styled(self.state, "success" if is_checked else "warning")
        self.position.setText(tr("Place {n} of {all}", n=self._place + 1, all=places))
        for widget in (self.position, self.back, self.on, self.only_here):
            widget.setVisible(places > 1)
            widget.setEnabled(places > 1)
        by_value = self.is_by_value
        self.go.setText(_counted(tr("Accept"), targets) if by_value else tr("Checked, next record"))
        self.go.setEnabled(targets > 0 if by_value else record is not None)
        self.read.setVisible(by_value)
        self.dismiss.setText(_counted(tr("Dismiss"), targets))
        self.dismiss.setEnabled(targets > 0)
        self.uncheck.setVisible(is_checked and not self.is_by_value)
        self.uncheck.setEnabled(is_checked and not self.is_by_value)
        self.undo.setEnabled(bool(self._done))
        for one in (self.go, self.dismiss):
            one.updateGeometry()
        checked, total = self.review.checked, len(self.review.records)
        self.progress.setText(tr("Records checked: {n:,} of {all:,}", n=checked, all=total))

    def _go(self) -> None:
        if self.values.filter.hasFocus():
            self.values.view.setFocus()
        elif not self.is_by_value:
            self._check()
        else:
            self._decide(marking.accept, self._targets())

    def _check(self) -> None:
        """Check the record, once its end has been on the screen, and go to the next."""
        if self._record and not self.canvas.read_on():
            self._perform(partial(marking.check, record=self._record), [self._record.id])
            self.records.selectRow(self.records.next_unchecked())

    def _uncheck(self) -> None:
        if self._record:
            self._perform(partial(marking.uncheck, record_id=self._record.id), [self._record.id])

    def _dismiss(self, whole_group: bool) -> None:
        self._decide(marking.dismiss, self._targets(whole_group))

    def _mark(self, kind: Kind) -> None:
        if self._record and (span := self.canvas.selected_text):
            work = partial(marking.mark, record=self._record, new=Identifier(*span, kind))
            self._perform(work, [self._record.id])
        else:
            self._decide(marking.accept, self._targets(), kind)

    def _resize(self, old: Identifier | None, span: Fragment) -> None:
        if self._record and old:
            work = partial(marking.mark, record=self._record, new=Identifier(*span, old.kind))
            self._perform(work, [self._record.id])

    def _decide(
        self,
        decide: Callable[[Project, str, marking.Places], Change],
        occurrences: list[Occurrence],
        kind: Kind | None = None,
    ) -> None:
        places = places_of(occurrences, kind)
        self._perform(lambda project, annotator: decide(project, annotator, places), places)

    def _undo(self) -> None:
        self._perform(undo, self._done.pop(), is_undo=True)

    def _perform(
        self, work: Callable[[Project, str], Change], ids: Iterable[str], *, is_undo: bool = False
    ) -> None:
        session, ids = self._context.session, list(ids)

        def run(_: object) -> Change:
            change = work(session.project, session.annotator.id)
            self.review.update(ids)
            return change

        with showing_errors(self):
            is_long = len(ids) > _MOST_WITHOUT_DIALOG
            if run_task(self, self.windowTitle(), run, session=session) if is_long else run(None):
                self._has_changes = True
                self._done += [] if is_undo else [ids]
        if self.is_by_value:
            place = self._place
            if self.values.refresh():
                self._show_place(place)
        else:
            self.records.refresh(self.records.ids.index(ids[0]) if is_undo else None)


def _counted(action: str, places: int) -> str:
    return tr("{action} all {n:,}", action=action, n=places) if places > 1 else action
