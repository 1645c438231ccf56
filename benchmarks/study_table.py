"""Time `cner table` on many notes, watch its memory, and check that a killed run resumes.

    python -m benchmarks.study_table PROJECT_OR_MODEL CORPUS [--notes 5000 50000] [--fast]

The corpus's texts are repeated under new patient ids, four notes to a patient. Each ends in its own
number, or equal batches would share one saved result. The first size is run again, killed half-way
and resumed.
"""

import argparse
import csv
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import psutil

from app.formats import ReadOptions
from app.formats.corpus import read_corpus

NOTES_OF_A_PATIENT = 4


def write_notes(texts: list[str], count: int, file: Path) -> None:
    with file.open("w", encoding="utf-8", newline="") as stream:
        rows = zip(range(count), cycle(texts))
        csv.writer(stream).writerow(["id", "住院号", "text"])
        csv.writer(stream).writerows(
            (f"n{number}", f"{number // NOTES_OF_A_PATIENT:06}", f"{text}{number}")
            for number, text in rows
        )


def run(command: list[str], kill_after: float | None = None) -> tuple[float, float, float]:
    """Return the seconds, the CPU seconds and the peak megabytes of all the command's processes."""
    began, peak, seconds = time.monotonic(), 0, {}
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(one.memory_info().rss for one in family))
                seconds |= {one.pid: sum(one.cpu_times()[:2]) for one in family}
            if kill_after and sum(seconds.values()) > kill_after:
                process.kill()
            time.sleep(0.5)
        print(process.stdout.read(), end="")
    if process.returncode and not kill_after:
        raise SystemExit("The command failed.")
    return time.monotonic() - began, sum(seconds.values()), peak / 1e6


def sheets_of(file: Path) -> dict[str, int]:
    with zipfile.ZipFile(file) as book:
        return {one.filename: one.CRC for one in book.infolist() if "worksheets" in one.filename}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--notes", type=int, nargs="+", default=[5000, 50_000])
    parser.add_argument("--fast", action="store_true")
    parser.add_argument("--no-kill", action="store_true")
    options = parser.parse_args()
    texts = [one.text for one in read_corpus([options.corpus], ReadOptions(text_only=True)).records]
    print(f"A note has {sum(map(len, texts)) / len(texts):.0f} characters on average.")
    with tempfile.TemporaryDirectory() as name:
        notes = Path(name, "notes.csv")
        table = [sys.executable, "-m", "app.cli", "table", options.model, str(notes)]
        table += [*["--fast"] * options.fast, "--text-column", "text", "--out"]
        for count in options.notes:
            write_notes(texts, count, notes)
            whole, resumed = Path(name, f"{count}.xlsx"), Path(name, "resumed.xlsx")
            seconds, cpu_seconds, megabytes = run([*table, str(whole)])
            print(f"{count:,} notes: {seconds:.0f} s, {cpu_seconds:.0f} CPU s, {megabytes:.0f} MB")
            if count == options.notes[0] and not options.no_kill:
                run([*table, str(resumed)], kill_after=cpu_seconds / 2)
                run([*table, str(resumed)])
                print("Resumed to the same table:", sheets_of(whole) == sheets_of(resumed))


if __name__ == "__main__":
    main()
