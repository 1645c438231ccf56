"""Score one corpus against another."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from app.formats import Corpus, ReadOptions, read_corpus
from app.formats.core.problems import listed
from app.workflow.import_export.passages import cut_alike
from cner_model.text import CnerError, Entity, Message, Progress, Record, no_progress
from cner_model.text.layer_scoring import LayerScores
from cner_model.text.spans import canonical, covers


class Metric(Protocol):
    def add(self, text: str, gold: list[Entity], predicted: list[Entity]) -> None: ...


@dataclass(frozen=True, slots=True)
class CorpusEvaluation:
    """The number of records scored, their other layers' scores, and what the user should know."""

    records: int
    layers: LayerScores
    notices: tuple[Message, ...]


def evaluate(
    gold_path: Path,
    predicted_path: Path,
    metric: Metric,
    options: ReadOptions,
    progress: Progress = no_progress,
) -> CorpusEvaluation:
    """Add each pair of records to the metric. Only text that the gold has confirmed counts."""
    options = replace(options, empty_ann="confirmed")
    gold = read_corpus([gold_path], options, progress)
    predicted = read_corpus([predicted_path], replace(options, known_labels=gold.labels), progress)
    labelled = [record for record in gold.records if record.confirmed or record.model_labelled]
    if not labelled:
        raise CnerError("{path} has no labelled text to score against.", path=gold_path)
    predictions = cut_alike(predicted.records, labelled)
    pairs = list(_paired(labelled, predictions))
    if not any(partner for _, partner in pairs):
        raise CnerError(
            "No record of {gold} has its name or text in {predicted}.",
            gold=gold_path,
            predicted=predicted_path,
        )
    gold_ids = _ids_by_name(gold, predicted)
    layers = LayerScores()
    for record, partner in pairs:
        found = [
            replace(one, label=gold_ids[one.label]) if one.label in gold_ids else one
            for one in (partner.entities if partner else ())
        ]
        wanted, found = _scorable(record, list(record.entities)), _scorable(record, found)
        metric.add(record.text, wanted, found)
        layers.add(
            replace(record, entities=tuple(wanted)),
            replace(partner or record, entities=tuple(found)),
        )
    used = {partner.name for _, partner in pairs if partner}
    remarks = (
        (
            Message("Gold records without a prediction, counted as missed"),
            [one.name for one, partner in pairs if partner is None],
        ),
        (
            Message("Predicted records without gold, not scored"),
            [one.name for one in predictions if one.name not in used],
        ),
        (
            Message("Gold records scored only where confirmed"),
            [one.name for one in labelled if not (one.wholly_confirmed or one.model_labelled)],
        ),
        (
            Message("Problems skipped"),
            [str(one) for one in (*gold.findings.problems, *predicted.findings.problems)],
        ),
    )
    notices = [
        Message(
            "{what} ({count}): {names}",
            what=what,
            count=len(names),
            names=listed(names, longest=300),
        )
        for what, names in remarks
        if names
    ]
    of_reading = (one.statement() for one in (*gold.findings.notices, *predicted.findings.notices))
    return CorpusEvaluation(len(pairs), layers, (*of_reading, *notices))


def _paired(gold: list[Record], predicted: list[Record]) -> Iterator[tuple[Record, Record | None]]:
    """Pair gold and predicted records by name, or by text where a format changed the name."""
    by_name = {record.name: record for record in predicted}
    gold_names = {record.name for record in gold}
    by_text = {record.text: record for record in predicted if record.name not in gold_names}
    for record in gold:
        partner = by_name.get(record.name) or by_text.get(record.text)
        if partner and partner.text != record.text:
            partner = by_text.get(record.text)
            if partner is None:
                raise CnerError(
                    "The record {name} has different texts in the two corpora, "
                    "so its offsets cannot be compared.",
                    name=listed([record.name]),
                )
        yield record, partner


def _ids_by_name(gold: Corpus, predicted: Corpus) -> dict[str, str]:
    """Return the gold id for each predicted label that has another id but the same name."""
    by_name = {label.name: label.id for label in gold.labels}
    shared = {label.id for label in gold.labels}
    return {
        one.id: by_name[one.name]
        for one in predicted.labels
        if one.name in by_name and one.id not in shared
    }


def _scorable(gold: Record, entities: list[Entity]) -> list[Entity]:
    if gold.wholly_confirmed or gold.model_labelled:
        return entities
    confirmed = canonical(gold.text, gold.confirmed)
    return [one for one in entities if covers(confirmed, one.mention(gold.text).fragments[0])]
