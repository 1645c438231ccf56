"""Time `cner import` refusing files beyond each limit, under a 1 GB memory cap.

python -m benchmarks.refusals
"""

import io
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

from openpyxl import Workbook

from app.formats import limits

MEMORY_CAP = 2**30
TOO_LONG = limits.RECORD_CHARACTERS + 1
Maker = Callable[[Path], object]


def sparse(size: int) -> Maker:
    def make(path: Path) -> None:
        with path.open("wb") as stream:
            stream.truncate(size)

    return make


def text(content: Callable[[], str]) -> Maker:
    return lambda path: path.write_text(content(), "utf-8")


def bomb(part: str, megabytes: int) -> Maker:
    def make(path: Path) -> None:
        saved = io.BytesIO()
        Workbook().save(saved)
        with zipfile.ZipFile(saved) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
            for name in set(old.namelist()) - {part}:
                new.writestr(name, old.read(name))
            with new.open(part, "w") as stream:
                for _ in range(megabytes):
                    stream.write(b"a" * limits.MEGABYTE)

    return make


CASES: dict[str, Maker] = {
    "3-gb.jsonl": sparse(3 * 2**30),
    "one-line-of-1-gb.jsonl": sparse(2**30),
    "1-gb.txt": sparse(2**30),
    "60-mb-record.txt": text(lambda: "头痛。" * 6_900_000),
    "long-record.jsonl": text(lambda: f'{{"text": "{"痛" * 20 * TOO_LONG}"}}'),
    "long-cell.csv": text(lambda: f'id,text\n1,"{"痛" * 10 * TOO_LONG}"'),
    "long-sentence.conll": text(lambda: "痛 O\n" * TOO_LONG),
    "long-record.icrc": text(lambda: "".join(f"痛\t{at}\tO\tO\n" for at in range(TOO_LONG))),
    "many-columns.csv": text(lambda: "text," * 2_000_000),
    "100-mb-array.json": text(lambda: "[\n" + '{"text": "a"},\n' * 7_000_000),
    "deep.json": text(lambda: "[" * 10_000_000),
    "bomb.docx": bomb("word/document.xml", 100),
    "bomb-in-a-sheet.xlsx": bomb("xl/worksheets/sheet1.xml", 400),
    "bomb.xlsx": bomb("xl/media/image1.png", 600),
}


def cner(*arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [sys.executable, "-P", "-m", "app.cli", *map(str, arguments)],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP)),
    )


def timed(name: str, *arguments: object) -> str:
    started, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    result = cner(*arguments)
    seconds, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    cause = result.stderr.strip().rpartition(name)[2]
    print(f"{name:<24}{seconds:4.1f} s ({cpu:.1f} s CPU) {cause[:70]}", flush=True)
    return result.stderr


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch) / "project.cner"
        cner("init", project)
        timed("start-up alone", "status", project)
        for name, make in CASES.items():
            path = Path(scratch) / name
            make(path)
            message = timed(name, "import", project, path)
            if "limit" not in message or "Traceback" in message:
                raise SystemExit(f"{name} was not refused by a limit:\n{message}")
            path.unlink()


if __name__ == "__main__":
    main()
