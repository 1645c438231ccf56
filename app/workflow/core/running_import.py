"""Hide the rows of an import that has not finished.

An import writes in many short transactions, so that annotators can go on working. It is still all
or nothing, because nobody else sees its rows until its last transaction deletes one setting.
"""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, event, func
from sqlalchemy.engine.default import DefaultExecutionContext

from app.workflow.core.layers import ANNOTATION_TABLES
from app.workflow.core.layers.identifiers import IDENTIFIER_TABLES
from cner.store.settings import Setting
from cner_model.text import CnerError
from db.tables.corpus import annotators, dictionary, labels, records, sentences
from db.tables.labelling import confirmations, confirmed_sentences, link_suggestions, suggestions

HIDDEN_TABLES = (
    *(records, sentences, confirmed_sentences, *reversed(ANNOTATION_TABLES), *IDENTIFIER_TABLES),
    *(confirmations, suggestions, link_suggestions, dictionary, labels, annotators),
)
"""The tables that an import writes to, in the order in which their rows can be deleted."""
WITH_HIDDEN_ROWS = {"with_hidden_rows": True}
"""The execution options for a statement that must see the hidden rows."""

_RUNNING: Setting[Mapping[str, Any] | None] = Setting("running_import", None)
_HIDES = "hides_import"


@dataclass(frozen=True, slots=True)
class RunningImport:
    """An import that has not finished. It is stored in a setting while it runs."""

    id: str
    """The id of each of its rows begins with this."""
    owner: str
    """The process that runs it, or empty once it has failed."""
    expires_at: float
    """The time after which other machines may assume that the process has died."""
    new_labels: tuple[str, ...] = ()

    @classmethod
    def read(cls, connection: Connection) -> "RunningImport | None":
        stored = _RUNNING.get(connection)
        if not stored:
            return None
        return cls(
            stored["id"], stored["holder"], stored["expires_at"], tuple(stored["new_labels"])
        )

    def store(self, connection: Connection) -> None:
        stored = asdict(self)
        stored["holder"] = stored.pop("owner")
        _RUNNING.set(connection, stored)

    def end(self, connection: Connection) -> None:
        """End the import, which makes its remaining rows visible."""
        _RUNNING.clear(connection)

    def owns(self, table: Table) -> ColumnElement[bool]:
        """Return the SQL condition that a row of the table was written by this import."""
        if table is labels:
            return labels.c.id.in_(self.new_labels)
        if table is confirmed_sentences:
            return func.coalesce(table.c.import_id, "") == self.id
        # Sentences are indexed by record id. Ids are hexadecimal, so they all sort before "g".
        return table.c["record_id" if table is sentences else "id"].between(self.id, f"{self.id}g")


def hide_running_import(connection: Connection) -> None:
    """Make every SELECT of this transaction skip the rows of the running import, if there is one.

    A common table expression takes the place of the table with its name, so no query has to
    remember a filter, and none pays for one at other times.
    """
    running = RunningImport.read(connection)
    if running is None:
        return
    connection.execution_options(**{_HIDES: True})
    filters = {
        table.name: (~running.owns(table)).compile(
            connection, compile_kwargs={"literal_binds": True}
        )
        for table in HIDDEN_TABLES
    }
    # Without the schema name, SQLite would treat the expression as recursive.
    schema = "main." if connection.dialect.name == "sqlite" else ""

    @event.listens_for(connection, "before_cursor_execute", retval=True)
    def filter_rows(
        _connection: object,
        _cursor: object,
        statement: str,
        parameters: object,
        context: DefaultExecutionContext,
        _many: bool,
    ) -> tuple[str, object]:
        hides = WITH_HIDDEN_ROWS.keys().isdisjoint(context.execution_options)
        is_filtered = hides and statement.startswith("SELECT")
        used = is_filtered and filters.keys() & re.findall(r"\w+", statement)
        if not used:
            return statement, parameters
        visible = ", ".join(
            f"{name} AS NOT MATERIALIZED (SELECT * FROM {schema}{name} WHERE {filters[name]})"
            for name in sorted(used)
        )
        return f"WITH {visible} {statement}", parameters


def refuse_during_import(connection: Connection) -> None:
    """Refuse a change that the hidden rows may depend on, such as the removal of a label."""
    if connection.get_execution_options().get(_HIDES):
        raise import_is_running()


def import_is_running() -> CnerError:
    return CnerError(
        "An import into this project has not finished, so nothing was changed. "
        "Try again when it has."
    )
