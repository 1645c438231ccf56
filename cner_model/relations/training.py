"""Train the model that predicts relations."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from cner_model.relations.model import RelationModel, neighbours
from cner_model.text import Language, Progress, Record, no_progress
from cner_model.text.links import relations_of
from cner_model.text.passages import confirmed_entities


def train_relations(
    records: Iterable[Record], language: Language, progress: Progress = no_progress
) -> RelationModel:
    """Train on records whose `confirmed` ranges are those confirmed for relations."""
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for record in records:
        gold = {(one.head, one.tail): one.type for one in relations_of(record)}
        for head, tail, key in neighbours(confirmed_entities(record)):
            seen[key][gold.get((head.id, tail.id), "")] += 1
    return RelationModel(
        {
            key: {kind: n / (counts.total() + 0.5) for kind, n in counts.items() if kind}
            for key, counts in seen.items()
        }
    )
