"""Find the sentences whose versions differ."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from app.workflow.core.annotator_versions import (
    AnnotatorVersion,
    SentenceVersions,
    annotators_by_id,
    is_waiting,
)
from app.workflow.core.comparison import Readings, group_differences
from app.workflow.core.layers import ATTRIBUTES, CODES, OTHER_LAYERS, RELATIONS, Layer
from app.workflow.core.project import Project
from app.workflow.core.record_versions import LayerComparison, LayerVersion, RecordVersions
from app.workflow.core.rows import Sentence, Values, entity_of
from app.workflow.packs.sentence_work import relabelled_entities
from app.workflow.team.comparable import comparable_records
from cner.store.labels import current_label_ids
from cner_model.text import Entity, Fragments, Progress, no_progress
from cner_model.text.links import Concept
from cner_model.text.records import in_reading_order
from cner_model.text.spans import merged, share_a_character
from db.tables.corpus import records
from db.tables.team import assignments


class NamedVersion(NamedTuple):
    """One version of a disputed sentence, with its annotator's name."""

    name: str
    entities: tuple[Entity, ...] | None
    """None if the version has only layers other than entities."""
    set_aside: bool = False
    """Whether a merge stored this version as a conflict."""


class DisputedAnnotation(NamedTuple):
    """An annotation of a layer other than entities and attributes."""

    key: Hashable
    description: str
    fragments: Fragments
    """The characters of the entities that it refers to, or its own if it refers to none."""
    targets: frozenset[Fragments]
    ends: tuple[Entity, ...] = ()
    """The entities that it refers to, for drawing it. A relation's head comes first."""
    relation_type: str = ""
    concept: Concept | None = None


@dataclass(frozen=True, slots=True)
class LayerDifference:
    """Annotations about the same entities or characters that not everyone has."""

    layer: Layer
    fragments: Fragments
    readings: tuple[tuple[DisputedAnnotation, ...] | None, ...]
    """One for each opinion; None where that version has not labelled the layer."""
    ruling: tuple[DisputedAnnotation, ...] | None


@dataclass(frozen=True, slots=True)
class Dispute:
    """A sentence whose versions differ, with the ruling on it if there is one."""

    record_name: str
    text: str
    """The text of the whole record."""
    sentence: Sentence
    opinions: tuple[NamedVersion, ...]
    ruling: tuple[Entity, ...] | None
    is_open: bool
    layer_differences: tuple[LayerDifference, ...] = ()


def find_disputes(project: Project, progress: Progress = no_progress) -> list[Dispute]:
    """Return the open and the adjudicated disputes, in reading order.

    A shared record is left out until all of its annotators have finished it.
    """
    with project.read() as connection:
        reader = DisputeReader(connection)
    return [
        reader.dispute(record, sentence)
        for record in comparable_records(project, progress, ~is_waiting(records.c.id))
        for sentence in _disputed_sentences(record)
    ]


def count_waiting(connection: Connection) -> int:
    """Count the shared records that not all of their annotators have finished."""
    waiting = select(func.count(assignments.c.record_id.distinct()))
    return connection.scalars(waiting.where(is_waiting(assignments.c.record_id))).one()


def reread(project: Project, dispute: Dispute) -> Dispute | None:
    """Return the dispute as it is now, or None if its record is gone or is unfinished again."""
    with project.read() as connection:
        found = current_versions(connection, dispute.sentence)
        return found and DisputeReader(connection).dispute(*found)


def current_versions(
    connection: Connection, sentence: Sentence
) -> tuple[RecordVersions, SentenceVersions] | None:
    """Return a sentence's versions and its record's.

    Return None if the sentence is gone, its boundaries have changed or its record is waiting.
    """
    for record in RecordVersions.read(connection, [sentence.record_id]):
        for versions in () if record.record.waiting else record.sentences:
            if versions.sentence.span == sentence.span:
                return record, versions
    return None


def disputed_layers(
    record: RecordVersions, sentence: SentenceVersions
) -> dict[Layer, LayerComparison]:
    comparisons = ((layer, record.compare(layer, sentence)) for layer in OTHER_LAYERS)
    return {layer: comparison for layer, comparison in comparisons if comparison.is_dispute}


def _disputed_sentences(record: RecordVersions) -> Iterator[SentenceVersions]:
    in_other_layers = {
        one.sentence.id
        for layer, one in record.annotated()
        if record.compare(layer, one).is_dispute
    }
    for one in record.sentences:
        if one.conflicts or one.sentence.id in in_other_layers or not one.is_unanimous(record.text):
            yield one


class DisputeReader:
    """Builds a `Dispute` from the versions of a sentence."""

    def __init__(self, connection: Connection) -> None:
        self.label_ids = current_label_ids(connection)
        self._annotators = annotators_by_id(connection)

    def dispute(self, record: RecordVersions, sentence: SentenceVersions) -> Dispute:
        layers = disputed_layers(record, sentence)
        opinions = self._entity_opinions(sentence, record.text)
        for comparison in layers.values():
            for version in comparison.originals:
                opinion = NamedVersion(version.annotator.name, None, bool(version.conflict_id))
                opinions.setdefault(_author(version), opinion)
        authors = sorted(opinions, key=lambda one: (opinions[one].name, opinions[one].set_aside))
        ruling = sentence.adjudicated
        is_open = bool(sentence.conflicts) or not (ruling or sentence.is_unanimous(record.text))
        return Dispute(
            record.record.name,
            record.text,
            sentence.sentence,
            tuple(opinions[one] for one in authors),
            ruling.entities if ruling else None,
            is_open or any(comparison.is_open for comparison in layers.values()),
            tuple(
                difference
                for layer, comparison in layers.items()
                for difference in _differences(record, layer, comparison, authors)
            ),
        )

    def _entity_opinions(self, sentence: SentenceVersions, text: str) -> dict[str, NamedVersion]:
        """Return the versions of the entities, by annotator id or by conflict id."""
        contested = {row.annotator_id for row in sentence.conflicts}
        opinions = {
            owner: NamedVersion(version.annotator.name, _compared_entities(sentence, version, text))
            for owner, version in sentence.by_annotator.items()
            if version in sentence.originals or owner in contested
        }
        for row in sentence.conflicts:
            rows = relabelled_entities(row.annotations, self.label_ids)
            entities = in_reading_order(replace(entity_of(one), id="") for one in rows)
            aside = NamedVersion(self._annotators[row.annotator_id].name, entities, True)
            # Work that arrived after the ruling is both in place and set aside.
            same = next((key for key, one in opinions.items() if one[:2] == aside[:2]), row.id)
            opinions[same] = aside
        return opinions


def _compared_entities(
    sentence: SentenceVersions, version: AnnotatorVersion, text: str
) -> tuple[Entity, ...]:
    """Return a version's entities, with the others' attributes if it has not labelled any."""
    originals = sentence.originals
    if len(originals) < 2 or sentence.has_labelled(ATTRIBUTES, version, text):
        return version.entities
    labelled = [one for one in originals if sentence.has_labelled(ATTRIBUTES, one, text)]
    others = defaultdict(list)
    for entity in (entity for one in labelled for entity in one.entities):
        others[entity.mention(text)].append(entity)

    def completed(entity: Entity) -> Entity:
        same = others[entity.mention(text)]
        is_unanimous = same and all(one.attributes == same[0].attributes for one in same)
        return replace(same[0], note=entity.note) if is_unanimous else entity

    return tuple(map(completed, version.entities))


def _author(version: LayerVersion) -> str:
    return version.conflict_id or version.annotator.id


def _differences(
    record: RecordVersions, layer: Layer, comparison: LayerComparison, authors: Sequence[str]
) -> list[LayerDifference]:
    versions = comparison.versions
    differing = record.differing(layer, versions)
    annotations = [
        {
            key: _disputed_annotation(record, layer, row)
            for row in version.rows
            if (key := record.key(layer, row)) in differing
        }
        for version in versions
    ]

    def difference(readings: Readings[DisputedAnnotation]) -> LayerDifference:
        by_author = dict(zip(map(_author, comparison.originals), readings, strict=False))
        return LayerDifference(
            layer,
            merged(part for reading in readings for one in reading for part in one.fragments),
            tuple(map(by_author.get, authors)),
            readings[-1] if comparison.ruling else None,
        )

    found = map(difference, group_differences(annotations, _are_related))
    return sorted(found, key=lambda one: one.fragments)


def _disputed_annotation(record: RecordVersions, layer: Layer, row: Values) -> DisputedAnnotation:
    targets = {
        to: entity_of(entity) for to in layer.ends(row) if (entity := record.gold_entity(to))
    }

    def words(entity_id: str) -> str:
        return targets[entity_id].surface(record.text) if entity_id in targets else "?"

    places = frozenset(entity.fragments for entity in targets.values())
    fragments = merged([part for one in places for part in one] or [(row["start"], row["end"])])
    description = layer.describe(row, record.text, words)
    return DisputedAnnotation(
        record.key(layer, row),
        description,
        fragments,
        places,
        tuple(targets.values()),
        row["type"] if layer is RELATIONS else "",
        Concept(row["code"], row["name"]) if layer is CODES else None,
    )


def _are_related(one: DisputedAnnotation, other: DisputedAnnotation) -> bool:
    return one.targets == other.targets and share_a_character(one.fragments, other.fragments)
