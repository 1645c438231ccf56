"""Time the window on a large project, and on one a tenth of its size.

    python -m benchmarks.window_latency [--sentences 100000] [--keys 100]

It needs a display; `xvfb-run` will do. Three sentences in ten are confirmed. The long record has
50,000 characters and 2,000 entities at the full size. A key is timed from its event until its
change is committed and the canvas is painted, and a launch from the start of the process. The
suggestions in the sentences around the focus are read after that paint, and are not timed.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from app.workflow.core.project import open_project
from benchmarks.window_project import grow, trained_seed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=int, default=100_000)
    parser.add_argument("--keys", type=int, default=100, help="presses of each key in each setting")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        seed = Path(folder, "seed.cner")
        trained_seed(seed)
        for sentences in (arguments.sentences // 10, arguments.sentences):
            path = shutil.copy(seed, Path(folder, f"{sentences}.cner"))
            with open_project(path) as project:
                grow(project, sentences)
            print(f"{sentences:,} sentences", flush=True)
            session = ("benchmarks.window_session", path, time.time(), arguments.keys)
            command = [sys.executable, "-m", *map(str, session)]
            subprocess.run(command, env=os.environ | {"CNER_HOME": folder}, check=True)


if __name__ == "__main__":
    main()
