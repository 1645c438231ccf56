"""Time the lead's view and the workbook on a large project, and on one a tenth of its size.

    python -m benchmarks.lead_view [--sentences 100000]

It needs a display; `xvfb-run` will do. Every sentence is distinct and confirmed, which is the most
work. A pause is the time between two turns of the event loop while the figures are being read.
"""

import argparse
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from app.gui.dashboard.window import open_dashboard
from app.gui.main_window.command_table import add_all_commands
from app.gui.main_window.window import MainWindow
from app.gui.theme import apply_theme
from app.workflow.annotation.session import AnnotationSession
from app.workflow.labels.presets import load_preset
from app.workflow.reports.report import write_report
from benchmarks.projects import project_of
from benchmarks.window_project import copies
from tools.window_driver import WindowDriver, keep_preferences_in

TICK_MILLISECONDS = 10


def time_view(session):
    """Open the lead's view, and print its loading time, pauses and memory."""
    window = MainWindow(session, add_all_commands, with_worker=False)
    WindowDriver(window).wait_until_idle()
    began, turns = time.perf_counter(), []
    view = open_dashboard(window)
    QApplication.processEvents()
    opened = time.perf_counter() - began
    loop, ticker = QEventLoop(), QTimer(interval=TICK_MILLISECONDS)
    ticker.timeout.connect(lambda: turns.append(time.perf_counter()))
    view.loader.labelling_read.connect(lambda: QTimer.singleShot(5 * TICK_MILLISECONDS, loop.quit))
    ticker.start()
    loop.exec()
    pauses = sorted(1000 * (after - before) for before, after in pairwise(turns))
    print(f"  window open in {opened:.2f} s, figures in {time.perf_counter() - began:.1f} s")
    print(f"  pauses: {pauses[len(pauses) * 95 // 100]:.0f} ms at p95, {pauses[-1]:.0f} ms at most")
    print(f"  memory: {psutil.Process().memory_info().rss / 1e6:.0f} MB")
    window.close()
    window.deleteLater()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=int, default=100_000)
    arguments = parser.parse_args()
    QApplication([])
    apply_theme("light")
    for sentences in (arguments.sentences // 10, arguments.sentences):
        records = copies(sentences, confirmed_share=1)
        with (
            TemporaryDirectory() as folder,
            project_of(folder, records, load_preset("icrc"), "zh") as project,
        ):
            print(f"{sentences:,} sentences", flush=True)
            keep_preferences_in(Path(folder))
            session = AnnotationSession(project)
            time_view(session)
            began = time.perf_counter()
            write_report(project, session.annotator, Path(folder, "report.xlsx"))
            print(f"  workbook in {time.perf_counter() - began:.1f} s, without the model's check")


if __name__ == "__main__":
    main()
