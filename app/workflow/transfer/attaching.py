"""What a file says about a stored record that the project does not know yet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection, bindparam, select

from app.formats.links import anchored, renamed
from app.workflow.rows import Verdict, entity_from, unpack_fragments
from cner_model.text import Entity, Fragment, Fragments, Link, Mention, Record
from cner_model.text.spans import canonical, covers, without
from db.tables.history import changes
from db.tables.labelling import confirmations, decisions, entities, links, suggestions

_ENTITIES, _LINKS, _CONFIRMATIONS, _DECISIONS = (
    select(table).where(
        table.c.record_id == bindparam("record"), table.c.annotator_id == bindparam("annotator")
    )
    for table in (entities, links, confirmations, decisions)
)
_SUGGESTIONS = select(suggestions).where(suggestions.c.record_id == bindparam("record"))
_EARLIER_ROWS = select(changes.c.table_name, changes.c.before).where(
    changes.c.record_id == bindparam("record"), changes.c.before.is_not(None)
)


@dataclass(frozen=True, slots=True)
class News:
    record: Record
    """With only the new entities, links and confirmed ranges. Links may name stored rows."""
    overruled: bool = False
    """The annotator has changed or removed something that the file holds, and that stands."""
    amends_confirmed: bool = False


def news(connection: Connection, record_id: str, annotator_id: str, record: Record) -> News:
    keys = {"record": record_id, "annotator": annotator_id}
    text = record.text
    if record.model_labelled:
        offered = {
            _mention(text, row.label_id, row.fragments)
            for row in connection.execute(_SUGGESTIONS, keys)
        }
        fresh = tuple(entity for entity in record.entities if entity.mention(text) not in offered)
        return News(replace(record, entities=fresh, confirmed=(), links=()))
    stored = {
        entity.mention(text): entity
        for entity in map(entity_from, connection.execute(_ENTITIES, keys))
    }
    withdrawn, reopened = _taken_back(connection, keys, text)
    new, stored_ids, overruled = [], {}, False
    for entity in record.entities:
        mention = entity.mention(text)
        if same := stored.get(mention):
            stored_ids[entity.id] = same.id
            overruled |= (entity.attributes, entity.note) != (same.attributes, same.note)
        elif mention in withdrawn:
            overruled = True
        else:
            new.append(entity)
    rows = connection.execute(_CONFIRMATIONS, keys)
    confirmed = canonical(text, [(row.start, row.end) for row in rows])
    ranges = record.confirmed
    for hole in (*confirmed, *reopened):
        ranges = without(ranges, hole)
    new_links = _new_links(connection, keys, record.links, stored_ids, new) if record.links else ()
    return News(
        replace(record, entities=tuple(new), confirmed=canonical(text, ranges), links=new_links),
        overruled,
        any(covers(confirmed, entity.mention(text).fragments[0]) for entity in new),
    )


def _mention(text: str, label: str, packed: str) -> Mention:
    return Mention(label, canonical(text, unpack_fragments(packed)))


def _taken_back(
    connection: Connection, keys: dict[str, str], text: str
) -> tuple[set[Mention], Fragments]:
    """The mentions and confirmations that the annotator has had, or has turned down."""
    mentions = {
        _mention(text, row.label_id, row.fragments)
        for row in connection.execute(_DECISIONS, keys)
        if row.verdict != Verdict.ACCEPTED
    }
    ranges = []
    for table_name, row in connection.execute(_EARLIER_ROWS, keys):
        if row.get("annotator_id") != keys["annotator"] or not row.get("import_id"):
            continue
        if table_name == entities.name:
            mentions.add(_mention(text, row["label_id"], row["fragments"]))
        elif table_name == confirmations.name:
            ranges.append(Fragment(row["start"], row["end"]))
    return mentions, tuple(ranges)


def _new_links(
    connection: Connection,
    keys: dict[str, str],
    offered: Sequence[Link],
    stored_ids: dict[str, str],
    new_entities: Iterable[Entity],
) -> tuple[Link, ...]:
    stored = [
        Link(row.id, row.kind, row.type, tuple(map(tuple, row.arguments)), row.value, row.text)
        for row in connection.execute(_LINKS, keys)
    ]
    known = {essence: link_id for link_id, essence in _essences(stored).items()}
    offered = renamed(offered, stored_ids)
    same = {link_id: known[one] for link_id, one in _essences(offered).items() if one in known}
    fresh = renamed((link for link in offered if link.id not in same), same)
    present = [*stored_ids.values(), *same.values(), *(entity.id for entity in new_entities)]
    return tuple(anchored(fresh, present)[0])


def _essences(some: Sequence[Link]) -> dict[str, object]:
    """Each link without the ids of links, which differ from one import to the next."""
    ids = {link.id for link in some}
    shallow = {
        link.id: (
            *(link.kind, link.type, link.value, link.text),
            tuple((role, target) for role, target in link.arguments if target not in ids),
        )
        for link in some
    }
    return {
        link.id: (shallow[link.id], tuple(shallow.get(target) for _, target in link.arguments))
        for link in some
    }
