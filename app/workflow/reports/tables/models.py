"""The tables of training history, the learning curve, scores by label, and mistakes."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from app.workflow.jobs.queue import Job
from app.workflow.models.registry import ModelVersion
from app.workflow.models.scores import Evaluation
from app.workflow.models.tasks import LAYER_TASKS
from app.workflow.reports.dashboard_data import HELD_OUT, ModelFigures
from app.workflow.reports.model_scores import Confused, Mistake
from app.workflow.reports.tables.corpus import SPLIT_NAMES
from app.workflow.reports.tables.table import (
    Cell,
    Column,
    ColumnKind,
    Excerpt,
    Table,
    described,
    label_name,
)
from app.workflow.review.differences import Difference
from cner_model.text import Label, Message, Split
from cner_model.text.scoring import Counts

TOO_LITTLE = Message("too little to tell")

_SPLIT = Column(Message("Data set"), ColumnKind.TEXT, for_window=False)
_F1_COLUMNS = (
    Column(Message("Strict F1"), ColumnKind.SHARE),
    Column(Message("95% interval from"), ColumnKind.SHARE),
    Column(Message("95% interval to"), ColumnKind.SHARE),
)


def history(models: ModelFigures) -> list[ModelVersion | Job]:
    """Return the model versions and the failed or cancelled training jobs, newest first."""
    runs: list[ModelVersion | Job] = [*models.versions, *models.layer_versions, *models.failed_jobs]
    return sorted(runs, key=_moment, reverse=True)


def history_table(models: ModelFigures) -> Table:
    return Table(
        Message("Training history"),
        (
            Column(Message("Version")),
            Column(Message("When"), ColumnKind.TIME),
            Column(Message("Model"), ColumnKind.TEXT),
            Column(Message("Scheme"), ColumnKind.TEXT, for_window=False),
            Column(Message("Model settings"), ColumnKind.TEXT, for_window=False),
            Column(Message("Sentences")),
            Column(Message("Characters"), for_window=False),
            Column(Message("Seconds")),
            Column(Message("Dev F1 (95% interval; entities)"), ColumnKind.TEXT),
            Column(Message("Test F1 (95% interval; entities)"), ColumnKind.TEXT),
            Column(Message("Outcome"), ColumnKind.PROSE),
        ),
        [
            (None, _when(run), *[None] * 8, run.message)
            if isinstance(run, Job)
            else _version_row(run, models.in_use)
            for run in history(models)
        ],
    )


def curve_table(models: ModelFigures) -> Table:
    amounts = (
        Column(Message("Training characters")),
        Column(Message("Active minutes"), ColumnKind.DECIMAL),
    )
    return Table(
        Message("Learning curve"),
        (
            _SPLIT,
            Column(Message("Version")),
            *amounts,
            *_F1_COLUMNS,
            Column(Message("Entities scored")),
        ),
        [
            (
                SPLIT_NAMES[split],
                *(one.version, one.characters, one.minutes, one.f1, one.low, one.high),
                one.entities,
            )
            for split in HELD_OUT
            for one in models.curve(split)
        ],
        [(amount, _F1_COLUMNS[0]) for amount in amounts],
    )


def score_table(models: ModelFigures) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for split, card in models.scorecards.items():
        name, whole = SPLIT_NAMES[split], card.evaluation
        rows.append((name, Message("All labels"), *score_cells(whole.overall, whole.interval)))
        rows += [
            (name, group.name, *score_cells(group.counts, group.interval))
            for group in card.groups(models.labels)
        ]
    return Table(
        Message("Scores"),
        (
            _SPLIT,
            Column(Message("Label"), ColumnKind.TEXT),
            Column(Message("Entities")),
            Column(Message("Predicted")),
            Column(Message("Exactly right")),
            Column(Message("Precision"), ColumnKind.SHARE),
            Column(Message("Recall"), ColumnKind.SHARE),
            *_F1_COLUMNS,
            Column(Message("Remark"), ColumnKind.TEXT),
        ),
        rows,
    )


def confusion_table(models: ModelFigures) -> Table:
    def name(label: str | None) -> Cell:
        return label_name(models.labels, label) if label else Message("(no entity)")

    return Table(
        Message("Confusions"),
        (
            _SPLIT,
            Column(Message("Labelled as"), ColumnKind.TEXT),
            Column(Message("The model said"), ColumnKind.TEXT),
            Column(Message("Kind of error"), ColumnKind.TEXT),
            Column(Message("Entities")),
        ),
        [
            (SPLIT_NAMES[split], *map(name, confused), error_kind(confused), count)
            for split, card in models.scorecards.items()
            for confused, count in card.confusions.most_common()
        ],
    )


def mistake_table(
    mistakes: Mapping[Split, Sequence[Mistake]], labels: Mapping[str, Label]
) -> Table:
    return Table(
        Message("Model errors"),
        (
            _SPLIT,
            Column(Message("Kind of error"), ColumnKind.TEXT),
            Column(Message("Record"), ColumnKind.TEXT),
            Column(Message("Start offset"), for_window=False),
            Column(Message("Sentence"), ColumnKind.PROSE),
            Column(Message("Labelled as"), ColumnKind.TEXT),
            Column(Message("The model said"), ColumnKind.TEXT),
        ),
        [
            (
                SPLIT_NAMES[split],
                error_kind(one.confused),
                one.place.record_name,
                one.place.start,
                Excerpt(one.text, Difference(one.gold, one.predicted).fragments),
                described(labels, one.text, one.gold),
                described(labels, one.text, one.predicted),
            )
            for split, of_split in mistakes.items()
            for one in of_split
        ],
    )


def error_kind(confused: Confused) -> Message:
    gold, predicted = confused
    if gold is None:
        return Message("Spurious")
    if predicted is None:
        return Message("Missed")
    return Message("Wrong boundary") if gold == predicted else Message("Wrong label")


def score_cells(counts: Counts, interval: tuple[float, float] | None) -> tuple[Cell, ...]:
    """Return the counts, precision, recall, F1 and its interval, and a remark."""
    sizes = counts.gold, counts.predicted, counts.matched
    if interval is None:
        return *sizes, *[None] * 5, TOO_LITTLE
    return *sizes, counts.precision, counts.recall, counts.f1, *interval, None


def _version_row(version: ModelVersion, in_use: Sequence[ModelVersion]) -> tuple[Cell, ...]:
    config, layer = version.config, LAYER_TASKS.get(version.task)
    return (
        version.number,
        _when(version),
        layer.title if layer else config.model,
        None if layer else config.scheme,
        " ".join(f"{key}={value}" for key, value in config.settings.items()),
        version.trained_on.sentences,
        version.trained_on.characters,
        version.seconds,
        *(_brief_score(version.evaluations.get(split)) for split in HELD_OUT),
        _outcome(version, in_use),
    )


def _brief_score(evaluation: Evaluation | None) -> Cell:
    if evaluation is None:
        return None
    counts = evaluation.overall
    if evaluation.interval is None:
        return Message("too little to tell ({entities})", entities=counts.gold)
    low, high = evaluation.interval
    return f"{counts.f1:.1%} ({100 * low:.1f}–{100 * high:.1f}; {counts.gold:,})"


def _outcome(version: ModelVersion, in_use: Sequence[ModelVersion]) -> Message:
    if any(version.id == one.id for one in in_use):
        return Message("In use")
    if not version.promoted:
        return Message("Set aside: clearly worse on the dev set")
    return Message("Kept") if version.kept else Message("No longer kept")


def _moment(run: ModelVersion | Job) -> float:
    return run.at if isinstance(run, Job) else run.read_at


def _when(run: ModelVersion | Job) -> datetime:
    return datetime.fromtimestamp(round(_moment(run)))
