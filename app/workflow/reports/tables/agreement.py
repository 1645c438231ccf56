"""The table of agreement between each pair of annotators."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple

from app.workflow.reports.tables.table import Cell, Column, ColumnKind, Table, label_name
from app.workflow.team.agreement import KIND_NAMES, Measures, Pair
from cner_model.text import Label, Message

_COLUMNS = (
    Column(Message("Person A"), ColumnKind.TEXT),
    Column(Message("Person B"), ColumnKind.TEXT),
    Column(Message("Kind of work"), ColumnKind.TEXT),
    Column(Message("Label"), ColumnKind.TEXT),
    Column(Message("Sentences")),
    Column(Message("Entities of A")),
    Column(Message("Entities of B")),
    Column(Message("Strict F1"), ColumnKind.SHARE),
    Column(Message("Relaxed F1"), ColumnKind.SHARE),
    Column(Message("Kappa"), ColumnKind.RATIO),
    Column(Message("Attribute agreement"), ColumnKind.SHARE),
)


def agreement_table(pairs: Sequence[Pair], labels: Mapping[str, Label]) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for pair in pairs:
        apart = [(KIND_NAMES[kind], figures) for kind, figures in pair.by_kind.items()]
        for kind, figures in ((Message("Without suggestions"), pair.together), *apart):
            groups: list[tuple[Cell, Measures]] = [(Message("All labels"), figures.overall)]
            groups += [(label_name(labels, key), one) for key, one in figures.by_label.items()]
            rows += [
                (pair.a, pair.b, kind, name, figures.sentences, *astuple(measures))
                for name, measures in groups
            ]
            rows += [
                (pair.a, pair.b, kind, layer.title, *astuple(measures), None, None, None)
                for layer, measures in figures.other_layers
            ]
    return Table(Message("Agreement"), _COLUMNS, rows)
