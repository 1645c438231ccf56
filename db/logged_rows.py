"""Keep the rows that are stored as JSON in step with the tables that they came from.

The event log holds each row before and after a change, and a conflict holds whole rows too. Undo,
the audit trail and the merging of packs compare them with today's rows, so they are migrated too.
A new or dropped column is followed automatically. A migration that gives rows other values than a
column's default calls `rewrite_logged_rows` to do the same to the logged ones.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

Row = dict[str, Any]
_PAGE = 2000
_SIDES = ("before", "after")
_JSON = sa.JSON(none_as_null=True)

# Only the columns that every version of the schema has.
_CHANGES = sa.table(
    "changes",
    *(sa.column(name) for name in ("event_id", "step", "table_name")),
    *(sa.column(name, _JSON) for name in _SIDES),
)


def rewrite_logged_rows(
    connection: sa.Connection,
    table: str,
    rewrite: Callable[[Row], Row],
    *where: sa.ColumnElement[bool],
) -> None:
    """Replace each logged row of the table with what the function makes of it.

    Conditions on the columns of `changes` save reading the steps that would stay the same.
    """
    _rewrite_steps(connection, table, rewrite, *where)
    _rewrite_conflicts(connection, table, rewrite)


@contextmanager
def following_columns(connection: sa.Connection) -> Iterator[None]:
    """Update the logged rows with the columns that are added or dropped inside the block."""
    before = _columns(connection)
    yield
    for table, columns in _columns(connection).items():
        if table in before and columns.keys() != before[table].keys():
            new = columns.keys() - before[table].keys()
            added = {name: _default(connection, columns[name]) for name in new}
            _fit(connection, table, added, before[table].keys() - columns.keys())


def _fit(connection: sa.Connection, table: str, added: Row, dropped: set[str]) -> None:
    """Change the logged rows' columns in SQL, because the log may have a million steps."""

    def fitted(stored: sa.ColumnElement[Any]) -> sa.ColumnElement[Any]:
        if connection.dialect.name == "sqlite":
            for name, value in added.items():
                stored = sa.func.json_insert(stored, f'$."{name}"', sa.func.json(json.dumps(value)))
            return sa.func.json_remove(stored, *(f'$."{name}"' for name in dropped))
        stored = sa.cast(added, JSONB).op("||")(sa.cast(stored, JSONB))
        for name in dropped:
            stored = stored.self_group().op("-")(sa.cast(name, sa.Text))
        return sa.cast(stored, sa.JSON)

    steps = _CHANGES.update().where(_CHANGES.c.table_name == table)
    connection.execute(steps.values({side: fitted(_CHANGES.c[side]) for side in _SIDES}))
    _rewrite_conflicts(
        connection, table, lambda row: added | {name: row[name] for name in row.keys() - dropped}
    )


def _rewrite_steps(
    connection: sa.Connection,
    table: str,
    rewrite: Callable[[Row], Row],
    *where: sa.ColumnElement[bool],
) -> None:
    key = sa.tuple_(_CHANGES.c.event_id, _CHANGES.c.step)
    page = sa.select(_CHANGES).where(_CHANGES.c.table_name == table, *where)
    page = page.order_by(_CHANGES.c.event_id, _CHANGES.c.step).limit(_PAGE)
    update = _CHANGES.update().where(
        _CHANGES.c.event_id == sa.bindparam("event"), _CHANGES.c.step == sa.bindparam("number")
    )
    steps = connection.execute(page).all()
    while steps:
        rewritten = [
            {"event": step.event_id, "number": step.step}
            | {side: row and rewrite(row) for side, row in zip(_SIDES, step[3:], strict=True)}
            for step in steps
        ]
        connection.execute(update, rewritten)
        steps = connection.execute(page.where(key > tuple(steps[-1][:2]))).all()


def _rewrite_conflicts(
    connection: sa.Connection, table: str, rewrite: Callable[[Row], Row]
) -> None:
    """Rewrite the table's rows inside conflicts, and inside the conflicts that the log holds."""
    column = "confirmations" if table == "confirmations" else "annotations"

    def rewritten(conflict: Row) -> Row:
        holds_rows = table in (column, conflict.get("layer", "entities"))
        return conflict | {column: list(map(rewrite, conflict[column]))} if holds_rows else conflict

    conflicts = sa.table("conflicts", sa.column("id"), sa.column("layer"), sa.column(column, _JSON))
    for row in connection.execute(sa.select(conflicts)).all():
        changed = conflicts.update().where(conflicts.c.id == row.id)
        connection.execute(changed, {column: rewritten(row._asdict())[column]})
    _rewrite_steps(connection, "conflicts", rewritten)


def _columns(connection: sa.Connection) -> dict[str, dict[str, Any]]:
    """Return each table's columns by name, as the database has them now."""
    found = sa.inspect(connection).get_multi_columns()
    return {table: {one["name"]: one for one in columns} for (_, table), columns in found.items()}


def _default(connection: sa.Connection, column: dict[str, Any]) -> object:
    """Return the value that a new column has in the rows that were there before it."""
    if column["default"] is None:
        return None
    return connection.scalar(sa.select(sa.literal_column(column["default"], column["type"])))
