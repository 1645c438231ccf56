"""The list of the open record's entities, in the details panel."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QStyledItemDelegate, QStyleOptionViewItem

from app.gui.canvas.selection import following, key_of
from app.gui.common.attributes import AttributeChoice
from app.gui.common.background import BackgroundRunner
from app.gui.common.i18n import tr
from app.gui.editor.panels.row_list import Index, RowList, draw_line, draw_row_background
from app.gui.editor.state import EditorState
from app.gui.theme import current_theme, plain_tip
from app.gui.theme.drawing import RIGHT, draw_rounded_rect
from app.gui.widgets.empty_state import EmptyState
from app.workflow.annotation.browse import record_entities
from app.workflow.annotation.session import AnnotationSession
from cner_model.text import Entity, Label, Mention

_PAUSE_MILLISECONDS = 600


class Term(NamedTuple):
    """The entities of a record that have the same label, words and attribute values."""

    label: Label
    words: str
    choices: tuple[AttributeChoice, ...]
    mentions: list[Mention]

    @property
    def title(self) -> str:
        return "  ".join([self.words, *(one.caption for one in self.choices)])


def terms_of(entities: Sequence[Entity], text: str, labels: Sequence[Label]) -> list[Term]:
    """Group entities into terms, in the order of the labels and then of the text."""
    terms: dict[Hashable, Term] = {}
    by_id = {label.id: label for label in labels}
    for one in (entity for entity in entities if entity.label in by_id):
        words = one.surface(text)
        choices = tuple(AttributeChoice(*pair) for pair in sorted(one.attributes.items()))
        # A line break inside a term does not make it another term.
        same = one.label, "".join(words.split()), choices
        term = terms.setdefault(same, Term(by_id[one.label], words, choices, []))
        term.mentions.append(key_of(one))
    return [term for label in labels for term in terms.values() if term.label is label]


class EntityList(QStackedWidget):
    """Lists the record's terms. It reads them only while it is visible, when the user pauses."""

    chosen = Signal(object)
    """Carries the key of the entity to go to."""

    def __init__(self, editor_state: EditorState, background: BackgroundRunner) -> None:
        super().__init__()
        self._editor_state = editor_state
        self._background = background
        self._record_id: str | None = None
        self.model = _TermModel()
        self.rows = RowList(self.model, _TermDelegate(self.model), 28)
        self.rows.clicked.connect(lambda index: self._choose(self.model.terms[index.row()]))
        empty = EmptyState()
        empty.explain("", tr("This record has no entities yet."))
        self.addWidget(self.rows)
        self.addWidget(empty)
        self.pause = QTimer(self, interval=_PAUSE_MILLISECONDS, singleShot=True)
        self.pause.timeout.connect(self._read)

    def refresh(self) -> None:
        page = self._editor_state.page
        if not self.isVisible():
            return
        if page and page.record_id != self._record_id:
            self.model.replace([])
            self._read()
        else:
            self.pause.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._read()

    def _read(self) -> None:
        if page := self._editor_state.page:
            self._record_id = page.record_id
            read = partial(_read_terms, self._editor_state.session, page.record_id, page.text)
            self._background.submit("entities", read, partial(self._show, page.record_id))

    def _show(self, record_id: str, terms: list[Term]) -> None:
        if record_id == self._record_id:
            self.setCurrentIndex(0 if terms else 1)
            if terms != self.model.terms:
                self.model.replace(terms)

    def _choose(self, term: Term) -> None:
        self.chosen.emit(following(term.mentions, self._editor_state.selection.selected_key))


def _read_terms(session: AnnotationSession, record_id: str, text: str) -> list[Term]:
    return terms_of(record_entities(session, record_id, text), text, session.labels)


class _TermModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.terms: list[Term] = []

    def replace(self, terms: list[Term]) -> None:
        self.beginResetModel()
        self.terms = terms
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.terms)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        term = self.terms[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_tip(f"{term.title}\n{term.label.name}")
        return term.title if role == Qt.ItemDataRole.DisplayRole else None


class _TermDelegate(QStyledItemDelegate):
    """Paints a term's colour, words and values, and its label and count at the right."""

    def __init__(self, model: _TermModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        term, theme = self._model.terms[index.row()], current_theme()
        box = draw_row_background(painter, option)
        swatch = QRectF(box.left(), box.center().y() - 4, 10, 10)
        draw_rounded_rect(painter, swatch, QColor(theme.fill_colours(term.label.colour)[0]))
        count = f" \N{MULTIPLICATION SIGN}{len(term.mentions)}" * (len(term.mentions) > 1)
        metrics = painter.fontMetrics()
        aside = metrics.elidedText(term.label.name, Qt.TextElideMode.ElideRight, 60) + count
        painter.setPen(QColor(theme.muted))
        painter.drawText(box, RIGHT, aside)
        colour = theme.danger if any(one.negates for one in term.choices) else theme.text
        room = box.adjusted(16, 0, -metrics.horizontalAdvance(aside) - 6, 0)
        draw_line(painter, room, term.title, colour)
