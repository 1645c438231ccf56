"""Convert between the text model and table rows, and build conditions on ranges."""

import time
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from hashlib import blake2b
from typing import Any, cast

from sqlalchemy import ColumnElement, Connection, Row, Table, and_, bindparam, select

from cner_model.text import Entity, Fragment, Fragments, Split
from cner_model.text.spans import canonical
from db.ids import new_id

AnyRow = Row[*tuple[Any, ...]]
Values = dict[str, Any]

LONGEST_TERM = 60


class Provenance(StrEnum):
    """The sources of annotations that were not suggested. Each recommender names its own."""

    PERSON = "person"
    IMPORT = "import"


class Decision(StrEnum):
    """What an annotator did with a suggestion or an entity."""

    ACCEPTED = "accepted"
    CHANGED = "changed"
    REJECTED = "rejected"


class ConfirmationMode(StrEnum):
    """How a confirmation was made."""

    BLIND = "blind"
    ASSISTED = "assisted"
    BULK = "bulk"
    IMPORTED = "imported"
    REVIEWED = "reviewed"
    """Confirmed while a colleague's version was shown, so not independent of that version."""


class FlagKind(StrEnum):
    """Why a sentence is flagged."""

    SKIP = "skip"
    QUESTION = "question"
    RECHECK = "recheck"


@dataclass(frozen=True, slots=True)
class Sentence:
    """A stored sentence: a span of a record's text."""

    id: str
    record_id: str
    span: Fragment
    text_key: int
    split: Split

    @property
    def place(self) -> Values:
        """The columns from which its row of `confirmed_sentences` is derived."""
        start, end = self.span
        return {"id": self.id, "text_key": self.text_key, "start": start, "end": end}


def sentence_from(row: AnyRow) -> Sentence:
    return Sentence(row.id, row.record_id, Fragment(row.start, row.end), row.text_key, row.split)


def text_key(text: str) -> int:
    """Return a 64-bit hash of the text, which identical sentences share."""
    digest = blake2b(text.encode("utf-8", "surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def pack_fragments(fragments: Fragments) -> str:
    """Return the fragments as they are stored, such as `0 2;5 7`."""
    if len(fragments) == 1:
        [(start, end)] = fragments
        return f"{start} {end}"
    return ";".join([f"{start} {end}" for start, end in fragments])


@lru_cache(maxsize=65536)
def unpack_fragments(packed: str) -> Fragments:
    return tuple([Fragment(*map(int, part.split())) for part in packed.split(";")])


def rows_of(connection: Connection, table: Table, *where: ColumnElement[bool]) -> list[Values]:
    """Return the matching rows as dictionaries, in the order of the primary key."""
    found = connection.execute(select(table).where(*where).order_by(*table.primary_key))
    names = list(map(str, found.keys()))
    return [dict(zip(names, row, strict=True)) for row in found]


def index_of(spans: Sequence[Fragment], offset: int) -> int:
    """Return the index of the sentence at an offset. Whitespace belongs to the next sentence."""
    return min(bisect_right(spans, offset, key=lambda span: span.end), len(spans) - 1)


def values_of(row: AnyRow) -> Values:
    """View a row by column name, without copying it. The view is read-only."""
    return cast(Values, row._mapping)


def entity_from(row: AnyRow) -> Entity:
    return entity_of(values_of(row))


def entity_of(row: Values) -> Entity:
    stored = row["attributes"]
    attributes = {name: value for name, value in stored.items() if value} if stored else {}
    fragments = unpack_fragments(row["fragments"])
    return Entity(row["label_id"], fragments, attributes, row["note"], row["id"])


def term_of(text: str, fragments: Fragments) -> str:
    """Return the key by which other occurrences of a mention are recognised.

    The key of a single character includes its neighbours. A discontiguous or very long mention has
    an empty key.
    """
    start, end = fragments[0]
    if len(fragments) > 1 or end - start > LONGEST_TERM:
        return ""
    if end - start > 1:
        return text[start:end].lower()
    before, after = text[max(0, start - 1) : start], text[end : end + 1]
    return (
        f"{text[start]}\t{before if before.isalnum() else ''}\t{after if after.isalnum() else ''}"
    )


def range_values(record_id: str, span: Fragment) -> Values:
    """Return the id and range columns of a new row about a span of a record."""
    return {"id": new_id(), "record_id": record_id, "start": span.start, "end": span.end}


def mention_values(text: str, entity: Entity) -> Values:
    """Return the columns that follow from an entity's label and fragments."""
    # Edge whitespace is kept in the fragments, but must not place the entity between sentences.
    content = canonical(text, entity.fragments) or entity.fragments
    return {
        "label_id": entity.label,
        "start": content[0].start,
        "end": content[-1].end,
        "fragments": pack_fragments(entity.fragments),
        "term": term_of(text, content),
    }


def attribute_values(
    attributes: Mapping[str, str], source: str, earlier: Values | None = None
) -> Values:
    """Return an entity's attribute columns. A value in the earlier row keeps its source."""
    if not attributes:
        return {"attributes": {}, "attribute_sources": {}}
    sources = dict.fromkeys(attributes, str(source))
    if earlier:
        unchanged = attributes.items() & earlier["attributes"].items()
        sources |= {name: earlier["attribute_sources"][name] for name, _ in unchanged}
    return {"attributes": dict(attributes), "attribute_sources": sources}


def entity_content(text: str, entity: Entity, source: str) -> Values:
    """Return the columns of an entity that other layers do not have."""
    # Built in place, because whole corpora pass through here.
    values = mention_values(text, entity)
    values |= attribute_values(entity.attributes, source)
    values["note"], values["by_hand"] = entity.note, source == Provenance.PERSON
    values["model_id"] = values["copy_of"] = None
    return values


def ownership_values(record_id: str, annotator_id: str, source: str) -> Values:
    """Return the columns that a new annotation has in any layer, except its range."""
    return {
        "id": new_id(),
        "record_id": record_id,
        "annotator_id": annotator_id,
        "source": str(source),
        "at": time.time(),
        "import_id": None,
    }


def entity_values(
    record_id: str, text: str, annotator_id: str, entity: Entity, source: str
) -> Values:
    return ownership_values(record_id, annotator_id, source) | entity_content(text, entity, source)


def confirmation_values(
    record_id: str, annotator_id: str, span: Fragment, mode: ConfirmationMode, layer: str
) -> Values:
    return {
        **range_values(record_id, span),
        "annotator_id": annotator_id,
        "layer": layer,
        "how": mode.value,
        "at": time.time(),
        "import_id": None,
    }


def in_bound_range(table: Table) -> ColumnElement[bool]:
    """Return `overlapping` with bound parameters, which `bound_range` fills.

    Use it for statements that are built once because a key press waits on them.
    """
    return and_(
        table.c.record_id == bindparam("record"),
        table.c.start < bindparam("end"),
        table.c.end > bindparam("start"),
    )


def bound_range(record_id: str, span: Fragment) -> Values:
    return {"record": record_id, "start": span.start, "end": span.end}


def overlapping(table: Table, record_id: str, span: Fragment) -> ColumnElement[bool]:
    """Return the SQL condition that a row's range overlaps the span of the record."""
    return and_(table.c.record_id == record_id, table.c.start < span.end, table.c.end > span.start)


def starting_within(table: Table, record_id: str, span: Fragment) -> ColumnElement[bool]:
    """Return the SQL condition that a row starts in the span, and so belongs to that sentence."""
    return and_(
        table.c.record_id == record_id, table.c.start >= span.start, table.c.start < span.end
    )
