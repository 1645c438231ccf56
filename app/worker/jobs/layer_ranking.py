"""Let attributes, relations and codes count in the queue's ranking."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice

from sqlalchemy import select

from app.worker.job_context import JobContext
from app.worker.layer_uncertainty import LayerUncertainty
from app.workflow.core.layers_in_use import LayerSettings
from app.workflow.core.rows import bound_range, entity_from, in_bound_range
from app.workflow.core.splits import DEV_SHARE
from app.workflow.models.layer_models import LayerModels
from app.workflow.models.predictions import published_predictions
from app.workflow.queue.mixing import mixed
from app.workflow.queue.pool import PoolSentence
from app.workflow.queue.preferences import QueueMode, queue_preferences
from app.workflow.queue.ranking import DEPTH, Ranking
from app.workflow.queue.revisits import has_link_layers, revisit_audience, revisits_in
from app.workflow.queue.sources import ANYONE, TEST_SHARE, QueueEntry, QueueSources
from app.workflow.review.gold_scan import with_progress
from cner_model.active_learning import Candidate, Uncertainty, strategy_named
from cner_model.text import Message
from db.bulk import batches
from db.tables.corpus import records
from db.tables.labelling import entities
from db.tables.team import assignments

MEASURED_SENTENCES = 1000
"""The layers' models read the ranking's head and a sample, up to this many sentences."""
_RECORDS_PER_READ = 20
_ENTITIES = select(entities).where(in_bound_range(entities))


class LayerRanking:
    """Measures the layers' uncertainty for a pool, and ranks the sentences to revisit.

    Without `measures`, the layers' models are not run, which is faster.
    """

    def __init__(self, context: JobContext, pool: Sequence[PoolSentence], measures: bool) -> None:
        self._context, self._project, self._pool = context, context.project, pool
        loader = context.model_cache.layers
        if measures:
            loader.update()
        with self._project.read() as connection:
            self._settings = LayerSettings.read(connection)
            self._preferences = queue_preferences(connection)
            self._dev_share = DEV_SHARE.get(connection)
            models = loader.models if measures else LayerModels()
            self._uncertainty = LayerUncertainty(connection, models)
        self._strategy = strategy_named(self._preferences.strategy)
        self.is_measuring = bool(self._uncertainty) and self._strategy.uses_uncertainty
        # Each ranking looks at another sample, and the same project gives the same one.
        self._random = random.Random(sum(not one.is_open for one in pool))

    def with_layers(self, uncertainties: Mapping[int, bytes], ranking: Ranking) -> dict[int, bytes]:
        """Return the uncertainties by text key, with the layers' added for the likeliest picks."""
        texts = {
            one.sentence.text_key: one.passage.text
            for one in self._pool
            if one.is_open and one.sentence.text_key in uncertainties
        }
        heads = (one.sentence.text_key for entries in ranking.values() for one in entries)
        sample = self._random.sample(sorted(texts), min(len(texts), MEASURED_SENTENCES))
        keys = dict.fromkeys(chain(islice(filter(texts.__contains__, heads), DEPTH), sample))
        added = dict(uncertainties)
        for done, some in enumerate(batches(islice(keys, MEASURED_SENTENCES), 100)):
            self._context.progress(Message("Ranking the queue"), 100 * done, MEASURED_SENTENCES)
            with self._project.read() as connection:
                predictions = published_predictions(connection, some)
            for key, one in predictions.items():
                added[key] = self._uncertainty.added_to(added[key], texts[key], one.entities)
        return added

    def revisits(self) -> Ranking:
        """Rank each assignee's sentences that lack only their relations or codes."""
        if not has_link_layers(self._settings):
            return {}
        owned = defaultdict(list)
        query = select(records.c.id, assignments.c.annotator_id).outerjoin(assignments)
        started = {one.sentence.record_id for one in self._pool if not one.is_open}
        with self._project.read() as connection:
            for record_id, assignee in connection.execute(query.order_by(records.c.position)):
                if assignee or record_id in started:
                    owned[assignee or ANYONE].append(record_id)
        ranking = {}
        for assignee, record_ids in owned.items():
            is_ranked = self._preferences.mode == QueueMode.SENTENCES
            if is_ranked:
                self._random.shuffle(record_ids)
            found = list(islice(self._to_revisit(assignee, record_ids), MEASURED_SENTENCES))
            ordered = self._best_first(found) if is_ranked and found else found
            ranking[revisit_audience(assignee)] = list(islice(ordered, DEPTH))
        return ranking

    def _to_revisit(self, assignee: str, record_ids: Sequence[str]) -> Iterator[QueueEntry]:
        for done, some in enumerate(batches(record_ids, _RECORDS_PER_READ)):
            stage = Message("Ranking the queue")
            self._context.progress(stage, done * _RECORDS_PER_READ, len(record_ids))
            with self._project.read() as connection:
                # Leases are checked when the queue is read. An infinite time ignores them here.
                sources = QueueSources(connection, assignee, math.inf, MEASURED_SENTENCES)
                found = list(revisits_in(sources, self._settings, some))
            yield from found

    def _best_first(self, found: Sequence[QueueEntry]) -> Iterator[QueueEntry]:
        """Order training sentences by the strategy, and mix in the held-out ones at random."""
        texts = {one.sentence.id: one.passage.text for one in self._pool}
        by_split = defaultdict(list)
        for entry in self._random.sample(found, len(found)):
            if entry.sentence.id in texts:
                by_split[entry.sentence.split].append(entry)
        train = by_split["train"]
        candidates = [
            self._candidate(entry, texts[entry.sentence.id])
            for entry in with_progress(train, Message("Ranking the queue"), self._context.progress)
        ]
        picks = self._strategy.pick(candidates, (), DEPTH, self._project.language)
        # The strategy picks each text once. Its repeats follow.
        order = dict.fromkeys(chain((pick.position for pick in picks), range(len(train))))
        with_test = mixed((train[at] for at in order), by_split["test"], TEST_SHARE)
        return mixed(with_test, by_split["dev"], self._dev_share)

    def _candidate(self, entry: QueueEntry, text: str) -> Candidate:
        if not self.is_measuring:
            return Candidate(text)
        record_id, span = entry.sentence.record_id, entry.sentence.span
        with self._project.read() as connection:
            rows = connection.execute(_ENTITIES, bound_range(record_id, span)).all()
        inside = {
            one.shifted(-span.start) for one in map(entity_from, rows) if span.contains(one.extent)
        }
        packed = self._uncertainty.added_to(b"", text, list(inside))
        return Candidate(text, Uncertainty.from_bytes(packed))
