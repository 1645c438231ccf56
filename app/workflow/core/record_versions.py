"""Read every annotator's version of a record in every layer, and decide what is gold.

Gold is decided separately for each layer of a sentence, among those who have labelled that layer.
An annotation that refers to entities follows them into whichever version of them is gold.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from sqlalchemy import Connection, select

from app.workflow.core.annotation_rows import LayerRow, comparison_keys
from app.workflow.core.annotator_versions import (
    EARLIER_LABELS,
    SentenceVersions,
    annotators_by_id,
    is_waiting,
    versions_of_records,
)
from app.workflow.core.layers import ENTITIES, ENTITY_LAYERS, OTHER_LAYERS, Layer
from app.workflow.core.people import ADJUDICATION, Annotator, Role
from app.workflow.core.rows import AnyRow, ConfirmationMode, Values, index_of, rows_of
from cner_model.text import Fragment
from db.tables.corpus import records
from db.tables.team import conflicts

_IS_OPEN = ~conflicts.c.settled
_RECORDS = select(records, is_waiting(records.c.id).label("waiting")).order_by(records.c.position)


@dataclass(frozen=True, slots=True)
class LayerVersion:
    """One annotator's annotations of one layer that start in one sentence."""

    annotator: Annotator
    rows: list[Values]
    mode: ConfirmationMode | None = None
    """How the layer was confirmed, or None if it is not confirmed."""
    conflict_id: str = ""
    """Set for a version that a merge set aside."""


@dataclass(frozen=True, slots=True)
class LayerComparison:
    """The versions of one layer of one sentence, and where they differ."""

    originals: list[LayerVersion] = field(default_factory=list)
    """The versions that adjudication chooses between."""
    ruling: LayerVersion | None = None
    differing: Collection[Hashable] = ()
    """The keys of the annotations that the originals disagree about."""

    @property
    def versions(self) -> list[LayerVersion]:
        """The originals, and then the ruling if there is one."""
        return [*self.originals, *filter(None, [self.ruling])]

    @property
    def has_conflicts(self) -> bool:
        return any(version.conflict_id for version in self.originals)

    @property
    def is_dispute(self) -> bool:
        return bool(self.differing) or self.has_conflicts

    @property
    def is_open(self) -> bool:
        return self.has_conflicts or bool(self.differing and not self.ruling)


class RecordVersions:
    """Every annotator's version of one record, in every layer."""

    def __init__(
        self,
        record: AnyRow,
        sentences: list[SentenceVersions],
        rows: list[LayerRow],
        conflict_rows: Iterable[Values],
        annotators: dict[str, Annotator],
    ) -> None:
        self.record = record
        """The record's row, with the extra column `waiting`."""
        self.text: str = record.text
        self.sentences = sentences
        self.rows = rows
        """Everyone's annotations in the layers other than entities and attributes."""
        self._annotators = annotators
        self._conflicts = [row for row in conflict_rows if row["layer"] != ENTITIES.name]

    @classmethod
    def read(
        cls,
        connection: Connection,
        ids: Sequence[str],
        *,
        in_brief: bool = False,
        by_sentence: bool = True,
    ) -> list["RecordVersions"]:
        """Read the records that still exist, in the order of import.

        Without `by_sentence`, a record with nothing to compare may come as one long sentence.
        """
        rows: defaultdict[str, list[LayerRow]] = defaultdict(list)
        for layer in OTHER_LAYERS:
            for row in rows_of(connection, layer.table, layer.table.c.record_id.in_(ids)):
                rows[row["record_id"]].append((layer, row))
        aside = defaultdict(list)
        for row in rows_of(connection, conflicts, conflicts.c.record_id.in_(ids), _IS_OPEN):
            aside[row["record_id"]].append(row)
        simple = () if by_sentence else set(ids) - rows.keys() - aside.keys()
        sentences = versions_of_records(
            connection, ids, all_layers=True, in_brief=in_brief, may_join=simple
        )
        annotators = annotators_by_id(connection)
        return [
            cls(one, sentences.get(one.id, []), rows[one.id], aside[one.id], annotators)
            for one in connection.execute(_RECORDS.where(records.c.id.in_(ids)))
        ]

    def annotated(self) -> list[tuple[Layer, SentenceVersions]]:
        """List the other layers of the sentences where anyone has an annotation or a conflict."""
        if not (self.rows or self._conflicts):
            return []
        by_id = {one.sentence.id: one for one in self.sentences}
        return [(layer, by_id[sentence_id]) for layer, sentence_id in self._by_sentence]

    def versions(self, layer: Layer, sentence: SentenceVersions) -> list[LayerVersion]:
        """Return the version of everyone who has confirmed the layer or has annotations in it."""
        if layer in ENTITY_LAYERS:
            rows = [row for version in sentence.by_annotator.values() for row in version.values]
        else:
            rows = self._by_sentence.get((layer, sentence.sentence.id), [])
        modes = sentence.modes(layer, self.text)
        owned: dict[str, list[Values]] = {owner: [] for owner in modes}
        for row in layer.annotations(rows):
            owned.setdefault(row["annotator_id"], []).append(row)
        return [
            LayerVersion(self._annotators[owner], owned[owner], modes.get(owner))
            for owner in sorted(owned)
        ]

    def compare(self, layer: Layer, sentence: SentenceVersions) -> LayerComparison:
        """Compare the versions of one of the other layers.

        Someone who has not confirmed the layer takes part only if they have annotations in it and
        have confirmed the sentence's entities.
        """
        if not layer.is_compared:
            return LayerComparison()
        versions, place = self.versions(layer, sentence), sentence.sentence.span
        aside = [
            LayerVersion(self._annotators[row["annotator_id"]], row["annotations"], None, row["id"])
            for row in self._conflicts
            if row["layer"] == layer.name and place.start <= row["start"] < place.end
        ]
        involved = [one.annotator for one in sentence.confirmed] + [one.annotator for one in aside]
        taking_part = [
            one
            for one in versions
            if (one.mode or one.annotator in involved) and one.annotator.role != Role.ADJUDICATION
        ]
        originals = [one for one in taking_part if one.annotator.is_person] or taking_part
        originals += aside
        ruling = next((one for one in versions if one.annotator == ADJUDICATION and one.mode), None)
        return LayerComparison(originals, ruling, self.differing(layer, originals))

    def differing(self, layer: Layer, versions: Sequence[LayerVersion]) -> set[Hashable]:
        """Return the keys of the annotations that a version lacks although it has the targets.

        Two people who disagree about an entity do not also disagree about its relations.
        """
        if len(versions) < 2:
            return set()
        owned = [{self.key(layer, row) for row in version.rows} for version in versions]
        return {
            self.key(layer, row)
            for version in versions
            for row in version.rows
            for other, keys in zip(versions, owned, strict=True)
            if self.key(layer, row) not in keys
            and (
                other.annotator == ADJUDICATION
                or all(self._has_seen(other.annotator, layer, to) for to in layer.targets(row))
            )
        }

    def key(self, layer: Layer, row: Values) -> Hashable:
        """Return an annotation's key, in which an entity and its corrections are the same."""
        return layer.key(row, self.text, self._target_key)

    def gold(self, layer: Layer, sentence: SentenceVersions, drafts: bool = False) -> list[Values]:
        """Return the gold rows of one of the other layers: the ruling's, or else the undisputed.

        An unconfirmed annotation is included with its targets. One without targets is a draft.
        """
        comparison = self.compare(layer, sentence)
        if comparison.ruling:
            return comparison.ruling.rows
        versions, differing = comparison.originals, comparison.differing
        if not versions:
            versions = self.versions(layer, sentence)
            differing = self.differing(layer, versions) if layer.is_compared and not drafts else ()
        return self._reaching_back(layer, sentence, versions) + [
            row
            for version in versions
            for row in version.rows
            if not version.conflict_id and (drafts or version.mode or layer.targets(row))
            if not differing or self.key(layer, row) not in differing
        ]

    def open_disputes(self) -> tuple[tuple[Layer, Fragment], ...]:
        """Return the other layers that wait for adjudication, each with its sentence."""
        return tuple(
            (layer, sentence.sentence.span)
            for layer, sentence in self.annotated()
            if self.compare(layer, sentence).is_open
        )

    def is_complete(self, layer: Layer, sentence: SentenceVersions) -> bool:
        """Return whether the layer is confirmed and undisputed, so that its gold is complete."""
        if layer in ENTITY_LAYERS:
            version = sentence.gold(self.text)
            return bool(version and version.annotator.id in sentence.modes(layer, self.text))
        comparison = self.compare(layer, sentence)
        is_confirmed = any(version.mode for version in comparison.originals)
        return bool(comparison.ruling) or (is_confirmed and not comparison.is_open)

    def attached(self, rows: Iterable[LayerRow], entity_ids: Collection[str]) -> list[LayerRow]:
        """Point the rows at these entities and at each other, and drop colleagues' duplicates."""
        new_ids, kept = self.replacements(entity_ids), sorted(rows, key=lambda pair: pair[1]["id"])
        if len({row["annotator_id"] for _, row in self.rows}) > 1:
            keys = comparison_keys(self.rows, self.text, new_ids)
            first: dict[Hashable, Values] = {}
            kept = [
                (layer, row)
                for layer, row in kept
                if first.setdefault(keys[row["id"]], row)["annotator_id"] == row["annotator_id"]
            ]
            dropped = keys.keys() - {row["id"] for _, row in kept}
            new_ids |= {one: first[keys[one]]["id"] for one in dropped if keys[one] in first}
        return [(layer, layer.retargeted(row, new_ids)) for layer, row in kept]

    def replacements(self, entity_ids: Collection[str]) -> dict[str, str]:
        """Map each other entity's id to the one of these that is its copy or is the same."""
        kept = [row for key, row in self.entities.items() if key in entity_ids]
        others = [row for key, row in self.entities.items() if key not in entity_ids]
        copies = {row["copy_of"]: row["id"] for row in kept if row["copy_of"]}
        mentions = {
            ENTITIES.key(row, self.text): copies.get(row["id"], row["id"])
            for row in (*(row for row in others if row["id"] in copies), *(kept if others else ()))
        }
        found = {
            row["id"]: copies.get(row["copy_of"]) or mentions.get(ENTITIES.key(row, self.text))
            for row in others
        }
        return {old: new for old, new in (found | copies).items() if new and old not in entity_ids}

    @cached_property
    def entities(self) -> dict[str, Values]:
        """Everyone's entities, by id."""
        versions = (one for sentence in self.sentences for one in sentence.by_annotator.values())
        return {row["id"]: row for version in versions for row in version.values}

    @cached_property
    def gold_replacements(self) -> dict[str, str]:
        """The id of the gold entity that replaces each entity which is not gold."""
        gold = filter(None, (sentence.gold(self.text) for sentence in self.sentences))
        return self.replacements({row.id for version in gold for row in version.rows})

    def gold_entity(self, entity_id: str) -> Values | None:
        """Return the gold entity that replaces this one, or else the entity itself."""
        return self.entities.get(self.gold_replacements.get(entity_id, entity_id))

    def _has_seen(self, annotator: Annotator, layer: Layer, entity_id: str) -> bool:
        """Return whether someone has the entity, or confirmed the layer on a colleague's."""
        if (annotator.id, self._target_key(entity_id)) in self._owned_entities:
            return True
        if (row := self.gold_entity(entity_id)) is None:
            return False
        sentence = self._sentence_at(row["start"])
        is_on_gold = annotator.id not in sentence.by_annotator
        return is_on_gold and annotator.id in sentence.modes(layer, self.text)

    def _reaching_back(
        self, layer: Layer, sentence: SentenceVersions, counted: Iterable[LayerVersion]
    ) -> list[Values]:
        """Return the relations into this sentence from a later one that someone else confirmed."""
        authors = {ADJUDICATION.id, EARLIER_LABELS.id, *(one.annotator.id for one in counted)}
        return [
            row
            for row in self._by_sentence.get((layer, sentence.sentence.id), ())
            if row["annotator_id"] not in authors
            and row["annotator_id"] in self._sentence_at(row["end"] - 1).modes(layer, self.text)
            and row["end"] > sentence.sentence.span.end
        ]

    def _sentence_at(self, offset: int) -> SentenceVersions:
        return self.sentences[index_of(self._spans, offset)]

    @cached_property
    def _spans(self) -> list[Fragment]:
        return [one.sentence.span for one in self.sentences]

    def _target_key(self, entity_id: str) -> Hashable:
        row = self.gold_entity(entity_id)
        return ENTITIES.key(row, self.text) if row else entity_id

    @cached_property
    def _owned_entities(self) -> set[tuple[str, Hashable]]:
        """Pairs of an annotator's id and an entity that they have, or that they refer to."""
        owned = [(row["annotator_id"], key) for key, row in self.entities.items()]
        owned += [(row["annotator_id"], to) for of, row in self.rows for to in of.targets(row)]
        return {(owner, self._target_key(entity_id)) for owner, entity_id in owned}

    @cached_property
    def _by_sentence(self) -> dict[tuple[Layer, str], list[Values]]:
        """The rows of the other layers, by layer and sentence id."""

        def sentence_id(row: Values) -> str:
            return self._sentence_at(row["start"]).sentence.id

        layers = {layer.name: layer for layer in OTHER_LAYERS}
        found: dict[tuple[Layer, str], list[Values]] = {
            (layers[row["layer"]], sentence_id(row)): [] for row in self._conflicts
        }
        for layer, row in self.rows:
            found.setdefault((layer, sentence_id(row)), []).append(row)
        return found
