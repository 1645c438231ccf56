"""The tables of progress, and of the corpus by split, label and attribute."""

from collections.abc import Callable, Mapping
from dataclasses import astuple

from app.workflow.reports.corpus_stats import SPLITS, CorpusStats, SentenceState
from app.workflow.reports.entity_stats import EntityStats, LabelFigures
from app.workflow.reports.tables.table import Cell, Column, ColumnKind, Table
from cner_model.text import Label, Message, Split

SPLIT_NAMES: dict[Split, Message] = {
    "train": Message("Training set"),
    "dev": Message("Dev set"),
    "test": Message("Test set"),
}
STATE_NAMES = {
    SentenceState.READ: Message("Read and confirmed"),
    SentenceState.BULK: Message("Confirmed as repeats"),
    SentenceState.IMPORTED: Message("Imported with labels"),
    SentenceState.MODEL_LABELLED: Message("Model-labelled examples"),
    SentenceState.WAITING: Message("Waiting for the second person"),
    SentenceState.DISPUTED: Message("In dispute"),
    SentenceState.OPEN: Message("Still to do"),
}
_COMMONEST_TERMS = 8


def progress_table(stats: CorpusStats) -> Table:
    total = stats.states.total()
    return Table(
        Message("Progress"),
        (
            Column(Message("State"), ColumnKind.TEXT),
            Column(Message("Sentences")),
            Column(Message("Share"), ColumnKind.SHARE),
        ),
        [
            (name, stats.states[state], stats.states[state] / total if total else None)
            for state, name in STATE_NAMES.items()
        ],
    )


def split_table(stats: CorpusStats, entities: EntityStats) -> Table:
    return Table(
        Message("Splits"),
        (
            Column(Message("Data set"), ColumnKind.TEXT),
            Column(Message("Records")),
            Column(Message("Sentences")),
            Column(Message("Characters")),
            Column(Message("Confirmed sentences")),
            Column(Message("Confirmed characters")),
            Column(Message("Entities")),
            Column(Message("Discontiguous")),
        ),
        [
            (
                SPLIT_NAMES[split],
                *astuple(stats.splits[split]),
                entities.by_split[split],
                entities.discontiguous[split],
            )
            for split in SPLITS
        ],
    )


def label_table(stats: EntityStats, labels: Mapping[str, Label]) -> Table:
    def row(label: Label, figures: LabelFigures) -> tuple[Cell, ...]:
        commonest = figures.terms.most_common(_COMMONEST_TERMS)
        return (
            label.name,
            label.id,
            figures.entities,
            *(figures.by_split[split] for split in SPLITS),
            figures.entities - figures.discontiguous,
            figures.discontiguous,
            figures.overlapping,
            len(figures.terms),
            "  ".join(f"{term} ({count})" for term, count in commonest),
        )

    return Table(
        Message("Labels"),
        (
            Column(Message("Label"), ColumnKind.TEXT),
            Column(Message("Label id"), ColumnKind.TEXT, for_window=False),
            Column(Message("Entities")),
            *(Column(SPLIT_NAMES[split]) for split in SPLITS),
            Column(Message("Contiguous")),
            Column(Message("Discontiguous")),
            Column(Message("Overlapping")),
            Column(Message("Distinct terms")),
            Column(Message("Commonest terms"), ColumnKind.PROSE),
        ),
        [row(label, stats.labels[label.id]) for label in labels.values()],
    )


def attribute_table(
    stats: EntityStats, labels: Mapping[str, Label], name: Callable[[str], str] = str
) -> Table:
    """Return the counts of attribute values. `name` gives the caption of an attribute or value."""
    rows: list[tuple[Cell, ...]] = []
    for label in labels.values():
        figures = stats.labels[label.id]
        for attribute in label.attributes if figures.entities else ():
            counts: dict[str | Message, int] = {
                name(value): figures.values[attribute.name, value] for value in attribute.values
            }
            counts[Message("(not set)")] = figures.entities - sum(counts.values())
            rows += [
                (label.name, name(attribute.name), value, count, count / figures.entities)
                for value, count in counts.items()
                if count
            ]
    return Table(
        Message("Attributes"),
        (
            Column(Message("Label"), ColumnKind.TEXT),
            Column(Message("Attribute"), ColumnKind.TEXT),
            Column(Message("Value"), ColumnKind.TEXT),
            Column(Message("Entities")),
            Column(Message("Share"), ColumnKind.SHARE),
        ),
        rows,
    )
