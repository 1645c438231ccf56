"""Rank the head of the queue, and store it for serving."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice

from sqlalchemy import Connection, select

from app.workflow.core.batched_writer import PacedWriter
from app.workflow.core.people import people
from app.workflow.core.project import Project
from app.workflow.core.stored_messages import message_json
from app.workflow.models.active import active_model
from app.workflow.queue.pool import PoolSentence
from app.workflow.queue.preferences import QueueMode, queue_preferences
from app.workflow.queue.sources import ANYONE, QueueEntry, QueueSources
from cner_model.active_learning import Candidate, Uncertainty, strategy_named
from cner_model.text import Message, Progress
from db.ids import new_id
from db.tables.training import queue_entries

DEPTH = 400
_DEPTH_PER_PERSON = 100

Ranking = Mapping[str, Sequence[QueueEntry]]
"""By audience."""


def rank(
    project: Project,
    pool: Sequence[PoolSentence],
    uncertainties: Mapping[int, bytes],
    progress: Progress,
    *,
    only_read: bool = False,
) -> Ranking:
    """`uncertainties` go by text key. With `only_read`, sentences that have none are not picked."""
    with project.read() as connection:
        preferences, team = queue_preferences(connection), len(people(connection))
    known = {one.passage.text for one in pool if one.is_labelled}
    by_audience: defaultdict[str, list[PoolSentence]] = defaultdict(list)
    for one in pool:
        if one.is_open and one.audience is not None:
            by_audience[one.audience].append(one)
    ranking: dict[str, list[QueueEntry]] = {}
    for audience, own in by_audience.items():
        progress(Message("Ranking the queue"), len(ranking), len(by_audience))
        depth = max(DEPTH, team * _DEPTH_PER_PERSON) if audience == ANYONE else DEPTH
        eligible = [
            one
            for one in own
            if one.sentence.split == "train"
            and (not only_read or one.sentence.text_key in uncertainties)
        ]
        picks = strategy_named(preferences.strategy).pick(
            [_candidate(one, uncertainties) for one in eligible], known, depth, project.language
        )
        picked = (QueueEntry(eligible[at].sentence, reason, score) for at, score, reason in picks)
        with project.read() as connection:
            # Leases are for serving to mind; at infinity all have expired.
            sources = QueueSources(connection, audience, math.inf, depth)
            ranking[audience] = _completed(sources, audience, preferences.mode, picked)
    return ranking


def write_ranking(writer: PacedWriter, ranking: Ranking) -> str:
    """Its id, which is yet to be published."""
    ranking_id = new_id()
    rows = [
        {
            "ranking_id": ranking_id,
            "audience": audience,
            "position": position,
            "sentence_id": entry.sentence.id,
            "score": entry.score,
            "reason": message_json(entry.reason),
        }
        for audience, entries in ranking.items()
        for position, entry in enumerate(entries)
    ]
    writer.in_turns(rows, lambda connection, some: connection.execute(queue_entries.insert(), some))
    return ranking_id


def sweep_rankings(writer: PacedWriter) -> None:
    """Delete those that are not in use."""
    with writer.project.read() as connection:
        unused = _unused(connection)
    for ranking_id, audience in unused:
        with writer.write() as connection:
            connection.execute(
                queue_entries.delete().where(
                    queue_entries.c.ranking_id == ranking_id, queue_entries.c.audience == audience
                )
            )


def _unused(connection: Connection) -> list[tuple[str, str]]:
    parts = select(queue_entries.c.ranking_id, queue_entries.c.audience).distinct()
    in_use = active_model(connection).ranking_id
    return [(id_, audience) for id_, audience in connection.execute(parts) if id_ != in_use]


def _candidate(one: PoolSentence, uncertainties: Mapping[int, bytes]) -> Candidate:
    packed = uncertainties.get(one.sentence.text_key)
    return Candidate(one.passage.text, Uncertainty.from_bytes(packed) if packed else None)


def _completed(
    sources: QueueSources, audience: str, mode: QueueMode, picked: Iterator[QueueEntry]
) -> list[QueueEntry]:
    started = sources.started(audience) if mode == QueueMode.FINISH else ()
    return list(islice(chain(started, sources.with_held_out(picked, audience)), sources.limit))
