"""Time a label key and Enter in the window while `cner import` brings in many records.

    python -m benchmarks.long_import CORPUS/train [--records 50000] [--text-only] [--in-window]

The corpus is repeated, each copy with a different last sentence, until there are enough records. A
key is timed from its event until its change is committed. The window's worker runs meanwhile.
With --in-window the import is started from that window, and so runs in its process.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from app.cli import tune_interpreter
from app.formats import ReadOptions, WriteOptions, read_corpus, write_corpus
from app.gui.import_export.import_bar import ImportBar
from app.gui.main_window.command_table import add_all_commands
from app.gui.main_window.window import MainWindow
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.status import project_status
from app.workflow.import_export.importing import ImportRequest, import_files
from benchmarks.projects import project_of
from benchmarks.window_session import exit_on_dialog, pause
from cner_model.text import Record
from tools.window_driver import WindowDriver, keep_preferences_in

OPEN_RECORDS = 600


def write_source(corpus, count, path):
    copies = (
        replace(record, name=f"copy-{number}", text=f"{record.text}\n#{number}")
        for number, record in enumerate(islice(cycle(corpus.records), count))
    )
    write_corpus(copies, corpus.labels, path, WriteOptions("jsonl"))


def time_keys(window, is_importing):
    """Label and confirm sentences until the import ends, and return each key's times in ms."""
    driver, times = WindowDriver(window), {"1": [], "Return": []}
    QTimer(window, interval=2000, timeout=exit_on_dialog).start()
    while is_importing():
        driver.press("Home", "Shift+Right")
        for key, taken in times.items():
            pause(200)
            position, started = window.editor_state.position, time.perf_counter()
            driver.press(key)
            taken.append(1000 * (time.perf_counter() - started))
            assert (
                window.editor_state.position != position
                if key == "Return"
                else window.editor_state.selected_annotation
            )
    return times


def time_command(window, source, text_only):
    command = [sys.executable, "-m", "app.cli", "import", window.session.project.location.path]
    with subprocess.Popen([*command, source] + ["--text-only"] * text_only) as importing:
        return time_keys(window, lambda: importing.poll() is None)


def time_own_import(window, source, text_only):
    window.show()
    request = ImportRequest([source], ReadOptions(text_only=text_only))
    work = partial(import_files, window.session.project, request)
    bar = ImportBar(window, work, Future.result, on_cancelled=sys.exit)
    return time_keys(window, lambda: bar.is_running)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--records", type=int, default=50_000)
    parser.add_argument("--text-only", action="store_true")
    parser.add_argument("--in-window", action="store_true")
    arguments = parser.parse_args()
    corpus = read_corpus([arguments.corpus])
    tune_interpreter()
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CNER_HOME"] = folder
        keep_preferences_in(Path(folder))
        source = Path(folder, "source.jsonl")
        write_source(corpus, arguments.records, source)
        texts = (Record(one.name, one.text) for one in corpus.records[:OPEN_RECORDS])
        with project_of(folder, texts, corpus.labels, "zh") as project:
            window = MainWindow(AnnotationSession(project), add_all_commands)
            measure = time_own_import if arguments.in_window else time_command
            started = time.perf_counter()
            times = measure(window, source, arguments.text_only)
            print(f"import: {time.perf_counter() - started:.0f} s")
            window.close()
            status = project_status(project)
            assert status.records == OPEN_RECORDS + arguments.records
            print(f"sentences: {status.sentences:,}")
    for name, taken in zip(("label key", "Enter"), times.values(), strict=True):
        high = statistics.quantiles(taken, n=20)[-1]
        print(
            f"{name}: {len(taken)} presses, median {statistics.median(taken):.0f} ms, "
            f"95th percentile {high:.0f} ms, slowest {max(taken):.0f} ms"
        )
    application.quit()


if __name__ == "__main__":
    main()
