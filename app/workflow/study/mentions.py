"""The mentions in a labelled record, which are the evidence for the table's cells."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.workflow.study.assertions import (
    Status,
    is_about_a_relative,
    is_reported_by_a_relative,
    status_of,
)
from cner_model.text import Entity, Fragment, Language, Record
from cner_model.text.links import Concept, codes_of
from cner_model.text.passages import by_sentence


@dataclass(frozen=True, slots=True)
class LabelledRecord:
    """A record with everything that people and the models found in it."""

    record: Record
    """An entity that a person marked has no confidence."""
    confirmed: frozenset[str] = frozenset()
    """The ids of the entities in confirmed sentences."""
    asserted: frozenset[str] = frozenset()
    """The ids of the entities whose assertion a person has set or confirmed."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """One mention of a concept."""

    entity: Entity
    term: str
    concepts: tuple[Concept, ...]
    sentence: Fragment
    status: Status
    is_understood: bool
    """If its assertion is not understood, its status is `possible`."""
    is_confirmed: bool


def evidence_in(labelled: LabelledRecord, language: Language) -> Iterator[Evidence]:
    record = labelled.record
    codes = codes_of(record)
    for sentence, entities in by_sentence(record.text, language, record.entities):
        for entity in entities:
            stated = status_of(entity.attributes)
            status = stated or Status.POSSIBLE
            is_certain = entity.id in labelled.asserted and any(entity.attributes.values())
            if not is_certain and is_about_a_relative(record, sentence, entity):
                status = Status.FAMILY
            elif not is_certain and status is Status.FAMILY:
                is_patient = is_reported_by_a_relative(record, sentence, entity)
                status = Status.PRESENT if is_patient else status
            yield Evidence(
                entity,
                entity.surface(record.text, "" if language == "zh" else " "),
                tuple(codes.get(entity.id, ())),
                Fragment(sentence.start, max(sentence.end, entity.end)),
                status,
                stated is not None,
                entity.id in labelled.confirmed,
            )
