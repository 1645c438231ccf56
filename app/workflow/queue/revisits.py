"""Find the sentences whose entities are confirmed, but whose relations or codes are not.

They were confirmed before the lead added that layer, or were imported without it. Finding them
means reading the whole project, so the worker does it and stores some with the ranking.
"""

from collections.abc import Iterator
from functools import lru_cache

from sqlalchemy import ColumnElement, FromClause, bindparam, exists, func, or_, select, true

from app.workflow.core.journal import EventState
from app.workflow.core.layers import CODES, RELATIONS, Layer
from app.workflow.core.layers_in_use import LayerSettings
from app.workflow.core.pack_identity import is_pack
from app.workflow.queue import conditions
from app.workflow.queue.conditions import ME, on_sentence
from app.workflow.queue.sources import Query, QueueEntry, QueueSources
from cner_model.text import Message
from db.tables.corpus import sentences
from db.tables.history import events
from db.tables.labelling import confirmations, confirmed_sentences, entities
from db.tables.training import queue_entries

REVISIT_SHARE = 0.5
"""The share of the queue that these sentences take, while there are new ones too."""
REVISIT_REASON = Message("Its entities are confirmed, but its relations or codes are not")

_LAST_EVENT = select(func.max(events.alias().c.number)).scalar_subquery()
# Enter waits for this count, so it starts again with every thousandth event.
_MY_CONFIRMS = select(func.count()).where(
    events.c.number >= _LAST_EVENT - _LAST_EVENT % 1000,
    events.c.annotator_id == ME,
    events.c.state == EventState.DONE.value,
    events.c.operation == "confirm",
)


def revisit_audience(assignee: str) -> str:
    """Return the name under which an assignee's sentences to revisit are stored in a ranking."""
    return f"revisit {assignee}"


def has_link_layers(settings: LayerSettings) -> bool:
    return bool(settings.relation_types or settings.coded_labels)


def revisits(sources: QueueSources, ranking_id: str) -> list[QueueEntry]:
    """Return the sentences that the annotator should revisit, best first."""
    settings = LayerSettings.read(sources.connection)
    if not has_link_layers(settings):
        return []
    if is_pack(sources.connection):
        # A pack is small, and no ranking is made in it.
        return list(sources.entries(_in_reading_order(settings), REVISIT_REASON))
    return [
        entry
        for audience in map(revisit_audience, sources.assignees())
        for entry in sources.entries(
            _stored(settings), REVISIT_REASON, ranking=ranking_id, audience=audience
        )
    ]


def revisits_in(
    sources: QueueSources, settings: LayerSettings, record_ids: list[str]
) -> Iterator[QueueEntry]:
    """Yield the sentences to revisit in some records, in reading order."""
    query = _in_reading_order(settings).where(sentences.c.record_id.in_(record_ids))
    return sources.entries(query, REVISIT_REASON)


def recent_confirms(sources: QueueSources) -> int:
    return sources.connection.scalar(_MY_CONFIRMS, {"me": sources.me}) or 0


@lru_cache(maxsize=4)
def _stored(settings: LayerSettings) -> Query:
    return (
        _unfinished(settings)
        .where(sentences.c.id == queue_entries.c.sentence_id)
        .where(queue_entries.c.ranking_id == bindparam("ranking"))
        .where(queue_entries.c.audience == bindparam("audience"))
        .order_by(queue_entries.c.position)
    )


@lru_cache(maxsize=4)
def _in_reading_order(settings: LayerSettings) -> Query:
    return _unfinished(settings).order_by(sentences.c.record_id, sentences.c.start)


def _unfinished(settings: LayerSettings) -> Query:
    """Select by the rule of `LayerSettings.applies`, which decides whether Enter has work to do."""
    head, tail, done = entities.alias(), entities.alias(), confirmed_sentences.alias()

    def having(*where: ColumnElement[bool]) -> ColumnElement[bool]:
        is_confirmed = (done.c.sentence_id == sentences.c.id) & _counts_for_me(done)
        of_author = _starts_in_sentence(head) & (head.c.annotator_id == done.c.annotator_id)
        return exists().where(is_confirmed, of_author, *where).correlate(sentences)

    lacking = []
    if settings.coded_labels:
        lacking.append(_lacks(CODES) & having(head.c.label_id.in_(sorted(settings.coded_labels))))
    if settings.relation_types:
        fits = (_has(head, one.heads) & _has(tail, one.tails) for one in settings.relation_types)
        is_pair = (tail.c.id != head.c.id) & (tail.c.annotator_id == head.c.annotator_id)
        lacking.append(_lacks(RELATIONS) & having(_starts_in_sentence(tail), is_pair, or_(*fits)))
    is_free = conditions.IS_ALLOWED & ~conditions.IS_SET_ASIDE & ~conditions.IS_LEASED
    query = select(sentences).where(conditions.IS_CONFIRMED, or_(*lacking), is_free)
    return query.limit(bindparam("limit"))


def _lacks(layer: Layer) -> ColumnElement[bool]:
    row = confirmations.alias()
    return ~exists().where(on_sentence(row), row.c.layer == layer.name, _counts_for_me(row))


def _counts_for_me(row: FromClause) -> ColumnElement[bool]:
    """In a blind or shared record, only the annotator's own work counts."""
    return (row.c.annotator_id == ME) | ~conditions.IS_MINE_INDEPENDENTLY


def _starts_in_sentence(entity: FromClause) -> ColumnElement[bool]:
    return (
        (entity.c.record_id == sentences.c.record_id)
        & (entity.c.start >= sentences.c.start)
        & (entity.c.start < sentences.c.end)
    )


def _has(entity: FromClause, labels: tuple[str, ...]) -> ColumnElement[bool]:
    return entity.c.label_id.in_(labels) if labels else true()
