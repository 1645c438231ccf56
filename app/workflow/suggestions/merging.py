"""Merge the sources of suggestions for one sentence. The first that applies wins:

1. the entities of a sentence that was sent back, or of an identical confirmed one, and no others;
2. suggestions imported from a file;
3. terms that a person labelled by hand after the model was trained;
4. the model;
5. the dictionary, and every labelled term where the model has not read the sentence.

Older terms are left to the model, which judges them in context. Terms go longest first, and never
inside or across another entity or suggestion.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from app.workflow.core.rows import Provenance, Sentence, pack_fragments, term_of
from app.workflow.models.predictions import StoredPrediction
from app.workflow.suggestions.annotations import Annotation
from app.workflow.suggestions.terms import TermMatch, TermMemory
from cner_model.text import Entity, Fragment, Mention
from cner_model.text.spans import covers


@dataclass(frozen=True, slots=True)
class SuggestionSources:
    """What the project holds for a sentence. Offsets count from the record's start."""

    whole: Sequence[Annotation] | None = None
    """A complete reading by a person, which needs no additions."""
    imported: Sequence[Annotation] = ()
    prediction: StoredPrediction | None = None


def suggestion(
    record_id: str, entity: Entity, source: Provenance, model_id: str | None = None
) -> Annotation:
    stable_id = f"{entity.label} {pack_fragments(entity.fragments)}"
    return Annotation(record_id, replace(entity, id=stable_id), source, True, model_id)


def displaces(entity: Entity, other: Entity) -> bool:
    """Whether the two are readings of one mention, rather than two mentions that overlap."""
    if entity.fragments == other.fragments:
        return True
    if entity.label != other.label or not entity.extent.overlaps(other.extent):
        return False
    both_contiguous = len(entity.fragments) == len(other.fragments) == 1
    return both_contiguous or _holds(entity, other) or _holds(other, entity)


def merge_suggestions(
    text: str,
    sentence: Sentence,
    offers: SuggestionSources,
    terms: TermMemory,
    own: Sequence[Annotation],
    refused: Collection[Mention],
) -> list[Annotation]:
    def is_open(item: Annotation) -> bool:
        return Mention(item.entity.label, item.entity.fragments) not in refused and not any(
            # A source may nest its own suggestions; accepting one leaves the others standing.
            displaces(mine.entity, item.entity)
            and (mine.source != item.source or _same(mine, item))
            for mine in own
        )

    def is_wanted(item: Annotation) -> bool:
        return is_open(item) and not terms.is_muted(item.entity.surface(text))

    if offers.whole is not None:
        return list(filter(is_open, offers.whole))
    imported = list(filter(is_open, offers.imported))
    modelled = [
        item
        for item in _from_model(sentence, offers.prediction)
        if not any(displaces(other.entity, item.entity) for other in offers.imported)
    ]
    knows_until = offers.prediction.knows_until if offers.prediction else 0.0
    # Refused matches are placed too, so that rejecting 头痛 does not uncover 头.
    matched: list[Annotation] = []
    for match in terms.matches(text, sentence.span):
        if any(_blocks(item.entity, match.span) for item in (*own, *imported, *matched)):
            continue
        item = suggestion(sentence.record_id, Entity(match.label, (match.span,)), match.source)
        rivals = [other for other in modelled if _blocks(other.entity, match.span)]
        is_news = match.taught_at > knows_until and is_wanted(item)
        fills_gaps = offers.prediction is None or terms.is_listed(match.span.of(text))
        if (is_news and _outranks(match, rivals, text, terms)) or (fills_gaps and not rivals):
            matched.append(item)
            modelled = [other for other in modelled if other not in rivals]
    return imported + list(filter(is_wanted, (*modelled, *matched)))


def _same(one: Annotation, other: Annotation) -> bool:
    return (one.entity.label, one.entity.fragments) == (other.entity.label, other.entity.fragments)


def _from_model(sentence: Sentence, prediction: StoredPrediction | None) -> Iterable[Annotation]:
    if prediction is None:
        return
    for entity in prediction.entities:
        placed = entity.shifted(sentence.span.start)
        yield suggestion(sentence.record_id, placed, Provenance.MODEL, prediction.model_id)


def _holds(outer: Entity, inner: Entity) -> bool:
    return all(covers(outer.fragments, fragment) for fragment in inner.fragments)


def _blocks(entity: Entity, span: Fragment) -> bool:
    if len(entity.fragments) == 1:
        return entity.extent.overlaps(span)
    # 皮肤粗糙 may share its head with 皮肤…苍白, but 苍白 alone is part of that entity.
    return any(
        fragment.contains(span) or (fragment.overlaps(span) and not span.contains(fragment))
        for fragment in entity.fragments
    )


def _outranks(match: TermMatch, rivals: Sequence[Annotation], text: str, terms: TermMemory) -> bool:
    """A fresh term replaces the model's shorter readings, and its wrong label on the same span."""
    taught = terms.labels_of(term_of(text, (match.span,)))
    return all(
        match.span.contains(rival.entity.extent)
        and not (rival.entity.fragments == (match.span,) and rival.entity.label in taught)
        for rival in rivals
    )
