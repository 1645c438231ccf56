"""Turn a version or a ruling into a sentence for the canvas."""

from collections.abc import Iterable

from app.gui.canvas.content import DrawnSentence
from app.gui.canvas.selection import key_of
from app.gui.common.captions import Captions
from app.workflow.core.rows import Provenance
from app.workflow.suggestions.annotations import Annotation
from app.workflow.team.disputes import Dispute, DisputedAnnotation
from app.workflow.team.ruling import Ruling
from cner_model.text import Entity


def drawn_version(
    captions: Captions, dispute: Dispute, number: int, ruling: Ruling
) -> DrawnSentence:
    """Draw a version's entities, and those of its relations and codes that are disputed."""
    links = [one for row in dispute.layer_differences for one in row.readings[number] or ()]
    entities = dispute.opinions[number].entities
    if entities is None:
        entities = ruling.agreed if links else ()
    return _drawn(captions, dispute, entities, links, confirmed=False)


def drawn_ruling(captions: Captions, dispute: Dispute, ruling: Ruling) -> DrawnSentence:
    links = [one for chosen in ruling.layer_choices.values() for one in chosen]
    return _drawn(captions, dispute, ruling.entities, links, confirmed=not dispute.is_open)


def _drawn(
    captions: Captions,
    dispute: Dispute,
    entities: Iterable[Entity],
    links: list[DisputedAnnotation],
    *,
    confirmed: bool,
) -> DrawnSentence:
    drawn_entities = (
        captions.drawn_entity(
            Annotation(dispute.sentence.record_id, entity, Provenance.PERSON, False),
            dispute.text,
            {
                one.concept: False
                for one in links
                if one.concept and key_of(entity) in map(key_of, one.ends)
            },
        )
        for entity in entities
    )
    relations = (
        captions.drawn_relation(one.relation_type, (one.ends[0], one.ends[1]), dispute.text)
        for one in links
        if one.relation_type and len(one.ends) == 2
    )
    by_key = {one.key: one for one in relations}
    return DrawnSentence(
        dispute.sentence.span, tuple(drawn_entities), confirmed, relations=tuple(by_key.values())
    )
