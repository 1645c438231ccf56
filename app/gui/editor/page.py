"""The open record, with a cache of its sentences."""

from collections.abc import Iterable
from math import exp

from app.gui.canvas.caret import sentence_at
from app.gui.canvas.content import DrawnEntity, DrawnRelation, DrawnSentence
from app.gui.canvas.selection import RelationKey, key_of
from app.gui.common import preferences
from app.gui.common.captions import Captions
from app.gui.common.tasks import is_in_use
from app.workflow.annotation.browse import earliest_reaching
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.rows import FlagKind
from app.workflow.suggestions.annotations import (
    Annotation,
    CodeView,
    RecordOutline,
    RelationView,
    SentenceView,
)
from cner_model.text import CnerError, Fragment, Mention
from cner_model.text.links import Concept

_READ_BEFORE, _READ_AFTER = 3, 7
_VIEWS_KEPT = 400


def relation_key(relation: RelationView) -> RelationKey:
    return RelationKey(relation.type, key_of(relation.head.entity), key_of(relation.tail.entity))


class RecordPage:
    """Reads a record's sentences a screenful at a time, and gives them to the canvas."""

    def __init__(self, session: AnnotationSession, record_id: str) -> None:
        outline = session.outline(record_id)
        self._session = session
        self.captions = Captions(
            session.labels,
            session.relation_types,
            shows_confidence=preferences.SHADES_UNCERTAINTY.get(),
        )
        self.record_id = record_id
        self.name = outline.record.name
        self.patient, self.metadata = outline.record.patient, outline.record.metadata
        self.text = outline.record.text
        self.sections = outline.record.sections
        self.sentences = outline.sentences
        self.spans = [sentence.span for sentence in outline.sentences]
        self.update_confirmed(outline)
        self.shown: set[int] = set()
        """The indices of the sentences that have been on the screen."""
        self.read_error: CnerError | None = None
        """The error from the last read. It is kept rather than raised, so that painting goes on."""
        self._views: dict[int, SentenceView] = {}
        self._fresh: set[int] = set()
        self._hurried: set[int] = set()
        """The fresh sentences whose suggested relations have yet to follow the last edit."""
        self._crossing: dict[int, list[Annotation]] = {}
        self._drawn: dict[int, DrawnSentence] = {}

    def update_confirmed(self, outline: RecordOutline) -> None:
        self.confirmed = {
            index for index, one in enumerate(self.sentences) if one.id in outline.finished
        }

    def note_confirmed(self, views: Iterable[SentenceView]) -> None:
        """Count sentences that were just confirmed, without reading them again."""
        self.confirmed.update(sentence_at(self.spans, view.sentence.span.start) for view in views)

    def clear_cache(self) -> None:
        self.mark_stale()
        self._views.clear()
        self._crossing.clear()
        self._drawn.clear()

    def mark_stale(self) -> None:
        """Mark all cached sentences as stale, because an edit can change any suggestion.

        Stale sentences are still drawn until `read_stale`, so that a key does not wait for the
        whole screen. They are never edited, because `view` and `annotations` read them again.
        """
        self._fresh.clear()
        self.read_error = None

    def stale(self, indices: Iterable[int]) -> list[int]:
        """Return those of the indices that need to be read again."""
        settled = self._fresh - self._hurried
        return [] if self.read_error else [index for index in indices if index not in settled]

    def unread(self, indices: Iterable[int]) -> list[int]:
        return [index for index in indices if index not in self._views]

    def read_stale(self, indices: Iterable[int]) -> None:
        if stale := self.stale(indices):
            self._read(stale[0], stale[-1])

    def read_around(self, index: int) -> None:
        if len(self._views) > _VIEWS_KEPT:
            self.clear_cache()
        near = range(max(0, index - _READ_BEFORE), min(len(self.spans), index + _READ_AFTER))
        self.read_stale(self.unread(near))

    def view(self, index: int) -> SentenceView | None:
        """Return a sentence's up-to-date view, or None if it cannot be read."""
        if index not in self._views:
            self.read_around(index)
        if not (index in self._fresh or self.read_error):
            self._read(index, index, hurry=bool(self._session.relation_types))
        return self._views.get(index) if index in self._fresh else None

    def last_read(self, index: int) -> SentenceView | None:
        """Return a sentence's view as it was last read, which may be stale."""
        return self._views.get(index)

    def annotations(self, index: int) -> list[Annotation]:
        """Return a sentence's entities and suggestions, with any that start in earlier ones."""
        return self._annotations(index) if self.view(index) else []

    def find(self, key: Mention) -> Annotation | None:
        """Return the entity or suggestion with a key, in whichever sentence it is."""
        found = self.annotations(sentence_at(self.spans, key.fragments[0].start))
        return next((one for one in found if key_of(one.entity) == key), None)

    def codes_for(self, annotation: Annotation) -> list[CodeView]:
        view = self.view(sentence_at(self.spans, annotation.entity.start))
        return view.codes_for(annotation) if view else []

    def options_for(self, annotation: Annotation) -> list[CodeView]:
        view = self.view(sentence_at(self.spans, annotation.entity.start))
        return view.options_for(annotation) if view else []

    def sentence(self, index: int) -> DrawnSentence:
        """Return a sentence for the canvas to draw."""
        view = self._views.get(index)
        if view is None and not is_in_use(self._session):
            view = self.view(index)
        if view is None:
            return DrawnSentence(self.spans[index], confirmed=index in self.confirmed)
        if index not in self._drawn:
            self._drawn[index] = DrawnSentence(
                view.sentence.span,
                tuple(self._drawn_entity(one, view) for one in self._annotations(index)),
                view.finished,
                view.flag(FlagKind.QUESTION) is not None,
                # Entropy in nats: an even split between two tags shades by half.
                [1 - exp(-nats) for nats in view.entropy],
                tuple(map(self._drawn_relation, view.relations)),
            )
        return self._drawn[index]

    def _drawn_entity(self, annotation: Annotation, view: SentenceView) -> DrawnEntity:
        codes = {Concept(one.code, one.name): one.suggested for one in view.codes_for(annotation)}
        return self.captions.drawn_entity(annotation, self.text, codes)

    def _drawn_relation(self, relation: RelationView) -> DrawnRelation:
        return self.captions.drawn_relation(
            relation.type,
            (relation.head.entity, relation.tail.entity),
            self.text,
            suggested=relation.suggested,
            confidence=relation.confidence,
        )

    def _annotations(self, index: int) -> list[Annotation]:
        return [*self._continuing_into(index), *self._views[index].annotations]

    def _continuing_into(self, index: int) -> list[Annotation]:
        start = self.spans[index].start
        crossing = (annotation for items in self._crossing.values() for annotation in items)
        return [
            annotation
            for annotation in crossing
            if annotation.entity.start < start < annotation.entity.end
        ]

    def _read(self, first: int, last: int, *, hurry: bool = False) -> None:
        start, end = self.spans[first].start, self.spans[last].end
        try:
            if first:
                start = earliest_reaching(self._session, self.record_id, start)
                start = min([start, *(one.entity.start for one in self._continuing_into(first))])
            for view in self._session.views(self.record_id, Fragment(start, end), hurry=hurry):
                self._store_view(view, hurry=hurry)
        except CnerError as error:
            self.read_error = error
            self._views.clear()

    def _store_view(self, view: SentenceView, *, hurry: bool) -> None:
        span = view.sentence.span
        index = sentence_at(self.spans, span.start)
        if span != self.spans[index]:
            raise CnerError("This record's sentences have just been changed elsewhere.")
        self._fresh.add(index)
        (self._hurried.add if hurry else self._hurried.discard)(index)
        self._views[index] = view
        self._drawn.pop(index, None)
        (self.confirmed.add if view.finished else self.confirmed.discard)(index)
        crossing = [
            annotation for annotation in view.annotations if annotation.entity.end > span.end
        ]
        if crossing != self._crossing.get(index, []):
            self._crossing[index] = crossing
            self._drawn.clear()
