"""Time the lead's view and the workbook on a large project, and on one a tenth of its size.

    python -m benchmarks.lead_view [--sentences 100000] [--one-size] [--keep FOLDER] [--no-workbook]

It needs a display; `xvfb-run` will do. Every sentence is distinct and confirmed. The Corpus and
Review tabs are timed from the click that opens them. A pause is the time between two turns of the
event loop while anything is being read.
"""

import argparse
import gc
import time
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from app.cli import tune_interpreter
from app.gui.dashboard import loader
from app.gui.dashboard.window import open_dashboard
from app.gui.main_window.command_table import add_all_commands
from app.gui.main_window.window import MainWindow
from app.gui.theme import apply_theme
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.project import open_project
from app.workflow.labels.presets import load_preset
from app.workflow.reports.report import write_report
from benchmarks.projects import project_of
from benchmarks.window_project import copies
from tools.window_driver import WindowDriver, keep_preferences_in

TICK_MILLISECONDS = 10


@contextmanager
def timed(name, pauses):
    """Print the block's time and add its pauses. It gives a function that waits for a signal."""
    loop, ticker, turns = QEventLoop(), QTimer(interval=TICK_MILLISECONDS), []

    def wait_for(signal):
        signal.connect(loop.quit)
        ticker.timeout.connect(lambda: turns.append(time.perf_counter()))
        turns.append(time.perf_counter())
        ticker.start()
        loop.exec()
        ticker.stop()
        QApplication.processEvents()
        turns.append(time.perf_counter())

    began, spent = time.perf_counter(), time.process_time()
    yield wait_for
    seconds, spent = time.perf_counter() - began, time.process_time() - spent
    memory = psutil.Process().memory_info().rss / 1e6
    print(f"  {name} in {seconds:.1f} s ({spent:.1f} s of CPU), then {memory:.0f} MB", flush=True)
    pauses += (1000 * (after - before) for before, after in pairwise(turns))


def time_view(session):
    """Open the lead's view and its slow tabs, and print the loading times, pauses and memory."""
    # A small project would load the slow tabs before they are opened and timed.
    loader.SMALL_PROJECT = 0
    window = MainWindow(session, add_all_commands, with_worker=False)
    WindowDriver(window).wait_until_idle()
    pauses, began = [], time.perf_counter()
    with timed("the Overview, Throughput and Settings tabs", pauses) as wait_for:
        view = open_dashboard(window)
        QApplication.processEvents()
        print(f"  window open in {time.perf_counter() - began:.2f} s")
        wait_for(view.loader.labelling_read)
    with timed("the Corpus tab", pauses) as wait_for:
        view.tabs.setCurrentWidget(view.corpus)
        wait_for(view.loader.corpus_read)
    with timed("the Review tab", pauses) as wait_for:
        view.tabs.setCurrentWidget(view.review)
        wait_for(view.loader.review_read)
    pauses.sort()
    print(f"  pauses: {pauses[len(pauses) * 95 // 100]:.0f} ms at p95, {pauses[-1]:.0f} ms at most")
    window.close()
    window.deleteLater()


def confirmed_project(folder, sentences):
    """Open the folder's project of this size, and build it first if it is not there."""
    folder = Path(folder, str(sentences))
    if built := next(folder.glob("*.cner"), None):
        return open_project(built)
    folder.mkdir(parents=True, exist_ok=True)
    return project_of(folder, copies(sentences, confirmed_share=1), load_preset("clinical"), "zh")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=int, default=100_000)
    parser.add_argument("--one-size", action="store_true", help="leave out the smaller project")
    parser.add_argument("--keep", type=Path, help="keep the projects in this folder, to use again")
    parser.add_argument("--no-workbook", action="store_true")
    options = parser.parse_args()
    QApplication([])
    apply_theme("light")
    tune_interpreter()
    gc.freeze()
    for part in (1,) if options.one_size else (10, 1):
        sentences = options.sentences // part
        with (
            TemporaryDirectory() as folder,
            confirmed_project(options.keep or folder, sentences) as project,
        ):
            print(f"{sentences:,} sentences", flush=True)
            keep_preferences_in(Path(folder))
            session = AnnotationSession(project)
            time_view(session)
            if not options.no_workbook:
                began = time.perf_counter()
                write_report(project, session.annotator, Path(folder, "report.xlsx"))
                print(
                    f"  workbook in {time.perf_counter() - began:.1f} s, without the model's check"
                )


if __name__ == "__main__":
    main()
