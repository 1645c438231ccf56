"""Read files and folders as one stream of records."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from app.formats.catalogue import FORMATS
from app.formats.discovery import find_sources
from app.formats.format import Source
from app.formats.identity import distinct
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
        for done, source in enumerate(sources):
            for record in self._read(source, done, len(sources)):
                any_read = True
                yield record
        if self.reading.problems and not (self.reading.options.skip_bad and any_read):
            raise FaultyFilesError(self.reading.findings.problems, can_skip=any_read)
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
                    yield record, size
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
    records = list(distinct(reader))
    return Corpus(records, reader.labels, reader.reading.findings)
