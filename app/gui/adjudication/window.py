"""The adjudication window."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QHBoxLayout,
    QStackedLayout,
    QVBoxLayout,
    QWidget,
)

from app.gui.adjudication import editing, keys
from app.gui.adjudication.drawing import drawn_ruling, drawn_version
from app.gui.adjudication.layer_table import LayerTable
from app.gui.adjudication.stack import (
    NAME_WIDTH,
    RulingCanvas,
    RulingPage,
    VersionStack,
    VersionStrip,
)
from app.gui.adjudication.state import AdjudicationState, Position
from app.gui.canvas.caret import sentence_at
from app.gui.canvas.metrics import Metrics
from app.gui.canvas.selection import Selection
from app.gui.common import preferences
from app.gui.common.captions import Captions
from app.gui.common.context import WindowContext
from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr, translated
from app.gui.common.screen import fit_to_screen
from app.gui.common.tasks import run_task
from app.gui.theme import plain_label, plain_tip
from app.gui.widgets.controls import row_of
from app.gui.widgets.elided_label import ElidedLabel
from app.gui.widgets.empty_state import EmptyState
from app.gui.widgets.flow import Flow
from app.gui.widgets.key_button import KeyButton
from app.workflow.team.disputes import Dispute, count_waiting, find_disputes
from cner_model.text import Mention


def show_disputes(context: WindowContext) -> None:
    """Find the project's disputes, and open the adjudication window on them."""
    project = context.session.project
    found = run_task(
        context.widget, tr("Adjudication"), partial(find_disputes, project), session=context.session
    )
    if found is not None:
        window = AdjudicationWindow(context, found)
        window.exec()
        window.deleteLater()


class AdjudicationWindow(QDialog):
    """Shows one dispute at a time, with its versions, the ruling and the keys."""

    def __init__(self, context: WindowContext, disputes: Sequence[Dispute]) -> None:
        super().__init__(context.widget, Qt.WindowType.Window)
        self.adjudication = AdjudicationState(context.session, disputes)
        self.adjudication.changed.connect(context.apply_change)
        self._captions = Captions(context.session.labels, context.session.relation_types)
        self._metrics = Metrics(preferences.ZOOM_PERCENT.get() / 100)
        self._shown_dispute: Dispute | None = None
        with context.session.project.read() as connection:
            self._waiting_records = count_waiting(connection)
        self.setWindowTitle(tr("Adjudication"))
        self.record, self.count = ElidedLabel("subtitle"), plain_label("", "muted")
        self.include_adjudicated = QCheckBox(tr("Show adjudicated sentences too"))
        self.hint, self.empty = ElidedLabel("muted"), EmptyState()
        self.versions = VersionStack()
        self.layers = LayerTable(self._captions)
        self.canvas = RulingCanvas()
        self.canvas.set_zoom(self._metrics.zoom)
        self._lay_out()
        self._connect()
        fit_to_screen(self, 1240, 760)
        self._refresh()

    def reject(self) -> None:
        """Deselect on Esc if something is selected, and otherwise close the window."""
        selection = self.adjudication.selection
        if self.adjudication.position and (
            selection.text_ranges or selection.selected_key or selection.relation_key
        ):
            self._select(Selection.at(selection.caret))
        else:
            super().reject()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().reject()

    def _lay_out(self) -> None:
        save = KeyButton(tr("Save as shown"), "Enter", primary=True)
        save.on_click(partial(self._run, AdjudicationState.save))
        self._bind(("Return", "Enter"), AdjudicationState.save)
        name = plain_label(tr("Ruling"), "heading")
        name.setFixedWidth(NAME_WIDTH)
        name.setContentsMargins(10, 16, 0, 0)
        ruling = QHBoxLayout()
        ruling.setSpacing(0)
        ruling.addWidget(name, 0, Qt.AlignmentFlag.AlignTop)
        ruling.addWidget(self.canvas)
        sheet = QWidget()
        work = QVBoxLayout(sheet)
        work.setContentsMargins(0, 0, 0, 0)
        work.addWidget(self.versions)
        work.addWidget(self.layers)
        work.addLayout(ruling, 1)
        work.addWidget(self._buttons(keys.editing_keys(self.adjudication.session.labels)))
        foot = QHBoxLayout()
        foot.addWidget(self._buttons(keys.deciding_keys()), 1)
        foot.addWidget(save)
        work.addLayout(foot)
        self._pages = QStackedLayout()
        for page in (sheet, self.empty):
            self._pages.addWidget(page)
        layout = QVBoxLayout(self)
        layout.addLayout(row_of([self.record], [self.count, self.include_adjudicated]))
        layout.addLayout(self._pages, 1)
        layout.addWidget(self.hint)

    def _connect(self) -> None:
        # The canvas keeps the focus, so that no input method takes the letter keys.
        for widget in (self.include_adjudicated, self.versions):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.include_adjudicated.toggled.connect(
            lambda on: self._run(lambda one: one.show_adjudicated(on))
        )
        self.layers.difference_clicked.connect(
            lambda index: self._run(lambda one: one.select_difference(index))
        )
        self.canvas.selected.connect(lambda selection, _: self._select(selection))
        self.canvas.edge_dropped.connect(
            lambda edge_handle, to: self._run(lambda one: editing.move_edge(one, edge_handle, to))
        )

    def _buttons(self, table: Iterable[keys.Key]) -> Flow:
        buttons = []
        for key in table:
            self._bind(key.keys, key.run)
            if key.title:
                buttons.append(KeyButton(key.title, key.keys[0], colour=key.colour))
                buttons[-1].on_click(partial(self._run, key.run))
        return Flow(buttons)

    def _bind(self, sequences: Iterable[str], act: Callable[[AdjudicationState], None]) -> None:
        for sequence in filter(None, sequences):
            # A key that is held down must not decide differences that nobody has read.
            shortcut = QShortcut(QKeySequence(sequence), self, autoRepeat=False)
            shortcut.activated.connect(partial(self._run, act))

    def _run(self, act: Callable[[AdjudicationState], None]) -> None:
        self.adjudication.hint = None
        with showing_errors(self):
            act(self.adjudication)
        with showing_errors(self):
            self._refresh()

    def _select(self, selection: Selection) -> None:
        self.adjudication.selection = selection
        self.canvas.show_selection(selection, self.canvas.disputed)

    def _refresh(self) -> None:
        adjudication = self.adjudication
        position, dispute = adjudication.position, adjudication.dispute
        self.count.setText(tr("Open disputes: {count}", count=adjudication.open_count))
        self._pages.setCurrentIndex(0 if position else 1)
        self.record.show_text(dispute.record_name if dispute else "")
        self.hint.show_text(
            translated(adjudication.hint) if adjudication.hint else _instructions(position)
        )
        if position is None or dispute is None:
            self._show_empty_state()
            return
        is_new = dispute != self._shown_dispute
        if is_new:
            self._show_versions(dispute, position)
        for strip in self.versions.strips:
            strip.position = position
            strip.update()
        self.layers.show_differences(dispute, position)
        self._show_ruling(dispute, position, is_new)

    def _show_empty_state(self) -> None:
        advice = tr("Every sentence that two people confirmed is unanimous or adjudicated.")
        if self._waiting_records:
            advice = tr(
                "Records that one of their two annotators has not finished: {count}. Their "
                "disputes will appear when both have finished.",
                count=self._waiting_records,
            )
        self.empty.explain(tr("No open disputes"), advice, (tr("Close"), self.accept))

    def _show_versions(self, dispute: Dispute, position: Position) -> None:
        agreed = {Mention(entity.label, entity.fragments) for entity in position.ruling.agreed}
        self._shown_dispute, strips = dispute, []
        for number, opinion in enumerate(dispute.opinions):
            sentence = drawn_version(self._captions, dispute, number, position.ruling)
            strip = VersionStrip(dispute.text, sentence, agreed, self._metrics, position)
            strip.difference_clicked.connect(
                lambda index: self._run(lambda one: one.select_difference(index))
            )
            remark = tr("merge conflict") if opinion.set_aside else ""
            strip.set_author(self._version_button(opinion.name, number), remark)
            strips.append(strip)
        self.versions.show_strips(strips)

    def _version_button(self, name: str, number: int) -> KeyButton:
        button = KeyButton(name, keys.VERSION_KEYS[number : number + 1])
        button.setToolTip(plain_tip(tr("Use the version by {name}", name=name)))
        button.on_click(partial(self._run, partial(keys.choose_version, opinion=number)))
        return button

    def _show_ruling(self, dispute: Dispute, position: Position, is_new: bool) -> None:
        outline = self.adjudication.session.outline(dispute.sentence.record_id)
        spans = [sentence.span for sentence in outline.sentences]
        drawn = drawn_ruling(self._captions, dispute, position.ruling)
        canvas = self.canvas
        canvas.position, canvas.disputed = position, sentence_at(spans, dispute.sentence.span.start)
        page = RulingPage(dispute.text, spans, outline.record.sections, drawn)
        canvas.show_page(page, keep_place=not is_new)
        self._select(self.adjudication.selection)
        if is_new:
            canvas.reveal_sentence()
        canvas.setFocus()


def _instructions(position: Position | None) -> str:
    if position is None:
        return ""
    if not position.ruling.undecided:
        return tr("Edit the ruling if you wish, then press Enter.")
    return tr(
        "Difference {number} of {count}. Press the key beside the right version, with "
        "Shift to use it for the whole sentence, or edit the ruling.",
        number=position.difference + 1,
        count=len(position.ruling.differences),
    )
