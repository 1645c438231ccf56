"""Join a newly trained model with the one that the project started from, if there is one."""

from collections.abc import Callable, Mapping, Sequence

from app.worker.job_context import JobContext
from app.worker.layer_learners import LayerLearner, LayerModel
from app.workflow.encoder.stored_states import StoredStates
from app.workflow.models.starting import STARTING_MODELS, starting_ids
from cner.store.labels import current_label_ids
from cner.store.models import read_weights
from cner_model.attributes.model import AttributeModel
from cner_model.calibration import Calibration
from cner_model.catalogue import load_tagger
from cner_model.codes.model import CodeModel
from cner_model.continued.layers import (
    ContinuedAttributes,
    ContinuedRelations,
    Handover,
    continue_codes,
    taken_over,
)
from cner_model.continued.shares import Background
from cner_model.continued.tagger import ContinuedTagger, continue_tagger
from cner_model.relations.model import RelationModel
from cner_model.serving import CalibratedTagger
from cner_model.tagger import StoredModel, Tagger
from cner_model.text import Passage
from cner_model.text.scoring import Counts


def own_part(tagger: Tagger) -> Tagger | None:
    """Return the part of a model that was trained in this project."""
    return tagger.own if isinstance(tagger, ContinuedTagger) else tagger


def with_starting_tagger(context: JobContext, own: Tagger, train: Sequence[Passage]) -> Tagger:
    if (found := _read_start(context)) is None:
        return own
    stored, background, label_ids = found
    start = CalibratedTagger(load_tagger(stored), Calibration(), label_ids)
    start = start.with_cache(StoredStates(context.writer), context.progress)
    labels = {
        label_ids[one] for one in stored.description["label_ids"].values() if one in label_ids
    }
    return continue_tagger(start, labels, background, own, train, context.progress)


def with_starting_layer(
    context: JobContext,
    learner: LayerLearner,
    own: LayerModel,
    entities: int,
    score: Callable[[LayerModel], Mapping[str, Counts]],
) -> LayerModel:
    """Join the models. `score` gives a model's results on the training data and its `entities`."""
    if (found := _read_start(context)) is None:
        return own
    stored, background, label_ids = found
    start = learner.load(stored)

    def joined(handover: Handover) -> LayerModel:
        if isinstance(start, AttributeModel) and isinstance(own, AttributeModel):
            return ContinuedAttributes(start=start, own=own, handover=handover)
        assert isinstance(start, RelationModel)
        assert isinstance(own, RelationModel)
        return ContinuedRelations(start=start, own=own, handover=handover)

    if isinstance(start, CodeModel) and isinstance(own, CodeModel):
        return continue_codes(start, own, label_ids)
    here = score(joined(Handover(label_ids)))
    return joined(Handover(label_ids, taken_over(background, here, entities)))


def _read_start(context: JobContext) -> tuple[StoredModel, Background, dict[str, str]] | None:
    task = context.job.task
    with context.project.read() as connection:
        if (model_id := starting_ids(connection).get(task)) is None:
            return None
        card = STARTING_MODELS.get(connection)[task]["card"]
        label_ids = current_label_ids(connection)
    return read_weights(context.project, model_id), Background.of(card), label_ids
