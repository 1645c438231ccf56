"""Label text from outside the project: find its entities, and then their other layers."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import count
from typing import TYPE_CHECKING

from cner_model.attributes.cues import ASSERTION, CueReader
from cner_model.codes.terminology import Terminology
from cner_model.tagger import Tagger
from cner_model.text import Attribute, Label, Language, Link, Record, RelationType
from cner_model.text.passages import by_sentence
from cner_model.text.records import in_reading_order
from cner_model.text.spans import merged

if TYPE_CHECKING:
    from cner_model.attributes.model import AttributeModel
    from cner_model.codes.model import CodeModel, RankedConcept
    from cner_model.relations.model import RelationModel

_TERMS_KEPT = 50_000
_ASSERTION = Attribute(ASSERTION, ("present", "absent", "possible", "conditional", "family"))
_NAMES_A_FINDING = re.compile(
    r"症|病(?![人历案区房床理])|疾|诊断|体征|表现|不良|disease|disorder|diagnos|symptom|finding|problem"
    r"|condition|illness|adverse|concept|enfermedad|s[ií]ntoma|diagnós|hallazgo"
    r"|(?<![a-z])(?:dis|sym|signs?|signos?)(?![a-z])",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class LayerPredictor:
    """Predicts the attributes, relations and codes of given entities, as far as it has models."""

    language: Language
    cues: CueReader | None = None
    attributes: "AttributeModel | None" = None
    relation_types: Sequence[RelationType] = ()
    relations: "RelationModel | None" = None
    terminologies: Sequence[Terminology] = ()
    codes: "CodeModel | None" = None

    def predict(self, record: Record) -> Record:
        """Return the record with predictions in place of its own attribute values and links.

        The entities come in reading order. Where there are links, every entity has an id.
        """
        entities = in_reading_order(replace(one, attributes={}) for one in record.entities)
        record = self._with_attributes(replace(record, entities=entities, links=()))
        taken = {one.id for one in entities}
        new_ids = _unused_ids("T", taken)
        named = tuple(one if one.id else replace(one, id=next(new_ids)) for one in record.entities)
        linked = replace(record, entities=named)
        links = (
            *self._relation_links(linked, _unused_ids("R", taken)),
            *self._code_links(linked, _unused_ids("N", taken)),
        )
        return replace(linked, links=links) if links else record

    def _with_attributes(self, record: Record) -> Record:
        if not (self.attributes and self.cues):
            return record
        entities = (
            replace(entity, attributes={name: one.value for name, one in of.items() if one.value})
            for span, shown in by_sentence(record.text, self.language, record.entities)
            for entity, of in zip(
                shown, self.attributes.predict(record.text, span, shown, self.cues), strict=True
            )
        )
        return replace(record, entities=tuple(entities))

    def _relation_links(self, record: Record, ids: Iterator[str]) -> Iterator[Link]:
        if self.relations:
            for one in self.relations.predict(record.text, record.entities, self.relation_types):
                yield one.as_link(next(ids))

    def _code_links(self, record: Record, ids: Iterator[str]) -> Iterator[Link]:
        for entity in record.entities:
            for one in self._proposed_codes(entity.surface(record.text, ""), entity.label):
                yield one.concept.as_link(next(ids), entity.id, one.confidence)

    @cached_property
    def _proposed_codes(self) -> Callable[[str, str], Sequence["RankedConcept"]]:
        @lru_cache(_TERMS_KEPT)
        def proposed(term: str, label: str) -> Sequence["RankedConcept"]:
            return self.codes.rank(term, label, self.terminologies, limit=0) if self.codes else ()

        return proposed


@dataclass(frozen=True)
class Labeller:
    """Labels whole records in every layer."""

    tagger: Tagger | None
    """If it is None, no entities are added."""
    labels: Sequence[Label]
    layers: LayerPredictor

    def label_records(self, records: Sequence[Record]) -> list[Record]:
        """Return the records with more entities, and with predictions for all the other layers.

        Their own entities stay. No entity is added over those, or in a confirmed range.
        """
        unfinished = [record for record in records if not record.wholly_confirmed]
        tagged = iter(self.tagger.label_records(unfinished) if self.tagger else unfinished)
        completed = (
            one if one.wholly_confirmed else _with_more(one, next(tagged)) for one in records
        )
        return [
            replace(self.layers.predict(one), confirmed=(), open_layers=(), model_labelled=True)
            for one in completed
        ]


def _with_more(record: Record, tagged: Record) -> Record:
    taken = merged(
        [*record.confirmed, *(part for one in record.entities for part in one.fragments)]
    )
    more = (
        entity
        for entity in tagged.entities
        if not any(a.start < b.end and b.start < a.end for a in entity.fragments for b in taken)
    )
    return replace(record, entities=(*record.entities, *more))


def _unused_ids(prefix: str, taken: Collection[str]) -> Iterator[str]:
    return (name for number in count(1) if (name := f"{prefix}{number}") not in taken)


def with_assertion(label: Label) -> Label:
    """Add the Assertion attribute to a disease or symptom label that lacks it.

    Imported labels often lack it. Nobody checks these predictions, so without it a
    denied disease (否认糖尿病) would be read as one that the patient has.
    """
    has_one = any(attribute.name == ASSERTION for attribute in label.attributes)
    if has_one or not _NAMES_A_FINDING.search(f"{label.id} {label.name}"):
        return label
    return replace(label, attributes=(*label.attributes, _ASSERTION))
