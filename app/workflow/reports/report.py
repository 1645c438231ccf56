"""Write the lead's figures as an Excel workbook."""

from datetime import datetime
from pathlib import Path

from app.workflow.core.layers import CODES, RELATIONS
from app.workflow.core.people import Annotator, people
from app.workflow.core.project import Project
from app.workflow.core.rows import Decision
from app.workflow.models.tasks import of_layer
from app.workflow.reports.dashboard_data import (
    CorpusFigures,
    LabellingFigures,
    ModelFigures,
    read_corpus_figures,
    read_labelling_figures,
    read_model_figures,
    read_review,
)
from app.workflow.reports.tables import corpus, work
from app.workflow.reports.tables import models as model_tables
from app.workflow.reports.tables.agreement import agreement_table
from app.workflow.reports.tables.layers import confirmed_in, layer_score_table, link_tables
from app.workflow.reports.tables.review import check_state, review_table
from app.workflow.reports.tables.table import Cell, Column, ColumnKind, Table
from app.workflow.reports.workbook import Translate, check_target, write_workbook
from app.workflow.review.review_list import Review
from app.workflow.team.agreement import agreement
from cner_model.text import Message, Progress, no_progress


def write_report(
    project: Project,
    viewer: Annotator,
    out: Path,
    *,
    overwrite: bool = False,
    translate: Translate = str,
    progress: Progress = no_progress,
) -> None:
    """Write the report to `out`. `translate` puts its headings into the reader's language."""
    check_target(out, overwrite)
    labelling = read_labelling_figures(project, viewer, progress)
    details = read_corpus_figures(project, labelling, progress)
    review = read_review(project, viewer, progress)
    tables = _tables(labelling, details, review, read_model_figures(project))
    with project.read() as connection:
        is_team = len(people(connection)) > 1
    if is_team:
        tables.append(agreement_table(agreement(project, progress, viewer), labelling.labels))
    progress(Message("Writing the workbook"), 0, 0)
    write_workbook(tables, out, translate)


def _tables(
    labelling: LabellingFigures, details: CorpusFigures, review: Review, models: ModelFigures
) -> list[Table]:
    stats, labels = labelling.stats, labelling.labels
    groupings = work.acceptance_groupings(labelling.acceptance, labels, models.version_numbers)
    mistakes = {split: card.mistakes for split, card in models.scorecards.items()}
    return [
        _summary(labelling, details, review, models),
        corpus.progress_table(stats),
        corpus.split_table(stats, details.entities),
        corpus.label_table(details.entities, labels),
        corpus.attribute_table(details.entities, labels),
        *link_tables(details.layer_stats, labels).values(),
        model_tables.curve_table(models),
        model_tables.score_table(models),
        *([layer_score_table(models, list(models.layers))] if models.layers else []),
        model_tables.confusion_table(models),
        model_tables.mistake_table(mistakes, labels),
        work.acceptance_table(groupings),
        work.daily_table(labelling.effort),
        model_tables.history_table(models),
        review_table([*review.questions, *review.likely_errors], labels),
    ]


def _summary(
    labelling: LabellingFigures, details: CorpusFigures, review: Review, models: ModelFigures
) -> Table:
    stats, advice = labelling.stats, labelling.advice(models)
    decisions, current = labelling.acceptance.overall, models.current
    links = details.layer_stats
    rows: list[tuple[Cell, Cell, Cell]] = [
        (Message("Written"), None, f"{datetime.now():%Y-%m-%d %H:%M}"),
        (Message("Records"), stats.records, None),
        (Message("Finished records"), stats.finished_records, None),
        (Message("Sentences"), stats.states.total(), None),
        (Message("Confirmed sentences"), stats.confirmed, None),
        (Message("Entities"), stats.entities, Message("In confirmed sentences")),
        (Message("Discontiguous"), stats.discontiguous, None),
        *(
            (layer.title, total, confirmed_in(links.confirmed[layer]))
            for layer, total in ((RELATIONS, links.relations.total()), (CODES, links.codes.total()))
            if layer in links.confirmed
        ),
        (Message("Active minutes"), labelling.effort.total.minutes, None),
        (Message("Suggestions decided"), decisions.total(), None),
        (Message("Accepted unchanged"), decisions[Decision.ACCEPTED], None),
        (
            Message("Model version"),
            current.number if current else None,
            current.config.model if current else Message("No model yet"),
        ),
        *(
            (corpus.SPLIT_NAMES[split], None, card.evaluation.summary)
            for split, card in models.scorecards.items()
        ),
        *(
            (of_layer(layer, corpus.SPLIT_NAMES[split]), None, evaluation.layer_summary)
            for layer, version in models.layers.items()
            for split, evaluation in sorted(version.evaluations.items())
        ),
        (Message("Advice"), None, advice.headline),
        (Message("Why"), None, advice.reason),
        (Message("Unanswered questions"), review.unanswered, None),
        (Message("Likely mistakes"), len(review.likely_errors), check_state(review.check)),
    ]
    columns = (
        Column(Message("Item"), ColumnKind.TEXT),
        Column(Message("Count")),
        Column(Message("Remark"), ColumnKind.PROSE),
    )
    return Table(Message("Summary"), columns, rows)
