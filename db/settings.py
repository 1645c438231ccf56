"""Named values kept in the project. Each is declared beside the code that uses it."""

from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from sqlalchemy import Connection, bindparam, select

from db.tables.corpus import settings

Value = TypeVar("Value")

_VALUE = select(settings.c.value).where(settings.c.id == bindparam("key"))


@dataclass(frozen=True)
class Setting(Generic[Value]):
    key: str
    default: Value
    """Like every value, it must survive JSON."""

    def get(self, connection: Connection) -> Value:
        row = connection.execute(_VALUE, {"key": self.key}).first()
        return self.default if row is None else cast(Value, row.value)

    def set(self, connection: Connection, value: Value) -> None:
        self.clear(connection)
        connection.execute(settings.insert(), {"id": self.key, "value": value})

    def clear(self, connection: Connection) -> None:
        connection.execute(settings.delete().where(settings.c.id == self.key))
