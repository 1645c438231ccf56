"""Read each annotator's version of a sentence, and decide which version is gold."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import cast

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    bindparam,
    exists,
    func,
    literal,
    select,
)

from app.workflow.core.comparison import differing_keys
from app.workflow.core.coverage import CONFIRMS_ENTITIES, covered_sentences
from app.workflow.core.layers import ATTRIBUTES, ENTITIES, ENTITY_LAYERS, Layer
from app.workflow.core.people import ADJUDICATION, Annotator, Role, all_annotators
from app.workflow.core.rows import (
    AnyRow,
    ConfirmationMode,
    Sentence,
    Values,
    bound_range,
    entity_from,
    in_bound_range,
    values_of,
)
from cner_model.text import Entity, Fragment
from cner_model.text.records import in_reading_order
from db.tables.corpus import sentences
from db.tables.labelling import confirmations, confirmed_sentences, entities
from db.tables.team import assignments, conflicts

EARLIER_LABELS = Annotator("earlier-labels", "(earlier labels)", Role.ADJUDICATION)
"""The owner of labels confirmed with suggestions in text that later joined the dev or test set.

Annotators see such a sentence as unconfirmed, so that they label it again, blind. Until one of them
has, export still writes this version.
"""


@dataclass(slots=True)
class AnnotatorVersion:
    """One annotator's entities that start in one sentence."""

    annotator: Annotator
    mode: ConfirmationMode | None = None
    """How the version was confirmed, or None if it is not confirmed."""
    rows: list[AnyRow] = field(default_factory=list)

    @property
    def entities(self) -> tuple[Entity, ...]:
        return in_reading_order(map(entity_from, self.rows))

    @property
    def values(self) -> list[Values]:
        return cast(list[Values], list(map(attrgetter("_mapping"), self.rows)))

    def keys(self, layer: Layer, text: str) -> set[Hashable]:
        """Return the comparison keys of its entities, or of their attributes."""
        return {layer.key(row, text, str) for row in layer.annotations(self.values)}


@dataclass(slots=True)
class _Confirmations:
    """The confirmations of one record's sentences, in the layers other than entities."""

    sentences: Sequence[Sentence]
    rows: Sequence[AnyRow]
    _modes: dict[Layer, dict[str, dict[str, ConfirmationMode]]] = field(default_factory=dict)

    def modes(self, layer: Layer, text: str) -> dict[str, dict[str, ConfirmationMode]]:
        """Return the layer's confirmation modes, by sentence id and annotator id."""
        if layer not in self._modes:
            modes = self._modes[layer] = defaultdict(dict)
            places = [one.place for one in self.sentences]
            for row in covered_sentences(text, places, map(values_of, self.rows), layer):
                modes[row["sentence_id"]][row["annotator_id"]] = ConfirmationMode(row["how"])
        return self._modes[layer]


@dataclass(slots=True)
class SentenceVersions:
    """The versions of a sentence's entities and attributes. `RecordVersions` has the rest."""

    sentence: Sentence
    by_annotator: dict[str, AnnotatorVersion] = field(default_factory=dict)
    conflicts: list[AnyRow] = field(default_factory=list)
    """The versions that a pack merge set aside and that nobody has adjudicated yet."""
    confirmations: _Confirmations | None = None
    """Set only if read with `all_layers`, or if there are several versions to compare."""

    def modes(self, layer: Layer, text: str) -> dict[str, ConfirmationMode]:
        """Return the confirmation mode of each annotator who has confirmed the layer, by id."""
        if layer is ENTITIES:
            return {key: one.mode for key, one in self.by_annotator.items() if one.mode}
        assert self.confirmations, "the versions were read without all_layers"
        return self.confirmations.modes(layer, text)[self.sentence.id]

    def layers_confirmed(self, versions: Iterable[AnnotatorVersion], text: str) -> list[Layer]:
        """Return the entity layers that at least one of the versions has confirmed."""
        owners = {version.annotator.id for version in versions}
        return [layer for layer in ENTITY_LAYERS if owners & self.modes(layer, text).keys()]

    def has_labelled(self, layer: Layer, version: AnnotatorVersion, text: str) -> bool:
        """Return whether the version has confirmed the entity layer or has annotations in it."""
        is_confirmed = version.annotator.id in self.modes(layer, text)
        return is_confirmed or bool(layer.annotations(version.values))

    @property
    def confirmed(self) -> list[AnnotatorVersion]:
        return [version for _, version in sorted(self.by_annotator.items()) if version.mode]

    @property
    def adjudicated(self) -> AnnotatorVersion | None:
        version = self.by_annotator.get(ADJUDICATION.id)
        return version if version and version.mode else None

    @property
    def earlier(self) -> AnnotatorVersion | None:
        """The version from before the sentence was held out, while no other is confirmed."""
        version = self.by_annotator.get(EARLIER_LABELS.id)
        return version if version and self.confirmed == [version] else None

    @property
    def originals(self) -> list[AnnotatorVersion]:
        """The confirmed versions that adjudication chooses between."""
        confirmed = [one for one in self.confirmed if one.annotator.role != Role.ADJUDICATION]
        return [one for one in confirmed if one.annotator.is_person] or confirmed

    def gold(self, text: str) -> AnnotatorVersion | None:
        """Return the adjudicated version, else the only or unanimous confirmed one, else None."""
        if len(self.by_annotator) == 1 and not self.conflicts:
            # Nearly every sentence is like this, and whole corpora pass through here.
            [only] = self.by_annotator.values()
            if only.annotator.is_person:
                return only if only.mode else None
        if adjudicated := self.adjudicated:
            return adjudicated
        if self.conflicts or not self.is_unanimous(text):
            return None
        if len(originals := self.originals) > 1:
            return max(originals, key=lambda one: self.has_labelled(ATTRIBUTES, one, text))
        return next(iter(originals), self.earlier if self.sentence.split == "train" else None)

    def is_unanimous(self, text: str) -> bool:
        """Return whether the confirmed versions agree in the entity layers that they labelled."""
        originals = self.originals
        return len(originals) < 2 or not any(
            differing_keys(
                one.keys(layer, text) for one in originals if self.has_labelled(layer, one, text)
            )
            for layer in ENTITY_LAYERS
        )


_MODES = {mode.value: mode for mode in ConfirmationMode}
_SENTENCES = (
    select(*sentences.c["record_id", "id", "start", "end", "text_key", "split"])
    .add_columns(confirmed_sentences.c.annotator_id, confirmed_sentences.c.how)
    .outerjoin(confirmed_sentences)
    .order_by(sentences.c.record_id, sentences.c.start)
)
_AUTHOR = confirmed_sentences.c.annotator_id
_JOINED_SENTENCES = (
    select(sentences.c.record_id, func.min(sentences.c.id))
    .add_columns(func.min(sentences.c.start), func.max(sentences.c.end))
    .add_columns(literal(0), literal("train"))
    .add_columns(func.min(_AUTHOR), func.min(confirmed_sentences.c.how))
    .outerjoin(confirmed_sentences)
    .where(sentences.c.record_id.in_(bindparam("ids")))
    .group_by(sentences.c.record_id)
    .having(func.count() == func.count(_AUTHOR), func.min(_AUTHOR) == func.max(_AUTHOR))
)
_SENTENCES_IN_RANGE = _SENTENCES.where(in_bound_range(sentences))
_ENTITIES_IN_RANGE = select(entities).where(
    in_bound_range(entities), entities.c.start >= bindparam("start")
)
_ENTITIES_IN_BRIEF = select(
    *entities.c["record_id", "annotator_id", "start", "id", "copy_of"],
    *entities.c["label_id", "fragments", "attributes", "note"],
)
_CONFIRMATIONS = select(confirmations).where(~CONFIRMS_ENTITIES)
_CONFIRMATIONS_IN_RANGE = _CONFIRMATIONS.where(in_bound_range(confirmations))
_OPEN_CONFLICTS = (
    select(conflicts)
    .where(~conflicts.c.settled, conflicts.c.layer == ENTITIES.name)
    .order_by(conflicts.c.id)
)
_CONFLICTS_IN_RANGE = _OPEN_CONFLICTS.where(
    in_bound_range(conflicts), conflicts.c.start >= bindparam("start")
)


def versions_of_records(
    connection: Connection,
    record_ids: Sequence[str],
    *,
    all_layers: bool = False,
    in_brief: bool = False,
    may_join: Collection[str] = (),
) -> dict[str, list[SentenceVersions]]:
    """Return the versions of every sentence of the records, in order, by record id.

    `in_brief` is faster, because it reads only the entity columns that gold needs. A record in
    `may_join` is returned as one long sentence if one person alone has confirmed all of it.
    """
    annotators = annotators_by_id(connection)
    rows = [*connection.execute(_JOINED_SENTENCES, {"ids": list(may_join)})] if may_join else []
    if rest := set(record_ids) - {row.record_id for row in rows}:
        rows += connection.execute(_SENTENCES.where(sentences.c.record_id.in_(rest)))
    by_record = {
        record_id: _without_entities(found, annotators)
        for record_id, found in _by_record(rows).items()
    }
    found, conflict_rows = (
        _by_record(connection.execute(query.where(table.c.record_id.in_(by_record))).all())
        for table, query in (
            (entities, _ENTITIES_IN_BRIEF if in_brief else select(entities)),
            (conflicts, _OPEN_CONFLICTS),
        )
    )
    for record_id, ordered in by_record.items():
        _add_entities(ordered, found[record_id], conflict_rows[record_id], annotators)
    wanted = [key for key, ordered in by_record.items() if all_layers or _has_several(ordered)]
    ranges = _by_record(
        connection.execute(_CONFIRMATIONS.where(confirmations.c.record_id.in_(wanted)))
    )
    for record_id in wanted:
        _add_confirmations(by_record[record_id], ranges[record_id])
    return by_record


def versions_in(
    connection: Connection, record_id: str, span: Fragment, *, all_layers: bool = False
) -> list[SentenceVersions]:
    """Return the versions of each sentence that the span touches, in order."""
    annotators = annotators_by_id(connection)
    rows = connection.execute(_SENTENCES_IN_RANGE, bound_range(record_id, span))
    ordered = _without_entities(rows, annotators)
    if ordered:
        whole = Fragment(ordered[0].sentence.span.start, ordered[-1].sentence.span.end)
        found, conflict_rows = (
            connection.execute(query, bound_range(record_id, whole)).all()
            for query in (_ENTITIES_IN_RANGE, _CONFLICTS_IN_RANGE)
        )
        _add_entities(ordered, found, conflict_rows, annotators)
        if all_layers or _has_several(ordered):
            ranges = connection.execute(_CONFIRMATIONS_IN_RANGE, bound_range(record_id, whole))
            _add_confirmations(ordered, ranges.all())
    return ordered


def is_in_force(done: FromClause, sentence: FromClause = sentences) -> ColumnElement[bool]:
    """Return the SQL condition that a row of `confirmed_sentences` still counts.

    The earlier labels of a dev or test sentence do not count.
    """
    return (done.c.annotator_id != EARLIER_LABELS.id) | (sentence.c.split == "train")


def is_shared(record_id: ColumnElement[str] | str) -> ColumnElement[bool]:
    """Return the SQL condition that the record is assigned to several people."""
    one, other = assignments.alias(), assignments.alias()
    return exists().where(
        one.c.record_id == record_id, other.c.record_id == one.c.record_id, other.c.id != one.c.id
    )


def has_unconfirmed(
    record_id: ColumnElement[str], annotator_id: ColumnElement[str]
) -> ColumnElement[bool]:
    """Return the SQL condition that the annotator has not confirmed the whole record."""
    sentence, done = sentences.alias(), confirmed_sentences.alias()
    is_done = exists().where(
        done.c.sentence_id == sentence.c.id, done.c.annotator_id == annotator_id
    )
    is_open = exists().where(sentence.c.record_id == record_id, ~is_done.correlate_except(done))
    return is_open.correlate_except(sentence)


def is_waiting(record_id: ColumnElement[str] | str) -> ColumnElement[bool]:
    """Return the SQL condition that the record is shared and someone has not finished it.

    Its labels must not be used for anything until all of its annotators have finished.
    """
    share = assignments.alias()
    return exists().where(
        share.c.record_id == record_id,
        is_shared(share.c.record_id),
        has_unconfirmed(share.c.record_id, share.c.annotator_id),
    )


def annotators_by_id(connection: Connection) -> dict[str, Annotator]:
    return {annotator.id: annotator for annotator in all_annotators(connection)}


def _without_entities(
    rows: Iterable[AnyRow], annotators: dict[str, Annotator]
) -> list[SentenceVersions]:
    ordered: list[SentenceVersions] = []
    for record_id, key, start, end, text_key, split, owner, mode in rows:
        if not ordered or ordered[-1].sentence.id != key:
            sentence = Sentence(key, record_id, Fragment(start, end), text_key, split)
            ordered.append(SentenceVersions(sentence, {}, []))
        if mode:
            ordered[-1].by_annotator[owner] = AnnotatorVersion(annotators[owner], _MODES[mode], [])
    return ordered


def _has_several(ordered: Iterable[SentenceVersions]) -> bool:
    return any(len(one.by_annotator) > 1 and len(one.confirmed) > 1 for one in ordered)


def _add_confirmations(ordered: Sequence[SentenceVersions], rows: Sequence[AnyRow]) -> None:
    shared = _Confirmations([one.sentence for one in ordered], rows)
    for versions in ordered:
        versions.confirmations = shared


def _by_record(rows: Iterable[AnyRow]) -> defaultdict[str, list[AnyRow]]:
    grouped: defaultdict[str, list[AnyRow]] = defaultdict(list)
    for record_id, run in groupby(rows, attrgetter("record_id")):
        grouped[record_id] += run
    return grouped


def _add_entities(
    ordered: list[SentenceVersions],
    entity_rows: Iterable[AnyRow],
    conflict_rows: Iterable[AnyRow],
    annotators: dict[str, Annotator],
) -> None:
    ends = [one.sentence.span.end for one in ordered[:-1]]
    for row in entity_rows:
        versions, owner_id = ordered[bisect_right(ends, row.start)].by_annotator, row.annotator_id
        if owner_id not in versions:
            versions[owner_id] = AnnotatorVersion(annotators[owner_id])
        versions[owner_id].rows.append(row)
    for row in conflict_rows:
        ordered[bisect_right(ends, row.start)].conflicts.append(row)
