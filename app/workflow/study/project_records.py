"""Label a project's own records: people's work stands, and the models fill in the rest."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import starmap, tee

from sqlalchemy import func, select

from app.workflow.core.gold import GoldRecord, gold_records
from app.workflow.core.layers import ATTRIBUTES, CODES, ENTITIES
from app.workflow.core.project import Project
from app.workflow.core.rows import Decision, unpack_fragments
from app.workflow.prediction.run import Run
from app.workflow.study.assertions import states_assertion
from app.workflow.study.mentions import LabelledRecord
from cner.store.labels import load_labels
from cner_model.text import Entity, Fragments, Record
from cner_model.text.links import codes_of
from cner_model.text.records import Mention
from cner_model.text.spans import covers
from db.tables.corpus import records
from db.tables.labelling import decisions


def labelled_records(project: Project, run: Run) -> Iterator[LabelledRecord]:
    with project.read() as connection:
        characters = connection.scalar(select(func.sum(func.length(records.c.text)))) or 0
        asserted_labels = {
            label.id
            for label in load_labels(connection)
            if any(
                states_assertion(one.name, value)
                for one in label.attributes
                for value in one.values
            )
        }
    rejected = _rejected_entities(project)
    golds, ahead = tee(gold_records(project, drafts=True, complete_in=(ATTRIBUTES, CODES)))
    for found, gold in zip(
        run.label((one.record for one in ahead), characters), golds, strict=True
    ):
        yield _merged(gold, found, rejected.get(gold.id, ()), asserted_labels)


def _rejected_entities(project: Project) -> Mapping[str, Collection[Mention]]:
    wanted = (decisions.c.layer == ENTITIES.name, decisions.c.verdict == Decision.REJECTED.value)
    rejected = defaultdict(set)
    with project.read() as connection:
        for row in connection.execute(select(decisions).where(*wanted)):
            rejected[row.record_id].add(Mention(row.label_id, unpack_fragments(row.fragments)))
    return rejected


def _merged(
    gold: GoldRecord, found: Record, rejected: Collection[Mention], asserted_labels: Collection[str]
) -> LabelledRecord:
    """Put people's attribute values and codes in place of the predicted ones."""
    marked, marked_codes = {one.id: one for one in gold.record.entities}, codes_of(gold.record)

    def within(ranges: Fragments) -> set[str]:
        return {name for name, one in marked.items() if covers(ranges, one.fragments[0])}

    asserted = {
        name for name in within(gold.complete[ATTRIBUTES]) if marked[name].label in asserted_labels
    } | {
        name
        for name, one in marked.items()
        if any(starmap(states_assertion, one.attributes.items()))
    }
    coded = within(gold.complete[CODES]) | marked_codes.keys()

    def with_values(entity: Entity) -> Entity:
        own = marked.get(entity.id, entity).attributes
        return replace(
            entity, attributes=own if entity.id in asserted else {**entity.attributes, **own}
        )

    entities = (
        with_values(one)
        for one in found.entities
        if one.id in marked or Mention(one.label, one.fragments) not in rejected
    )
    links = (
        concept.as_link("", name)
        for name, concepts in (
            codes_of(found) | {one: marked_codes.get(one, []) for one in coded}
        ).items()
        for concept in concepts
    )
    record = replace(found, entities=tuple(entities), links=tuple(links))
    return LabelledRecord(record, frozenset(within(gold.record.confirmed)), frozenset(asserted))
