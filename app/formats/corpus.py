"""Read files and folders as one stream of records."""

from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from app.formats.catalogue import FORMATS
from app.formats.core.format import SourceFile
from app.formats.core.identity import RECURRING_CHARACTERS, distinct
from app.formats.core.problems import FaultyFilesError, FileError, failing_at, listed
from app.formats.core.reading import Findings, ReadContext, ReadOptions
from app.formats.json_family.annotators import check_chosen_person
from app.formats.recognition.archives import archive_of
from app.formats.recognition.discovery import find_sources
from app.formats.recognition.unlabelled_text import checked_unlabelled
from cner_model.text import CnerError, Label, Message, Progress, Record, no_progress

_READING = Message("Reading files")
_STEPS = 1000


class CorpusReader:
    """Yields the records of files and folders, one at a time. It can be iterated only once.

    Problems are collected, and raised together after the last record.
    """

    def __init__(
        self,
        paths: Iterable[Path],
        options: ReadOptions | None = None,
        progress: Progress = no_progress,
    ) -> None:
        self._paths = list(paths)
        self._progress = progress
        self.sources: list[SourceFile] = []
        self.context = ReadContext(options or ReadOptions())

    @property
    def labels(self) -> tuple[Label, ...]:
        """The labels that the files have used or declared so far."""
        return self.context.labels.seen

    def __iter__(self) -> Iterator[Record]:
        sources = self.sources
        for source in find_sources(self._paths, self.context):
            sources.append(source)
            self._progress(Message("Finding files"), len(sources), 0)
        any_read = False
        for archive, run in groupby(enumerate(sources), lambda pair: archive_of(pair[1].path)):
            with closing(archive) if archive else nullcontext():
                for done, source in run:
                    for record in self._read(source, done, len(sources)):
                        any_read = True
                        yield record
        if self.context.problems and not (self.context.options.skip_bad and any_read):
            raise FaultyFilesError(self.context.findings.problems, can_skip=any_read)
        check_chosen_person(self.context)
        if sources and not any_read:
            empty = listed([source.path.name for source in sources])
            raise CnerError("No record with text was found in {files}.", files=empty)
        if not any_read:
            raise CnerError(
                "No records were found in {paths}. These formats are read: {formats}.",
                paths=listed(self._paths, longest=300),
                formats=", ".join(FORMATS),
            )

    def _read(self, source: SourceFile, done: int, total: int) -> Iterator[Record]:
        self.context.formats[source.format] += 1
        self.context.position = 0
        for record, size in self._records_or_problem(source):
            share = min(_STEPS * self.context.position // max(size, 1), _STEPS)
            # How far a lone workbook has been read is not known.
            self._progress(
                _READING, done * _STEPS + share, total * _STEPS * (total > 1 or share > 0)
            )
            yield self.context.labels.relation_types.noted(record)

    def _records_or_problem(self, source: SourceFile) -> Iterator[tuple[Record, int]]:
        try:
            with failing_at(source.path):
                size = source.path.stat().st_size
                for record in _placed(
                    FORMATS[source.format].read(source, self.context), source.path
                ):
                    if record.entities or record.confirmed or record.model_labelled:
                        yield record, size
                        continue
                    with self.context.at(source.path, None):
                        yield checked_unlabelled(record, source, self.context), size
        except FileError as error:
            self.context.problems.append(error.problem)


def _placed(records: Iterable[Record], path: Path) -> Iterator[Record]:
    """Note on each record what its place in the files says about which record it is."""
    is_numbered = None
    for record in records:
        if is_numbered is None:
            is_numbered = record.name.startswith(f"{path.stem}-") and record.name.endswith("-1")
        is_short_note = len(record.text) < RECURRING_CHARACTERS and not (
            record.entities or record.confirmed
        )
        if is_numbered and not record.is_numbered:
            record = replace(record, is_numbered=True)
        elif not is_numbered and record.name == path.stem and is_short_note:
            # Each patient may have a folder with the same file names.
            record = replace(record, distinction=str(path.parent))
        yield record


@dataclass(frozen=True, slots=True)
class Corpus:
    """All the records of some files, with their labels and what reading them found."""

    records: list[Record]
    labels: tuple[Label, ...]
    findings: Findings


def read_corpus(
    paths: Iterable[Path], options: ReadOptions | None = None, progress: Progress = no_progress
) -> Corpus:
    """Read every record into memory, dropping repeats and giving the others distinct names."""
    reader = CorpusReader(paths, options, progress)
    read = list(reader)
    # doccano writes every record into each user's file, labelled or not.
    labelled = {(one.name, one.text) for one in read if one.entities or one.confirmed}
    wanted = (
        one for one in read if one.entities or one.confirmed or (one.name, one.text) not in labelled
    )
    records = list(distinct(wanted))
    return Corpus(records, reader.labels, reader.context.findings)
