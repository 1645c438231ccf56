"""Store and read the places where a model not trained on a sentence disagrees with its labels."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, select

from app.workflow.core.project import Project
from app.workflow.core.rows import Values, pack_fragments, text_key, unpack_fragments
from app.workflow.review.differences import Difference
from app.workflow.review.gold_scan import GoldSentence
from app.workflow.review.inconsistencies import Copies, Evidence, Finding
from cner.store.labels import current_label_ids
from cner.store.settings import Setting
from cner_model.text import Entity, Message
from db.bulk import insert_all
from db.ids import new_id
from db.tables.corpus import records
from db.tables.review import disagreements

FEWEST_SENTENCES = 20
"""The model check needs at least this many distinct training sentences to be useful."""

CHECKED_AT = Setting("review_checked_at", 0.0)
_CHECKED_LABELS = Setting("review_checked_labels", "")


@dataclass(frozen=True, slots=True)
class Disagreement:
    """A place where a model predicts other entities than a gold sentence has."""

    sentence: GoldSentence
    difference: Difference
    confidence: float


@dataclass(frozen=True, slots=True)
class LastCheck:
    """When the model check last ran, and whether it is worth running again."""

    at: float
    """0 if there has been none."""
    is_current: bool
    """Whether the labels are the same as they were then."""
    is_possible: bool


def checkable(sentences: Iterable[GoldSentence]) -> dict[int, Copies]:
    """Group the training sentences by labelling.

    Dev and test sentences are left out, because correcting them only where a model disagrees would
    inflate its score.
    """
    labellings = defaultdict(list)
    for sentence in sentences:
        if sentence.split == "train":
            labellings[sentence.labelling].append(sentence)
    return dict(labellings)


def last_check(project: Project, labellings: Mapping[int, Copies]) -> LastCheck:
    with project.read() as connection:
        at, digest = CHECKED_AT.get(connection), _CHECKED_LABELS.get(connection)
    is_possible = len(labellings) >= FEWEST_SENTENCES
    return LastCheck(at, digest == _digest(labellings), is_possible)


def store_disagreements(
    project: Project, labellings: Mapping[int, Copies], found: Sequence[Disagreement]
) -> None:
    """Replace the stored disagreements with those of a new check."""
    rows, digest = [_values(one) for one in found], _digest(labellings)
    with project.write() as connection:
        # A record may have been purged while the models trained.
        wanted = {row["record_id"] for row in rows}
        present = set(connection.scalars(select(records.c.id).where(records.c.id.in_(wanted))))
        connection.execute(disagreements.delete())
        insert_all(connection, disagreements, (row for row in rows if row["record_id"] in present))
        CHECKED_AT.set(connection, time.time())
        _CHECKED_LABELS.set(connection, digest)


def stored_findings(connection: Connection) -> Iterator[tuple[int, Finding]]:
    """Yield the last model check's findings, each with the key of its labelling."""
    label_ids = current_label_ids(connection)

    def entities(packed: list[list[str]]) -> tuple[Entity, ...]:
        return tuple(Entity(label_ids[label], unpack_fragments(parts)) for label, parts in packed)

    for row in connection.execute(select(disagreements)).all():
        if all(label in label_ids for label, _ in (*row.found, *row.expected)):
            reason = Message(
                "A model that never saw this sentence gives the alternative {percent}%. "
                "It can be wrong.",
                percent=min(99, round(100 * row.confidence)),
            )
            difference = Difference(entities(row.found), entities(row.expected))
            yield row.labelling, Finding(Evidence.MODEL, row.confidence, difference, reason)


def _values(disagreement: Disagreement) -> Values:
    def packed(entities: Sequence[Entity]) -> list[list[str]]:
        return [[one.label, pack_fragments(one.fragments)] for one in entities]

    return {
        "id": new_id(),
        "record_id": disagreement.sentence.place.record_id,
        "labelling": disagreement.sentence.labelling,
        "confidence": disagreement.confidence,
        "found": packed(disagreement.difference.found),
        "expected": packed(disagreement.difference.expected),
    }


def _digest(labellings: Mapping[int, Copies]) -> str:
    return str(text_key(str(sorted(labellings))))
