"""The tables of relations and codes, and of the scores of the layers other than entities."""

from collections.abc import Callable, Mapping, Sequence

from app.workflow.core.layers import ATTRIBUTES, CODES, RELATIONS, Layer
from app.workflow.models.scores import Evaluation
from app.workflow.reports.dashboard_data import HELD_OUT, ModelFigures
from app.workflow.reports.layer_stats import LayerStats
from app.workflow.reports.model_scores import GroupScore
from app.workflow.reports.tables.corpus import SPLIT_NAMES
from app.workflow.reports.tables.models import score_cells
from app.workflow.reports.tables.table import Cell, Column, ColumnKind, Table, label_name
from cner_model.text import Label, Message, Split


def link_tables(stats: LayerStats, labels: Mapping[str, Label]) -> dict[Layer, Table]:
    """Return the table of counts for each of relations and codes that the project uses."""
    relations = Table(
        RELATIONS.title,
        (
            Column(Message("Relation type"), ColumnKind.TEXT),
            Column(Message("From label"), ColumnKind.TEXT),
            Column(Message("To label"), ColumnKind.TEXT),
            Column(Message("Count")),
        ),
        [
            (name, label_name(labels, head), label_name(labels, tail), count)
            for (name, head, tail), count in stats.relations.most_common()
        ],
    )
    codes = Table(
        CODES.title,
        (
            Column(Message("Code"), ColumnKind.TEXT),
            Column(Message("Name"), ColumnKind.PROSE),
            Column(Message("Entities")),
        ),
        [(*concept, count) for concept, count in stats.codes.most_common()],
    )
    return {layer: relations if layer is RELATIONS else codes for layer in stats.confirmed}


def confirmed_in(sentences: int) -> Message:
    return Message("Confirmed in {count:,} sentences", count=sentences)


def layer_groups(
    models: ModelFigures, layer: Layer, evaluation: Evaluation, name: Callable[[str], str] = str
) -> list[GroupScore]:
    """Return the score of each attribute value, relation type or terminology, commonest first.

    `name` gives the caption of an attribute or a value.
    """

    def caption(key: str) -> str:
        if layer is ATTRIBUTES:
            return " = ".join(map(name, key.split("=", 1)))
        return models.relation_names.get(key, key) if layer is RELATIONS else key

    by_key = sorted(evaluation.scores.strict.by_label.items(), key=lambda one: -one[1].gold)
    return [
        GroupScore(caption(key), counts, evaluation.label_intervals.get(key))
        for key, counts in by_key
    ]


def layer_score_table(
    models: ModelFigures,
    layers: Sequence[Layer],
    splits: Sequence[Split] = HELD_OUT,
    name: Callable[[str], str] = str,
) -> Table:
    """Return the scores of the models in use, which are given the gold entities."""
    rows: list[tuple[Cell, ...]] = []
    for layer in layers:
        for split in splits:
            if whole := models.layers[layer].evaluations.get(split):
                overall = GroupScore(Message("All"), whole.overall, whole.interval)
                rows += [
                    (
                        layer.title,
                        SPLIT_NAMES[split],
                        one.name,
                        *score_cells(one.counts, one.interval),
                    )
                    for one in (overall, *layer_groups(models, layer, whole, name))
                ]
    return Table(
        Message("Layer scores"),
        (
            Column(Message("Layer"), ColumnKind.TEXT, for_window=False),
            Column(Message("Data set"), ColumnKind.TEXT, for_window=False),
            Column(Message("Group"), ColumnKind.TEXT),
            Column(Message("Labelled")),
            Column(Message("Predicted")),
            Column(Message("Exactly right")),
            Column(Message("Precision"), ColumnKind.SHARE),
            Column(Message("Recall"), ColumnKind.SHARE),
            Column(Message("Strict F1"), ColumnKind.SHARE),
            Column(Message("95% interval from"), ColumnKind.SHARE),
            Column(Message("95% interval to"), ColumnKind.SHARE),
            Column(Message("Remark"), ColumnKind.TEXT),
        ),
        rows,
    )
