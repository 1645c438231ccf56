"""Decide which of attributes, relations and codes can be trained, and when."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, Text, cast, exists, func, select

from app.workflow.core.annotator_versions import is_waiting
from app.workflow.core.layers import ATTRIBUTES, CODES, RELATIONS
from app.workflow.core.layers_in_use import layers_in_use
from app.workflow.core.pack_identity import is_pack
from app.workflow.core.project import Project
from app.workflow.jobs.queue import JobKind, add_job
from app.workflow.models.tasks import ENTITY_TASK, LAYER_TASKS, for_task
from app.workflow.queue.conditions import on_sentence
from app.workflow.terminologies.stored import list_terminologies
from app.workflow.training.preferences import RETRAIN_EVERY
from cner.store.labels import load_labels, load_relation_types
from cner.store.settings import Setting
from db.tables.corpus import sentences
from db.tables.labelling import confirmations

_AT_LAST_RETRAIN: Setting[tuple[int, Sequence[str]]] = Setting("layer_at_last_retrain", (0, ()))
"""How much was confirmed, and the ids of the terminologies."""
_IDS_AT_LAST_RETRAIN: Setting[Sequence[str]] = Setting("layer_ids_at_last_retrain", ())
_SENTENCE_CHARACTERS = 100
"""An import confirms a whole record at once. It counts as a sentence for each stretch this long."""
_LEAST_GROWTH = 0.1
"""A large layer waits for this share of new work, so that it leaves time for the other jobs."""


def trainable_layers(connection: Connection) -> list[str]:
    """Return the tasks, other than entities, that have confirmed work to learn from."""
    return [task for task in LAYER_TASKS if _has_training_data(connection, task)]


def request_full_retrain(project: Project) -> None:
    """Queue a retrain of the entities, and of every other layer that has confirmed work."""
    with project.read() as connection:
        tasks = [ENTITY_TASK, *trainable_layers(connection)]
    with project.write() as connection:
        for task in tasks:
            add_job(connection, JobKind.TRAIN, {"afresh": False}, task)


def is_layer_retrain_due(connection: Connection, task: str) -> bool:
    """Return whether enough of the layer has changed since its last retrain.

    A model knows labels and types by id. So one that has lost an id is retrained even if automatic
    retraining is off.
    """
    if is_pack(connection) or LAYER_TASKS[task] not in layers_in_use(connection):
        return False
    trained_with = for_task(_IDS_AT_LAST_RETRAIN, task).get(connection)
    if set(trained_with).difference(_label_and_type_ids(connection, task)):
        return _has_training_data(connection, task)
    if not (every := RETRAIN_EVERY.get(connection)):
        return False
    before, old_terminologies = for_task(_AT_LAST_RETRAIN, task).get(connection)
    confirmed, terminologies = _state(connection, task)
    has_changed = abs(confirmed - before) >= max(every, _LEAST_GROWTH * before) or (
        before > 0 and terminologies != list(old_terminologies)
    )
    return has_changed and _has_training_data(connection, task)


def note_layer_retrain(connection: Connection, task: str) -> None:
    """Restart the count towards the layer's next retrain."""
    for_task(_AT_LAST_RETRAIN, task).set(connection, _state(connection, task))
    for_task(_IDS_AT_LAST_RETRAIN, task).set(connection, _label_and_type_ids(connection, task))


def _label_and_type_ids(connection: Connection, task: str) -> list[str]:
    types = load_relation_types(connection) if task == RELATIONS.name else ()
    return [
        *(f"label {one.id}" for one in load_labels(connection)),
        *(f"type {one.id}" for one in types),
    ]


def _state(connection: Connection, task: str) -> tuple[int, list[str]]:
    size = 1 + (confirmations.c.end - confirmations.c.start) // _SENTENCE_CHARACTERS
    confirmed = connection.scalar(select(func.sum(size)).where(confirmations.c.layer == task))
    terminologies = list_terminologies(connection) if task == CODES.name else ()
    return int(confirmed or 0), [one.id for one in terminologies]


def _has_training_data(connection: Connection, task: str) -> bool:
    """Return whether a training sentence is confirmed for the layer and has an annotation of it."""
    layer = LAYER_TASKS[task]
    conditions: list[ColumnElement[bool]] = [
        on_sentence(layer.table),
        sentences.c.split == "train",
        ~is_waiting(sentences.c.record_id),
        exists().where(on_sentence(confirmations), confirmations.c.layer == task),
    ]
    if layer is ATTRIBUTES:
        conditions.append(cast(layer.table.c.attributes, Text) != "{}")
    found = select(layer.table.c.id).where(*conditions).limit(1)
    return connection.scalar(found) is not None
