"""Label files from outside the project with its current models."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from app.formats import CorpusReader, ReadOptions, WriteOptions, WriteResult, distinct, write_corpus
from app.formats.core.problems import listed
from app.formats.core.writing import Losses
from app.workflow.core.project import Project
from app.workflow.import_export.label_updates import for_project
from cner.store.labeller import load_labeller, load_layers
from cner_model.text import CnerError, Label, Message, Progress, Record, no_progress

_CHARACTERS_AT_ONCE = 100_000


def predict_files(
    project: Project,
    paths: Iterable[Path],
    out: Path,
    reading: ReadOptions,
    writing: WriteOptions,
    progress: Progress = no_progress,
    fast: bool = False,
    keep_entities: bool = False,
) -> WriteResult:
    """Label the files and write the results to `out`, ignoring any labels in them.

    With `keep_entities`, the files' own entities get their attributes, relations and codes.
    Records are streamed, so the files may be larger than memory.
    """
    paths = list(paths)
    if out.exists() and any(path.resolve().is_relative_to(out.resolve()) for path in paths):
        raise CnerError(
            "{out} holds the files that are to be labelled. Choose a new place for the results.",
            out=out,
        )
    labeller = load_layers(project) if keep_entities else load_labeller(project, fast, progress)
    language, losses = project.language, Losses()
    if keep_entities:
        with project.read() as connection:
            reader = CorpusReader(paths, for_project(reading, connection, language), progress)
        records = _with_entities(distinct(reader), labeller.labels, paths, losses)
    else:
        reader = CorpusReader(paths, replace(reading, language=language, text_only=True), progress)
        records = distinct(reader)
    labelled = (one for some in _by_size(records) for one in labeller.label_records(some))
    types = tuple(labeller.layers.relation_types)
    writing = replace(writing, language=language, relation_types=types)
    return write_corpus(labelled, labeller.labels, out, writing, losses)


def _with_entities(
    records: Iterable[Record], labels: Sequence[Label], paths: Sequence[Path], losses: Losses
) -> Iterator[Record]:
    """Yield the records. Report labels that the project lacks, and raise if there is no entity."""
    found: set[str] = set()
    for record in records:
        found.update(entity.label for entity in record.entities)
        yield record
    if not found:
        raise CnerError(
            "{paths} has no entities to keep. Leave out --keep-entities to have them found.",
            paths=listed(paths, longest=300),
        )
    for label in sorted(found - {one.id for one in labels}):
        losses.warn(
            Message("Nothing was predicted for labels that the project does not have"),
            label,
            Message("Give them the ids or the names of the project's labels."),
        )


def _by_size(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch: list[Record] = []
    characters = 0
    for record in records:
        batch.append(record)
        characters += len(record.text)
        if characters >= _CHARACTERS_AT_ONCE:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
