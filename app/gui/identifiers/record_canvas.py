"""Draw one record with its identifiers, and let the mouse select text or one of them."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Signal

from app.gui.canvas.caret import sentence_at
from app.gui.canvas.column import MARGIN
from app.gui.canvas.content import Caption, DrawnEntity, DrawnSentence
from app.gui.canvas.painting import PaintState
from app.gui.canvas.selection import Selection, key_of
from app.gui.canvas.view import Canvas
from app.gui.common.i18n import tr, translated
from app.gui.identifiers.kinds import KINDS
from app.workflow.identifiers.review import State
from app.workflow.identifiers.stored import RecordIdentifiers, overlaps_any
from cner_model.identifiers import Identifier
from cner_model.text import Entity, Fragment, Language, Section
from cner_model.text.sentences import split_sentences

_ZOOM = 0.85
_DISMISSED_COLOUR = "#8a93a3"
_PARAGRAPH = 400


class _Page:
    """A record in paragraphs, which are quicker to read through than a line for each sentence."""

    sections: Sequence[Section] = ()

    def __init__(
        self,
        text: str,
        states: Sequence[tuple[State, Identifier]],
        language: Language,
        is_checked: bool = False,
    ) -> None:
        self.text, self.states, self._is_checked = text, states, is_checked
        self.spans: list[Fragment] = []
        for span in split_sentences(text, language):
            start, end = self.spans[-1] if self.spans else (-_PARAGRAPH, 0)
            if span.end - start < _PARAGRAPH and "\n" not in text[end : span.start]:
                self.spans[-1] = Fragment(start, span.end)
            else:
                self.spans.append(span)

    def sentence(self, index: int) -> DrawnSentence:
        span = self.spans[index]
        inside = [pair for pair in self.states if overlaps_any(pair[1], [span])]
        drawn = (_drawn(*pair) for pair in sorted(inside, key=lambda pair: pair[1]))
        return DrawnSentence(span, tuple(drawn), confirmed=self._is_checked)


class RecordCanvas(Canvas):
    """Shows a whole record. Found identifiers are drawn as suggestions, marked ones as entities."""

    selection_changed = Signal()
    resized = Signal(object, object)
    """Carries an identifier whose edge was dragged, and its new range."""

    def __init__(self, language: Language) -> None:
        super().__init__()
        self._language = language
        self._page = _Page("", (), language)
        self._record_id = ""
        self._chosen = Selection()
        self.set_zoom(_ZOOM)
        self.setAccessibleName(tr("Record"))
        self.selected.connect(self._select)
        self.edge_dropped.connect(lambda _, span: self.resized.emit(self.picked, span))

    @property
    def selected_text(self) -> Fragment | None:
        return next(iter(self._chosen.text_ranges), None)

    @property
    def picked(self) -> Identifier | None:
        """The selected identifier."""
        spans = (one for _, one in self._page.states)
        return next(
            (one for one in spans if key_of(_entity(one)) == self._chosen.selected_key), None
        )

    def show_record(
        self,
        record: RecordIdentifiers,
        states: Sequence[tuple[State, Identifier]],
        picked: Identifier | None = None,
    ) -> None:
        """Show a record at the picked identifier, or else a new record at its top."""
        is_same, self._record_id = record.id == self._record_id, record.id
        self._page = _Page(record.text, states, self._language, record.is_checked)
        self.show_page(self._page, keep_place=is_same)
        if self.column and not is_same:
            self.column.place(0, MARGIN)
        if picked is None:
            self._select(Selection(), 0)
            return
        chosen = Selection.at(picked.start).with_entity_selected(key_of(_entity(picked)))
        self._select(chosen, sentence_at(self._page.spans, picked.start))
        self.reveal_caret()

    def read_on(self) -> bool:
        """Scroll down a page, unless the end is in sight. Return whether it scrolled."""
        if self.column is None or not self._page.spans:
            return False
        last = self.column.placed(len(self._page.spans) - 1)
        end = last and last.top + last.layout.caret(self._page.spans[-1].end).bottom()
        if end is not None and end <= self.column.height:
            return False
        self.column.scroll_by(0.85 * self.column.height)
        self.viewport().update()
        return True

    def _select(self, selection: Selection, index: int) -> None:
        self._chosen = selection
        self.show_selection(selection, index)
        self.selection_changed.emit()

    def _paint_state(self) -> PaintState:
        # The editor dims all but the sentence that is being worked on. Here all are to be read.
        state = super()._paint_state()
        theme = replace(state.theme, muted=state.theme.text, window=state.theme.surface)
        return replace(state, theme=theme)


def _entity(one: Identifier) -> Entity:
    return Entity.at(one.kind.value, (one.start, one.end))


def _drawn(state: State, one: Identifier) -> DrawnEntity:
    title, colour = KINDS[one.kind]
    caption = Caption(translated(title))
    if state == State.DISMISSED:
        caption, colour = Caption(tr("Dismissed")), _DISMISSED_COLOUR
    return DrawnEntity(_entity(one), state != State.MARKED, colour, caption, caption)
