"""Count the relations and codes, and the sentences that are confirmed for them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import func, select

from app.workflow.core.layers import Layer
from app.workflow.core.layers_in_use import layers_in_use
from app.workflow.core.link_versions import LINK_LAYERS
from app.workflow.core.project import Project
from app.workflow.queue.conditions import on_sentence
from app.workflow.review.gold_scan import GoldScan, rows_by_record
from cner.store.labels import load_relation_types
from cner_model.text.links import Concept
from db.tables.corpus import sentences
from db.tables.labelling import confirmations


@dataclass(frozen=True, slots=True)
class LayerStats:
    """The counts of the gold relations and codes."""

    confirmed: Mapping[Layer, int]
    """The number of confirmed sentences, for each of the two layers that the project uses."""
    relations: Counter[tuple[str, str, str]]
    """By the type's name, the head's label and the tail's label."""
    codes: Counter[Concept]


def layer_stats(project: Project, scan: GoldScan) -> LayerStats:
    with project.read() as connection:
        in_use = layers_in_use(connection)
        names = {one.id: one.name or one.id for one in load_relation_types(connection)}
    confirmed = {}
    for layer, found in zip(LINK_LAYERS, (scan.relations, scan.codes), strict=True):
        if found or layer in in_use:
            query = select(func.count(sentences.c.id.distinct()))
            query = query.where(on_sentence(confirmations), confirmations.c.layer == layer.name)
            counts = rows_by_record(project, query, sentences.c.record_id, scan.record_ids)
            confirmed[layer] = sum(count for (count,) in counts)
    relations: Counter[tuple[str, str, str]] = Counter()
    for (type_id, head, tail), count in scan.relations.items():
        relations[names.get(type_id, type_id), head, tail] += count
    return LayerStats(confirmed, relations, scan.codes)
