"""The lead's figures as a workbook."""

from datetime import datetime
from pathlib import Path

from app.workflow.core.people import Annotator, people
from app.workflow.core.project import Project
from app.workflow.core.rows import Verdict
from app.workflow.reports.dashboard_data import Labelling, Models, gather_labelling, gather_models
from app.workflow.reports.tables import corpus, work
from app.workflow.reports.tables import models as model_tables
from app.workflow.reports.tables.agreement import agreement_table
from app.workflow.reports.tables.review import check_state, review_table
from app.workflow.reports.tables.table import Cell, Column, Kind, Table
from app.workflow.reports.workbook import Say, check_target, write_workbook
from app.workflow.team.agreement import agreement
from cner_model.text import Message, Progress, unwatched


def write_report(
    project: Project,
    viewer: Annotator,
    out: Path,
    *,
    overwrite: bool = False,
    say: Say = str,
    progress: Progress = unwatched,
) -> None:
    check_target(out, overwrite)
    labelling, models = gather_labelling(project, viewer, progress), gather_models(project)
    tables = _tables(labelling, models)
    with project.read() as connection:
        is_team = len(people(connection)) > 1
    if is_team:
        tables.append(agreement_table(agreement(project, progress, viewer), labelling.labels))
    progress(Message("Writing the workbook"), 0, 0)
    write_workbook(tables, out, say)


def _tables(labelling: Labelling, models: Models) -> list[Table]:
    census, labels, review = labelling.census, labelling.labels, labelling.review
    groupings = work.acceptance_groupings(labelling.acceptance, labels, models.version_numbers)
    mistakes = {split: card.mistakes for split, card in models.scorecards.items()}
    return [
        _summary(labelling, models),
        corpus.progress_table(census),
        corpus.split_table(census),
        corpus.label_table(census, labels),
        corpus.attribute_table(census, labels),
        model_tables.curve_table(models),
        model_tables.score_table(models),
        model_tables.confusion_table(models),
        model_tables.mistake_table(mistakes, labels),
        work.acceptance_table(groupings),
        work.daily_table(labelling.effort),
        model_tables.history_table(models),
        review_table([*review.questions, *review.suspects], labels),
    ]


def _summary(labelling: Labelling, models: Models) -> Table:
    census, review, advice = labelling.census, labelling.review, labelling.advice(models)
    verdicts, current = labelling.acceptance.overall, models.current
    rows: list[tuple[Cell, Cell, Cell]] = [
        (Message("Written"), None, f"{datetime.now():%Y-%m-%d %H:%M}"),
        (Message("Records"), census.records, None),
        (Message("Finished records"), census.finished_records, None),
        (Message("Sentences"), census.states.total(), None),
        (Message("Confirmed sentences"), census.confirmed, None),
        (Message("Entities"), census.entities, Message("In confirmed sentences")),
        (Message("Discontiguous"), census.discontiguous, None),
        (Message("Active minutes"), labelling.effort.total.minutes, None),
        (Message("Suggestions decided"), verdicts.total(), None),
        (Message("Accepted unchanged"), verdicts[Verdict.ACCEPTED], None),
        (
            Message("Model version"),
            current.number if current else None,
            current.recipe.model if current else Message("No model yet"),
        ),
        *(
            (corpus.SPLIT_NAMES[split], None, card.evaluation.summary)
            for split, card in models.scorecards.items()
        ),
        (Message("Advice"), None, advice.headline),
        (Message("Why"), None, advice.reason),
        (Message("Unanswered questions"), review.unanswered, None),
        (Message("Likely mistakes"), len(review.suspects), check_state(review.check)),
    ]
    columns = (
        Column(Message("Item"), Kind.TEXT),
        Column(Message("Count")),
        Column(Message("Remark"), Kind.PROSE),
    )
    return Table(Message("Summary"), columns, rows)
