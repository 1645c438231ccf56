"""Keep the rows that are stored as JSON in step with the tables that they came from.

The event log holds each row before and after a change, and a conflict holds whole rows too. Undo,
the audit trail and the merging of packs compare them with today's rows, so they are migrated too.
A new or dropped column is followed automatically. A migration that gives rows other values than a
column's default calls `rewrite_logged_rows` to do the same to the logged ones.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

Row = dict[str, Any]
_PAGE = 2000
_JSON = sa.JSON(none_as_null=True)

# Only the columns that every version of the schema has.
_CHANGES = sa.table(
    "changes",
    *(sa.column(name) for name in ("event_id", "step", "table_name")),
    *(sa.column(name, _JSON) for name in ("before", "after")),
)


def rewrite_logged_rows(
    connection: sa.Connection, table: str, rewrite: Callable[[Row], Row]
) -> None:
    """Replace each logged row of the table with what the function makes of it."""
    key = sa.tuple_(_CHANGES.c.event_id, _CHANGES.c.step)
    page = sa.select(_CHANGES).where(_CHANGES.c.table_name == table)
    page = page.order_by(_CHANGES.c.event_id, _CHANGES.c.step).limit(_PAGE)
    update = _CHANGES.update().where(
        _CHANGES.c.event_id == sa.bindparam("event"), _CHANGES.c.step == sa.bindparam("number")
    )
    steps = connection.execute(page).all()
    while steps:
        rewritten = [
            {"event": step.event_id, "number": step.step}
            | {
                side: row and rewrite(row)
                for side, row in zip(("before", "after"), step[3:], strict=True)
            }
            for step in steps
        ]
        connection.execute(update, rewritten)
        steps = connection.execute(page.where(key > tuple(steps[-1][:2]))).all()
    if table in _columns(connection).get("conflicts", ()):
        conflicts = sa.table("conflicts", sa.column("id"), sa.column(table, _JSON))
        for conflict_id, rows in connection.execute(sa.select(conflicts)).all():
            changed = conflicts.update().where(conflicts.c.id == conflict_id)
            connection.execute(changed, {table: list(map(rewrite, rows))})


@contextmanager
def following_columns(connection: sa.Connection) -> Iterator[None]:
    """Give the logged rows the columns that the block adds, and take away those that it drops."""
    before = _columns(connection)
    yield
    for table, columns in _columns(connection).items():
        if table in before and (changed := columns.keys() ^ before[table].keys()):
            added = {name: _default(connection, columns[name]) for name in changed & columns.keys()}

            def fitted(row: Row, added: Row = added, changed: set[str] = changed) -> Row:
                kept = {name: row[name] for name in row if name in added or name not in changed}
                return added | kept

            rewrite_logged_rows(connection, table, fitted)


def _columns(connection: sa.Connection) -> dict[str, dict[str, Any]]:
    """Give each table's columns by name, as the database has them now."""
    found = sa.inspect(connection).get_multi_columns()
    return {table: {one["name"]: one for one in columns} for (_, table), columns in found.items()}


def _default(connection: sa.Connection, column: dict[str, Any]) -> object:
    """Give the value that a new column has in the rows that were there before it."""
    if column["default"] is None:
        return None
    return connection.scalar(sa.select(sa.literal_column(column["default"], column["type"])))
