"""Time `cner identifiers` on a new project of 10,000 records, in CPU seconds.

python -m benchmarks.identifier_project CCKS/unlabelled.jsonl
"""

import json
import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from app.formats import read_corpus
from benchmarks.identifiers import plant_all
from benchmarks.planted_wordings import REPORTING

RECORDS, RECORDS_OF_A_PATIENT = 10_000, 4


def cner(title, *arguments):
    """Run a command in a process of its own, print its CPU time, and return its output."""
    before = os.times()
    command = [sys.executable, "-m", "app.cli", *map(str, arguments)]
    out = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    after = os.times()
    if title:
        print(f"{title}: {sum(after[2:4]) - sum(before[2:4]):.1f} s", flush=True)
    return out


def main(corpus):
    records = islice(cycle(read_corpus([Path(corpus)]).records), RECORDS)
    texts = [text for text, _ in plant_all(records, REPORTING)]
    with tempfile.TemporaryDirectory() as folder:
        source, project = Path(folder, "records.jsonl"), Path(folder, "project.cner")
        lines = (
            {"id": f"r{at}", "patient": f"p{at // RECORDS_OF_A_PATIENT}", "text": text}
            for at, text in enumerate(texts)
        )
        source.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
        cner("", "init", project)
        cner("", "import", project, source)
        listed = json.loads(cner("The first scan", "identifiers", project, "--json"))
        print(f"{len(texts)} records, {sum(map(len, texts))} characters, {len(listed)} found")


if __name__ == "__main__":
    main(*sys.argv[1:])
