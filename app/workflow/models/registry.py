"""Store, read and choose the versions of the project's models."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, replace
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from app.workflow.core.project import Project
from app.workflow.models.active import active_model, set_active_model, tasks_using
from app.workflow.models.blobs import delete_blobs
from app.workflow.models.confusions import Confusion, confusions_from
from app.workflow.models.scores import Evaluation
from app.workflow.models.seen_data import SeenData
from app.workflow.models.starting import starting_ids
from app.workflow.models.tasks import ENTITY_TASK, LAYER_TASKS
from cner.store.labels import current_label_ids
from cner.store.models import read_blob
from cner_model.calibration import Calibration
from cner_model.tagger import TrainConfig
from cner_model.text import CnerError, Mention, Split
from cner_model.text.scoring import Breakdown, Counts, Scores
from db.tables.training import models, scores

SEEN_DATA = "exposure"


class TrainedOn(NamedTuple):
    """The size of a model's training data."""

    sentences: int
    characters: int
    entities: int
    active_seconds: float
    """The time that people spent on those sentences. Imported work adds none."""


@dataclass(frozen=True, slots=True)
class ModelVersion:
    """The description and scores of one trained model. Its weights are stored as blobs."""

    id: str
    task: str
    number: int
    """Unique in the project: the versions of all tasks share one sequence."""
    read_at: float
    """When its training began."""
    seconds: float
    config: TrainConfig
    trained_on: TrainedOn
    continued: bool
    """True if training was given the previous model to start from. Only networks use it."""
    promoted: bool
    """False if it was clearly worse on dev than the model that was then in use."""
    calibration: Calibration
    evaluations: Mapping[Split, Evaluation]
    """Its scores on the dev and test sentences that existed when it was trained."""
    kept: bool = True
    """Whether its weights and confusions are still stored."""


def model_versions(
    connection: Connection, *where: ColumnElement[bool], task: str = ENTITY_TASK
) -> list[ModelVersion]:
    """Read a task's versions, oldest first, with the scores of merged labels added up."""
    where = (models.c.task == task, *where)
    label_ids = {} if task in LAYER_TASKS else current_label_ids(connection)
    evaluations: defaultdict[str, dict[Split, Evaluation]] = defaultdict(dict)
    for row in connection.execute(select(scores).join(models).where(*where)):
        stored = Evaluation.from_json(row.figures)
        both = (_merged(one, label_ids) for one in (stored.scores.strict, stored.scores.relaxed))
        evaluations[row.model_id][row.split] = replace(stored, scores=Scores(*both))
    return [
        ModelVersion(
            row.id,
            row.task,
            row.number,
            row.read_at,
            row.seconds,
            TrainConfig(**row.recipe),
            TrainedOn(**row.trained_on),
            row.continued,
            row.promoted,
            Calibration(*row.calibration),
            evaluations[row.id],
            row.kept,
        )
        for row in connection.execute(select(models).where(*where).order_by(models.c.number))
    ]


def current_version(connection: Connection, task: str = ENTITY_TASK) -> ModelVersion | None:
    found = model_versions(
        connection, models.c.id == active_model(connection, task).model_id, task=task
    )
    return found[0] if found else None


def next_number(connection: Connection) -> int:
    return (connection.scalar(select(func.max(models.c.number))) or 0) + 1


def add_version(connection: Connection, version: ModelVersion) -> None:
    """Store a version and its scores. Its blobs must be written first."""
    plain = ("id", "task", "number", "read_at", "seconds", "continued", "promoted", "kept")
    connection.execute(
        models.insert().values(
            **{name: getattr(version, name) for name in plain},
            recipe=asdict(version.config),
            trained_on=version.trained_on._asdict(),
            calibration=list(version.calibration),
        )
    )
    for split, evaluation in version.evaluations.items():
        add_evaluation(connection, version.id, split, evaluation)


def add_evaluation(
    connection: Connection, model_id: str, split: Split, evaluation: Evaluation
) -> None:
    connection.execute(
        scores.insert().values(model_id=model_id, split=split, figures=evaluation.as_json())
    )


def use_version(project: Project, model_id: str) -> None:
    """Make a kept version the current one. The worker then updates the suggestions."""
    with project.write() as connection:
        task = connection.scalar(
            select(models.c.task).where(models.c.id == model_id, models.c.kept)
        )
        if task is None:
            raise CnerError("That version is no longer kept. Choose another, or retrain.")
        set_active_model(connection, task, model_id=model_id)


def version_confusions(project: Project, model_id: str, split: Split) -> list[Confusion]:
    """Return a version's mistakes on a split, with the current label ids.

    They may refer to records that have been purged since.
    """
    with project.read() as connection:
        label_ids = current_label_ids(connection)

    def relabelled(mention: Mention | None) -> Mention | None:
        return mention and mention._replace(label=label_ids.get(mention.label, mention.label))

    stored = confusions_from(read_blob(project, model_id, confusions_name(split)))
    renamed = (
        replace(one, gold=relabelled(one.gold), predicted=relabelled(one.predicted))
        for one in stored
    )
    return [one for one in renamed if one.gold != one.predicted]


def confusions_name(split: Split) -> str:
    return f"{split} confusions"


def seen_data_of(project: Project, owner_id: str) -> SeenData:
    """Return which text a model or a cache entry was made from."""
    return SeenData.from_bytes(read_blob(project, owner_id, SEEN_DATA))


def has_read_only(project: Project, model_id: str, allowed: SeenData) -> bool:
    """Return whether a model has read no text of the project but this."""
    with project.read() as connection:
        is_start = model_id in starting_ids(connection).values()
    return is_start or seen_data_of(project, model_id).is_within(allowed)


def discard_versions(connection: Connection, model_ids: Collection[str]) -> None:
    """Delete the versions' weights now. A task that used one keeps its starting model, if any."""
    connection.execute(models.update().where(models.c.id.in_(model_ids)).values(kept=False))
    delete_blobs(connection, model_ids)
    for task in tasks_using(connection, model_ids):
        set_active_model(connection, task, model_id=starting_ids(connection).get(task, ""))


def _merged(breakdown: Breakdown, label_ids: Mapping[str, str]) -> Breakdown:
    by_label: defaultdict[str, Counts] = defaultdict(Counts)
    for label, counts in breakdown.by_label.items():
        by_label[label_ids.get(label, label)] += counts
    return replace(breakdown, by_label=by_label)
