"""Read files and folders as one stream of records."""

from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from app.formats.annotators import check_chosen_person
from app.formats.archives import archive_of
from app.formats.catalogue import FORMATS
from app.formats.discovery import find_sources
from app.formats.format import Source
from app.formats.identity import distinct
from app.formats.notes import as_note
from app.formats.problems import FaultyFilesError, FileError, listed, placed
from app.formats.reading import Findings, Reading, ReadOptions
from cner_model.text import CnerError, Label, Message, Progress, Record, unwatched

_READING = Message("Reading files")
_STEPS = 1000


class CorpusReader:
    """Iterate once. Problems are gathered, and raised together after the last record."""

    def __init__(
        self,
        paths: Iterable[Path],
        options: ReadOptions | None = None,
        progress: Progress = unwatched,
    ) -> None:
        self._paths = list(paths)
        self._progress = progress
        self.sources: list[Source] = []
        self.reading = Reading(options or ReadOptions())

    @property
    def labels(self) -> tuple[Label, ...]:
        """Those met so far."""
        return self.reading.labels.met

    def __iter__(self) -> Iterator[Record]:
        sources = self.sources
        for source in find_sources(self._paths, self.reading):
            sources.append(source)
            self._progress(Message("Finding files"), len(sources), 0)
        any_read = False
        for archive, run in groupby(enumerate(sources), lambda pair: archive_of(pair[1].path)):
            with closing(archive) if archive else nullcontext():
                for done, source in run:
                    for record in self._read(source, done, len(sources)):
                        any_read = True
                        yield record
        if self.reading.problems and not (self.reading.options.skip_bad and any_read):
            raise FaultyFilesError(self.reading.findings.problems, can_skip=any_read)
        check_chosen_person(self.reading)
        if sources and not any_read:
            empty = listed([source.path.name for source in sources])
            raise CnerError("No record with text was found in {files}.", files=empty)
        if not any_read:
            raise CnerError(
                "No records were found in {paths}. These formats are read: {formats}.",
                paths=listed(self._paths, longest=300),
                formats=", ".join(FORMATS),
            )

    def _read(self, source: Source, done: int, total: int) -> Iterator[Record]:
        self.reading.formats[source.format] += 1
        self.reading.position = 0
        for record, size in self._guarded(source):
            share = min(_STEPS * self.reading.position // max(size, 1), _STEPS)
            # How far a lone workbook has been read is not known.
            self._progress(
                _READING, done * _STEPS + share, total * _STEPS * (total > 1 or share > 0)
            )
            yield record

    def _guarded(self, source: Source) -> Iterator[tuple[Record, int]]:
        try:
            with placed(source.path):
                size = source.path.stat().st_size
                for record in FORMATS[source.format].read(source, self.reading):
                    if record.entities or record.confirmed or record.model_labelled:
                        yield record, size
                        continue
                    with self.reading.at(source.path, None):
                        yield as_note(record, source, self.reading), size
        except FileError as error:
            self.reading.problems.append(error.problem)


@dataclass(frozen=True, slots=True)
class Corpus:
    records: list[Record]
    labels: tuple[Label, ...]
    findings: Findings


def read_corpus(
    paths: Iterable[Path], options: ReadOptions | None = None, progress: Progress = unwatched
) -> Corpus:
    """Everything at once, under distinct names."""
    reader = CorpusReader(paths, options, progress)
    read = list(reader)
    # doccano writes every record into each user's file, labelled or not.
    labelled = {(one.name, one.text) for one in read if one.entities or one.confirmed}
    wanted = (
        one for one in read if one.entities or one.confirmed or (one.name, one.text) not in labelled
    )
    records = list(distinct(wanted))
    return Corpus(records, reader.labels, reader.reading.findings)
