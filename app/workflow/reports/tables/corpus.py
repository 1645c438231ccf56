"""Progress, and the corpus by split, label and attribute."""

from collections.abc import Callable, Mapping
from dataclasses import astuple

from app.workflow.reports.corpus_stats import SPLITS, Census, LabelFigures, State
from app.workflow.reports.tables.table import Cell, Column, Kind, Table
from cner_model.text import Label, Message, Split

SPLIT_NAMES: dict[Split, Message] = {
    "train": Message("Training set"),
    "dev": Message("Dev set"),
    "test": Message("Test set"),
}
STATE_NAMES = {
    State.READ: Message("Read and confirmed"),
    State.BULK: Message("Confirmed as repeats"),
    State.IMPORTED: Message("Imported with labels"),
    State.MODEL_LABELLED: Message("Model-labelled examples"),
    State.WAITING: Message("Waiting for the second person"),
    State.DISPUTED: Message("In dispute"),
    State.OPEN: Message("Still to do"),
}
_COMMONEST_TERMS = 8


def progress_table(census: Census) -> Table:
    total = census.states.total()
    return Table(
        Message("Progress"),
        (
            Column(Message("State"), Kind.TEXT),
            Column(Message("Sentences")),
            Column(Message("Share"), Kind.SHARE),
        ),
        [
            (name, census.states[state], census.states[state] / total if total else None)
            for state, name in STATE_NAMES.items()
        ],
    )


def split_table(census: Census) -> Table:
    return Table(
        Message("Splits"),
        (
            Column(Message("Data set"), Kind.TEXT),
            Column(Message("Records")),
            Column(Message("Sentences")),
            Column(Message("Characters")),
            Column(Message("Confirmed sentences")),
            Column(Message("Confirmed characters")),
            Column(Message("Entities")),
            Column(Message("Discontiguous")),
        ),
        [(SPLIT_NAMES[split], *astuple(census.splits[split])) for split in SPLITS],
    )


def label_table(census: Census, labels: Mapping[str, Label]) -> Table:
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
            Column(Message("Label"), Kind.TEXT),
            Column(Message("Label id"), Kind.TEXT, for_window=False),
            Column(Message("Entities")),
            *(Column(SPLIT_NAMES[split]) for split in SPLITS),
            Column(Message("Contiguous")),
            Column(Message("Discontiguous")),
            Column(Message("Overlapping")),
            Column(Message("Distinct terms")),
            Column(Message("Commonest terms"), Kind.PROSE),
        ),
        [row(label, census.labels[label.id]) for label in labels.values()],
    )


def attribute_table(
    census: Census, labels: Mapping[str, Label], name: Callable[[str], str] = str
) -> Table:
    """`name` gives what is shown for an attribute or a value."""
    rows: list[tuple[Cell, ...]] = []
    for label in labels.values():
        figures = census.labels[label.id]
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
            Column(Message("Label"), Kind.TEXT),
            Column(Message("Attribute"), Kind.TEXT),
            Column(Message("Value"), Kind.TEXT),
            Column(Message("Entities")),
            Column(Message("Share"), Kind.SHARE),
        ),
        rows,
    )
