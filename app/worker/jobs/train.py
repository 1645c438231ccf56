"""The job that trains a model, scores it, and makes it the current one unless it is worse."""

import math
import time
from collections.abc import Sequence

from app.worker.job_context import JobContext
from app.worker.jobs.pool_tagging import PoolTagging
from app.worker.jobs.read_ahead import read_queue_head
from app.worker.jobs.refresh import delete_leftovers
from app.worker.starting_model import own_part, with_starting_tagger
from app.workflow.encoder.stored_states import StoredStates
from app.workflow.jobs.queue import JobKind, add_job
from app.workflow.models import registry
from app.workflow.models.active import set_active_model
from app.workflow.models.blobs import write_blobs
from app.workflow.models.cache import StoredCache
from app.workflow.models.confusions import confusions_to_bytes, find_confusions
from app.workflow.models.registry import ModelVersion
from app.workflow.models.scores import Evaluation, HeldOut, Predicted
from app.workflow.models.weights import prune_versions
from app.workflow.queue.pool import Pool, read_pool
from app.workflow.training.calibration_fit import fit_calibration
from app.workflow.training.dataset import TrainingData, read_training_data
from app.workflow.training.evaluation import evaluate, is_clearly_worse, outcomes
from app.workflow.training.preferences import training_preferences
from cner.store.models import weight_blobs
from cner_model.calibration import Calibration
from cner_model.catalogue import train_tagger
from cner_model.encoders.installed import installed_encoder
from cner_model.serving import CalibratedTagger
from cner_model.tagger import Tagger, TrainConfig, TrainData
from cner_model.taggers.neural.settings import uses_encoder, without_encoder
from cner_model.text import CnerError, Entity, Message, Split
from cner_model.text.errors import DamagedModelError
from db.bulk import batches
from db.ids import new_id

_SCORED_AT_ONCE = 1000
_SANITY_SAMPLE = 20
_CHARACTERS_BEFORE_FIRST_MODEL = 10_000
"""The most text that the encoder reads while people have no model at all: half a minute's work."""


def retrain(context: JobContext, config: TrainConfig | None = None) -> Message:
    """Train, score, store and publish a model, and return the outcome.

    Only the head of the queue gets new suggestions here. A refresh job does the rest.
    """
    began, task = time.monotonic(), context.job.task
    with context.project.read() as connection:
        config = config or training_preferences(connection).config
        current, number = (
            registry.current_version(connection, task),
            registry.next_number(connection),
        )
    pool = read_pool(context.project, context.progress)
    data = read_training_data(context.project, pool.sentences, context.progress)
    baseline = _baseline(context, current, data) if current else None
    continues = bool(current and current.config == config and not context.job.request.get("afresh"))
    previous = own_part(baseline.raw) if baseline and continues else None
    is_interim = not current and _would_keep_waiting(context, config, data)
    tagger = _train(context, without_encoder(config) if is_interim else config, data, previous)
    tagger = with_starting_tagger(context, tagger, data.train)

    dev, assisted = data.dev, data.assisted["dev"]
    on_dev, baseline_on_dev = (
        _predict(context, tagger, dev),
        _predict(context, baseline, dev) if baseline else [],
    )
    version = ModelVersion(
        new_id(),
        task,
        number,
        data.read_at,
        time.monotonic() - began,
        config,
        data.trained_on,
        continued=previous is not None,
        promoted=not (baseline_on_dev and is_clearly_worse(dev, on_dev, baseline_on_dev)),
        calibration=_calibration(data, on_dev),
        evaluations={"dev": evaluate(dev, on_dev, assisted)} if dev or assisted else {},
    )
    context.progress(Message("Saving the model"), 0, 0)
    parts = {registry.SEEN_DATA: data.seen_data.to_bytes(), **_confusions("dev", dev, on_dev)}
    write_blobs(context.writer, version.id, parts | weight_blobs(tagger.store()))
    _publish(context, version, tagger, pool)
    read_queue_head(context)
    _report_on_test(context, version, tagger, data)
    if is_interim:
        with context.writer.write() as connection:
            add_job(connection, JobKind.TRAIN, {}, task)
    delete_leftovers(context)
    if current and not version.promoted:
        return _not_promoted(version, current, evaluate(dev, baseline_on_dev))
    return _ready(version, data)


def _would_keep_waiting(context: JobContext, config: TrainConfig, data: TrainingData) -> bool:
    """Return whether the encoder needs so long that a model without it should come first."""
    return (
        not context.in_foreground
        and uses_encoder(config)
        and installed_encoder(config.language) is not None
        and data.trained_on.characters > _CHARACTERS_BEFORE_FIRST_MODEL
    )


def _baseline(
    context: JobContext, current: ModelVersion, data: TrainingData
) -> CalibratedTagger | None:
    """Return the current model, to continue from and to compare with.

    The result is None if it is damaged, or was trained on text that is now held out or removed.
    """
    if not registry.has_read_only(context.project, current.id, data.seen_data):
        return None
    context.progress(Message("Loading the model"), 0, 0)
    try:
        tagger = context.model_cache.tagger(current)
    except DamagedModelError:
        return None
    return tagger.with_cache(StoredStates(context.writer), context.progress)


def _train(
    context: JobContext, config: TrainConfig, data: TrainingData, previous: Tagger | None
) -> Tagger:
    context.progress(Message("Preparing to train"), 0, 0)
    cache = StoredCache(context.writer, context.job.task, data.seen_data)
    states = StoredStates(context.writer)
    # Dev sentences are not passed: using them to choose an epoch would inflate their score.
    train_data = TrainData(data.train, (), data.unlabelled, data.dictionary, cache, states)
    tagger = train_tagger(config, train_data, previous, context.progress)
    sample = tagger.tag(data.train[:_SANITY_SAMPLE])
    if not all(math.isfinite(prediction.log_probability) for prediction in sample):
        raise CnerError("Training diverged. Try again with a lower learning_rate.")
    return tagger


def _predict(context: JobContext, tagger: Tagger, held_out: Sequence[HeldOut]) -> Predicted:
    predicted: list[Sequence[Entity]] = []
    for some in batches(held_out, _SCORED_AT_ONCE):
        context.progress(Message("Scoring the model"), len(predicted), len(held_out))
        predicted += [
            prediction.entities for prediction in tagger.tag([one.passage for one in some])
        ]
    return predicted


def _calibration(data: TrainingData, on_dev: Predicted) -> Calibration:
    """Fit the calibration on the dev sentences whose text is not in the training data.

    The others are repeats, for which the model's suggestions are never shown.
    """
    trained_on = {passage.text for passage in data.train}
    new = [at for at, one in enumerate(data.dev) if one.passage.text not in trained_on]
    return fit_calibration(
        outcomes([data.dev[at].passage for at in new], [on_dev[at] for at in new])
    )


def _confusions(
    split: Split, held_out: Sequence[HeldOut], predicted: Predicted
) -> dict[str, bytes]:
    return {
        registry.confusions_name(split): confusions_to_bytes(find_confusions(held_out, predicted))
    }


def _publish(context: JobContext, version: ModelVersion, tagger: Tagger, pool: Pool) -> None:
    """Store the version and, if it is promoted, switch to it in one final transaction."""
    switch: dict[str, object] = {}
    if version.promoted:
        context.model_cache.put(version, tagger)
        tagging_run = PoolTagging(context, pool, version.id, new_model=True)
        switch = {
            "model_id": version.id,
            "round": tagging_run.round,
            "ranking_id": tagging_run.head(context.model_cache.tagger(version)),
            "ranked_for": pool.fingerprint.for_ranking(version.id),
        }
    with context.writer.write() as connection:
        registry.add_version(connection, version)
        set_active_model(connection, version.task, **switch)
        prune_versions(connection, version.task)


def _report_on_test(
    context: JobContext, version: ModelVersion, tagger: Tagger, data: TrainingData
) -> None:
    """Score the model on the test set. This comes last, so that it influences no decision."""
    test, assisted = data.test, data.assisted["test"]
    if not (test or assisted):
        return
    predicted = _predict(context, tagger, test)
    write_blobs(context.writer, version.id, _confusions("test", test, predicted))
    evaluation = evaluate(test, predicted, assisted)
    with context.writer.write() as connection:
        registry.add_evaluation(connection, version.id, "test", evaluation)


def _ready(version: ModelVersion, data: TrainingData) -> Message:
    on_dev = version.evaluations.get("dev")
    ready = Message(
        "Model {number} is ready, trained on {sentences} sentences. Dev: {score}.",
        number=version.number,
        sentences=version.trained_on.sentences,
        score=on_dev.summary
        if on_dev
        else Message("too little to tell (no sentence is confirmed)"),
    )
    if not data.disputed:
        return ready
    return Message(
        "{ready} Left out until they are adjudicated: {count} disputed sentences.",
        ready=ready,
        count=data.disputed,
    )


def _not_promoted(
    version: ModelVersion, current: ModelVersion, current_on_dev: Evaluation
) -> Message:
    return Message(
        "Model {number} is clearly worse on the same dev sentences (F1 {new} against {old}), so "
        "model {current} stays in use. The lead can still choose it from the training history.",
        number=version.number,
        new=f"{100 * version.evaluations['dev'].overall.f1:.1f}",
        old=f"{100 * current_on_dev.overall.f1:.1f}",
        current=current.number,
    )
