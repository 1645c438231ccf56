"""Time the window on a large project, and on one a tenth of its size.

    python -m benchmarks.window_latency [--sentences 100000] [--keys 100] [--entities-only]

It needs a display; `xvfb-run` will do. Three sentences in ten are confirmed. The long record has
50,000 characters, 2,000 entities and 1,000 relations at the full size. A key is timed from its
event until its change is committed and the canvas is painted, and a launch from the start of the
process, as the median of seven. After a key's paint, and untimed, the sentences on the screen are
read again and the relation model runs on those that have changed.

`--long-record` times only the keys in the long record, while the worker is idle. Entities are then
suggested from the labelled terms, and relations, attributes and codes as usual.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from app.workflow.core.project import open_project
from app.workflow.models.tasks import ENTITY_TASK
from benchmarks.window_project import LINK_TASKS, add_long_record, grow, trained_seed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=int, default=100_000)
    parser.add_argument("--keys", type=int, default=100, help="presses of each key in each setting")
    parser.add_argument("--long-record", action="store_true", help="time only the long record")
    parser.add_argument("--entities-only", action="store_true", help="no relations or codes")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        seed = Path(folder, "seed.cner")
        if arguments.long_record:
            trained_seed(seed, LINK_TASKS)
            with open_project(seed) as project:
                add_long_record(project, arguments.sentences // 2)
            run_window(seed, arguments.keys, "long record")
            return
        trained_seed(seed, [ENTITY_TASK, *(() if arguments.entities_only else LINK_TASKS)])
        for sentences in (arguments.sentences // 10, arguments.sentences):
            path = shutil.copy(seed, Path(folder, f"{sentences}.cner"))
            with open_project(path) as project:
                grow(project, sentences)
            print(f"{sentences:,} sentences", flush=True)
            seconds = statistics.median(launch_seconds(Path(path)) for _ in range(7))
            print(f"  {'launch to a painted sentence':32}{seconds:.2f} s", flush=True)
            run_window(Path(path), arguments.keys, "everything")


def launch_seconds(project: Path) -> float:
    command, began = [sys.executable, "-m", "benchmarks.first_paint", project], time.time()
    home = os.environ | {"CNER_HOME": str(project.parent)}
    return float(subprocess.check_output(command, env=home)) - began


def run_window(project: Path, keys: int, scope: str) -> None:
    session = ("benchmarks.window_session", project, keys, scope)
    command = [sys.executable, "-m", *map(str, session)]
    subprocess.run(command, env=os.environ | {"CNER_HOME": str(project.parent)}, check=True)


if __name__ == "__main__":
    main()
