"""Choose the older model versions whose weights are no longer kept."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from app.workflow.models.active import active_model
from app.workflow.models.starting import starting_ids
from app.workflow.models.tasks import ENTITY_TASK
from db.tables.training import models

RECENT_VERSIONS = 3
OLDER_VERSIONS = 5


def prune_versions(
    connection: Connection,
    task: str = ENTITY_TASK,
    recent: int = RECENT_VERSIONS,
    older: int = OLDER_VERSIONS,
) -> list[str]:
    """Mark a task's surplus old versions as no longer kept, and return their ids."""
    query = select(models.c.number, models.c.id).where(models.c.task == task, models.c.kept)
    kept = dict(connection.execute(query).all())
    current, wanted = active_model(connection, task).model_id, versions_to_keep(kept, recent, older)
    needed = current, starting_ids(connection).get(task)
    pruned = [id_ for number, id_ in kept.items() if number not in wanted and id_ not in needed]
    connection.execute(models.update().where(models.c.id.in_(pruned)).values(kept=False))
    return pruned


def versions_to_keep(numbers: Collection[int], recent: int, older: int) -> set[int]:
    """Return the `recent` newest numbers, and `older` more that are spaced wider with age."""
    ordered = sorted(numbers)
    earlier = ordered[:-recent]
    # Drop the version whose two neighbours are closest, by the ratio of their ages.
    while len(earlier) > older:
        ages = [ordered[-1] + 1 - number for number in (0, *earlier, ordered[-recent])]
        gaps = [before / after for before, after in zip(ages, ages[2:], strict=False)]
        del earlier[gaps.index(min(gaps))]
    return {*earlier, *ordered[-recent:]}
