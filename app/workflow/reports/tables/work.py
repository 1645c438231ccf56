"""The tables of throughput, and of the decisions on suggestions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from app.workflow.core.rows import Decision
from app.workflow.models.tasks import LAYER_TASKS, of_layer
from app.workflow.reports.acceptance import Acceptance, DecisionCounts
from app.workflow.reports.effort import DailyWork, Effort
from app.workflow.reports.tables.table import Cell, Column, ColumnKind, Table
from app.workflow.suggestions.registry import suggestion_sources
from cner_model.text import Label, Message

DECISION_NAMES = {
    Decision.ACCEPTED: Message("Accepted unchanged"),
    Decision.CHANGED: Message("Corrected"),
    Decision.REJECTED: Message("Rejected"),
}
_PERSON = Column(Message("Person"), ColumnKind.TEXT)
_WORK_COLUMNS = (
    Column(Message("Sentences")),
    Column(Message("Characters")),
    Column(Message("Repeats in bulk")),
    Column(Message("Active minutes"), ColumnKind.DECIMAL),
    Column(Message("Characters a minute")),
)


@dataclass(frozen=True, slots=True)
class Grouping:
    """The decisions on suggestions, grouped in one way, such as by label."""

    name: Message
    groups: Sequence[tuple[str | Message, DecisionCounts]]


def daily_table(effort: Effort) -> Table:
    return Table(
        Message("Throughput"),
        (Column(Message("Day"), ColumnKind.DAY), _PERSON, *_WORK_COLUMNS),
        [(day, name, *_work_cells(work)) for (day, name), work in effort.work.items()],
    )


def people_table(effort: Effort) -> Table:
    return Table(
        Message("People"),
        (_PERSON, *_WORK_COLUMNS),
        [(name, *_work_cells(work)) for name, work in effort.by_person().items()],
    )


def acceptance_groupings(
    acceptance: Acceptance, labels: Mapping[str, Label], version_numbers: Mapping[str, int]
) -> list[Grouping]:
    by_source, by_label, by_model = acceptance.by_source, acceptance.by_label, acceptance.by_model
    titles = {
        name: title for name, one in suggestion_sources().items() if (title := one.report_title)
    }
    return [
        Grouping(
            Message("By source"),
            [
                *((title, by_source[name]) for name, title in titles.items() if name in by_source),
                *(
                    (of_layer(layer, title), acceptance.by_layer[task, name])
                    for task, layer in LAYER_TASKS.items()
                    for name, title in titles.items()
                    if (task, name) in acceptance.by_layer
                ),
            ],
        ),
        Grouping(
            Message("By label"),
            [(label.name, by_label[label.id]) for label in labels.values() if label.id in by_label],
        ),
        Grouping(
            Message("By model version"),
            [
                (Message("Version {number}", number=number), by_model[model_id])
                for model_id, number in version_numbers.items()
                if model_id in by_model
            ],
        ),
    ]


def acceptance_table(groupings: Sequence[Grouping]) -> Table:
    return Table(
        Message("Suggestions"),
        (
            Column(Message("Grouping"), ColumnKind.TEXT),
            Column(Message("Group"), ColumnKind.TEXT),
            Column(Message("Decided")),
            *map(Column, DECISION_NAMES.values()),
            Column(Message("Share accepted unchanged"), ColumnKind.SHARE),
        ),
        [
            (
                grouping.name,
                name,
                counts.total(),
                *(counts[decision] for decision in DECISION_NAMES),
                counts.accepted_share,
            )
            for grouping in groupings
            for name, counts in grouping.groups
        ],
    )


def _work_cells(work: DailyWork) -> tuple[Cell, ...]:
    return work.sentences, work.characters, work.bulk, work.minutes, work.pace
