"""Time the icrc export and the scoring of one record with 300 and with 3,000 overlapping entities.

python -m benchmarks.overlaps

Each figure is the CPU time of the whole command, as a user runs it. The script fails if a command
takes over 15 times as long for 3,000.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

Spans = list[tuple[int, int]]

SIZES = (300, 3000)
MAX_GROWTH = 15
SHAPES: dict[str, Callable[[int, int], Spans]] = {
    "all nested": lambda i, n: [(i, 2 * n - i)],
    "all crossing": lambda i, n: [(i, n + i)],
    "a chain": lambda i, n: [(3 * i, 3 * i + 4)],
    "inside one": lambda i, n: [(2 * i, 2 * i + 1)] if i else [(0, 2 * n)],
    "sharing a fragment": lambda i, n: [(0, 2), (2 * i + 3, 2 * i + 4)],
    "discontiguous": lambda i, n: [(i, i + 2), (n + 2 + i, n + 4 + i)],
}
_TIMED_COMMAND = """
import sys, time
from app import cli
status = cli.run(sys.argv[1:])
print(time.process_time())
sys.exit(status)
"""


def cpu_seconds(*arguments: object) -> float:
    command = [sys.executable, "-c", _TIMED_COMMAND, *map(str, arguments)]
    return float(subprocess.run(command, check=True, capture_output=True).stdout.split()[-1])


def write_corpus(path: Path, shape: Callable[[int, int], Spans], count: int, shift: int) -> Path:
    entities = [
        {
            "label": "Symptom",
            "fragments": [[start + shift, end + shift] for start, end in shape(i, count)],
        }
        for i in range(count)
    ]
    path.write_text(json.dumps({"id": "a", "text": "痛" * (3 * count + 10), "entities": entities}))
    return path


def measure(shape: Callable[[int, int], Spans], count: int) -> dict[str, float]:
    """Return the CPU seconds of exporting and of scoring `count` entities of this shape."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        gold = write_corpus(folder / "gold.jsonl", shape, count, 0)
        predicted = write_corpus(folder / "predicted.jsonl", shape, count, 1)
        project = folder / "p.cner"
        cpu_seconds("init", project)
        cpu_seconds("import", project, gold)
        return {
            "export": cpu_seconds("export", project, folder / "out", "--format", "icrc"),
            "evaluate": cpu_seconds("evaluate", gold, predicted),
        }


def main() -> int:
    print("| Shape | Export, 300 | 3,000 | Growth | Evaluate, 300 | 3,000 | Growth |")
    print("|---|---|---|---|---|---|---|")
    worst = 0.0
    for name, shape in SHAPES.items():
        few, many = (measure(shape, count) for count in SIZES)
        cells = [name]
        for command in few:
            growth = many[command] / few[command]
            worst = max(worst, growth)
            cells += [f"{few[command]:.2f} s", f"{many[command]:.2f} s", f"{growth:.1f}"]
        print(f"| {' | '.join(cells)} |", flush=True)
    return int(worst > MAX_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
