"""Read each record's identifiers: those that people marked, and those that the program found."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, Connection, exists, func, select

from app.workflow.core.project import Project
from app.workflow.core.rows import Decision, Provenance
from cner_model.identifiers import Identifier, Kind, Known, ValueMatcher
from cner_model.identifiers.folding import value_key
from cner_model.text import Fragment
from db.bulk import batches
from db.tables.corpus import records
from db.tables.identifiers import identifier_checks, identifier_scans, identifiers

IS_CHECKED = exists().where(identifier_checks.c.record_id == records.c.id)
BY_A_PERSON = identifiers.c.source != Provenance.IMPORT.value
RECORDS_PER_READ = 300

Span = tuple[int, int] | Identifier

_SHORTEST_NUMBER, _SHORTEST_DATE = 5, 6
# P1 and T12 are also clinical words, and record-00001 is what an export writes.
_QUOTABLE_ID = re.compile(r"(?!record-|patient-)(?=.{5})[A-Za-z-]*\d{3}[\w-]*", re.ASCII)
_NAME_AS_ID = re.compile(r"[一-鿿]{2,4}|[^\W\d]{2,}(,? [^\W\d]{2,})+")


@dataclass(frozen=True, slots=True)
class RecordIdentifiers:
    """A record with everything that is known about its identifiers."""

    id: str
    name: str
    position: int
    patient: str
    text: str
    metadata: Mapping[str, str]
    is_checked: bool
    marked: Sequence[Identifier]
    marked_by_hand: Collection[Known]
    """The distinctive values that a person marked here, rather than imported."""
    dismissed: Sequence[Identifier]
    candidates: Sequence[Identifier]
    """All that was found, reviewed or not. The offsets are those of `searched_text`."""
    matches: Sequence[Identifier] = ()
    """The occurrences in the text of values that are known from anywhere in the project."""

    @property
    def patient_key(self) -> str:
        """What all the records of one patient share."""
        return self.patient or self.id

    @property
    def found(self) -> list[Identifier]:
        """What was found in the text, and no person has decided about."""
        within = (one for one in self.candidates if one.end <= len(self.text))
        if not (self.marked or self.dismissed):
            return joined([*within, *self.matches])
        found = [*(one for one in within if not lies_in(one, self.dismissed)), *self.open_matches]
        return joined(one for one in found if not lies_in(one, self.marked))

    @property
    def open_matches(self) -> list[Identifier]:
        return self.undismissed(self.matches)

    @property
    def all(self) -> list[Identifier]:
        """The marked and the found identifiers, in reading order and without overlaps."""
        return joined([*self.marked, *self.found])

    def undismissed(self, matches: Sequence[Identifier]) -> list[Identifier]:
        """Leave out the matches that were dismissed, with the parts of names inside them.

        A name stays one inside any other range that was dismissed.
        """
        dismissed = {one[:2] for one in self.dismissed} & {one[:2] for one in matches}
        return [one for one in matches if not lies_in(one, dismissed)]

    def value(self, one: Identifier) -> str:
        return self.text[one.start : one.end]

    def known(self) -> Iterator[Known]:
        """Yield the values of all the identifiers, those in the metadata included."""
        searched = searched_text(self.text, self.metadata)
        beyond = (one for one in self.candidates if one.end > len(self.text))
        for start, end, kind in (*self.marked, *self.found, *beyond):
            yield Known(searched[start:end], kind)

    def own_ids(self) -> Iterator[Known]:
        """Yield the patient's id and the record's name, if the text might quote them."""
        for value in (self.patient, self.name):
            if _QUOTABLE_ID.fullmatch(value):
                yield Known(value, Kind.NUMBER, self.patient_key)
        if _NAME_AS_ID.fullmatch(self.patient):
            yield Known(self.patient, Kind.NAME, self.patient_key)

    def with_matches(self, matcher: ValueMatcher | None) -> "RecordIdentifiers":
        """Return the record with the occurrences of the matcher's values as its matches."""
        return replace(self, matches=matcher.find(self.text)) if matcher else self


def read_identifiers(connection: Connection, ids: Sequence[str]) -> list[RecordIdentifiers]:
    """Read the records that still exist, in the order of import."""
    decided, by_hand = defaultdict(list), defaultdict(list)
    of_these = select(identifiers).where(identifiers.c.record_id.in_(ids))
    for row in connection.execute(of_these):
        one = Identifier(row.start, row.end, Kind(row.kind))
        decided[row.record_id, row.verdict].append(one)
        if row.verdict == Decision.ACCEPTED and row.source != Provenance.IMPORT:
            by_hand[row.record_id].append(one)
    rows = connection.execute(
        select(records, IS_CHECKED.label("is_checked"), identifier_scans)
        .outerjoin(identifier_scans)
        .where(records.c.id.in_(ids))
        .order_by(records.c.position)
    )
    return [
        RecordIdentifiers(
            *(row.id, row.name, row.position, row.patient, row.text, row.metadata),
            is_checked=bool(row.is_checked),
            marked=sorted(set(decided[row.id, Decision.ACCEPTED.value])),
            marked_by_hand=set(
                filter(
                    is_distinctive, (Known(row.text[a:b], kind) for a, b, kind in by_hand[row.id])
                )
            ),
            dismissed=decided[row.id, Decision.REJECTED.value],
            candidates=[*unpacked(row.found or ()), *unpacked(row.from_columns or ())],
        )
        for row in rows
    ]


def each_record(
    project: Project, ids: Iterable[str], matcher: ValueMatcher | None = None
) -> Iterator[RecordIdentifiers]:
    """Yield the records, read in short transactions, with the matcher's values found in them."""
    for some in batches(ids, RECORDS_PER_READ):
        with project.read() as connection:
            read = read_identifiers(connection, some)
        yield from (record.with_matches(matcher) for record in read)


def record_ids(project: Project, *where: ColumnElement[bool]) -> list[str]:
    with project.read() as connection:
        query = select(records.c.id).where(*where).order_by(records.c.position)
        return list(connection.scalars(query))


def marked_values(connection: Connection, *where: ColumnElement[bool]) -> set[Known]:
    """Return the marked values that are to be looked for in every record."""
    length = identifiers.c.end - identifiers.c.start
    rows = connection.execute(
        select(func.substr(records.c.text, identifiers.c.start + 1, length), identifiers.c.kind)
        .select_from(identifiers.join(records))
        .where(identifiers.c.verdict == Decision.ACCEPTED.value, *where)
    )
    return set(filter(is_distinctive, {Known(value, Kind(kind)) for value, kind in rows}))


def matcher_of(values: Iterable[Known]) -> ValueMatcher | None:
    """Return a matcher of the values, or None if there are none, which saves reading any text."""
    ordered = sorted(values)
    return ValueMatcher(ordered) if ordered else None


def is_distinctive(known: Known) -> bool:
    """Return whether a value identifies someone wherever it stands. Bed 12 and 3月 do not."""
    letters = "".join(filter(str.isalnum, value_key(known.value)))
    if known.kind == Kind.DATE:
        return len(letters) >= _SHORTEST_DATE
    if known.kind == Kind.NAME and not letters.isascii():
        # A lone surname is matched only before a title, as in 张先生.
        return len(letters) > 1 or letters == value_key(known.value)
    return len(letters) >= (_SHORTEST_NUMBER if letters.isdigit() else 2)


def searched_text(text: str, metadata: Mapping[str, str]) -> str:
    """Return the text followed by the metadata, a line for each field, so both are scanned."""
    return text + "".join(f"\n\n{heading}: {value}" for heading, value in metadata.items())


def metadata_spans(text: str, metadata: Mapping[str, str]) -> Iterator[Fragment]:
    """Yield the range of each field's value in `searched_text`."""
    end = len(text)
    for heading, value in metadata.items():
        end += len(searched_text("", {heading: value}))
        yield Fragment(end - len(value), end)


def joined(spans: Iterable[Identifier]) -> list[Identifier]:
    """Sort identifiers, and join those that overlap under the kind of the one that starts first."""
    result: list[Identifier] = []
    for one in sorted(spans, key=lambda one: (one.start, -one.end)):
        if result and one.start < result[-1].end:
            result[-1] = result[-1]._replace(end=max(one.end, result[-1].end))
        else:
            result.append(one)
    return result


def clipped(found: Iterable[Identifier], clinical: Sequence[Fragment]) -> Iterator[Identifier]:
    """Take off the ends that reach into a clinical annotation, as the 头 of 李明头痛."""
    for start, end, kind in found:
        first = max((b for a, b in clinical if a < start < b < end), default=start)
        last = min((a for a, b in clinical if start < a < end < b), default=end)
        yield Identifier(first, last, kind) if first < last else Identifier(start, end, kind)


def lies_in(one: Span, others: Iterable[Span]) -> bool:
    return any(other[0] <= one[0] and one[1] <= other[1] for other in others)


def overlaps_any(one: Span, others: Iterable[Span]) -> bool:
    return any(other[0] < one[1] and one[0] < other[1] for other in others)


def unpacked(stored: Iterable[tuple[int, int, str]]) -> list[Identifier]:
    return [Identifier(start, end, Kind(kind)) for start, end, kind in stored]
