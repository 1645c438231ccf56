"""Give confirmations, decisions and conflicts a layer, and attribute values a source.

Relations and codes move from `links` to tables of their own.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

from db.bulk import batches, insert_all
from db.logged_rows import Row, rewrite_logged_rows

revision = "0003"
down_revision = "0002"

_ATTRIBUTE_STEPS = 10_000_000
"""Added to a logged step's number to number its copy, alike in a project and in its packs."""


def upgrade() -> None:
    connection = op.get_bind()
    for table in ("confirmations", "decisions", "conflicts"):
        op.add_column(table, sa.Column("layer", sa.Text, nullable=False, server_default="entities"))
    op.add_column(
        "entities", sa.Column("attribute_sources", sa.JSON, nullable=False, server_default="{}")
    )
    op.alter_column("conflicts", "entities", new_column_name="annotations")
    rewrite_logged_rows(connection, "conflicts", lambda row: row | {"annotations": row["entities"]})
    imports = _split_links(connection)
    _confirm_attributes(connection, _give_attributes_sources(connection))
    for layer, import_ids in imports.items():
        _copy_confirmations(connection, layer, sa.column("import_id").in_(import_ids))
    if connection.dialect.name == "postgresql":
        # A later migration in this transaction cannot alter a table whose checks are pending.
        op.execute("SET CONSTRAINTS ALL IMMEDIATE")
        op.execute("SET CONSTRAINTS ALL DEFERRED")


def _table(name: str) -> sa.Table:
    """Reflect a table, with None in a JSON column meaning null."""
    table = sa.Table(name, sa.MetaData(), autoload_with=op.get_bind(), resolve_fks=False)
    for column in table.c:
        if isinstance(column.type, sa.JSON):
            column.type = sa.JSON(none_as_null=True)
    return table


def _create_layer_table(name: str, entity_columns: list[str], *own: sa.Column[Any]) -> None:
    def key(column: str, table: str, **options: Any) -> sa.ForeignKey:
        return sa.ForeignKey(f"{table}.id", name=f"fk_{name}_{column}", **options)

    deferred = {"deferrable": True, "initially": "DEFERRED"}
    op.create_table(
        name,
        sa.Column("id", sa.Text, nullable=False),
        sa.Column(
            "record_id", sa.Text, key("record_id", "records", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("start", sa.Integer, nullable=False),
        sa.Column("end", sa.Integer, nullable=False),
        sa.Column("annotator_id", sa.Text, key("annotator_id", "annotators"), nullable=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("import_id", sa.Text),
        *(sa.Column(one, sa.Text, key(one, "entities", **deferred)) for one in entity_columns),
        *([sa.Column("lost_ids", sa.JSON)] if entity_columns else []),
        *own,
        sa.PrimaryKeyConstraint("id", name=f"pk_{name}"),
    )
    op.create_index(f"ix_{name}_record_id_start", name, ["record_id", "start"])
    for column in entity_columns:
        op.create_index(f"ix_{name}_{column}", name, [column])


def _texts(*names: str) -> Iterator[sa.Column[str]]:
    return (sa.Column(name, sa.Text, nullable=False) for name in names)


def _split_links(connection: sa.Connection) -> dict[str, set[str]]:
    """Move each link to its layer's table. Return the ids of the imports that had each layer."""
    old, changes, entities = _table("links"), _table("changes"), _table("entities")
    stored = [row._asdict() for row in connection.execute(sa.select(old))]
    # Only an import logs links: those that it replaced, which undoing it puts back.
    logged = connection.execute(sa.select(changes).where(changes.c.table_name == "links")).all()
    everything = [*stored, *(step.before for step in logged)]
    link_ids = {link["id"] for link in everything}
    present: set[str] = set()
    spans: dict[str, tuple[int, int]] = {}
    places = sa.select(entities.c.id, entities.c.copy_of, entities.c.start, entities.c.end)
    for ids in batches({link["record_id"] for link in everything}, 500):
        for key, original, start, end in connection.execute(
            places.where(entities.c.record_id.in_(ids))
        ):
            present.add(key)
            spans[key] = start, end
            spans.setdefault(original, (start, end))
    for link in (*everything, *everything):
        if found := [spans[to] for _, to in link["arguments"] if to in spans]:
            spans[link["id"]] = min(found)[0], max(end for _, end in found)
    times = {row.id: row.at for row in connection.execute(sa.select(_table("imports")))}
    imports = defaultdict(set)

    def converted(link: Row) -> tuple[str, Row]:
        start, end = spans.get(link["id"], (0, 1))
        table, own = _own_columns(link, link_ids)
        if table != "links":
            imports[table].add(link["import_id"])
            lost = {key: to for key, to in own.items() if key.endswith("_id") and to not in present}
            own |= dict.fromkeys(lost) | {"lost_ids": lost or None}
        common = {key: link[key] for key in ("id", "record_id", "annotator_id", "import_id")}
        at = times.get(link["import_id"], 0.0)
        return table, common | own | {"start": start, "end": end, "source": "import", "at": at}

    op.drop_table("links")
    _create_layer_table(
        "relations", ["head_id", "tail_id"], *_texts("type", "head_role", "tail_role", "note")
    )
    _create_layer_table("codes", ["entity_id"], *_texts("type", "code", "name"))
    arguments = sa.Column("arguments", sa.JSON, nullable=False)
    _create_layer_table("links", [], *_texts("kind", "type", "value", "text"), arguments)
    by_table = defaultdict(list)
    for table, row in map(converted, stored):
        by_table[table].append(row)
    for table, rows in by_table.items():
        insert_all(connection, _table(table), rows)
    for step in logged:
        table, row = converted(step.before)
        same = (changes.c.event_id == step.event_id, changes.c.step == step.step)
        connection.execute(changes.update().where(*same), {"table_name": table, "before": row})
    return imports


def _own_columns(link: Row, link_ids: set[str]) -> tuple[str, Row]:
    roles, targets = ([pair[side] for pair in link["arguments"]] for side in (0, 1))
    if link_ids.isdisjoint(targets):
        if link["kind"] == "relation" and len(targets) == 2 and not link["value"]:
            names = ("head_id", "tail_id", "head_role", "tail_role", "type", "note")
            values = (*targets, *roles, link["type"], link["text"])
            return "relations", dict(zip(names, values, strict=True))
        if link["kind"] == "normalisation" and roles == [""]:
            code = {"type": link["type"], "code": link["value"], "name": link["text"]}
            return "codes", code | {"entity_id": targets[0]}
    return "links", {key: link[key] for key in ("kind", "type", "arguments", "value", "text")}


def _give_attributes_sources(connection: sa.Connection) -> set[str]:
    """Tell typed values and accepted cues from those that came with their entity, by the log.

    Returns the ids of the imports that brought attributes.
    """
    changes, events, entities = _table("changes"), _table("events"), _table("entities")
    sources = {"confirm": "cue", "set_attribute": "person", "correct_suspect": "person"}
    before, after = (
        sa.column(side, sa.JSON)["attributes"].as_string() != "{}" for side in ("before", "after")
    )
    edits = (
        sa.select(changes.c.row_id, events.c.operation)
        .add_columns(changes.c.before["attributes"], changes.c.after["attributes"])
        .join(events, events.c.id == changes.c.event_id)
        .where(changes.c.table_name == "entities", changes.c.before.is_not(None), after)
        .where(events.c.operation.in_(sources))
        .order_by(events.c.number)
    )
    origins = {
        (row_id, *pair): sources[operation]
        for row_id, operation, old, new in connection.execute(edits)
        for pair in new.items() - old.items()
    }
    imports = set()

    def with_sources(row: Row) -> Row:
        found = {
            name: origins.get((row["id"], name, value))
            or origins.get((row["copy_of"], name, value), row["source"])
            for name, value in row["attributes"].items()
        }
        if row["import_id"] and "import" in found.values():
            imports.add(row["import_id"])
        return row | {"attribute_sources": found}

    rewrite_logged_rows(connection, "entities", with_sources, before | after)
    names = ("id", "copy_of", "source", "import_id", "attributes")
    rows = connection.execute(
        sa.select(*entities.c[names]).where(sa.cast(entities.c.attributes, sa.Text) != "{}")
    ).all()
    for batch in batches((with_sources(row._asdict()) for row in rows), 5000):
        connection.execute(
            entities.update().where(entities.c.id == sa.bindparam("key")),
            [{"key": row["id"], "attribute_sources": row["attribute_sources"]} for row in batch],
        )
    return imports


def _confirm_attributes(connection: sa.Connection, imports: set[str]) -> None:
    """Confirm the attributes wherever the entities are, in the log and in conflicts too.

    An import without attributes is left out, unless someone else has confirmed in the same record:
    a dispute about their attributes stays one.
    """
    confirmations, changes, conflicts = map(_table, ("confirmations", "changes", "conflicts"))
    shared = (
        sa.select(confirmations.c.record_id)
        .group_by(confirmations.c.record_id)
        .having(sa.func.count(confirmations.c.annotator_id.distinct()) > 1)
    )
    shared_ids = set(connection.scalars(shared))

    def copies(rows: list[Row]) -> list[Row]:
        return [
            row | {"id": f"{row['id']}a", "layer": "attributes"}
            for row in rows
            if not row["import_id"] or row["import_id"] in imports or row["record_id"] in shared_ids
        ]

    def with_copies(conflict: Row) -> Row:
        rows = conflict["confirmations"]
        return conflict | {"confirmations": rows + copies(rows)}

    import_id = sa.column("import_id", sa.Text)
    in_shared = sa.column("record_id").in_(shared.correlate(None))
    _copy_confirmations(
        connection, "attributes", import_id.is_(None) | import_id.in_(imports) | in_shared
    )
    steps = connection.execute(sa.select(changes).where(changes.c.table_name == "confirmations"))
    # A confirmation is only ever inserted or deleted, so a step holds one row.
    copied = [
        step._asdict() | {"step": step.step + _ATTRIBUTE_STEPS, "row_id": row["id"], side: row}
        for step in steps
        for side in ["before" if step.before else "after"]
        for row in copies([getattr(step, side)])
    ]
    insert_all(connection, changes, copied)
    rewrite_logged_rows(connection, "conflicts", with_copies)
    for conflict in connection.execute(sa.select(conflicts)).all():
        same = conflicts.update().where(conflicts.c.id == conflict.id)
        connection.execute(same, with_copies(conflict._asdict()))


def _copy_confirmations(
    connection: sa.Connection, layer: str, where: sa.ColumnElement[bool]
) -> None:
    table = _table("confirmations")
    changed = {"id": table.c.id + layer[0], "layer": sa.literal(layer)}
    rows = sa.select(*(changed.get(column.name, column) for column in table.c))
    rows = rows.where(table.c.layer == "entities", where)
    connection.execute(table.insert().from_select(table.c.keys(), rows))
