"""Named values kept in the project. Each is declared beside the code that uses it."""

from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from sqlalchemy import JSON, Connection, Text, bindparam, column, select, table

from cner_model.text import Language

Value = TypeVar("Value")

_SETTINGS = table("settings", column("id", Text), column("value", JSON))
_VALUE = select(_SETTINGS.c.value).where(_SETTINGS.c.id == bindparam("key"))


@dataclass(frozen=True)
class Setting(Generic[Value]):
    """A named value that is stored in the project as JSON."""

    key: str
    default: Value
    """The value when none is stored."""

    def get(self, connection: Connection) -> Value:
        row = connection.execute(_VALUE, {"key": self.key}).first()
        return self.default if row is None else cast(Value, row.value)

    def set(self, connection: Connection, value: Value) -> None:
        self.clear(connection)
        connection.execute(_SETTINGS.insert(), {"id": self.key, "value": value})

    def clear(self, connection: Connection) -> None:
        connection.execute(_SETTINGS.delete().where(_SETTINGS.c.id == self.key))


LANGUAGE: Setting[Language] = Setting("language", "zh")
