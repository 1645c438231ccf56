"""Time importing and exporting, with each command's peak memory.

    python -m benchmarks.transfer CORPUS [--records 10000 100000] [--formats brat jsonl]
        [--exports xlsx conll]

The labelled records of CORPUS are repeated under new names, each with a numbered first line. Each
project is exported in the format that it was imported from, or else in those of --exports.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from app.formats import (
    FORMATS,
    WRITABLE,
    Corpus,
    ReadOptions,
    WriteOptions,
    read_corpus,
    write_corpus,
)
from cner_model.text import Fragment, Record


def repeated(corpus: Corpus, count: int) -> Iterator[Record]:
    """Yield `count` copies of the corpus's records, made distinct by a numbered first line."""
    for number, record in zip(range(count), cycle(corpus.records)):
        line = f"No. {number}\n"
        text = line + record.text
        entities = tuple(entity.shifted(len(line)) for entity in record.entities)
        yield replace(
            record,
            name=f"r{number}",
            text=text,
            entities=entities,
            confirmed=(Fragment(0, len(text)),),
        )


def measure(*arguments: object) -> str:
    """Run a `cner` command in a new process, and return its time and peak memory as text."""
    started = time.perf_counter()
    command = [sys.executable, "-P", "-m", "app.cli", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"cner {arguments[0]} failed")
    seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    return f"{seconds:6.1f} s ({cpu:.1f} s CPU), {usage.ru_maxrss // 1024} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--records", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--formats", nargs="+", choices=WRITABLE, default=["brat", "jsonl"])
    parser.add_argument("--exports", nargs="+", choices=WRITABLE)
    arguments = parser.parse_args()
    corpus = read_corpus([arguments.corpus], ReadOptions(empty_ann="confirmed"))
    for count in arguments.records:
        for name in arguments.formats:
            folder = Path(tempfile.mkdtemp())
            try:
                source = folder / f"in{FORMATS[name].export_suffix}"
                written = write_corpus(
                    repeated(corpus, count), corpus.labels, source, WriteOptions(name)
                )
                project = folder / "project.cner"
                measure("init", project)
                print(f"{name}: {count:,} records, {written.entities:,} entities")
                print("  import", measure("import", project, source), flush=True)
                for export in arguments.exports or [name]:
                    out = folder / f"out-{export}{FORMATS[export].export_suffix}"
                    taken = measure("export", project, out, "--format", export, "--all")
                    print(f"  export {export}", taken, flush=True)
            finally:
                shutil.rmtree(folder)


if __name__ == "__main__":
    main()
