"""Keep identifiers out of a model file."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace

from app.workflow.core.project import Project
from app.workflow.identifiers.deidentifier import Deidentifier
from app.workflow.identifiers.stored import (
    each_record,
    is_distinctive,
    marked_values,
    matcher_of,
    record_ids,
)
from app.workflow.maintenance.erasing import models_of_removed_text
from app.workflow.models.registry import ModelVersion, seen_data_of
from app.workflow.models.seen_data import SeenData
from app.workflow.models.starting import starting_ids
from app.workflow.models.tasks import LAYER_TASKS
from app.workflow.queue.pool import read_pool
from app.workflow.training.dataset import read_training_data
from app.workflow.training.layer_data import read_layer_data
from cner_model.identifiers import Known, Style, ValueMatcher
from cner_model.identifiers.folding import value_key
from cner_model.model_contents import learned_words, strings_in
from cner_model.model_file import ModelFile
from cner_model.text import CnerError, Label, Progress, RelationType

_BETWEEN = "|\0|"
"""Separates words, so that no value is found across two of them."""


def refuse_outdated(
    project: Project, versions: Mapping[str, ModelVersion], progress: Progress
) -> None:
    """Raise if a model read a record that is gone, or an identifier that is blanked today.

    Its weights and its pairs of characters would hold those, where no search could find them.
    """
    with project.read() as connection:
        starting, of_removed = starting_ids(connection), models_of_removed_text(connection)
    for task, version in versions.items():
        if version.id == starting.get(task):
            continue
        if version.id in of_removed:
            raise CnerError(
                "Nothing was written, because model {number} learned from records that have since "
                "been removed. Retrain (`cner train`), and export again.",
                number=version.number,
            )
        seen = seen_data_of(project, version.id)
        if not seen.is_within(SeenData(seen.blocks, _blanks_today(project, task, progress))):
            raise CnerError(
                "Nothing was written, because identifiers were marked or found after model "
                "{number} had learned from their records. Retrain (`cner train`), and export "
                "again.",
                number=version.number,
            )


def with_masked_guidelines(project: Project, file: ModelFile, progress: Progress) -> ModelFile:
    """Mask the identifiers in the guidelines, whose examples may be copied from records."""
    if not any(one.guideline for one in _definitions(file)):
        return file
    mask = Deidentifier(project, record_ids(project), Style.INVENTED, progress).word
    return replace(
        file,
        labels=[replace(one, guideline=mask(one.guideline)) for one in file.labels],
        relation_types=[replace(one, guideline=mask(one.guideline)) for one in file.relation_types],
    )


def _definitions(file: ModelFile) -> list[Label | RelationType]:
    return [*file.labels, *file.relation_types]


def refuse_identifiers(project: Project, file: ModelFile) -> None:
    """Raise if a marked value or a patient's id is in the settings or among the models' words."""
    marked, ids = _known_values(project)
    settings = [*map(asdict, _definitions(file)), file.cues, file.groups]
    if value := _first_found(matcher_of(marked | ids), strings_in(settings)):
        raise CnerError(
            "Nothing was written, because the identifier “{value}” is in the labels, cues or "
            "groups. Take it out of them. If it identifies nobody, dismiss it under Project, "
            "Review identifiers.",
            value=value,
        )
    matcher = matcher_of(marked)
    for stored in file.models.values() if matcher else ():
        if value := _first_found(matcher, learned_words(stored)):
            raise CnerError(
                "Nothing was written, because a model has learned the identifier “{value}”. "
                "Retrain (`cner train`), and export again. If it identifies nobody, dismiss it "
                "under Project, Review identifiers.",
                value=value,
            )


def _blanks_today(project: Project, task: str, progress: Progress) -> frozenset[tuple[int, int]]:
    if task in LAYER_TASKS:
        return read_layer_data(project, LAYER_TASKS[task], progress).seen_data.blanks
    pool = read_pool(project, progress)
    return read_training_data(project, pool.sentences, progress).seen_data.blanks


def _known_values(project: Project) -> tuple[set[Known], set[Known]]:
    """Return the marked values, and the ids of patients and records.

    A lone character is in any vocabulary, and a value that was dismissed somewhere is also a word.
    """
    with project.read() as connection:
        marked = marked_values(connection)
    dismissed: set[str] = set()
    ids: set[Known] = set()
    for record in each_record(project, record_ids(project)):
        dismissed.update(value_key(record.value(one)) for one in record.dismissed)
        ids.update(filter(is_distinctive, record.own_ids()))
    keys = {one: value_key(one.value) for one in marked}
    return {one for one, key in keys.items() if len(key) > 1 and key not in dismissed}, ids


def _first_found(matcher: ValueMatcher | None, words: Iterable[str]) -> str:
    text = _BETWEEN.join(words)
    return next((text[start:end] for start, end, _ in (matcher.find(text) if matcher else ())), "")
