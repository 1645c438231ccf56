"""Records with their settled labels, as training and export use them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, Connection, exists, select

from app.workflow.core.annotator_versions import (
    AnnotatorVersion,
    SentenceVersions,
    is_waiting,
    versions_of_records,
)
from app.workflow.core.assistance import Assistance
from app.workflow.core.people import Annotator
from app.workflow.core.project import Project
from app.workflow.core.rows import AnyRow, Sentence
from cner_model.text import Entity, Fragment, Fragments, Link, Record, Section
from cner_model.text.records import in_reading_order
from cner_model.text.spans import canonical, trimmed
from db.bulk import batches
from db.tables.corpus import records
from db.tables.labelling import confirmations, links

HAS_CONFIRMED_WORK = exists().where(confirmations.c.record_id == records.c.id)

_RECORDS_PER_READ = 40
_RECORDS = select(records, is_waiting(records.c.id).label("waiting")).order_by(records.c.position)


@dataclass(frozen=True, slots=True)
class GoldRecord:
    id: str
    record: Record
    """Its links may name entities that have since been deleted."""
    sentences: tuple[Sentence, ...]
    disputed: Fragments
    """Sentences left unconfirmed because their versions differ."""
    waiting: bool
    """Left without labels, because one of its two annotators has not finished."""
    assisted: Fragments = ()
    """Confirmed dev and test sentences that suggestions had a part in, which cannot be scored."""


def gold_records(
    project: Project,
    *where: ColumnElement[bool],
    annotator: Annotator | None = None,
    drafts: bool = False,
) -> Iterator[GoldRecord]:
    """The records that match, in order, read in short transactions so that editing goes on.

    With `annotator`, that one's version takes the place of the settled one.
    With `drafts`, people's entities in unconfirmed sentences come along.
    """
    with project.read() as connection:
        ids = connection.scalars(select(records.c.id).where(*where).order_by(records.c.position))
        chunks = list(batches(ids, _RECORDS_PER_READ))
    for chunk in chunks:
        with project.read() as connection:
            loaded = _Loaded.read(connection, chunk)
        yield from loaded.settle(annotator, drafts)


def bare_record(row: AnyRow) -> Record:
    sections = tuple(Section(*section) for section in row.sections)
    return Record(
        row.name,
        row.text,
        split=row.split,
        patient=row.patient,
        sections=sections,
        metadata=row.metadata,
    )


@dataclass(frozen=True, slots=True)
class _Loaded:
    record_rows: Sequence[AnyRow]
    versions: dict[str, list[SentenceVersions]]
    link_rows: dict[str, list[AnyRow]]
    assistance: Assistance

    @classmethod
    def read(cls, connection: Connection, ids: Sequence[str]) -> "_Loaded":
        rows = connection.execute(_RECORDS.where(records.c.id.in_(ids))).all()
        link_rows = defaultdict(list)
        for row in connection.execute(
            select(links).where(links.c.record_id.in_(ids)).order_by(links.c.id)
        ):
            link_rows[row.record_id].append(row)
        versions = versions_of_records(connection, ids)
        held_out = [key for key, found in versions.items() if any(map(_is_held_out, found))]
        return cls(rows, versions, link_rows, Assistance(connection, held_out))

    def settle(self, annotator: Annotator | None, drafts: bool) -> Iterator[GoldRecord]:
        for row in self.record_rows:
            sentences = self.versions.get(row.id, [])
            waiting = bool(row.waiting) and annotator is None
            record = bare_record(row)
            disputed: Fragments = ()
            if not waiting:
                link_rows = [
                    link
                    for link in self.link_rows[row.id]
                    if annotator is None or link.annotator_id == annotator.id
                ]
                record, disputed = _labelled(record, sentences, link_rows, annotator, drafts)
            assisted = tuple(
                one.sentence.span
                for one in sentences
                if _is_held_out(one) and one.confirmed and self.assistance.helped_settle(one)
            )
            yield GoldRecord(
                row.id,
                record,
                tuple(one.sentence for one in sentences),
                disputed,
                waiting,
                assisted,
            )


def _is_held_out(versions: SentenceVersions) -> bool:
    return versions.sentence.split != "train"


def _labelled(
    record: Record,
    sentences: Sequence[SentenceVersions],
    link_rows: Sequence[AnyRow],
    annotator: Annotator | None,
    drafts: bool,
) -> tuple[Record, Fragments]:
    chosen: list[Entity] = []
    confirmed, disputed = [], []
    for versions in sentences:
        if annotator:
            version = versions.by_annotator.get(annotator.id)
        else:
            version = versions.settled(record.text) or versions.earlier
        if version and version.how:
            chosen += version.entities
            confirmed.append(versions.sentence.span)
        elif annotator is None and versions.confirmed:
            disputed.append(versions.sentence.span)
        elif drafts:
            chosen += _drafts(versions.by_annotator.values(), annotator)
    labelled = replace(
        record,
        entities=in_reading_order(chosen),
        confirmed=_ranges(record.text, confirmed),
        links=_links(link_rows, _stand_ins(record.text, sentences, chosen)) if link_rows else (),
    )
    return labelled, tuple(disputed)


def _drafts(versions: Iterable[AnnotatorVersion], annotator: Annotator | None) -> Iterable[Entity]:
    wanted = [
        version
        for version in versions
        if (version.annotator == annotator if annotator else version.annotator.is_person)
    ]
    return dict.fromkeys(entity for version in wanted for entity in version.entities)


def _ranges(text: str, confirmed: Sequence[Fragment]) -> Fragments:
    ranges = canonical(text, confirmed)
    whole = Fragment(0, len(text))
    return (whole,) if ranges == (trimmed(text, whole),) else ranges


def _stand_ins(
    text: str, sentences: Sequence[SentenceVersions], chosen: Sequence[Entity]
) -> dict[str, str]:
    """For each entity of any version, the chosen one that is the same or a correction of it."""
    kept = {entity.id for entity in chosen}
    by_mention = {entity.mention(text): entity.id for entity in chosen}
    stand_ins = {}
    for version in (one for versions in sentences for one in versions.by_annotator.values()):
        for entity in version.entities:
            if entity.id not in kept and (same := by_mention.get(entity.mention(text))):
                stand_ins[entity.id] = same
        stand_ins |= {row.copy_of: row.id for row in version.rows if row.copy_of and row.id in kept}
    return stand_ins


def _links(rows: Sequence[AnyRow], stand_ins: dict[str, str]) -> tuple[Link, ...]:
    """Each link once, however many annotators' files held it."""
    first_author: dict[Link, AnyRow] = {}
    kept = []
    for row in rows:
        arguments = tuple((role, stand_ins.get(to, to)) for role, to in row.arguments)
        link = Link("", row.kind, row.type, arguments, row.value, row.text)
        first = first_author.setdefault(link, row)
        if first.annotator_id == row.annotator_id:
            kept.append(replace(link, id=row.id))
        else:
            stand_ins[row.id] = first.id
    return tuple(kept)
