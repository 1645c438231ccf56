"""The card under the review list."""

from collections.abc import Mapping, Sequence
from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from app.gui.common.i18n import tr, translated
from app.gui.dashboard.cards import Card, in_scroll_area
from app.gui.theme import current_theme, plain_label, styled
from app.gui.widgets.table_view import format_cell, highlight_colour
from app.workflow.reports.tables.review import asked, evidence_of
from app.workflow.reports.tables.table import Excerpt, described
from app.workflow.review.gold_scan import SentenceLocation
from app.workflow.review.review_list import LikelyError, Question
from cner_model.text import Label

_LINES = 4.4


class ReviewDetail(Card):
    """Shows the selected question or likely mistake, with the buttons that resolve it."""

    def __init__(self) -> None:
        super().__init__("")
        self._entry: Question | LikelyError | None = None
        self._unsent: dict[object, str] = {}
        self._places: Sequence[SentenceLocation] = ()
        self.sentence, self.reason = _Sentence(), plain_label(wrap=True)
        self.places = QComboBox(minimumContentsLength=18)
        self.places.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.answer = QLineEdit(placeholderText=tr("Your answer, which the annotator will see"))
        self.open = QPushButton(tr("Open the sentence"))
        self.dismiss, self.remove = (
            QPushButton(tr("The labels are right")),
            QPushButton(tr("Remove the flag")),
        )
        self.correct = QPushButton(tr("Use the alternative"))
        self.send = styled(QPushButton(tr("Send the answer")), "primary")
        self.answer.textChanged.connect(lambda text: self.send.setEnabled(bool(text.strip())))
        self.send.setEnabled(False)
        self.body.addWidget(self._reading_pane())
        self.body.addLayout(self._actions())
        self.hide()

    @property
    def place(self) -> SentenceLocation:
        return self._places[self.places.currentIndex()]

    def show_entry(self, entry: Question | LikelyError | None, labels: Mapping[str, Label]) -> None:
        is_new = not (entry and self._entry and entry.key == self._entry.key)
        if is_new and isinstance(left := self._entry, Question) and self.answer.isModified():
            self._unsent[left.key] = self.answer.text()
        self._entry = entry
        self.setVisible(entry is not None)
        for widget in (self.answer, self.send, self.remove):
            widget.setVisible(isinstance(entry, Question))
        for widget in (self.correct, self.dismiss):
            widget.setVisible(isinstance(entry, LikelyError))
        styled(self.reason, "muted" if isinstance(entry, LikelyError) else "")
        if isinstance(entry, Question):
            self._show(tr("Flagged"), Excerpt(entry.sentence), translated(asked(entry)))
            self._show_places([entry.place])
            # A reload must not wipe an answer that is being typed.
            if is_new:
                typed = self._unsent.pop(entry.key, None)
                self.answer.setText(entry.answer if typed is None else typed)
                self.answer.setModified(typed is not None)
        elif entry:
            text, difference = entry.copies[0].text, entry.difference
            sides = (
                described(labels, text, side) for side in (difference.found, difference.expected)
            )
            excerpt = Excerpt(text, difference.fragments)
            self._show(
                "  →  ".join(map(format_cell, sides)), excerpt, translated(evidence_of(entry))
            )
            self._show_places([sentence.place for sentence in entry.copies])

    def _show(self, title: str, excerpt: Excerpt, reason: str) -> None:
        self.title.setText(" ".join(title.splitlines()))
        self.sentence.show_excerpt(excerpt)
        self.reason.setText(reason)

    def _show_places(self, places: Sequence[SentenceLocation]) -> None:
        if places != self._places:
            self._places = places
            self.places.clear()
            self.places.addItems([place.record_name for place in places])
        is_repeated = len(places) > 1
        self.places.setVisible(is_repeated)
        self.hint.setText(
            tr("Applies to {count} identical sentences", count=len(places))
            if is_repeated
            else places[0].record_name
        )

    def _reading_pane(self) -> QWidget:
        pane = QWidget()
        lines = QVBoxLayout(pane)
        lines.setContentsMargins(0, 0, 0, 0)
        lines.addWidget(self.sentence)
        lines.addWidget(self.reason)
        lines.addStretch()
        area = in_scroll_area(pane)
        area.setFixedHeight(round(self.fontMetrics().height() * _LINES))
        return area

    def _actions(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.addWidget(self.open)
        row.addWidget(self.places)
        row.addWidget(self.answer, 100)
        row.addStretch(1)
        for action in (self.send, self.remove, self.dismiss, self.correct):
            row.addWidget(action)
        return row


class _Sentence(QLabel):
    """Shows a sentence with highlighted fragments. The record's text is escaped."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self._excerpt = Excerpt("")

    def show_excerpt(self, excerpt: Excerpt) -> None:
        self._excerpt = excerpt
        marked = f"<span style='background:{highlight_colour(current_theme()).name()}'>{{}}</span>"
        body = "".join(
            marked.format(escape(text)) if is_marked else escape(text)
            for text, is_marked in excerpt.pieces()
        )
        self.setText(f"<p style='white-space:pre-wrap; font-size:large'>{body}</p>")

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self.show_excerpt(self._excerpt)
