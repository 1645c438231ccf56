"""The job that trains a model, scores it, and makes it the current one unless it is worse."""

import math
import time
from collections.abc import Sequence

from app.worker.job_context import Shift
from app.worker.jobs.pool_tagging import Rescoring
from app.worker.jobs.refresh import sweep
from app.worker.model_cache import ServingTagger
from app.workflow.models import registry
from app.workflow.models.active import publish
from app.workflow.models.blobs import write_blobs
from app.workflow.models.cache import StoredCache
from app.workflow.models.calibration import Calibration
from app.workflow.models.confusions import confusions_to_bytes, find_confusions
from app.workflow.models.registry import ModelVersion
from app.workflow.models.scores import Evaluation, HeldOut, Predicted
from app.workflow.models.weights import thin_versions, weight_blobs
from app.workflow.queue.pool import Pool, read_pool
from app.workflow.training.calibration_fit import fit_calibration
from app.workflow.training.dataset import Lessons, read_lessons
from app.workflow.training.evaluation import evaluate, is_clearly_worse, outcomes
from app.workflow.training.preferences import training_preferences
from cner_model.catalogue import train_tagger
from cner_model.storage import DamagedModelError
from cner_model.tagger import Material, Recipe, Tagger
from cner_model.text import CnerError, Entity, Message, Split
from db.bulk import batches
from db.ids import new_id

_SCORED_AT_ONCE = 1000
_SANITY_SAMPLE = 20


def retrain(shift: Shift, recipe: Recipe | None = None) -> Message:
    """Only the head of the queue gets the new suggestions; a refresh does the rest."""
    began = time.monotonic()
    with shift.project.read() as connection:
        recipe = recipe or training_preferences(connection).recipe
        current, number = registry.current_version(connection), registry.next_number(connection)
    pool = read_pool(shift.project, shift.progress)
    lessons = read_lessons(shift.project, pool.sentences, shift.progress)
    rival = _rival(shift, current, lessons) if current else None
    continues = bool(current and current.recipe == recipe and not shift.job.request.get("afresh"))
    previous = rival.raw if rival and continues else None
    tagger = _train(shift, recipe, lessons, previous)

    dev, assisted = lessons.dev, lessons.assisted["dev"]
    on_dev, to_beat = _read(shift, tagger, dev), _read(shift, rival, dev) if rival else []
    version = ModelVersion(
        new_id(),
        number,
        lessons.read_at,
        time.monotonic() - began,
        recipe,
        lessons.trained_on,
        continued=previous is not None,
        promoted=not (to_beat and is_clearly_worse(dev, on_dev, to_beat)),
        calibration=_calibration(lessons, on_dev),
        evaluations={"dev": evaluate(dev, on_dev, assisted)} if dev or assisted else {},
    )
    shift.progress(Message("Saving the model"), 0, 0)
    parts = {registry.EXPOSURE: lessons.exposure.to_bytes(), **_confusions("dev", dev, on_dev)}
    write_blobs(shift.writer, version.id, parts | weight_blobs(tagger.store()))
    _publish(shift, version, tagger, pool)
    _report_on_test(shift, version, tagger, lessons)
    sweep(shift)
    if current and not version.promoted:
        return _set_aside(version, current, evaluate(dev, to_beat))
    return _ready(version, lessons)


def _rival(shift: Shift, current: ModelVersion, lessons: Lessons) -> ServingTagger | None:
    """The current model, unless it is damaged or has read what is now held out or removed.

    Such a model can neither be continued from nor be scored fairly.
    """
    if not registry.exposure_of(shift.project, current.id).is_within(lessons.exposure):
        return None
    shift.progress(Message("Loading the model"), 0, 0)
    try:
        return shift.shelf.serving(current)
    except DamagedModelError:
        return None


def _train(shift: Shift, recipe: Recipe, lessons: Lessons, previous: Tagger | None) -> Tagger:
    shift.progress(Message("Preparing to train"), 0, 0)
    cache = StoredCache(shift.writer, lessons.exposure)
    # Dev sentences are left out: had they helped to choose an epoch, their score would flatter.
    material = Material(lessons.train, (), lessons.unlabelled, lessons.dictionary, cache)
    tagger = train_tagger(recipe, material, previous, shift.progress)
    sample = tagger.tag(lessons.train[:_SANITY_SAMPLE])
    if not all(math.isfinite(tagging.log_probability) for tagging in sample):
        raise CnerError("Training diverged. Try again with a lower learning_rate.")
    return tagger


def _read(shift: Shift, tagger: Tagger, held_out: Sequence[HeldOut]) -> Predicted:
    predicted: list[Sequence[Entity]] = []
    for some in batches(held_out, _SCORED_AT_ONCE):
        shift.progress(Message("Scoring the model"), len(predicted), len(held_out))
        predicted += [tagging.entities for tagging in tagger.tag([one.passage for one in some])]
    return predicted


def _calibration(lessons: Lessons, on_dev: Predicted) -> Calibration:
    """From the dev sentences that are new to the model: a repeat never shows its suggestions."""
    taught = {passage.text for passage in lessons.train}
    new = [at for at, one in enumerate(lessons.dev) if one.passage.text not in taught]
    return fit_calibration(
        outcomes([lessons.dev[at].passage for at in new], [on_dev[at] for at in new])
    )


def _confusions(
    split: Split, held_out: Sequence[HeldOut], predicted: Predicted
) -> dict[str, bytes]:
    return {
        registry.confusions_name(split): confusions_to_bytes(find_confusions(held_out, predicted))
    }


def _publish(shift: Shift, version: ModelVersion, tagger: Tagger, pool: Pool) -> None:
    """Nobody sees anything of the new model before the last transaction."""
    switch: dict[str, object] = {}
    if version.promoted:
        shift.shelf.put(version.id, tagger)
        rescoring = Rescoring(shift, pool, version.id, new_model=True)
        switch = {
            "model_id": version.id,
            "round": rescoring.round,
            "ranking_id": rescoring.head(shift.shelf.serving(version)),
            "ranked_for": pool.basis.for_ranking(version.id),
        }
    with shift.writer.write() as connection:
        registry.add_version(connection, version)
        publish(connection, **switch)
        thin_versions(connection)


def _report_on_test(shift: Shift, version: ModelVersion, tagger: Tagger, lessons: Lessons) -> None:
    """Only once every decision has been made."""
    test, assisted = lessons.test, lessons.assisted["test"]
    if not (test or assisted):
        return
    predicted = _read(shift, tagger, test)
    write_blobs(shift.writer, version.id, _confusions("test", test, predicted))
    evaluation = evaluate(test, predicted, assisted)
    with shift.writer.write() as connection:
        registry.add_evaluation(connection, version.id, "test", evaluation)


def _ready(version: ModelVersion, lessons: Lessons) -> Message:
    on_dev = version.evaluations.get("dev")
    ready = Message(
        "Model {number} is ready, trained on {sentences} sentences. Dev: {score}.",
        number=version.number,
        sentences=version.trained_on.sentences,
        score=on_dev.summary
        if on_dev
        else Message("too little to tell (no sentence is confirmed)"),
    )
    if not lessons.disputed:
        return ready
    return Message(
        "{ready} Left out until they are adjudicated: {count} disputed sentences.",
        ready=ready,
        count=lessons.disputed,
    )


def _set_aside(version: ModelVersion, current: ModelVersion, currents: Evaluation) -> Message:
    return Message(
        "Model {number} is clearly worse on the same dev sentences (F1 {new} against {old}), so "
        "model {current} keeps serving. The lead can still choose it from the training history.",
        number=version.number,
        new=f"{100 * version.evaluations['dev'].overall.f1:.1f}",
        old=f"{100 * currents.overall.f1:.1f}",
        current=current.number,
    )
