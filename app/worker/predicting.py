"""Label files from outside the project with its current model."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from app.formats import CorpusReader, ReadOptions, WriteOptions, WriteResult, distinct, write_corpus
from app.workflow.core.project import Project
from cner.store.models import load_labeller
from cner_model.text import CnerError, Progress, Record, no_progress

_CHARACTERS_AT_ONCE = 100_000


def predict_files(
    project: Project,
    paths: Iterable[Path],
    out: Path,
    reading: ReadOptions,
    writing: WriteOptions,
    progress: Progress = no_progress,
    fast: bool = False,
) -> WriteResult:
    """Label the files and write the results to `out`, ignoring any labels in them.

    Records are streamed, so the files may be larger than memory.
    """
    paths = list(paths)
    if out.exists() and any(path.resolve().is_relative_to(out.resolve()) for path in paths):
        raise CnerError(
            "{out} holds the files that are to be labelled. Choose a new place for the results.",
            out=out,
        )
    labeller, language = load_labeller(project, fast, progress), project.language
    labels = labeller.labels
    reader = CorpusReader(paths, replace(reading, language=language, text_only=True), progress)
    labelled = (one for some in _by_size(distinct(reader)) for one in labeller.label_records(some))
    return write_corpus(labelled, labels, out, replace(writing, language=language))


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
