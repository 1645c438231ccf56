"""Store the lead's ruling on a disputed sentence."""

from collections.abc import Collection, Hashable, Mapping, Sequence

from app.workflow.core.annotator_versions import SentenceVersions
from app.workflow.core.change import Change
from app.workflow.core.confirmations import add_confirmations
from app.workflow.core.journal import Journal, operation
from app.workflow.core.labels import label_is_gone
from app.workflow.core.layers import ENTITIES, Layer
from app.workflow.core.people import ADJUDICATION, Annotator
from app.workflow.core.project import Project
from app.workflow.core.record_versions import LayerComparison, RecordVersions
from app.workflow.core.rows import (
    ConfirmationMode,
    Provenance,
    Values,
    attribute_values,
    entity_values,
    ownership_values,
    starting_within,
)
from app.workflow.team.disputes import (
    Dispute,
    DisputedAnnotation,
    DisputeReader,
    current_versions,
    disputed_layers,
)
from cner_model.text import CnerError, Entity
from db.tables.labelling import entities
from db.tables.team import conflicts

LayerChoices = Mapping[int, Sequence[DisputedAnnotation]]
"""The annotations to keep, by the number of a dispute's layer difference."""


def adjudicate(
    project: Project,
    by: Annotator,
    dispute: Dispute,
    ruling: Sequence[Entity],
    choices: LayerChoices | None = None,
) -> Change:
    """Store a ruling as the adjudicated version of a sentence.

    The id of an entity in `ruling` is that of the entity it was taken from. A layer stays in
    dispute unless every one of its differences has a choice.
    """
    place, choices = dispute.sentence, choices or {}
    with operation(project, by.id, "adjudicate") as journal:
        connection = journal.connection
        found, reader = current_versions(connection, place), DisputeReader(connection)
        if found is None or reader.dispute(*found) != dispute:
            raise CnerError(
                "Someone has changed this sentence since you opened it. Look at it again."
            )
        for entity in ruling:
            if entity.label not in reader.label_ids:
                raise label_is_gone(entity.label)
        journal.note_place(place.record_id, place.span)
        record, sentence = found
        ruled: list[Layer] = []
        if ruling or any(opinion.entities is not None for opinion in dispute.opinions):
            _store_entities(journal, record, sentence, ruling)
            ruled.append(ENTITIES)
        if layers := disputed_layers(record, sentence):
            journal.refresh_derived()
            [record_now] = RecordVersions.read(connection, [place.record_id])
        for layer, comparison in layers.items():
            own = [n for n, one in enumerate(dispute.layer_differences) if one.layer is layer]
            if choices.keys() >= set(own):
                chosen = {one.key for number in own for one in choices[number]}
                rows = _ruled_rows(record, layer, comparison, chosen)
                _store_layer(
                    journal, sentence, layer, comparison, rows, record_now.gold_replacements
                )
                ruled.append(layer)
        of_ruled = conflicts.c.layer.in_([layer.name for layer in ruled])
        here = starting_within(conflicts, place.record_id, place.span)
        for conflict in journal.rows(conflicts, here, of_ruled):
            journal.update(conflicts, conflict, settled=True)
    return journal.change


def _store_entities(
    journal: Journal, record: RecordVersions, sentence: SentenceVersions, ruling: Sequence[Entity]
) -> None:
    place, text = sentence.sentence, record.text
    here = starting_within(entities, place.record_id, place.span)
    rows = journal.rows(entities, here, entities.c.annotator_id == ADJUDICATION.id)
    earlier = {row["id"]: row for row in rows}
    by_mention = {ENTITIES.key(row, text): row["id"] for row in rows}
    for entity in ruling:
        values = entity_values(place.record_id, text, ADJUDICATION.id, entity, Provenance.PERSON)
        if origin := record.entities.get(entity.id):
            values |= attribute_values(entity.attributes, Provenance.PERSON, origin)
            copy_of = origin["copy_of"] or (None if entity.id in earlier else entity.id)
            values |= {"source": origin["source"], "copy_of": copy_of}
        # An entity of an earlier ruling keeps its id, because relations may refer to it.
        same = entity.id if entity.id in earlier else by_mention.get(entity.mention(text), "")
        if row := earlier.pop(same, None):
            journal.update(entities, row, **values | {"id": row["id"]})
        else:
            journal.insert(entities, values)
    journal.delete(entities, entities.c.id.in_(earlier))
    due = [ENTITIES, *sentence.layers_confirmed(sentence.by_annotator.values(), text)]
    missing = [
        one for one in dict.fromkeys(due) if ADJUDICATION.id not in sentence.modes(one, text)
    ]
    add_confirmations(journal, place, ADJUDICATION.id, ConfirmationMode.REVIEWED, missing)


def _ruled_rows(
    record: RecordVersions, layer: Layer, comparison: LayerComparison, chosen: Collection[Hashable]
) -> list[Values]:
    """Return one row for each annotation that is undisputed or was chosen."""
    differing = record.differing(layer, comparison.versions)
    rows = {record.key(layer, row): row for one in comparison.versions[::-1] for row in one.rows}
    kept = (row for key, row in rows.items() if key in chosen or key not in differing)
    return sorted(kept, key=lambda row: row["id"])


def _store_layer(
    journal: Journal,
    sentence: SentenceVersions,
    layer: Layer,
    comparison: LayerComparison,
    rows: Sequence[Values],
    new_ids: Mapping[str, str],
) -> None:
    place, table = sentence.sentence, layer.table
    here = starting_within(table, place.record_id, place.span)
    journal.delete(table, here, table.c.annotator_id == ADJUDICATION.id)
    copies = [
        layer.retargeted(row, new_ids)
        | ownership_values(place.record_id, ADJUDICATION.id, row["source"])
        for row in rows
    ]
    journal.insert_all(table, copies)
    if comparison.ruling is None:
        add_confirmations(journal, place, ADJUDICATION.id, ConfirmationMode.REVIEWED, [layer])
