"""Move or delete the relations and codes of an entity that is being deleted."""

from collections.abc import Collection

from sqlalchemy import bindparam, or_, select

from app.workflow.core.journal import Journal, Step
from app.workflow.core.link_versions import LINK_LAYERS
from app.workflow.core.rows import Values

_IDS = bindparam("ids", expanding=True)  # type: ignore[var-annotated]
_REFERRING = {
    layer: select(layer.table)
    .where(or_(*(layer.table.c[name].in_(_IDS) for name in layer.entity_columns)))
    .order_by(layer.table.c.id)
    for layer in LINK_LAYERS
}


def move_links(
    journal: Journal, entity: Values, successor: Values | None, authors: Collection[str] | None
) -> None:
    """Give an entity's relations and codes to its successor, or delete them if it has none.

    Only the annotations of the given authors are changed, or everyone's if that is None. One that
    would join an entity to itself, or that the successor has already, is deleted too.
    """
    old_ids: set[str] = {entity["id"]}
    if authors and entity["copy_of"]:
        old_ids.add(entity["copy_of"])
    new_ids = {one: str(successor["id"]) for one in old_ids} if successor else {}
    for layer, query in _REFERRING.items():
        rows = journal.selected(query, {"ids": [*old_ids, *new_ids.values()]})
        kept = set()
        for row in sorted(rows, key=lambda one: not old_ids.isdisjoint(layer.targets(one))):
            if authors is not None and row["annotator_id"] not in authors:
                continue
            moved = layer.retargeted(row, new_ids)
            ends = layer.ends(moved)
            key = row["annotator_id"], layer.value(row), *ends
            if not old_ids.isdisjoint(layer.targets(row)):
                is_kept = successor and key not in kept and len(set(ends)) == len(ends)
                journal.apply(Step(layer.table, row, moved if is_kept else None))
            kept.add(key)
