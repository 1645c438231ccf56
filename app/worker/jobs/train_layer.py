"""The job that trains the model of attributes, relations or codes, and scores it."""

import time
from collections.abc import Mapping, Sequence

from app.worker.job_context import JobContext
from app.worker.jobs.refresh import delete_leftovers
from app.worker.layer_learners import LayerLearner, LayerModel, learner_for
from app.worker.starting_model import with_starting_layer
from app.workflow.core.layers import Layer
from app.workflow.models import registry
from app.workflow.models.active import set_active_model
from app.workflow.models.blobs import write_blobs
from app.workflow.models.registry import ModelVersion
from app.workflow.models.tasks import LAYER_TASKS, of_layer
from app.workflow.models.weights import prune_versions
from app.workflow.training.evaluation import ScoredSentence, evaluate_items, is_clear_loss
from app.workflow.training.layer_data import LayerData, LayerRecord, read_layer_data
from app.workflow.training.layer_scores import scored_sentences
from cner.store.models import read_weights, weight_blobs
from cner_model.calibration import Calibration
from cner_model.tagger import TrainConfig
from cner_model.text import CnerError, Message
from cner_model.text.errors import DamagedModelError
from cner_model.text.scoring import Counts
from db.ids import new_id

_RECENT_VERSIONS = 2


def retrain_layer(context: JobContext, config: TrainConfig | None = None) -> Message:
    """Train, score and store a model, and put it in use unless it is clearly worse on dev.

    These models choose their own settings, so `config` is not used.
    """
    began, project, layer = time.monotonic(), context.project, LAYER_TASKS[context.job.task]
    with project.read() as connection:
        current = registry.current_version(connection, layer.name)
        number = registry.next_number(connection)
    data = read_layer_data(project, layer, context.progress)
    if not data.train:
        raise CnerError(
            "{layer}: no training sentence is confirmed for this layer yet.", layer=layer.title
        )
    learner = learner_for(project, layer)
    model = _train(context, layer, learner, data)
    scored = {
        split: _score(context, layer, learner, model, data.by_split[split])
        for split in data.by_split
        if split != "train" and (data.by_split[split] or data.assisted[split])
    }
    before = _baseline(context, layer, learner, current, data) if scored.get("dev") else None
    is_worse = before is not None and is_clear_loss(scored["dev"], before)
    version = ModelVersion(
        *(new_id(), layer.name, number, data.read_at, time.monotonic() - began),
        TrainConfig(model=layer.name, language=project.language),
        data.trained_on,
        continued=False,
        promoted=not is_worse,
        calibration=Calibration(),
        evaluations={
            split: evaluate_items(sentences, data.assisted[split])
            for split, sentences in scored.items()
        },
    )
    context.progress(Message("Saving the model"), 0, 0)
    parts = {registry.SEEN_DATA: data.seen_data.to_bytes()} | weight_blobs(model.store())
    write_blobs(context.writer, version.id, parts)
    with context.writer.write() as connection:
        registry.add_version(connection, version)
        if version.promoted:
            set_active_model(connection, layer.name, model_id=version.id)
        prune_versions(connection, layer.name, _RECENT_VERSIONS, older=0)
    delete_leftovers(context)
    return _outcome(layer, version, current)


def _train(context: JobContext, layer: Layer, learner: LayerLearner, data: LayerData) -> LayerModel:
    def results(model: LayerModel) -> Mapping[str, Counts]:
        sentences = _score(context, layer, learner, model, data.by_split["train"])
        return evaluate_items(sentences).scores.strict.by_label

    own = learner.train(data.train, context.progress)
    return with_starting_layer(context, learner, own, data.trained_on.entities, results)


def _baseline(
    context: JobContext,
    layer: Layer,
    learner: LayerLearner,
    current: ModelVersion | None,
    data: LayerData,
) -> list[ScoredSentence] | None:
    """Score the model in use on dev, unless it is damaged or has read text that is now held out."""
    project = context.project
    if not (current and registry.has_read_only(project, current.id, data.seen_data)):
        return None
    try:
        model = learner.load(read_weights(project, current.id))
        return _score(context, layer, learner, model, data.by_split["dev"])
    except (DamagedModelError, ValueError):
        # Weights of the wrong shape fail only when used, and must not prevent their replacement.
        return None


def _score(
    context: JobContext,
    layer: Layer,
    learner: LayerLearner,
    model: LayerModel,
    held_out: Sequence[LayerRecord],
) -> list[ScoredSentence]:
    predictor, predicted = learner.predictor(model), []
    for done, one in enumerate(held_out):
        context.progress(Message("Scoring the model"), done, len(held_out))
        predicted.append(predictor.predict(one.record))
    return scored_sentences(layer, held_out, predicted)


def _outcome(layer: Layer, version: ModelVersion, current: ModelVersion | None) -> Message:
    on_dev = version.evaluations.get("dev")
    if current and not version.promoted:
        outcome = Message(
            "Model {number} is clearly worse on the same dev sentences, so model {current} stays "
            "in use. The lead can still choose it from the training history.",
            number=version.number,
            current=current.number,
        )
    else:
        outcome = Message(
            "Model {number} is ready, trained on {sentences} sentences. Dev: {score}.",
            number=version.number,
            sentences=version.trained_on.sentences,
            score=on_dev.layer_summary
            if on_dev
            else Message("too little to tell (no sentence is confirmed)"),
        )
    return of_layer(layer, outcome)
