"""Choose the older model versions whose weights are no longer kept."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from app.workflow.models.active import active_model
from app.workflow.models.tasks import ENTITY_TASK
from db.tables.training import models

RECENT_VERSIONS = 3
OLDER_VERSIONS = 5


def thin_versions(
    connection: Connection,
    task: str = ENTITY_TASK,
    recent: int = RECENT_VERSIONS,
    older: int = OLDER_VERSIONS,
) -> list[str]:
    """Mark a task's versions that are no longer worth their room, and return their ids."""
    query = select(models.c.number, models.c.id).where(models.c.task == task, models.c.kept)
    kept = dict(connection.execute(query).all())
    current, worth = active_model(connection, task).model_id, worth_keeping(kept, recent, older)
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
