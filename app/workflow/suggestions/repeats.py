"""Suggest the entities of an identical sentence that has been confirmed."""

from dataclasses import dataclass, field, replace

from sqlalchemy import Connection, bindparam, func, select

from app.workflow.core.annotator_versions import is_waiting, versions_in
from app.workflow.core.layers import Layer
from app.workflow.core.link_versions import LINK_LAYERS, LinkReader
from app.workflow.core.people import Annotator, Role
from app.workflow.core.placed_links import PlacedLink
from app.workflow.core.rows import bound_range, entity_from, in_bound_range
from app.workflow.core.visibility import Visibility
from app.workflow.suggestions.context import SentenceBatch, SentenceContext
from app.workflow.suggestions.merging import SuggestionSet
from app.workflow.suggestions.recommender import Recommender
from app.workflow.suggestions.source import SuggestionSource
from cner_model.text import Entity, Fragment, Message
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmed_sentences, entities

REPEAT = SuggestionSource(
    name="repeat",
    description=Message("Suggested: an identical sentence"),
    history=Message("from an identical sentence"),
    tag=Message("same"),
    report_title=Message("Identical sentences"),
    is_complete=True,
    can_be_muted=False,
)

_others = confirmed_sentences.alias()
_VERSIONS = select(func.count()).where(_others.c.sentence_id == sentences.c.id).scalar_subquery()
_LATEST_TWIN = (
    select(sentences, confirmed_sentences.c.annotator_id, _VERSIONS.label("versions"))
    .select_from(sentences)
    .join(confirmed_sentences)
    .where(confirmed_sentences.c.text_key == bindparam("key"))
    .where(sentences.c.split == "train", ~is_waiting(sentences.c.record_id))
    .order_by(confirmed_sentences.c.at.desc())
    .limit(1)
)
_ITS_ENTITIES = select(entities).where(
    in_bound_range(entities), entities.c.annotator_id == bindparam("annotator")
)
_ONLOOKER = Visibility(Annotator("", "", Role.ANNOTATOR), sees_colleagues=True)
"""The view of someone without a version of their own, who is shown the gold."""


@dataclass(frozen=True, slots=True)
class TwinLinks:
    """The relations and codes of an identical sentence, with offsets from its start."""

    entities: list[Entity] = field(default_factory=list)
    by_layer: dict[Layer, list[PlacedLink]] = field(default_factory=dict)
    """Only the layers that are confirmed there. Relations to other sentences are left out."""


class RepeatRecommender(Recommender):
    """Suggests the gold entities of the last confirmed training sentence with the same text."""

    sources = (REPEAT,)

    def recommend(self, context: SentenceContext, suggestions: SuggestionSet) -> None:
        sentence = context.sentence
        if not suggestions.is_open_to(REPEAT):
            return
        if (entities := context.read(_twin_in_batch, sentence.text_key)) is not None:
            suggestions.add(REPEAT, (entity.shifted(sentence.span.start) for entity in entities))


def _twin_in_batch(batch: SentenceBatch, text_key: int) -> list[Entity] | None:
    return twin_entities(batch.connection, text_key)


def twin_entities(connection: Connection, text_key: int) -> list[Entity] | None:
    """Return the gold entities of the last confirmed training sentence with this text.

    Offsets count from the sentence's start. The result is None if there is no such sentence, if it
    is disputed, or if one of its entities crosses its end.
    """
    twin = connection.execute(_LATEST_TWIN, {"key": text_key}).first()
    if twin is None:
        return None
    span = Fragment(twin.start, twin.end)
    author = twin.annotator_id
    if twin.versions > 1:
        text = connection.scalars(
            select(records.c.text).where(records.c.id == twin.record_id)
        ).one()
        gold = versions_in(connection, twin.record_id, span)[0].gold(text)
        if gold is None:
            return None
        author = gold.annotator.id
    rows = connection.execute(
        _ITS_ENTITIES, bound_range(twin.record_id, span) | {"annotator": author}
    )
    found = [entity_from(row) for row in rows]
    if not all(span.contains(entity.extent) for entity in found):
        return None
    # A note is about one occurrence, so it is not copied.
    return [replace(entity.shifted(-span.start), note="") for entity in found]


def twin_links(connection: Connection, text_key: int) -> TwinLinks:
    """Return the relations and codes of the sentence that `twin_entities` reads."""
    twin = connection.execute(_LATEST_TWIN, {"key": text_key}).first()
    if twin is None:
        return TwinLinks()
    span = Fragment(twin.start, twin.end)
    text = connection.scalars(select(records.c.text).where(records.c.id == twin.record_id)).one()
    reader = LinkReader(connection, _ONLOOKER, twin.record_id, text)
    [versions] = reader.sentences_in(span, read_ahead=0)
    shown = _ONLOOKER.shown(versions, text).entities
    found = TwinLinks([entity.shifted(-span.start) for entity in shown])
    for layer in LINK_LAYERS:
        if len(reader.confirmed_by(layer, versions)) == 1:
            links = map(PlacedLink.of_shown, reader.links(layer, span))
            inside = [one.shifted(-span.start) for one in links if span.contains(one.extent)]
            found.by_layer[layer] = inside
    return found
