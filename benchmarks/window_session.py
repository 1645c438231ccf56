"""Run the real application, press keys in it, and print a line for each measurement."""

import os
import statistics
import sys
import time
import traceback
from collections.abc import Callable, Sequence

import psutil
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QApplication, QLabel

from app import cli
from app.gui.canvas.view import Canvas
from app.gui.main_window.window import MainWindow
from app.workflow.annotation.browse import record_ids
from app.workflow.annotation.search import SearchQuery, search
from app.workflow.jobs.queue import JobKind, JobState, cancel_jobs, request_retrain
from app.workflow.jobs.status import training_status
from app.workflow.models.active import set_active_model
from db.tables.training import predictions
from tools.window_driver import WindowDriver, wait_until

HITS_SHOWN = 300
PAUSE_MILLISECONDS = 200
"""The pause between keys, which is shorter than anyone takes to read a sentence."""


class Session:
    """Drives one window through the measurements."""

    def __init__(self, window: MainWindow, keys: int) -> None:
        self.window, self.keys = window, keys
        self.project = window.session.project
        self.driver = WindowDriver(window)
        self.memory = 0
        QTimer(window, interval=2000, timeout=exit_on_dialog).start()

    def run(self) -> None:
        self.driver.press("Ctrl+1")
        self.time_keys("worker publishing", JobKind.REFRESH, self.drop_predictions)
        self.time_keys("worker training", JobKind.TRAIN, lambda: request_retrain(self.project))
        self.open_long_record()
        self.time_keys("long record", JobKind.TRAIN, lambda: request_retrain(self.project))
        for kind, text in (("one character", "痛"), ("no hit", "不存在的词")):
            report(f"search, {kind}", f"{self.time_search(text):.0f} ms")
        report("window's memory", f"{self.memory / 1e6:.0f} MB")
        cancel_jobs(self.project)

    def run_long_record(self) -> None:
        self.open_long_record()
        wait_until(lambda: training_status(self.project).active is None, 300)
        self.driver.wait_until_idle()
        self.time_keys("long record", None, lambda: None)

    def open_long_record(self) -> None:
        self.driver.press("Ctrl+2")
        (long_record,) = record_ids(self.window.session, "long record")
        self.window.go_to(long_record, len(self.window.session.text(long_record)) // 5)
        self.keys = min(self.keys, len(self.window.editor_state.page.spans) // 2)

    def time_keys(self, title: str, kind: JobKind | None, request_job: Callable[[], None]) -> None:
        """Time the label key and Enter while the worker runs a job of the given kind, if any."""
        times: dict[str, list[tuple[float, float]]] = {"1": [], "Return": []}
        while len(times["Return"]) < self.keys:
            if kind and not self.is_running(kind):
                self.start_job(kind, request_job)
            self.driver.press("Home", "Shift+Right", "Shift+Right", "Shift+Right")
            pair = {key: self.time_key(key) for key in times}
            if kind is None or self.is_running(kind):
                for key, milliseconds in pair.items():
                    times[key].append(milliseconds)
            self.memory = max(self.memory, psutil.Process().memory_info().rss)
        for name, taken in zip(("label key", "Enter"), times.values(), strict=True):
            elapsed, processor = map(spread, zip(*taken, strict=True))
            report(f"{name}, {title}", f"{elapsed} (CPU time: {processor})")

    def start_job(self, kind: JobKind, request_job: Callable[[], None]) -> None:
        request_job()
        while not self.is_running(kind):
            pause(100)
            if training_status(self.project).active is None:
                request_job()

    def time_key(self, key: str) -> tuple[float, float]:
        """Return the elapsed time and the CPU time of the window's thread, in milliseconds."""
        pause(PAUSE_MILLISECONDS)
        editor_state = self.window.editor_state
        position, started = editor_state.position, time.perf_counter()
        used = time.thread_time()
        self.driver.press(key)
        wait_until(lambda: PAINTED[-1][0] > started)
        ended, used_by_then = next(one for one in PAINTED if one[0] > started)
        taken = 1000 * (ended - started), 1000 * (used_by_then - used)
        assert (
            editor_state.position != position
            if key == "Return"
            else editor_state.selected_annotation
        ), "The key did nothing."
        return taken

    def time_search(self, text: str) -> float:
        started, hits = time.perf_counter(), 0
        for batch in search(self.window.session, SearchQuery(text)):
            if (hits := hits + len(batch)) >= HITS_SHOWN:
                break
        return 1000 * (time.perf_counter() - started)

    def is_running(self, kind: JobKind) -> bool:
        job = training_status(self.project).active
        return (
            job is not None and (job.kind, job.state) == (kind, JobState.RUNNING) and job.total > 0
        )

    def drop_predictions(self) -> None:
        if training_status(self.project).active is None:
            with self.project.write() as connection:
                connection.execute(predictions.delete())
                set_active_model(connection, tagged_for="")


PAINTED: list[tuple[float, float]] = []
"""The time at the end of each paint of the canvas, and the CPU time used by then."""


def pause(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def exit_on_dialog() -> None:
    """End the run if a dialog is open, because it would wait for ever. Print its text."""
    if dialog := QApplication.activeModalWidget():
        print(*(label.text() for label in dialog.findChildren(QLabel)), file=sys.stderr, flush=True)
        os._exit(1)


def spread(milliseconds: Sequence[float]) -> str:
    median, high = statistics.median(milliseconds), statistics.quantiles(milliseconds, n=20)[-1]
    return f"median {median:.0f} ms, 95th percentile {high:.0f} ms"


def report(name: str, figure: str) -> None:
    print(f"  {name:32}{figure}", flush=True)


def main(project: str, keys: int, scope: str) -> None:
    paint = Canvas.paintEvent

    def work(window: MainWindow) -> None:
        status = 1
        try:
            session = Session(window, keys)
            session.run_long_record() if scope == "long record" else session.run()
            status = 0
        except Exception:
            traceback.print_exc()
        window.close()
        QApplication.exit(status)

    def paint_and_note(canvas: Canvas, event: QPaintEvent) -> None:
        paint(canvas, event)
        if not PAINTED and isinstance(window := canvas.window(), MainWindow):
            QTimer.singleShot(0, lambda: work(window))
        PAINTED.append((time.perf_counter(), time.thread_time()))

    Canvas.paintEvent = paint_and_note  # type: ignore[method-assign, assignment]
    cli.tune_interpreter()
    sys.exit(cli.run([project]))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3])
