"""Derive which sentences are confirmed from the confirmed ranges."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, bindparam, select

from app.workflow.core.layers import ENTITIES, Layer
from app.workflow.core.rows import Values, bound_range, in_bound_range
from cner_model.text import Fragment
from cner_model.text.spans import canonical, covers
from db.bulk import insert_all
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmations, confirmed_sentences

CONFIRMS_ENTITIES = confirmations.c.layer == ENTITIES.name

_TEXT = select(records.c.text).where(records.c.id == bindparam("record"))
_SENTENCES = select(sentences).where(in_bound_range(sentences))
_CONFIRMATIONS = select(confirmations).where(in_bound_range(confirmations), CONFIRMS_ENTITIES)
_DELETE_DERIVED = confirmed_sentences.delete().where(
    confirmed_sentences.c.sentence_id.in_(_SENTENCES.with_only_columns(sentences.c.id))
)


def refresh_coverage(connection: Connection, record_id: str, span: Fragment | None = None) -> None:
    """Derive the confirmed sentences of a record, or of a span of it, again.

    Call it after changing confirmations or sentences without the journal, which calls it itself.
    """
    text = connection.scalar(_TEXT, {"record": record_id}) or ""
    touched = bound_range(record_id, span or Fragment(0, len(text)))
    rows = connection.execute(_SENTENCES, touched).mappings().all()
    if not rows:
        return
    extent = Fragment(min(row["start"] for row in rows), max(row["end"] for row in rows))
    ranges = connection.execute(_CONFIRMATIONS, bound_range(record_id, extent)).mappings()
    derived = list(covered_sentences(text, rows, ranges))
    connection.execute(_DELETE_DERIVED, touched)
    insert_all(connection, confirmed_sentences, derived)


def covered_sentences(
    text: str,
    sentence_rows: Sequence[Mapping[Any, Any]],
    confirmation_rows: Iterable[Mapping[Any, Any]],
    layer: Layer = ENTITIES,
) -> Iterator[Values]:
    """Yield a `confirmed_sentences` row for each sentence and annotator with the layer done."""
    by_annotator = defaultdict(list)
    for row in confirmation_rows:
        if row["layer"] == layer.name:
            by_annotator[row["annotator_id"]].append(row)
    for annotator_id, rows in by_annotator.items():
        confirmed = canonical(text, [(row["start"], row["end"]) for row in rows])
        newest_first = sorted(rows, key=itemgetter("at", "id"), reverse=True)
        for sentence in sentence_rows:
            start, end = sentence["start"], sentence["end"]
            if covers(confirmed, Fragment(start, end)):
                last = rows[0]
                if len(rows) > 1:
                    last = next(r for r in newest_first if r["start"] < end and start < r["end"])
                yield {
                    "sentence_id": sentence["id"],
                    "annotator_id": annotator_id,
                    "text_key": sentence["text_key"],
                    "how": last["how"],
                    "at": last["at"],
                }
