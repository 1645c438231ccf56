"""Label batches of records in a process for each core, so that the window never loads a model."""

import json
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from io import BytesIO

import psutil

from app.workflow.jobs.worker_process import THREAD_LIMITS
from app.workflow.prediction.batches import annotations_json
from cner_model.labelling import Labeller
from cner_model.model_file import ModelFile
from cner_model.text import Record

_BYTES_FOR_A_PROCESS = 1_200_000_000

_request: tuple[bytes, bool]
"""The model file that this process labels with, and whether to leave out the encoder."""


def usable_processes() -> int:
    """Return a process for each core, as far as the free memory allows."""
    fitting: int = psutil.virtual_memory().available // _BYTES_FOR_A_PROCESS
    return max(1, min(psutil.cpu_count(logical=False) or 1, fitting))


@contextmanager
def labelling_pool(models: bytes, fast: bool, processes: int) -> Iterator[Executor]:
    """Yield an executor for `label_batch`. With no processes, it labels in this one."""
    pool: Executor
    if processes:
        context = multiprocessing.get_context("spawn")
        pool = ProcessPoolExecutor(processes, context, _start_process, (models, fast, processes))
    else:
        pool = ThreadPoolExecutor(1, initializer=_use, initargs=(models, fast))
    earlier = multiprocessing.active_children()
    try:
        yield pool
    finally:
        # With an encoder, a batch takes minutes, and Cancel must not wait for it.
        for process in set(multiprocessing.active_children()) - set(earlier):
            process.kill()
        pool.shutdown(cancel_futures=True)
        _labeller.cache_clear()


def label_batch(records: Sequence[Record]) -> bytes:
    """Return the annotations of each record as JSON."""
    return json.dumps(list(map(annotations_json, _labeller().label_records(records)))).encode()


@cache
def _labeller() -> Labeller:
    models, fast = _request
    return ModelFile.read(BytesIO(models)).labeller(fast)


def _use(models: bytes, fast: bool) -> None:
    global _request
    _request = models, fast


def _start_process(models: bytes, fast: bool, processes: int) -> None:
    if processes > 1:
        os.environ.update(dict.fromkeys(THREAD_LIMITS, "1"))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _use(models, fast)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
