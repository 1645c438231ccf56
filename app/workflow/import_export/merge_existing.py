"""Compare a file's labels with those of a record that the project already has."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection, bindparam, select

from app.formats.links import anchored, renamed
from app.workflow.core.annotator_versions import SentenceVersions, versions_of_records
from app.workflow.core.journal import IS_WORK_BY_HAND
from app.workflow.core.rows import AnyRow, ConfirmationMode, Sentence, entity_from, unpack_fragments
from cner_model.text import Entity, Fragments, Link, Mention, Record
from cner_model.text.spans import canonical, covers, merged, share_a_character
from db.tables.history import changes, events
from db.tables.labelling import confirmations, entities, links, suggestions

_LINKS, _CONFIRMATIONS = (
    select(table).where(
        table.c.record_id == bindparam("record"), table.c.annotator_id == bindparam("annotator")
    )
    for table in (links, confirmations)
)
_MENTIONS = [
    select(table.c.label_id, table.c.fragments).where(table.c.record_id == bindparam("record"))
    for table in (suggestions, entities)
]
_STEPS_BY_HAND = (
    select(changes.c.before)
    .join(events)
    .where(changes.c.record_id == bindparam("record"), IS_WORK_BY_HAND)
    .where(changes.c.before.is_not(None))
)


@dataclass(slots=True)
class RecordUpdate:
    """What an import changes in a record that the project has."""

    added: Record
    """Only the new entities, links and confirmed ranges. Links may name stored rows."""
    confirmed: list[Sentence] = field(default_factory=list)
    """The sentences in those ranges."""
    replaced_entities: list[AnyRow] = field(default_factory=list)
    replaced_links: list[AnyRow] = field(default_factory=list)
    corrects: bool = False
    """The file changes sentences that an earlier import confirmed."""
    kept_work: bool = False
    """The file differs where a person has worked, and their version stays."""
    kept_first: bool = False
    """The file differs from another copy of the record in the same import, which stays."""

    def __bool__(self) -> bool:
        added = self.added
        return bool(added.entities or added.confirmed or added.links or self.corrects)


@dataclass(frozen=True, slots=True)
class Comparison:
    """How one import compares its files with the project."""

    import_id: str
    annotator_id: str
    names_annotator: bool
    """Otherwise a record that only repeats the project's work is nobody's new version."""

    def update(
        self, connection: Connection, record_id: str, record: Record, is_lossless: bool
    ) -> RecordUpdate:
        """`is_lossless` tells that the format would show any attribute, note, link or gap."""
        if record.model_labelled:
            return RecordUpdate(_new_suggestions(connection, record_id, record))
        sentences = versions_of_records(connection, [record_id]).get(record_id, [])
        offered = _by_sentence(record, sentences)
        update = RecordUpdate(replace(record, entities=(), confirmed=(), links=()))
        keys = {"record": record_id, "annotator": self.annotator_id}
        confirmed = canonical(record.text, record.confirmed)
        repeats = not self.names_annotator and all(
            _repeats(record.text, versions, found, confirmed, is_lossless)
            for versions, found in zip(sentences, offered, strict=True)
        )
        if repeats and any(one.by_annotator.keys() - {self.annotator_id} for one in sentences):
            return update
        merge = _Merge(self, update, is_lossless, confirmed)
        merge.read_history(connection, keys)
        for versions, found in zip(sentences, offered, strict=True):
            merge.take_sentence(versions, found)
        merge.take_links(connection.execute(_LINKS, keys).all(), record)
        return update


class _Merge:
    """Fills in an update, sentence by sentence."""

    def __init__(
        self, comparison: Comparison, update: RecordUpdate, is_lossless: bool, confirmed: Fragments
    ) -> None:
        self._comparison, self._update, self._is_lossless = comparison, update, is_lossless
        self._text = update.added.text
        self._file_confirmed = confirmed
        self._new_entities: list[Entity] = []
        self._stored_ids: dict[str, str] = {}
        self._left_alone: set[str] = set()
        """The ids of stored entities in sentences that the file does not decide."""
        self._edited: Fragments = ()
        self._confirmed_just_now: Fragments = ()

    def read_history(self, connection: Connection, keys: dict[str, str]) -> None:
        rows = connection.execute(_CONFIRMATIONS, keys).all()
        edited = [(row.start, row.end) for row in rows if row.import_id is None]
        edited += [
            (before["start"], before["end"])
            for before in connection.scalars(_STEPS_BY_HAND, keys)
            if before.get("annotator_id") == keys["annotator"] and "start" in before
        ]
        self._edited = merged(edited)
        self._confirmed_just_now = merged(
            (row.start, row.end) for row in rows if row.import_id == self._comparison.import_id
        )

    def take_sentence(self, versions: SentenceVersions, offered: dict[Mention, Entity]) -> None:
        span, own = versions.sentence.span, versions.by_annotator.get(self._comparison.annotator_id)
        rows = {entity_from(row).mention(self._text): row for row in (own.rows if own else ())}
        same = {
            mention: row
            for mention, row in rows.items()
            if mention in offered and _agrees(offered[mention], entity_from(row), self._is_lossless)
        }
        new = [entity for mention, entity in offered.items() if mention not in same]
        is_complete, was_confirmed = covers(self._file_confirmed, span), bool(own and own.how)
        stale = [
            row
            for mention, row in rows.items()
            if mention not in same
            and (mention in offered or (is_complete and self._denies(mention, new)))
        ]

        is_persons = (
            share_a_character(self._edited, (span,))
            or any(row.import_id is None for row in stale)
            or (was_confirmed and (_is_reviewed(versions) or _has_additions(rows.values())))
        )
        is_twice = share_a_character(self._confirmed_just_now, (span,))
        if is_persons or is_twice or (was_confirmed and not is_complete):
            self._update.kept_work |= is_persons and bool(new or stale)
            self._update.kept_first |= is_twice and bool(new or stale)
            self._left_alone.update(row.id for row in rows.values())
            same = {mention: row for mention, row in rows.items() if mention in offered}
        else:
            self._new_entities += new
            self._update.replaced_entities += stale
            self._update.corrects |= bool(stale or (new and was_confirmed))
            if not is_complete:
                self._left_alone.update(row.id for row in same.values())
            elif not was_confirmed:
                self._update.confirmed.append(versions.sentence)
        self._stored_ids |= {offered[mention].id: row.id for mention, row in same.items()}

    def take_links(self, rows: Sequence[AnyRow], record: Record) -> None:
        """Add the file's new links, and replace stored ones that it no longer has."""
        stored = [
            Link(row.id, row.kind, row.type, tuple(map(tuple, row.arguments)), row.value, row.text)
            for row in rows
        ]
        known = {essence: link_id for link_id, essence in _essences(stored).items()}
        offered = renamed(record.links, self._stored_ids)
        same = {link_id: known[one] for link_id, one in _essences(offered).items() if one in known}
        fresh = renamed((link for link in offered if link.id not in same), same)
        present = [*self._stored_ids.values(), *same.values()]
        present += [entity.id for entity in self._new_entities]
        self._update.added = replace(
            self._update.added,
            entities=tuple(self._new_entities),
            confirmed=canonical(self._text, [one.span for one in self._update.confirmed]),
            links=tuple(anchored(fresh, present)[0]),
        )
        replaced = {row.id for row in self._update.replaced_entities}
        decided = set(self._stored_ids.values()) - self._left_alone if self._is_lossless else set()
        stale = {link.id for link in anchored(stored, decided | replaced)[0]}
        stale |= {link.id for link in stored if any(to in replaced for _, to in link.arguments)}
        stale -= set(same.values())
        self._update.replaced_links = [row for row in rows if row.id in stale]
        self._update.corrects |= bool(stale)

    def _denies(self, mention: Mention, new: Iterable[Entity]) -> bool:
        """Tell whether the file means anything by leaving out a stored entity."""
        could_show_it = self._is_lossless or len(mention.fragments) == 1
        return could_show_it or any(share_a_character(mention.fragments, e.fragments) for e in new)


def _is_reviewed(versions: SentenceVersions) -> bool:
    """Tell whether someone corrected or adjudicated the sentence with its labels in sight."""
    return any(version.how == ConfirmationMode.REVIEWED for version in versions.confirmed)


def _has_additions(rows: Iterable[AnyRow]) -> bool:
    return any(row.import_id is None for row in rows)


def _by_sentence(
    record: Record, sentences: Sequence[SentenceVersions]
) -> list[dict[Mention, Entity]]:
    ends = [one.sentence.span.end for one in sentences[:-1]]
    found: defaultdict[int, dict[Mention, Entity]] = defaultdict(dict)
    for entity in record.entities:
        mention = entity.mention(record.text)
        found[bisect_right(ends, mention.fragments[0].start)][mention] = entity
    return [found[index] for index in range(len(sentences))]


def _agrees(offered: Entity, stored: Entity, is_lossless: bool) -> bool:
    """Compare the attributes and notes of two entities with the same mention."""
    if is_lossless:
        return (offered.attributes, offered.note) == (stored.attributes, stored.note)
    return offered.attributes.items() <= stored.attributes.items()


def _repeats(
    text: str,
    versions: SentenceVersions,
    offered: dict[Mention, Entity],
    confirmed: Fragments,
    is_lossless: bool,
) -> bool:
    """Tell whether the file says of a sentence only what an export of the project would."""
    if not covers(confirmed, versions.sentence.span):
        drafts = (one for version in versions.by_annotator.values() for one in version.entities)
        return offered.keys() <= {entity.mention(text) for entity in drafts}
    for version in versions.confirmed:
        stored = {entity.mention(text): entity for entity in version.entities}
        needed = {one for one in stored if is_lossless or len(one.fragments) == 1}
        if needed <= offered.keys() <= stored.keys() and all(
            _agrees(entity, stored[mention], is_lossless) for mention, entity in offered.items()
        ):
            return True
    return False


def _new_suggestions(connection: Connection, record_id: str, record: Record) -> Record:
    known = {
        Mention(label, canonical(record.text, unpack_fragments(fragments)))
        for query in _MENTIONS
        for label, fragments in connection.execute(query, {"record": record_id})
    }
    fresh = tuple(entity for entity in record.entities if entity.mention(record.text) not in known)
    return replace(record, entities=fresh, confirmed=(), links=())


def _essences(some: Sequence[Link]) -> dict[str, object]:
    """Give each link without the ids of links, which differ from one import to the next."""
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
