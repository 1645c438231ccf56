"""A short cut to the gold of records that one annotator has finished and nobody else has touched.

Most exported records are like that, and settling them sentence by sentence takes three times as
long.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection, Text, bindparam, cast, exists, func, select

from app.workflow.core.gold import bare_record
from app.workflow.core.people import Annotator
from app.workflow.core.rows import unpack_fragments
from cner_model.text import Entity, Fragment, Record
from cner_model.text.records import in_reading_order
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmed_sentences, entities, links
from db.tables.team import assignments, conflicts

_AUTHOR = confirmed_sentences.c.annotator_id
_FINISHED = (
    select(sentences.c.record_id, func.min(_AUTHOR).label("author"))
    .select_from(sentences.outerjoin(confirmed_sentences))
    .where(sentences.c.record_id.in_(bindparam("ids")))
    .group_by(sentences.c.record_id)
    .having(func.count() == func.count(_AUTHOR), func.min(_AUTHOR) == func.max(_AUTHOR))
    .subquery()
)
_RECORDS = (
    select(records, _FINISHED.c.author)
    .join(_FINISHED, _FINISHED.c.record_id == records.c.id)
    .where(*(~exists().where(table.c.record_id == records.c.id) for table in (links, conflicts)))
    .where(
        ~exists().where(
            assignments.c.record_id == records.c.id,
            assignments.c.annotator_id != _FINISHED.c.author,
        )
    )
)
_ENTITIES = select(
    entities.c.record_id,
    entities.c.annotator_id,
    entities.c.id,
    entities.c.label_id,
    entities.c.fragments,
    entities.c.note,
    cast(entities.c.attributes, Text),
).where(entities.c.record_id.in_(bindparam("ids")))


def finished_records(
    connection: Connection, ids: Sequence[str], annotator: Annotator | None
) -> dict[str, Record]:
    """Those of the records that qualify, by id, as `gold_records` would give them."""
    rows = connection.execute(_RECORDS, {"ids": ids}).all()
    authors = {
        row.id: row.author for row in rows if annotator is None or row.author == annotator.id
    }
    found = defaultdict(list)
    entity_rows = connection.execute(_ENTITIES, {"ids": list(authors)}).all()
    for record_id, author, entity_id, label, fragments, note, stored in entity_rows:
        if author == authors[record_id]:
            attributes = {} if stored == "{}" else _set_values(stored)
            found[record_id].append(
                Entity(label, unpack_fragments(fragments), attributes, note, entity_id)
            )
    return {
        row.id: replace(
            bare_record(row),
            entities=in_reading_order(found[row.id]),
            confirmed=(Fragment(0, len(row.text)),),
        )
        for row in rows
        if row.id in authors
    }


def _set_values(stored: str) -> dict[str, str]:
    return {name: value for name, value in json.loads(stored).items() if value}
