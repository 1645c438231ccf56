"""Label a stream of records on every core, in order, and resume after a stop."""

import json
import math
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from dataclasses import dataclass, replace
from pathlib import Path

from app.workflow.prediction.batches import BATCH_CHARACTERS, by_size, with_annotations
from app.workflow.prediction.processes import label_batch, labelling_pool, usable_processes
from app.workflow.prediction.saved_results import SavedResults
from cner_model.model_file import ModelFile
from cner_model.text import CnerError, Message, Progress, Record

_REPORT_SECONDS = 0.2
_SECONDS_BEFORE_ESTIMATE = 3
_WAITING_FOR_A_PROCESS = 3


@dataclass(frozen=True, slots=True)
class Models:
    """What a run labels with."""

    file: ModelFile
    fast: bool = False
    """Leave out the pretrained encoder."""
    may_load_here: bool = False
    """Whether a few records may be labelled in the calling process. The window's may not."""


class Run:
    """Labels the records for one output. Call `finish` once that is written."""

    def __init__(self, models: Models, out: Path, progress: Progress) -> None:
        self._models, self._progress = models, progress
        self._packed = models.file.to_bytes()
        encoder = models.file.encoder
        self._uses_encoder = bool(encoder and encoder.is_installed and not models.fast)
        self._saved = SavedResults(out, self._packed + bytes([self._uses_encoder]))
        self._own_keys: set[str] = set()
        self.resumed = 0
        """How many records an earlier run had labelled."""

    def label(self, records: Iterable[Record], characters: int) -> Iterator[Record]:
        """Yield the records as `Labeller.label_records` gives them. `characters` is their total."""
        batches = math.ceil(characters / BATCH_CHARACTERS)
        # Each process would load the encoder, so one runs it on all the cores.
        processes = 1 if self._uses_encoder else min(usable_processes(), max(batches, 1))
        is_small = batches <= 1 and self._models.may_load_here
        clock = _Clock(characters, self._progress)
        waiting: deque[tuple[list[Record], str, Future[bytes] | bytes]] = deque()
        try:
            with labelling_pool(
                self._packed, self._models.fast, 0 if is_small else processes
            ) as pool:
                for batch in by_size(records):
                    key = self._saved.key_of(batch)
                    result = self._saved.get(key) or pool.submit(label_batch, batch)
                    waiting.append((batch, key, result))
                    if len(waiting) >= _WAITING_FOR_A_PROCESS * processes:
                        yield from self._collect(*waiting.popleft(), clock)
                while waiting:
                    yield from self._collect(*waiting.popleft(), clock)
        except BrokenExecutor:
            raise CnerError(
                "The model stopped unexpectedly. Close other programs, and try again."
            ) from None

    def finish(self) -> None:
        self._saved.delete()

    def _collect(
        self, batch: list[Record], key: str, result: Future[bytes] | bytes, clock: "_Clock"
    ) -> Iterator[Record]:
        is_new = isinstance(result, Future)
        if isinstance(result, Future):
            while not wait([result], _REPORT_SECONDS).done:
                clock.report()
            self._saved.put(key, result := result.result())
            self._own_keys.add(key)
        elif key not in self._own_keys:
            self.resumed += len(batch)
        clock.advance(sum(len(record.text) for record in batch), is_new)
        for record, found in zip(batch, json.loads(result), strict=True):
            unconfirmed = replace(record, confirmed=(), open_layers=(), model_labelled=True)
            yield with_annotations(unconfirmed, found)


class _Clock:
    """Reports progress with the time that is left."""

    def __init__(self, total: int, progress: Progress) -> None:
        self._total, self._progress, self._done = total, progress, 0
        self._first: tuple[float, int] | None = None
        """The time and the characters done at the first new result, when the models had loaded."""
        self._stage = Message("Loading the model")
        self.report()

    def advance(self, characters: int, is_new: bool) -> None:
        self._done, now = self._done + characters, time.monotonic()
        self._stage = Message("Labelling the notes")
        if self._first is None or not is_new:
            self._first = now, self._done
        elif now > self._first[0] + _SECONDS_BEFORE_ESTIMATE:
            since, done_then = self._first
            seconds = (now - since) * (self._total - self._done) / (self._done - done_then)
            self._stage = Message(
                "Labelling the notes, about {minutes:,} min left", minutes=math.ceil(seconds / 60)
            )
        self.report()

    def report(self) -> None:
        self._progress(self._stage, min(self._done, self._total), self._total)
