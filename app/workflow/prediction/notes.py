"""Read the notes that are to be labelled, ahead of labelling them."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from app.disk.atomic import scratch_folder
from app.formats import CorpusReader, Findings, ReadOptions, distinct
from app.workflow.prediction.batches import record_from, record_json
from cner_model.model_file import ModelFile
from cner_model.text import CnerError, Progress, Record


@dataclass(frozen=True)
class Notes:
    """Records that wait in a scratch file, so that their number does not affect the memory."""

    file: IO[bytes]
    characters: int
    labels: frozenset[str]
    """The labels of their own entities."""
    findings: Findings

    def __iter__(self) -> Iterator[Record]:
        self.file.seek(0)
        return (record_from(json.loads(line)) for line in self.file)


@contextmanager
def read_notes(
    paths: Sequence[Path], options: ReadOptions, models: ModelFile, out: Path, progress: Progress
) -> Iterator[Notes]:
    """Read every file once, skipping what has problems, and keep the records beside `out`.

    Their total size is then known, from which the time left is told.
    """
    if out.exists() and any(path.resolve().is_relative_to(out.resolve()) for path in paths):
        raise CnerError(
            "{out} holds the files that are to be labelled. Choose a new place for the results.",
            out=out,
        )
    options = replace(options, language=models.language, skip_bad=True)
    if not options.text_only:
        options = replace(
            options,
            known_labels=tuple(models.labels),
            former_ids={old: new for old, new in models.label_ids.items() if old != new},
            known_relation_types=tuple(models.relation_types),
        )
    reader, characters, labels = CorpusReader(paths, options, progress), 0, set[str]()
    # The system removes such a file even if the process is killed.
    with scratch_folder(out.resolve()) as scratch, TemporaryFile(dir=scratch) as file:
        for record in distinct(reader):
            file.write(json.dumps(record_json(record), ensure_ascii=False).encode() + b"\n")
            characters += len(record.text)
            labels.update(entity.label for entity in record.entities)
        yield Notes(file, characters, frozenset(labels), reader.context.findings)
