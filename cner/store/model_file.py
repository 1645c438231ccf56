"""Read everything that labels text out of a project: its models, and the settings they need."""

from sqlalchemy import JSON, column, select, table

from cner.store.database import Readable
from cner.store.labels import current_label_ids, load_cues, load_labels, load_relation_types
from cner.store.models import ACTIVE_MODEL, read_active, read_weights
from cner.store.settings import LANGUAGE, Setting
from cner.store.terminologies import load_terminologies
from cner_model.calibration import Calibration
from cner_model.model_file import TASKS, ModelFile
from cner_model.text import CnerError

GROUPS: Setting[dict[str, list[str]]] = Setting("concept_groups", {})
"""The terms and codes that share a column in a table of patients, by the column's name."""

_MODELS = table("models", column("id"), column("calibration", JSON))


def read_models(project: Readable, needs_entities: bool = True) -> ModelFile:
    """Read the models that are in use. The result holds no connection."""
    with project.read() as connection:
        model_id = ACTIVE_MODEL.get(connection).get("model_id", "")
        version = connection.execute(select(_MODELS).where(_MODELS.c.id == model_id)).first()
        language = LANGUAGE.get(connection)
        labels, label_ids = load_labels(connection), current_label_ids(connection)
        cues, types = load_cues(connection, language), load_relation_types(connection)
        groups = GROUPS.get(connection)
    if version is None and needs_entities:
        raise CnerError(
            "{project} has no model yet. Confirm or import some labelled sentences, and run "
            "`cner train`.",
            project=project.location,
        )
    entities, *others = TASKS
    models = {entities: read_weights(project, model_id)} if version else {}
    models |= {task: stored for task in others if (stored := read_active(project, task))}
    calibration = Calibration(*version.calibration) if version else Calibration()
    terminologies = load_terminologies(project)
    return ModelFile(
        language, labels, label_ids, cues, types, terminologies, models, calibration, groups
    )
