"""Keep the annotations that refer to entities, such as relations, in step with those entities.

Their references and ranges are derived, like `confirmed_sentences`, and are not logged. Undoing an
edit of an entity derives them again.
"""

from collections.abc import Collection

from sqlalchemy import Connection, Select, bindparam, literal, or_, select, union_all

from app.workflow.core.annotation_rows import with_ranges
from app.workflow.core.layers import OTHER_LAYERS, Layer
from app.workflow.core.rows import Values
from app.workflow.core.running_import import WITH_HIDDEN_ROWS
from db.bulk import batches
from db.tables.labelling import entities

REFERRING_LAYERS = {layer.name: layer for layer in OTHER_LAYERS if layer.entity_columns}

_IDS = bindparam("ids", expanding=True)  # type: ignore[var-annotated]
_IDS_IN_A_QUERY = 300


def _of_record(layer: Layer) -> Select[str, str]:
    table = layer.table
    return select(literal(layer.name), table.c.id).where(table.c.record_id == bindparam("record"))


_ALL = union_all(*map(_of_record, REFERRING_LAYERS.values()))
_AFFECTED = union_all(
    *(
        _of_record(layer).where(
            or_(*(layer.table.c[name].in_(_IDS) for name in ("id", *layer.entity_columns)))
            | layer.table.c.lost_ids.is_not(None)
        )
        for layer in REFERRING_LAYERS.values()
    )
)
_PLACES = select(entities.c.id, entities.c.start, entities.c.end).where(entities.c.id.in_(_IDS))


def refresh_references(
    connection: Connection, record_id: str, changed_ids: Collection[str] = ()
) -> None:
    """Detach annotations from deleted entities, attach them to restored ones, and set ranges.

    Call it after changing annotations outside the journal, which does it itself. With the ids of
    the rows that changed, it reads only the annotations that they can affect.
    """
    query = _AFFECTED if 0 < len(changed_ids) <= _IDS_IN_A_QUERY else _ALL
    values = {"record": record_id, "ids": list(changed_ids)}
    found = connection.execute(query, values, execution_options=WITH_HIDDEN_ROWS).all()
    for name, layer in REFERRING_LAYERS.items():
        for ids in batches((row_id for of, row_id in found if of == name), _IDS_IN_A_QUERY):
            _refresh(connection, layer, ids)


def without_derived(table_name: str, row: Values) -> Values:
    """Return a row without what `refresh_references` may have changed."""
    layer = REFERRING_LAYERS.get(table_name)
    return layer.retargeted(row, {}) | {"start": None, "end": None} if layer else row


def _refresh(connection: Connection, layer: Layer, ids: list[str]) -> None:
    table = layer.table
    stored = select(table).where(table.c.id.in_(ids))
    rows = [row._asdict() for row in connection.execute(stored, execution_options=WITH_HIDDEN_ROWS)]
    wanted = {"ids": [target for row in rows for target in layer.targets(row)]}
    places = connection.execute(_PLACES, wanted, execution_options=WITH_HIDDEN_ROWS)
    present = {place.id: place._asdict() for place in places}
    for row in rows:
        updated = layer.retargeted(row, {})
        if lost := {
            name: updated[name] for name in layer.entity_columns if updated[name] not in present
        }:
            updated |= dict.fromkeys(lost) | {"lost_ids": lost}
        else:
            [(_, updated)] = with_ranges(
                [(layer, updated)], {to: present[to] for to in layer.targets(updated)}
            )
        if updated != row:
            connection.execute(table.update().where(table.c.id == row["id"]), updated)
