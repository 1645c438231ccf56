"""Insert and read rows in batches."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import Connection, Insert, Table

Item = TypeVar("Item")


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


@cache
def insert_into(table: Table) -> Insert:
    """Return a table's INSERT. A statement that is used again is not analysed again."""
    return table.insert()


def insert_all(connection: Connection, table: Table, rows: Iterable[Mapping[str, Any]]) -> None:
    for batch in batches(rows, 5000):
        connection.execute(insert_into(table), batch)
