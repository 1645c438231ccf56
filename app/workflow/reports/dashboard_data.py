"""Read what the lead's view shows, in parts, because some take much longer than others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection, func, select

from app.workflow.core.layers import Layer
from app.workflow.core.people import Annotator
from app.workflow.core.project import Project
from app.workflow.core.rows import ConfirmationMode
from app.workflow.core.splits import DEV_SHARE
from app.workflow.jobs.queue import Job, JobKind, JobState, find_jobs
from app.workflow.models.active import active_model
from app.workflow.models.layer_models import layer_model_ids
from app.workflow.models.registry import ModelVersion, model_versions
from app.workflow.models.scores import Evaluation
from app.workflow.models.tasks import ENTITY_TASK, LAYER_TASKS
from app.workflow.reports.acceptance import Acceptance, count_acceptance
from app.workflow.reports.corpus_stats import CorpusStats, corpus_stats
from app.workflow.reports.effort import Effort, measure_effort
from app.workflow.reports.entity_stats import EntityStats, entity_stats
from app.workflow.reports.layer_stats import LayerStats, layer_stats
from app.workflow.reports.learning_curve import Advice, CurvePoint, advise, learning_curve
from app.workflow.reports.model_scores import Scorecard, scorecard
from app.workflow.reports.survey import Survey, survey_records
from app.workflow.review.gold_scan import scan_gold
from app.workflow.review.model_disagreements import CHECKED_AT
from app.workflow.review.review_list import Review, questions_for, review_list
from app.workflow.training.test_set import count_freezable
from cner.store.labels import load_labels, load_relation_types
from cner_model.text import Label, Message, Progress, Split, no_progress
from db.tables.corpus import sentences
from db.tables.history import events
from db.tables.labelling import confirmed_sentences
from db.tables.training import jobs

HELD_OUT: tuple[Split, ...] = ("dev", "test")


@dataclass(frozen=True, slots=True)
class ModelFigures:
    """The model versions and their scores."""

    labels: Mapping[str, Label]
    versions: Sequence[ModelVersion]
    current: ModelVersion | None
    scorecards: Mapping[Split, Scorecard]
    """The current version's scores and mistakes on each held-out split."""
    failed_jobs: Sequence[Job]
    """Recent training runs that failed or were cancelled."""
    layers: Mapping[Layer, ModelVersion]
    """The version in use for each of attributes, relations and codes that has one."""
    layer_versions: Sequence[ModelVersion]
    """All versions for those layers. `versions` has the entities'."""
    relation_names: Mapping[str, str]

    @property
    def in_use(self) -> list[ModelVersion]:
        return [*filter(None, [self.current]), *self.layers.values()]

    def curve(self, split: Split) -> list[CurvePoint]:
        return learning_curve(self.versions, self.current, split)

    @property
    def version_numbers(self) -> dict[str, int]:
        return {version.id: version.number for version in self.versions}


@dataclass(frozen=True, slots=True)
class LabellingFigures:
    """The project's progress, effort and decisions on suggestions."""

    labels: Mapping[str, Label]
    stats: CorpusStats
    effort: Effort
    acceptance: Acceptance
    unanswered: int
    """The number of questions that wait for the viewer's answer."""
    freezable: int
    """The number of records that could be added to the test set."""
    survey: Survey

    def advice(self, models: ModelFigures) -> Advice:
        return advise(models.curve("dev"), self.stats.open_characters, self.effort.total.pace)


@dataclass(frozen=True, slots=True)
class CorpusFigures:
    """The gold entities, relations and codes in detail."""

    entities: EntityStats
    layer_stats: LayerStats


def read_model_figures(project: Project) -> ModelFigures:
    with project.read() as connection:
        labels = {label.id: label for label in load_labels(connection)}
        versions = _without_circular_scores(connection, model_versions(connection))
        current_id = active_model(connection).model_id
        current = next((version for version in versions if version.id == current_id), None)
        ended_badly = jobs.c.state.in_([JobState.FAILED, JobState.CANCELLED])
        of_tasks = jobs.c.task.in_([ENTITY_TASK, *LAYER_TASKS])
        failed_jobs = find_jobs(connection, jobs.c.kind == JobKind.TRAIN, of_tasks, ended_badly)
        others = [one for task in LAYER_TASKS for one in model_versions(connection, task=task)]
        in_use = layer_model_ids(connection).values()
        names = {one.id: one.name or one.id for one in load_relation_types(connection)}
    layers = {LAYER_TASKS[one.task]: one for one in others if one.id in in_use}
    scorecards = {
        split: scorecard(project, current, split)
        for split in HELD_OUT
        if current and split in current.evaluations
    }
    return ModelFigures(labels, versions, current, scorecards, failed_jobs, layers, others, names)


def _without_circular_scores(
    connection: Connection, versions: Sequence[ModelVersion]
) -> list[ModelVersion]:
    """Hide the scores in which an earlier release counted sentences labelled with suggestions."""

    def checked(version: ModelVersion, split: Split, stored: Evaluation) -> Evaluation:
        if stored.assisted is not None:
            return stored
        done = confirmed_sentences.c
        assisted = connection.scalar(
            select(func.count(done.sentence_id.distinct()))
            .join_from(sentences, confirmed_sentences)
            .where(sentences.c.split == split, done.at <= version.read_at)
            .where(done.how.in_((ConfirmationMode.ASSISTED.value, ConfirmationMode.BULK.value)))
        )
        return Evaluation.withheld(assisted) if assisted else stored

    return [
        replace(one, evaluations={key: checked(one, key, e) for key, e in one.evaluations.items()})
        for one in versions
    ]


def read_labelling_figures(
    project: Project, viewer: Annotator, progress: Progress = no_progress
) -> LabellingFigures:
    """Read the labelling figures, most of which the database counts in short transactions."""
    survey = survey_records(project, progress)
    progress(Message("Adding up the work"), 0, 0)
    stats = corpus_stats(project, survey)
    effort, acceptance = measure_effort(project, survey), count_acceptance(project, survey)
    with project.read() as connection:
        labels = {label.id: label for label in load_labels(connection)}
        freezable = count_freezable(connection)
        questions, _ = questions_for(connection, viewer)
    unanswered = sum(not question.answer for question in questions)
    return LabellingFigures(labels, stats, effort, acceptance, unanswered, freezable, survey)


def read_corpus_figures(
    project: Project, labelling: LabellingFigures, progress: Progress = no_progress
) -> CorpusFigures:
    """Read the details of the gold that `labelling` has just counted."""
    survey = labelling.survey
    return CorpusFigures(
        entity_stats(project, survey, progress), layer_stats(project, survey, progress)
    )


def read_review(project: Project, viewer: Annotator, progress: Progress = no_progress) -> Review:
    """Read the review list. It compares every gold sentence, which is slow in a large project."""
    return review_list(project, scan_gold(project, progress), viewer, progress)


def labelling_revision(project: Project) -> object:
    """Return a value that changes whenever the labelling figures may have changed."""
    with project.read() as connection:
        last_event = connection.scalar(select(func.max(events.c.number)))
        return last_event, CHECKED_AT.get(connection), DEV_SHARE.get(connection)
