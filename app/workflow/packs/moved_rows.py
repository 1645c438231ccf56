"""Rewrite a pack's rows to fit other texts: their offsets, and the words that they hold."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection, StaticPool, create_engine

from app.workflow.core.rows import (
    Values,
    pack_fragments,
    rows_of,
    term_of,
    text_key,
    unpack_fragments,
)
from app.workflow.core.splits import draw
from app.workflow.identifiers.rewriting import Moves
from cner_model.text.spans import canonical
from db.bulk import insert_all
from db.tables import metadata
from db.tables.corpus import records
from db.tables.history import changes


class NewText(NamedTuple):
    """What a record becomes: its new columns, the text among them, and how its offsets move."""

    columns: Values
    moves: Moves


RewriteRow = Callable[[str, Values], Values | None]
"""Given a table's name and a row, returns the row to write, or None to leave it out."""


@contextmanager
def pack_in_memory() -> Iterator[Connection]:
    """Yield an empty database that never reaches a disk, for a pack with its identifiers."""
    engine = create_engine("sqlite://", poolclass=StaticPool, hide_parameters=True)
    try:
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA foreign_keys = ON")
            connection.exec_driver_sql("PRAGMA temp_store = MEMORY")
            metadata.create_all(connection)
            yield connection
    finally:
        engine.dispose()


def copy_rewritten(source: Connection, target: Connection, rewrite: RewriteRow) -> None:
    """Copy every table through `rewrite`, which also gets the rows inside the event log."""
    for table in metadata.sorted_tables:
        rows = rows_of(source, table)
        if table is changes:
            insert_all(target, table, (_logged(step, rewrite) for step in rows))
        else:
            insert_all(target, table, filter(None, (rewrite(table.name, row) for row in rows)))


def all_rows(pack: Connection) -> Iterator[Values]:
    """Yield the rows that lie in a record's text, as they are and as they were in the log."""
    for table in metadata.sorted_tables:
        if "start" in table.c:
            yield from (row for row in rows_of(pack, table) if row["start"] is not None)
    for step in rows_of(pack, changes):
        yield from (row for row in (step["before"], step["after"]) if row and "start" in row)


def offsets_of(row: Values) -> Iterator[int]:
    yield from (row["start"], row["end"])
    for packed in filter(
        None, (row.get("fragments"), _tail_of(row), *row.get("ends", "").split("\t"))
    ):
        yield from (offset for span in unpack_fragments(packed) for offset in span)


def moved(table_name: str, row: Values, texts: Mapping[str, NewText]) -> Values:
    """Return the row with its offsets, and whatever is derived from its text, made new."""
    if table_name == records.name and row["id"] in texts:
        columns, moves = texts[row["id"]]
        sections = [[name, *moves.span(start, end)] for name, start, end in row["sections"]]
        return row | {"sections": sections} | columns
    if row.get("record_id") not in texts or row.get("start") is None:
        return row
    columns, moves = texts[row["record_id"]]
    text, span = columns["text"], moves.span(row["start"], row["end"])
    new = row | span._asdict()
    if "fragments" in row:
        fragments = moves.fragments(unpack_fragments(row["fragments"]))
        new["fragments"] = pack_fragments(fragments)
        if row.get("term"):
            new["term"] = term_of(text, canonical(text, fragments) or fragments)
    if tail := _tail_of(row):
        new_tail = pack_fragments(moves.fragments(unpack_fragments(tail)))
        new["choice"] = row["choice"].removesuffix(tail) + new_tail
    if "ends" in row:
        ends = (moves.fragments(unpack_fragments(one)) for one in row["ends"].split("\t"))
        new["ends"] = "\t".join(map(pack_fragments, ends))
    # Both are hashes, by which a guess at a name or a patient's id could be tested.
    if "text_key" in row:
        new["text_key"] = text_key(span.of(text))
    if "draw" in row:
        new["draw"] = draw(columns["name"], columns["patient"], span.start)
    return new


def _tail_of(row: Values) -> str:
    """Return the fragments of the other entity, if the row is a decision about a relation."""
    is_about_relation = row.get("layer") == "relations" and "choice" in row
    return str(row["choice"].rpartition("\t")[2]) if is_about_relation else ""


def _logged(step: Values, rewrite: RewriteRow) -> Values:
    def of(row: Values | None) -> Values | None:
        # A merge needs only the id of a muted term that was left out.
        return row and (rewrite(step["table_name"], row) or row | {"term": ""})

    return step | {"before": of(step["before"]), "after": of(step["after"])}
