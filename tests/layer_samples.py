"""A project with a relation type and a terminology, and records that are labelled in all layers."""

from dataclasses import asdict, replace

from app.workflow.terminologies.stored import add_terminology
from cner.store.labels import RELATION_TYPES
from cner_model.text import Entity, Fragment, Record, RelationType
from cner_model.text.links import Concept, Relation
from tests.samples import person

SITE = RelationType("Site", heads=("Symptom",), tails=("Test",))
CODES = [("R51", "头痛"), ("R52", "疼痛"), ("R60", "水肿"), ("L29", "瘙痒")]
_SITES = ("左手", "右足", "颈部")
_FINDINGS = {"疼痛": "R52", "发胀": "R60", "瘙痒": "L29"}


def add_layers(project):
    with project.write() as connection:
        RELATION_TYPES.set(connection, [asdict(SITE)])
    add_terminology(project, person(project).id, "ICD", ["Symptom"], CODES)


def linked_record(name, split="train"):
    """Return a confirmed record in which each symptom has a site and a code.

    The cues do not know 不曾 for a denial.
    """
    text, entities, links = "", [], []
    for site in _SITES:
        for finding, code in _FINDINGS.items():
            is_denied = len(entities) % 4 == 0
            start = len(text := f"{text}{name}日{site}") - 2
            text += f"{'不曾' if is_denied else '仍有'}{finding}。"
            body, symptom = f"T{len(entities)}", f"T{len(entities) + 1}"
            values = {"Assertion": "absent"} if is_denied else {}
            entities += [
                replace(Entity.at("Test", (start, start + 2)), id=body),
                replace(
                    Entity.at("Symptom", (start + 4, start + 6)), id=symptom, attributes=values
                ),
            ]
            links += [
                Relation("Site", symptom, body).as_link(f"R{body}"),
                Concept(f"ICD:{code}", dict(CODES)[code]).as_link(f"N{body}", symptom),
            ]
    whole = (Fragment(0, len(text)),)
    return Record(name, text, tuple(entities), whole, split=split, links=tuple(links))


def suggested(view, text):
    """Return the sentence's suggested relations, attribute values and codes as short texts."""
    return [
        *(
            f"{one.head.entity.surface(text)}>{one.tail.entity.surface(text)}"
            for one in view.relations
            if one.suggested
        ),
        *(value for one in view.annotations for value in one.proposed.values()),
        *(one.code for one in view.codes if one.suggested),
    ]
