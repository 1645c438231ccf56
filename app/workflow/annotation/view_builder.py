"""Read what the project holds for a run of sentences, and turn it into views."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection, bindparam, select

from app.workflow.core.annotator_versions import AnnotatorVersion, SentenceVersions, versions_in
from app.workflow.core.people import ADJUDICATION, Role
from app.workflow.core.rows import (
    AnyRow,
    Decision,
    FlagKind,
    Provenance,
    bound_range,
    entity_from,
    in_bound_range,
    unpack_fragments,
)
from app.workflow.core.visibility import Blindness, Visibility
from app.workflow.models.predictions import published_predictions
from app.workflow.suggestions.annotations import Annotation, SentenceFlag, SentenceView
from app.workflow.suggestions.merging import SuggestionSources, merge_suggestions, suggestion
from app.workflow.suggestions.repeats import twin_entities
from app.workflow.suggestions.terms import TermMemory
from cner_model.attributes.cues import CueReader
from cner_model.text import Fragment, Mention
from cner_model.text.spans import trimmed
from db.tables.labelling import decisions, marks, suggestions

_MARKS = select(marks).where(in_bound_range(marks)).order_by(marks.c.at.desc())
_IMPORTED = select(suggestions).where(in_bound_range(suggestions))
_REFUSED = select(decisions.c.label_id, decisions.c.fragments).where(
    in_bound_range(decisions),
    decisions.c.annotator_id == bindparam("me"),
    decisions.c.verdict != Decision.ACCEPTED.value,
)


class SentenceViewBuilder:
    """The sentences that a span touches, for one viewer at one moment."""

    def __init__(
        self,
        connection: Connection,
        visibility: Visibility,
        record_id: str,
        text: str,
        span: Fragment,
    ) -> None:
        self._connection = connection
        self._visibility = visibility
        self._text = text
        self.sentences = versions_in(connection, record_id, span)
        spans = [span, *(versions.sentence.span for versions in self.sentences)]
        whole = Fragment(min(one.start for one in spans), max(one.end for one in spans))
        where = bound_range(record_id, whole) | {"me": visibility.viewer.id}
        self._marks = connection.execute(_MARKS, where).all()
        self._imported = connection.execute(_IMPORTED, where).all()
        self._refused = {
            Mention(label, unpack_fragments(fragments))
            for label, fragments in connection.execute(_REFUSED, where)
        }
        keys = {versions.sentence.text_key for versions in self.sentences}
        self._predictions = published_predictions(connection, keys)

    def offers(self, versions: SentenceVersions) -> SuggestionSources:
        sentence = versions.sentence
        imported = [
            suggestion(
                sentence.record_id,
                replace(entity_from(row), confidence=row.confidence),
                Provenance.FILE,
            )
            for row in self._imported
            # One that starts in the whitespace between sentences belongs to the next.
            if sentence.span.start
            <= trimmed(self._text, (row.start, row.end)).start
            < sentence.span.end
        ]
        prediction = self._predictions.get(sentence.text_key)
        if self._visibility.shown(versions, self._text).how:
            return SuggestionSources(None, imported, prediction)
        whole = self._sent_back(versions)
        if whole is None and not imported:
            twin = twin_entities(self._connection, sentence.text_key)
            if twin is not None:
                placed = [entity.shifted(sentence.span.start) for entity in twin]
                whole = [suggestion(sentence.record_id, one, Provenance.REPEAT) for one in placed]
        return SuggestionSources(whole, imported, prediction)

    def view(
        self,
        versions: SentenceVersions,
        offers: SuggestionSources | None,
        terms: TermMemory,
        cues: CueReader,
    ) -> SentenceView:
        """Without offers the view is blind."""
        sentence = versions.sentence
        version = self._visibility.shown(versions, self._text)
        items = [
            Annotation(
                sentence.record_id, entity_from(row), Provenance(row.source), False, row.model_id
            )
            for row in version.rows
        ]
        if offers and not version.how:
            items += merge_suggestions(self._text, sentence, offers, terms, items, self._refused)
            items = self._with_proposals(items, version, sentence.span, cues)
        items.sort(key=lambda item: (item.entity.extent, item.entity.fragments, item.entity.label))
        return SentenceView(
            sentence,
            tuple(items),
            confirmed=version.how is not None,
            colleague=None if version.annotator == self._visibility.viewer else version.annotator,
            blindness=None if offers else self._visibility.blindness(sentence) or Blindness.CHOSEN,
            marks=tuple(
                SentenceFlag(row.id, FlagKind(row.kind), row.text, row.answer)
                for row in self._marks_on(sentence.span)
            ),
            entropy=offers.prediction.entropy if offers and offers.prediction else (),
        )

    def _marks_on(self, span: Fragment) -> list[AnyRow]:
        viewer = self._visibility.viewer
        sees_questions = viewer.role == Role.LEAD and self._visibility.sees_colleagues
        return [
            row
            for row in self._marks
            if span.overlaps(Fragment(row.start, row.end))
            and (
                row.annotator_id == viewer.id
                or row.kind == FlagKind.RECHECK
                or (row.kind == FlagKind.QUESTION and sees_questions)
            )
        ]

    def _sent_back(self, versions: SentenceVersions) -> list[Annotation] | None:
        """The entities that a sentence had when it was sent back, for whoever takes it up."""
        if all(row.kind != FlagKind.RECHECK for row in self._marks_on(versions.sentence.span)):
            return None
        others = [
            version
            for version in versions.by_annotator.values()
            if version.annotator != self._visibility.viewer
        ]
        if not others or not self._visibility.sees_colleagues:
            return None
        best = max(others, key=lambda version: version.annotator == ADJUDICATION)
        return [
            suggestion(versions.sentence.record_id, entity, Provenance.RECHECK)
            for entity in best.entities
        ]

    def _with_proposals(
        self,
        items: Sequence[Annotation],
        version: AnnotatorVersion,
        span: Fragment,
        cues: CueReader,
    ) -> list[Annotation]:
        decided = {row.id: row.attributes for row in version.rows}
        proposals = cues.propose(self._text, span, [item.entity for item in items])
        result = []
        for item, values in zip(items, proposals, strict=True):
            known = decided.get(item.entity.id, item.entity.attributes)
            # A person who left an attribute unset in an identical sentence meant it.
            is_open = item.source not in (Provenance.REPEAT, Provenance.RECHECK)
            fresh = {name: value for name, value in values.items() if name not in known and is_open}
            result.append(replace(item, proposed=fresh) if fresh else item)
        return result
