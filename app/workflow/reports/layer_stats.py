"""Count the relations and codes, and the sentences that are confirmed for them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, exists, func, select

from app.workflow.core.layers import CODES, RELATIONS, Layer
from app.workflow.core.layers_in_use import layers_in_use
from app.workflow.core.link_versions import LINK_LAYERS
from app.workflow.core.project import Project
from app.workflow.core.rows import AnyRow
from app.workflow.queue.conditions import on_sentence
from app.workflow.reports.survey import CONFIRMED_ENTITIES, Survey
from app.workflow.review.gold_scan import rows_by_record, scan_records, with_progress
from cner.store.labels import load_relation_types
from cner_model.text import Message, Progress
from cner_model.text.links import Concept
from db.bulk import batches
from db.tables.corpus import sentences
from db.tables.labelling import codes, confirmations, entities, relations

_RECORDS_PER_READ = 100


@dataclass(frozen=True, slots=True)
class LayerStats:
    """The counts of the gold relations and codes."""

    confirmed: Mapping[Layer, int]
    """The number of confirmed sentences, for each of the two layers that the project uses."""
    relations: Counter[tuple[str, str, str]]
    """By the type's name, the head's label and the tail's label."""
    codes: Counter[Concept]


@dataclass(frozen=True, slots=True)
class _LinkCounts:
    """The relations by type id and labels, and the codes."""

    relations: Counter[tuple[str, str, str]]
    codes: Counter[Concept]


def _confirmed_by_another(layer: Layer) -> ColumnElement[bool]:
    """Return the SQL condition that a colleague confirmed the layer where an annotation starts."""
    return exists().where(
        confirmations.c.record_id == layer.table.c.record_id,
        confirmations.c.start <= layer.table.c.start,
        confirmations.c.end > layer.table.c.start,
        confirmations.c.layer == layer.name,
        confirmations.c.annotator_id != layer.table.c.annotator_id,
    )


_RELATIONS = select(
    *relations.c["record_id", "annotator_id"],
    _confirmed_by_another(RELATIONS),
    *relations.c["head_id", "tail_id", "head_role", "tail_role", "type"],
).order_by(relations.c.id)
_CODES = select(
    *codes.c["record_id", "annotator_id"],
    _confirmed_by_another(CODES),
    *codes.c["entity_id", "code", "name"],
).order_by(codes.c.id)
_LABELS = select(*entities.c["id", "annotator_id", "label_id"]).select_from(CONFIRMED_ENTITIES)


def layer_stats(project: Project, survey: Survey, progress: Progress) -> LayerStats:
    with project.read() as connection:
        in_use = layers_in_use(connection)
        names = {one.id: one.name or one.id for one in load_relation_types(connection)}
        has_links = any(connection.scalar(select(exists(one.table))) for one in LINK_LAYERS)
    counts = _LinkCounts(survey.rest.relations.copy(), survey.rest.codes.copy())
    plain = with_progress(
        survey.plain if has_links else (), Message("Counting the relations and codes"), progress
    )
    unclear = [
        record_id
        for some in batches(plain, _RECORDS_PER_READ)
        for record_id in _count_own_links(project, some, counts)
    ]
    scan = scan_records(project, unclear, progress)
    counts.relations.update(scan.relations)
    counts.codes.update(scan.codes)
    confirmed = {}
    for layer, found in zip(LINK_LAYERS, (counts.relations, counts.codes), strict=True):
        if found or layer in in_use:
            query = select(func.count(sentences.c.id.distinct()))
            query = query.where(on_sentence(confirmations), confirmations.c.layer == layer.name)
            rows = rows_by_record(project, query, sentences.c.record_id, survey.record_ids)
            confirmed[layer] = sum(count for (count,) in rows)
    by_name: Counter[tuple[str, str, str]] = Counter()
    for (type_id, head, tail), count in counts.relations.items():
        by_name[names.get(type_id, type_id), head, tail] += count
    return LayerStats(confirmed, by_name, counts.codes)


def _count_own_links(project: Project, record_ids: Sequence[str], counts: _LinkCounts) -> list[str]:
    """Count the links of those plain records in which all are gold, and return the others' ids.

    A link is gold if it is on its author's own gold entities and has no other version.
    """
    related = _by_record(rows_by_record(project, _RELATIONS, relations.c.record_id, record_ids))
    coded = _by_record(rows_by_record(project, _CODES, codes.c.record_id, record_ids))
    linked = [key for key in record_ids if key in related or key in coded]
    rows = rows_by_record(project, _LABELS, sentences.c.record_id, linked)
    labels = {(entity_id, owner): label for entity_id, owner, label in rows}
    unclear = []
    for key in linked:
        if all(
            not is_compared and (head, owner) in labels and (tail, owner) in labels
            for _, owner, is_compared, head, tail, _, _, _ in related[key]
        ) and all(
            not is_compared and (entity_id, owner) in labels
            for _, owner, is_compared, entity_id, _, _ in coded[key]
        ):
            for _, owner, _, head, tail, head_role, tail_role, type_id in related[key]:
                # A file may write Arg2 before Arg1.
                first, second = (tail, head) if tail_role < head_role else (head, tail)
                counts.relations[type_id, labels[first, owner], labels[second, owner]] += 1
            counts.codes.update([Concept(code, name) for *_, code, name in coded[key]])
        else:
            unclear.append(key)
    return unclear


def _by_record(rows: Iterable[AnyRow]) -> defaultdict[str, list[AnyRow]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row[0]].append(row)
    return grouped
