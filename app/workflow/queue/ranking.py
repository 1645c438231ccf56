"""Rank the first few hundred sentences of the queue, and store the ranking."""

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
"""The ranked entries for each assignee: an annotator's id, or `ANYONE`."""


def rank(
    project: Project,
    pool: Sequence[PoolSentence],
    uncertainties: Mapping[int, bytes],
    progress: Progress,
    *,
    only_tagged: bool = False,
) -> Ranking:
    """Rank each assignee's open sentences with the lead's strategy.

    `uncertainties` is keyed by text key. With `only_tagged`, a sentence that has none is left out.
    """
    with project.read() as connection:
        preferences, team = queue_preferences(connection), len(people(connection))
    known = {one.passage.text for one in pool if one.is_labelled}
    by_assignee: defaultdict[str, list[PoolSentence]] = defaultdict(list)
    for one in pool:
        if one.is_open and one.assignee is not None:
            by_assignee[one.assignee].append(one)
    ranking: dict[str, list[QueueEntry]] = {}
    for assignee, own in by_assignee.items():
        progress(Message("Ranking the queue"), len(ranking), len(by_assignee))
        depth = max(DEPTH, team * _DEPTH_PER_PERSON) if assignee == ANYONE else DEPTH
        eligible = [
            one
            for one in own
            if one.sentence.split == "train"
            and (not only_tagged or one.sentence.text_key in uncertainties)
        ]
        picks = strategy_named(preferences.strategy).pick(
            [_candidate(one, uncertainties) for one in eligible], known, depth, project.language
        )
        picked = (QueueEntry(eligible[at].sentence, reason, score) for at, score, reason in picks)
        with project.read() as connection:
            # Leases are checked when the queue is read. An infinite time ignores them here.
            sources = QueueSources(connection, assignee, math.inf, depth)
            ranking[assignee] = _completed(sources, assignee, preferences.mode, picked)
    return ranking


def write_ranking(writer: PacedWriter, ranking: Ranking) -> str:
    """Store a ranking and return its id. It is not used until `set_active_model` names it."""
    ranking_id = new_id()
    rows = [
        {
            "ranking_id": ranking_id,
            "audience": assignee,
            "position": position,
            "sentence_id": entry.sentence.id,
            "score": entry.score,
            "reason": message_json(entry.reason),
        }
        for assignee, entries in ranking.items()
        for position, entry in enumerate(entries)
    ]
    writer.write_in_batches(
        rows, lambda connection, some: connection.execute(queue_entries.insert(), some)
    )
    return ranking_id


def delete_unused_rankings(writer: PacedWriter) -> None:
    """Delete the stored rankings that are not in use."""
    with writer.project.read() as connection:
        unused = _unused(connection)
    for ranking_id, assignee in unused:
        with writer.write() as connection:
            connection.execute(
                queue_entries.delete().where(
                    queue_entries.c.ranking_id == ranking_id, queue_entries.c.audience == assignee
                )
            )


def _unused(connection: Connection) -> list[tuple[str, str]]:
    parts = select(queue_entries.c.ranking_id, queue_entries.c.audience).distinct()
    in_use = active_model(connection).ranking_id
    return [(id_, assignee) for id_, assignee in connection.execute(parts) if id_ != in_use]


def _candidate(one: PoolSentence, uncertainties: Mapping[int, bytes]) -> Candidate:
    packed = uncertainties.get(one.sentence.text_key)
    return Candidate(one.passage.text, Uncertainty.from_bytes(packed) if packed else None)


def _completed(
    sources: QueueSources, assignee: str, mode: QueueMode, picked: Iterator[QueueEntry]
) -> list[QueueEntry]:
    """Add dev and test sentences to the strategy's picks, and started records if they are due."""
    started = sources.started(assignee) if mode == QueueMode.FINISH else ()
    return list(islice(chain(started, sources.with_held_out(picked, assignee)), sources.limit))
