"""Keep the weights of model versions, and thin them with age."""

import json
from collections.abc import Collection

from sqlalchemy import Connection, select

from app.workflow.core.project import Project
from app.workflow.models.active import active_model
from app.workflow.models.blobs import read_blob
from cner_model.storage import DamagedModelError
from cner_model.tagger import StoredModel
from db.tables.training import models

RECENT_VERSIONS = 3
OLDER_VERSIONS = 5

_DESCRIPTION, _WEIGHTS = "description", "weights"


def weight_blobs(stored: StoredModel) -> dict[str, bytes]:
    return {_DESCRIPTION: json.dumps(dict(stored.description)).encode(), _WEIGHTS: stored.weights}


def read_weights(project: Project, model_id: str) -> StoredModel:
    try:
        description = json.loads(read_blob(project, model_id, _DESCRIPTION))
    except ValueError:
        raise DamagedModelError.create() from None
    return StoredModel(description, read_blob(project, model_id, _WEIGHTS))


def thin_versions(
    connection: Connection, recent: int = RECENT_VERSIONS, older: int = OLDER_VERSIONS
) -> list[str]:
    """Mark the versions that are no longer worth their room, and return their ids."""
    kept = dict(connection.execute(select(models.c.number, models.c.id).where(models.c.kept)).all())
    current, worth = active_model(connection).model_id, worth_keeping(kept, recent, older)
    thinned = [id_ for number, id_ in kept.items() if number not in worth and id_ != current]
    connection.execute(models.update().where(models.c.id.in_(thinned)).values(kept=False))
    return thinned


def worth_keeping(numbers: Collection[int], recent: int, older: int) -> set[int]:
    """The newest, and some older ones that grow sparser with age."""
    ordered = sorted(numbers)
    earlier = ordered[:-recent]
    # The one that goes is that whose neighbours are closest in the ratio of their ages.
    while len(earlier) > older:
        ages = [ordered[-1] + 1 - number for number in (0, *earlier, ordered[-recent])]
        gaps = [before / after for before, after in zip(ages, ages[2:], strict=False)]
        del earlier[gaps.index(min(gaps))]
    return {*earlier, *ordered[-recent:]}
