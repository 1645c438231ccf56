"""Check each record, and the rows that point into its text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sqlalchemy import Connection, RowMapping, Select, Table, inspect, select

from app.workflow.core.coverage import covered_sentences
from app.workflow.core.rows import text_key, unpack_fragments
from cner_model.text import Message
from cner_model.text.spans import canonical, merged
from db.tables import metadata
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmations, confirmed_sentences

Rows = Sequence[RowMapping]


def stored_tables(connection: Connection) -> list[Table]:
    """Return the tables that the project has. A backup from an earlier version lacks some."""
    names = inspect(connection).get_table_names()
    return [table for table in metadata.sorted_tables if table.name in names]


def record_problems(connection: Connection, record_ids: Sequence[str]) -> Iterator[Message]:
    ranged = {
        table: _by_record(connection, select(table), table, record_ids)
        for table in stored_tables(connection)
        if {"record_id", "start", "end"} <= set(table.c.keys()) and table.c.record_id.foreign_keys
    }
    done = confirmed_sentences.c
    derived = select(sentences.c.record_id, done.sentence_id, done.annotator_id).join(
        confirmed_sentences
    )
    confirmed = _by_record(connection, derived, sentences, record_ids)
    texts = select(records.c.id, records.c.name, records.c.text).where(records.c.id.in_(record_ids))
    for key, name, text in connection.execute(texts.order_by(records.c.position)).all():
        own = ranged[sentences][key]
        problems = [
            *(one for table, rows in ranged.items() for one in _bad_ranges(text, table, rows[key])),
            *_bad_sentences(text, own),
            *_bad_coverage(text, own, ranged[confirmations][key], confirmed[key]),
        ]
        for problem in problems:
            yield Message("Record {record}: {problem}", record=name, problem=problem)


def _by_record(
    connection: Connection, query: Select[*tuple[object, ...]], table: Table, keys: Sequence[str]
) -> defaultdict[str, list[RowMapping]]:
    found = defaultdict(list)
    ordered = query.where(table.c.record_id.in_(keys)).order_by(table.c.record_id, table.c.start)
    for row in connection.execute(ordered).mappings():
        found[row["record_id"]].append(row)
    return found


def _bad_ranges(text: str, table: Table, rows: Rows) -> Iterator[Message]:
    for row in rows:
        start, end = row["start"], row["end"]
        if not 0 <= start < end <= len(text):
            yield Message(
                "a row of {table} at {start}-{end} lies outside the text.",
                table=table.name,
                start=start,
                end=end,
            )
        elif "fragments" in row and not _fragments_fit(text, row["fragments"], start, end):
            yield Message(
                "a row of {table} at {start}-{end} has fragments that are out of order or touch.",
                table=table.name,
                start=start,
                end=end,
            )


def _fragments_fit(text: str, packed: str, start: int, end: int) -> bool:
    """Return whether fragments are in order, within the text, and match their row's range.

    The range may leave out the whitespace at the edges of the fragments.
    """
    try:
        fragments = unpack_fragments(packed)
    except (TypeError, ValueError):
        return False
    if merged(fragments) != fragments or fragments[0].start < 0 or fragments[-1].end > len(text):
        return False
    forms = filter(None, (fragments, canonical(text, fragments)))
    return (start, end) in [(form[0].start, form[-1].end) for form in forms]


def _bad_sentences(text: str, rows: Rows) -> Iterator[Message]:
    for row in rows:
        if text_key(text[row["start"] : row["end"]]) != row["text_key"]:
            yield Message(
                "the text at {start}-{end} has changed since it was imported.",
                start=row["start"],
                end=row["end"],
            )
    spans = [(0, 0), *((row["start"], row["end"]) for row in rows), (len(text), len(text))]
    for (_, end), (start, _) in pairwise(spans):
        if start < end or text[end:start].strip():
            yield Message("its sentences overlap or leave out text at {offset}.", offset=end)


def _bad_coverage(text: str, own: Rows, ranges: Rows, stored: Rows) -> Iterator[Message]:
    expected = {
        (row["sentence_id"], row["annotator_id"]) for row in covered_sentences(text, own, ranges)
    }
    wrong = {
        key for key, _ in expected ^ {(row["sentence_id"], row["annotator_id"]) for row in stored}
    }
    for row in own:
        if row["id"] in wrong:
            yield Message(
                "the sentence at {start}-{end} disagrees with its confirmations.",
                start=row["start"],
                end=row["end"],
            )
