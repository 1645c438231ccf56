"""Compare a file's labels with those of a record that the project already has."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection, bindparam, select

from app.formats.core.links import split_dangling
from app.workflow.core.annotation_rows import LayerRow, comparison_keys
from app.workflow.core.annotator_versions import SentenceVersions
from app.workflow.core.bulk_insert import annotation_rows
from app.workflow.core.coverage import CONFIRMS_ENTITIES
from app.workflow.core.journal import IS_WORK_BY_HAND
from app.workflow.core.layers import COMPARED_LAYERS, ENTITIES, OTHER_LAYERS, Layer
from app.workflow.core.placed_links import PlacedLink, placed_links
from app.workflow.core.record_versions import RecordVersions
from app.workflow.core.rows import (
    AnyRow,
    ConfirmationMode,
    Sentence,
    Values,
    entity_from,
    unpack_fragments,
)
from cner_model.text import Entity, Fragment, Fragments, Mention, Record
from cner_model.text.spans import canonical, covers, merged, share_a_character
from db.tables.history import changes, events
from db.tables.labelling import confirmations, entities, link_suggestions, suggestions

_CONFIRMATIONS = select(*confirmations.c["record_id", "start", "end", "import_id"]).where(
    confirmations.c.record_id.in_(bindparam("records")),
    confirmations.c.annotator_id == bindparam("annotator"),
    CONFIRMS_ENTITIES,
)
_MENTIONS = [
    select(table.c.label_id, table.c.fragments).where(table.c.record_id == bindparam("record"))
    for table in (suggestions, entities)
]
_STEPS_BY_HAND = (
    select(changes.c.record_id, changes.c.before)
    .join(events)
    .where(changes.c.record_id.in_(bindparam("records")), IS_WORK_BY_HAND)
    .where(changes.c.before.is_not(None))
)


@dataclass(slots=True)
class RecordUpdate:
    """What an import changes in a record that the project has."""

    added: list[LayerRow] = field(default_factory=list)
    """The new annotations. Their targets may be stored rows."""
    replaced: list[LayerRow] = field(default_factory=list)
    confirmed: defaultdict[Layer, list[Sentence]] = field(default_factory=lambda: defaultdict(list))
    """By layer, the sentences that the file completes and that were not confirmed before."""
    corrects: bool = False
    """The file changes sentences that an earlier import confirmed."""
    kept_work: bool = False
    """The file differs where a person has worked, and their version stays."""
    kept_first: bool = False
    """The file differs from another copy of the record in the same import, which stays."""

    def __bool__(self) -> bool:
        return bool(self.added or self.confirmed[ENTITIES] or self.corrects)


@dataclass(frozen=True, slots=True)
class _Stored:
    """A stored record's versions, and what the import's annotator has done in it."""

    versions: RecordVersions
    edited: list[tuple[int, int]] = field(default_factory=list)
    """The ranges that they have confirmed or changed by hand."""
    confirmed_just_now: list[tuple[int, int]] = field(default_factory=list)
    """The ranges that this import has confirmed."""


@dataclass(slots=True)
class Comparison:
    """Compares the labels in one import's files with those in the project."""

    import_id: str
    annotator_id: str
    names_annotator: bool
    """Whether the user named the annotator. If not, a repeat of stored work adds no version."""
    _read_ahead: dict[str, _Stored] = field(default_factory=dict)

    @contextmanager
    def reading_ahead(self, connection: Connection, record_ids: Sequence[str]) -> Iterator[None]:
        """Read these records together for the block's updates. Each serves only its first."""
        self._read_ahead = self._read(connection, record_ids) if record_ids else {}
        try:
            yield
        finally:
            self._read_ahead = {}

    def update(
        self, connection: Connection, record_id: str, record: Record, is_lossless: bool
    ) -> RecordUpdate:
        """Return what the file changes in a stored record.

        `is_lossless` means that the format can hold any attribute, note, link or gap.
        """
        stored = (
            self._read_ahead.pop(record_id, None) or self._read(connection, [record_id])[record_id]
        )
        sentences = stored.versions.sentences
        in_file = _by_sentence(record, sentences)
        update = RecordUpdate()
        confirmed = canonical(record.text, record.confirmed)
        if (
            not self.names_annotator
            and any(one.by_annotator.keys() - {self.annotator_id} for one in sentences)
            and all(
                _repeats(record.text, versions, found, confirmed, is_lossless)
                for versions, found in zip(sentences, in_file, strict=True)
            )
        ):
            return update
        merge = _Merge(self.annotator_id, stored, update, record, is_lossless)
        for versions, found in zip(sentences, in_file, strict=True):
            merge.merge_sentence(versions, found)
        merge.merge_annotations(
            [one for one in stored.versions.rows if one[1]["annotator_id"] == self.annotator_id]
        )
        return update

    def _read(self, connection: Connection, record_ids: Sequence[str]) -> dict[str, _Stored]:
        found = {one.record.id: _Stored(one) for one in RecordVersions.read(connection, record_ids)}
        keys = {"records": record_ids, "annotator": self.annotator_id}
        for record_id, start, end, import_id in connection.execute(_CONFIRMATIONS, keys):
            if import_id is None:
                found[record_id].edited.append((start, end))
            elif import_id == self.import_id:
                found[record_id].confirmed_just_now.append((start, end))
        for record_id, before in connection.execute(_STEPS_BY_HAND, keys):
            if before.get("annotator_id") == self.annotator_id and "start" in before:
                found[record_id].edited.append((before["start"], before["end"]))
        return found


class _Merge:
    """Fills in an update, sentence by sentence."""

    def __init__(
        self,
        annotator_id: str,
        stored: _Stored,
        update: RecordUpdate,
        record: Record,
        is_lossless: bool,
    ) -> None:
        self._annotator_id, self._update, self._is_lossless = annotator_id, update, is_lossless
        self._record, self._text = record, record.text
        self._file_confirmed = canonical(record.text, record.confirmed)
        self._decided: list[Fragment] = []
        """The sentences in which the file's labels replace the stored ones."""
        self._new_entities: list[Entity] = []
        self._stored_ids: dict[str, str] = {}
        self._left_alone: set[str] = set()
        """The ids of stored entities in sentences that the file does not decide."""
        self._edited = merged(stored.edited)
        self._confirmed_just_now = merged(stored.confirmed_just_now)

    def merge_sentence(self, versions: SentenceVersions, in_file: dict[Mention, Entity]) -> None:
        span, own = versions.sentence.span, versions.by_annotator.get(self._annotator_id)
        rows: dict[Mention, AnyRow] = {}
        stored: dict[Mention, Entity] = {}
        for row in own.rows if own else ():
            entity = entity_from(row)
            mention = entity.mention(self._text)
            rows[mention], stored[mention] = row, entity
        same = {
            mention: row
            for mention, row in rows.items()
            if mention in in_file and _agrees(in_file[mention], stored[mention], self._is_lossless)
        }
        new = [entity for mention, entity in in_file.items() if mention not in same]
        is_complete, was_confirmed = covers(self._file_confirmed, span), bool(own and own.mode)
        stale = [
            row
            for mention, row in rows.items()
            if mention not in same
            and (mention in in_file or (is_complete and self._denies(mention, new)))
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
            same = {mention: row for mention, row in rows.items() if mention in in_file}
        else:
            self._new_entities += new
            self._update.replaced += [(ENTITIES, row._asdict()) for row in stale]
            self._update.corrects |= bool(stale or (new and was_confirmed))
            if not is_complete:
                self._left_alone.update(row.id for row in same.values())
            else:
                self._decided.append(span)
                for layer in COMPARED_LAYERS:
                    if self._annotator_id not in versions.modes(layer, self._text):
                        self._update.confirmed[layer].append(versions.sentence)
        self._stored_ids |= {in_file[mention].id: row.id for mention, row in same.items()}

    def merge_annotations(self, stored: Sequence[LayerRow]) -> None:
        """Add the new entities and the file's other annotations, and replace those it lacks."""
        if not (self._new_entities or self._record.links or stored):
            return
        known_ids = self._stored_ids.keys() - {entity.id for entity in self._new_entities}
        known = [one for one in self._record.entities if one.id in known_ids]
        entities = (*self._new_entities, *known)
        links = split_dangling(self._record.links, (entity.id for entity in entities))[0]
        rows = annotation_rows(replace(self._record, entities=entities, links=tuple(links)))
        in_file = rows[len(entities) :]
        stored_keys = comparison_keys(stored, self._text, {})
        file_keys = comparison_keys(in_file, self._text, self._stored_ids)
        by_content = {self._content(row, stored_keys): row["id"] for _, row in stored}
        same = {
            row["id"]: by_content[content]
            for _, row in in_file
            if (content := self._content(row, file_keys)) in by_content
        }
        self._update.added = rows[: len(self._new_entities)] + [
            (layer, layer.retargeted(row, self._stored_ids | same))
            for layer, row in in_file
            if row["id"] not in same and (layer.targets(row) or self._is_decided(row))
        ]
        stale = self._stale(stored, set(same.values()))
        self._update.replaced += stale
        self._update.corrects |= bool(stale)

    def _stale(self, stored: Sequence[LayerRow], same: set[str]) -> list[LayerRow]:
        """Return the imported annotations that the file lacks, although its format has them."""
        replaced = {row["id"] for _, row in self._update.replaced}
        decided = set(self._stored_ids.values()) - self._left_alone if self._is_lossless else set()
        decided |= {row["id"] for _, row in stored if self._is_lossless and self._is_decided(row)}
        shown = [layer for layer in OTHER_LAYERS if layer.occurs_in(self._record)]

        def is_denied(layer: Layer, row: Values) -> bool:
            if targets := set(layer.targets(row)):
                return targets <= decided or bool(targets & replaced)
            return layer in shown and self._is_decided(row)

        lacking = [pair for pair in stored if pair[1]["import_id"] and pair[1]["id"] not in same]
        # A note on a relation goes when the relation does.
        replaced.update([row["id"] for layer, row in lacking if is_denied(layer, row)])
        return [pair for pair in lacking if is_denied(*pair)]

    def _is_decided(self, row: Values) -> bool:
        return covers(self._decided, Fragment(row["start"], row["start"] + 1))

    @staticmethod
    def _content(row: Values, keys: Mapping[str, Hashable]) -> Hashable:
        """Return an annotation's key with its type, name and note, which a file may correct too."""
        return keys[row["id"]], *map(row.get, ("type", "name", "note"))

    def _denies(self, mention: Mention, new: Iterable[Entity]) -> bool:
        """Return whether the file, by leaving out a stored entity, says that it is wrong."""
        could_show_it = self._is_lossless or len(mention.fragments) == 1
        return could_show_it or any(share_a_character(mention.fragments, e.fragments) for e in new)


def _is_reviewed(versions: SentenceVersions) -> bool:
    """Return whether someone corrected or adjudicated the sentence while seeing its labels."""
    return any(version.mode == ConfirmationMode.REVIEWED for version in versions.confirmed)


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


def _agrees(in_file: Entity, stored: Entity, is_lossless: bool) -> bool:
    """Compare the attributes and notes of two entities with the same mention."""
    if is_lossless:
        return (in_file.attributes, in_file.note) == (stored.attributes, stored.note)
    return in_file.attributes.items() <= stored.attributes.items()


def _repeats(
    text: str,
    versions: SentenceVersions,
    in_file: dict[Mention, Entity],
    confirmed: Fragments,
    is_lossless: bool,
) -> bool:
    """Return whether the file says of a sentence only what an export of the project would."""
    if not covers(confirmed, versions.sentence.span):
        drafts = (one for version in versions.by_annotator.values() for one in version.entities)
        return in_file.keys() <= {entity.mention(text) for entity in drafts}
    for version in versions.confirmed:
        stored = {entity.mention(text): entity for entity in version.entities}
        needed = {one for one in stored if is_lossless or len(one.fragments) == 1}
        if needed <= in_file.keys() <= stored.keys() and all(
            _agrees(entity, stored[mention], is_lossless) for mention, entity in in_file.items()
        ):
            return True
    return False


def new_suggestions(connection: Connection, record_id: str, record: Record) -> Record:
    """Return the record with only those of its suggestions that the project lacks."""
    known = {
        Mention(label, canonical(record.text, unpack_fragments(fragments)))
        for query in _MENTIONS
        for label, fragments in connection.execute(query, {"record": record_id})
    }
    fresh = tuple(entity for entity in record.entities if entity.mention(record.text) not in known)
    return replace(record, entities=fresh, confirmed=(), links=())


def new_link_suggestions(
    connection: Connection, record_id: str, record: Record
) -> list[PlacedLink]:
    """Return those of the record's relations and codes that are not yet suggested there."""
    stored = select(link_suggestions).where(link_suggestions.c.record_id == record_id)
    known = set(map(PlacedLink.from_row, connection.execute(stored))) if record.links else set()
    return [one for one in placed_links(record) if one not in known]
