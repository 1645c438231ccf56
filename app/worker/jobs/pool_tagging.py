"""Tag the open sentences with a model and rank them, the head of the queue first."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice

from app.worker.job_context import JobContext
from app.worker.jobs.layer_ranking import LayerRanking
from app.workflow.core.rows import Values
from app.workflow.models.active import active_model
from app.workflow.models.predictions import (
    StoredUncertainty,
    delete_predictions,
    prediction_values,
    stored_uncertainties,
    write_predictions,
)
from app.workflow.queue.pool import Pool
from app.workflow.queue.preferences import QueueMode, queue_mode
from app.workflow.queue.ranking import Ranking, rank, write_ranking
from cner_model.active_learning import measure
from cner_model.tagger import Tagger
from cner_model.text import Message, Passage
from db.bulk import batches

HEAD_SENTENCES = 1000
"""How many sentences to tag first besides those ranked highest, to find other uncertain ones."""
_SLICE_SENTENCES = 2000
_SENTENCES_AT_ONCE = 250
"""About as many as one transaction stores, so that tagging fills the pause after each."""
_HEAD_RECORDS = 20


class PoolTagging:
    """Writes one model's predictions and rankings for the pool. The caller publishes them.

    With `new_model`, the predictions go into a new round, which is hidden until it is published.
    """

    def __init__(
        self, context: JobContext, pool: Pool, model_id: str, *, new_model: bool = False
    ) -> None:
        self._context = context
        self._task = context.job.task
        self._model_id = model_id
        with context.project.read() as connection:
            self._mode = queue_mode(connection)
            published = active_model(connection, self._task).round
        self.round = published + new_model
        self._is_new_model = new_model
        self._pool = pool.sentences
        self._stored = self._read_and_prune(published)
        self._stale = self._find_stale()

    @property
    def stale_count(self) -> int:
        """The number of open texts that this model has not tagged yet."""
        return len(self._stale)

    def head(self, tagger: Tagger) -> str:
        """Tag the likeliest candidates and a sample, rank them, and return the ranking's id."""
        if self.stale_count > HEAD_SENTENCES:
            likely = self._needed_soon(self._rank())
            self._tag_now(tagger, [*likely, *islice(self._stale, HEAD_SENTENCES)])
        else:
            self._tag_now(tagger, self._stale)
        ranking = self._rank_with_layers(only_fresh=True)
        self._tag_now(tagger, self._needed_soon(ranking))
        return write_ranking(self._context.writer, ranking)

    def rest(self, tagger: Tagger) -> Iterator[None]:
        """Tag the remaining sentences, yielding after each slice so that the caller can stop."""
        return self._tag(tagger, list(self._stale), Message("Updating suggestions"))

    def ranking(self) -> str:
        """Rank the whole pool by each sentence's latest prediction, and return the ranking's id."""
        return write_ranking(self._context.writer, self._rank_with_layers())

    def _read_and_prune(self, published: int) -> dict[int, StoredUncertainty]:
        """Return the published uncertainties, and delete unpublished and obsolete predictions."""
        texts = {one.sentence.text_key for one in self._pool}
        shown: dict[int, StoredUncertainty] = {}
        unwanted = []
        for one in stored_uncertainties(self._context.project, self._task):
            if one.round > published or one.text_key not in texts:
                unwanted.append(one)
                continue
            if one.text_key in shown:
                unwanted.append(shown[one.text_key])
            shown[one.text_key] = one
        self._context.writer.write_in_batches(
            unwanted, partial(delete_predictions, task=self._task)
        )
        return shown

    def _find_stale(self) -> dict[int, Passage]:
        """Return the open texts that this model has not tagged, oldest prediction first.

        Ties go by text key, which is a random order and keeps writes close together in the index.
        """
        wanted = {
            one.sentence.text_key: one.passage
            for one in reversed(self._pool)
            if one.is_open and one.sentence.split == "train"
        }
        ages = sorted(
            (stored.round if stored else -1, key)
            for key in (wanted if self._model_id else ())
            if (stored := self._stored.get(key)) is None or stored.model_id != self._model_id
        )
        return {key: wanted[key] for _, key in ages}

    def _rank_with_layers(self, only_fresh: bool = False) -> Ranking:
        # A new model is put in use at once. The refresh that follows measures the layers.
        layers = LayerRanking(self._context, self._pool, measures=not self._is_new_model)
        ranking = self._rank(only_fresh)
        if layers.is_measuring and (known := self._uncertainties(only_fresh)):
            ranking = self._rank(only_fresh, layers.with_layers(known, ranking))
        return {**ranking, **layers.revisits()}

    def _uncertainties(self, only_fresh: bool) -> dict[int, bytes]:
        return {
            key: stored.packed
            for key, stored in self._stored.items()
            if not only_fresh or stored.model_id == self._model_id
        }

    def _rank(self, only_fresh: bool = False, known: Mapping[int, bytes] | None = None) -> Ranking:
        uncertainties = known or self._uncertainties(only_fresh)
        context = self._context
        return rank(
            context.project, self._pool, uncertainties, context.progress, only_tagged=only_fresh
        )

    def _needed_soon(self, ranking: Ranking) -> Iterator[int]:
        """Yield the text keys of the sentences that annotators will reach first."""
        ranked = [entry.sentence for entry in chain(*ranking.values())]
        yield from (sentence.text_key for sentence in ranked)
        count = 0 if self._mode == QueueMode.SENTENCES else _HEAD_RECORDS
        whole = {one.sentence.record_id for entries in ranking.values() for one in entries[:count]}
        yield from (one.sentence.text_key for one in self._pool if one.sentence.record_id in whole)

    def _tag_now(self, tagger: Tagger, keys: Iterable[int]) -> None:
        stale = sorted(self._stale.keys() & keys)
        for _ in self._tag(tagger, stale, Message("Suggesting for the head of the queue")):
            pass

    def _tag(self, tagger: Tagger, keys: Sequence[int], stage: Message) -> Iterator[None]:
        for number, some in enumerate(batches(keys, _SLICE_SENTENCES)):
            rows = self._predictions(
                tagger.fast(), some, stage, number * _SLICE_SENTENCES, len(keys)
            )
            self._context.writer.write_in_batches(rows, write_predictions)
            yield

    def _predictions(
        self, tagger: Tagger, keys: Sequence[int], stage: Message, done: int, total: int
    ) -> Iterator[Values]:
        """Yield the rows to store. Similar lengths are tagged together, to save padding."""
        by_length = sorted(keys, key=lambda key: len(self._stale[key].text))
        for number, some in enumerate(batches(by_length, _SENTENCES_AT_ONCE)):
            self._context.progress(stage, done + number * _SENTENCES_AT_ONCE, total)
            passages = [self._stale.pop(key) for key in some]
            for key, passage, prediction in zip(some, passages, tagger.tag(passages), strict=True):
                packed = measure(passage.text, prediction).to_bytes()
                self._stored[key] = StoredUncertainty(key, self.round, self._model_id, packed)
                yield prediction_values(
                    key, self.round, self._model_id, prediction, packed, self._task
                )
