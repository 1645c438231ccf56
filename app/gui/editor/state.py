"""The editor's state, which the actions change and the widgets show."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Flag, auto
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from app.gui.canvas.caret import sentence_at
from app.gui.canvas.selection import Selection, key_of
from app.gui.editor.page import RecordPage, relation_key
from app.gui.editor.stopwatch import Stopwatch
from app.workflow.annotation.browse import has_record
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.change import Change, Changed
from app.workflow.core.rows import Sentence
from app.workflow.suggestions.annotations import Annotation, RelationView, SentenceView
from cner_model.text import Message

_NEAR = 3


class StateChange(Flag):
    """Flags that say which parts of the editor's state have changed."""

    SELECTION = auto()
    CARET = auto()
    """A key moved the caret, which may need scrolling into view."""
    JUMP = auto()
    """The editor jumped to another sentence."""
    CONTENT = auto()
    PAGE = auto()
    LABELS = auto()
    """The labels, the types of relation or the labels that take codes have changed."""


class TextPosition(NamedTuple):
    record_id: str
    offset: int


class EditorState(QObject):
    """The open record, the current sentence and the selection.

    It has no widgets. The window listens to its signals.
    """

    updated = Signal(object)
    """Carries the `StateChange` that says what to redraw."""
    project_changed = Signal(object)
    """Carries the `Change` of an operation that was stored."""
    hinted = Signal(object)
    """Carries a `Message` for the status bar."""
    page_preloaded = Signal(object, int)
    """Carries the `RecordPage` and the index of the sentence that is likely to be shown next."""

    def __init__(self, session: AnnotationSession) -> None:
        super().__init__()
        self.session = session
        self.page: RecordPage | None = None
        self.index = 0
        self.selection = Selection()
        self.stopwatch = Stopwatch()
        self.has_newer_model = False
        """True if a new model arrived after the current sentence got its suggestions."""
        self._shown_definitions = self._definitions
        self._preloaded: RecordPage | None = None
        self._is_advancing = False

    @property
    def sentence(self) -> Sentence | None:
        return self.page.sentences[self.index] if self.page and self.page.sentences else None

    @property
    def view(self) -> SentenceView | None:
        if not (self.page and self.page.sentences):
            return None
        return (self._is_advancing and self.page.last_read(self.index)) or self.page.view(
            self.index
        )

    @property
    def position(self) -> TextPosition | None:
        sentence = self.sentence
        return (
            TextPosition(self.page.record_id, sentence.span.start if sentence else 0)
            if self.page
            else None
        )

    @property
    def annotations(self) -> list[Annotation]:
        """The entities and suggestions in the current sentence and in any with selected text."""
        page = self.page
        near = (one for index in self._near() for one in page.annotations(index)) if page else ()
        return list({key_of(one.entity): one for one in near}.values())

    @property
    def selected_annotation(self) -> Annotation | None:
        return self.selection.selected_key and self.selection.selected_entity(self.annotations)

    @property
    def relations(self) -> tuple[RelationView, ...]:
        """The relations and suggested ones that have an end in the current sentence."""
        return view.relations if (view := self.view) else ()

    @property
    def selected_relation(self) -> RelationView | None:
        key = self.selection.relation_key
        return key and next((one for one in self.relations if relation_key(one) == key), None)

    @property
    def targets(self) -> list[Annotation]:
        """The entities and suggestions that a command applies to."""
        return self.selection.targets(self.annotations)

    @property
    def has_new_definitions(self) -> bool:
        """Whether the labels or the other layers' settings have changed since they were shown."""
        return self._shown_definitions != self._definitions

    def show_hint(self, hint: Message) -> None:
        self.hinted.emit(hint)

    def go_to(self, position: TextPosition) -> None:
        update = StateChange.JUMP | StateChange.CONTENT
        if self.page is None or self.page.record_id != position.record_id:
            ready, self._preloaded = self._preloaded, None
            is_ready = ready and ready.record_id == position.record_id
            self.page = (
                ready if ready and is_ready else RecordPage(self.session, position.record_id)
            )
            update |= StateChange.PAGE
        self._focus(sentence_at(self.page.spans, position.offset))
        self.selection = Selection.at(self.sentence.span.start if self.sentence else 0)
        self.updated.emit(update)

    @contextmanager
    def advancing(self) -> Iterator[None]:
        """Show the next sentence as it was read ahead, so that Enter does not wait for it.

        It is read again just after it is painted, and before any action on it.
        """
        self._is_advancing = True
        try:
            yield
        finally:
            self._is_advancing = False

    def preload(self, position: TextPosition) -> None:
        """Read the sentences round the position that is likely to be shown next."""
        page = self.page
        if page is None or page.record_id != position.record_id:
            if self._preloaded is None or self._preloaded.record_id != position.record_id:
                self._preloaded = RecordPage(self.session, position.record_id)
            page = self._preloaded
        index = sentence_at(page.spans, position.offset)
        page.read_around(index)
        self.page_preloaded.emit(page, index)

    def select(
        self,
        selection: Selection,
        index: int | None = None,
        update: StateChange = StateChange.SELECTION,
    ) -> None:
        """Set the selection, and make the sentence at `index` the current one."""
        if index is not None and index != self.index:
            self._focus(index)
            # A forgotten pin would tie the next entity to another sentence.
            selection = replace(selection, pinned=())
            update |= StateChange.CONTENT
        self.selection = selection
        self.updated.emit(update)

    def apply(self, change: Change) -> None:
        """Update the state after a stored change, and redraw."""
        self.updated.emit(self.apply_without_redraw(change))

    def apply_without_redraw(self, change: Change) -> StateChange:
        """Update the state after a stored change, and return what the caller must redraw."""
        self.session.notice(change)
        update = StateChange.CONTENT
        if self._preloaded and self._preloaded.record_id in change.ranges:
            self._preloaded = None
        if change.affects(Changed.SENTENCES | Changed.LABELS | Changed.RECORDS):
            update |= self._reload()
        elif self.page:
            self.page.mark_stale()
            if change.affects(Changed.CONFIRMATIONS):
                self._update_confirmed(self.page, change)
        if change:
            self.project_changed.emit(change)
        return update

    def reload(self) -> None:
        """Read the record again, and stay at the same position."""
        self.updated.emit(self._reload())

    def refresh(self) -> None:
        """Read the sentences again, as after a new model, and redraw."""
        self._preloaded = None
        if self.page:
            self.page.clear_cache()
        self.updated.emit(StateChange.CONTENT)

    def renew_suggestions(self) -> None:
        """Show the newest model's suggestions in the current sentence too."""
        self.session.focus(None)
        self._focus(self.index)
        self.updated.emit(StateChange.CONTENT)

    @property
    def _definitions(self) -> object:
        return self.session.labels, self.session.layer_settings

    def _reload(self) -> StateChange:
        self._preloaded = None
        update = StateChange.CONTENT | StateChange.PAGE
        if self.has_new_definitions:
            self._shown_definitions = self._definitions
            update |= StateChange.LABELS
        if before := self.page:
            is_there = has_record(self.session, before.record_id)
            self.page = RecordPage(self.session, before.record_id) if is_there else None
            if self.page is None:
                self._focus(0)
            elif self.page.spans != before.spans:
                self._focus(sentence_at(self.page.spans, self.selection.caret))
            else:
                self.page.shown = before.shown
        return update

    def _update_confirmed(self, page: RecordPage, change: Change) -> None:
        # The outline is slow to read, and the sentences on the screen are read again anyway.
        # A relation's range reaches into the next sentence, though that is not being confirmed.
        touched = change.ranges.get(page.record_id, ())
        edges = (
            sentence_at(page.spans, edge) for start, end in touched for edge in (start, end - 1)
        )
        if not (self.sentence and all(abs(index - self.index) <= _NEAR for index in edges)):
            page.update_confirmed(self.session.outline(page.record_id))

    def _focus(self, index: int) -> None:
        self.index, self.has_newer_model = index, False
        self.session.focus(self.sentence)
        self.stopwatch.switch_to(self.sentence)
        if self.page:
            # The session fixes a sentence's suggestions when it is first read as the current one.
            self.page.mark_stale()

    def _near(self) -> list[int]:
        if not (self.page and self.page.spans):
            return []
        spans, selection = self.page.spans, self.selection
        touched = [
            *selection.text_ranges,
            *(selection.selected_key.fragments[:1] if selection.selected_key else ()),
        ]
        ranges = (
            range(sentence_at(spans, start), sentence_at(spans, end - 1) + 1)
            for start, end in touched
        )
        return sorted({self.index}.union(*ranges))
