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
from collections.abc import Callable, Iterable
from pathlib import Path

from openpyxl import Workbook

from app.formats.core import limits
from app.formats.shared.office_files import OLD_OR_ENCRYPTED

MEMORY_CAP = 2**30
TOO_LONG = limits.RECORD_CHARACTERS + 1
Maker = Callable[[Path], object]


def sparse(size: int, signature: bytes = b"") -> Maker:
    def make(path: Path) -> None:
        with path.open("wb") as stream:
            stream.write(signature)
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


def archive(members: Callable[[], Iterable[tuple[str, bytes]]]) -> Maker:
    def make(path: Path) -> None:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
            for name, content in members():
                packed.writestr(name, content)

    return make


def too_long(layout: str) -> Maker:
    """Return a maker of a file in this layout, with too long a text in place of `TEXT_HERE`."""
    return text(lambda: layout.replace("TEXT_HERE", "痛" * 5 * TOO_LONG))


CASES: dict[str, Maker] = {
    "3-gb.jsonl": sparse(3 * 2**30),
    "one-line-of-1-gb.jsonl": sparse(2**30),
    "1-gb.txt": sparse(2**30),
    "60-mb-record.txt": text(lambda: "头痛。" * 6_900_000),
    "long-record.jsonl": text(lambda: f'{{"text": "{"痛" * 20 * TOO_LONG}"}}'),
    "long-cell.csv": text(lambda: f'id,text\n1,"{"痛" * 10 * TOO_LONG}"'),
    "long-sentence.conll": text(lambda: "痛 I-X\n" * TOO_LONG),
    "long-record.icrc": text(lambda: "".join(f"痛\t{at}\tO\tO\n" for at in range(TOO_LONG))),
    "many-columns.csv": text(lambda: "text," * 2_000_000),
    "100-mb-array.json": text(lambda: "[\n" + '{"text": "a"},\n' * 7_000_000),
    "deep.json": text(lambda: "[" * 10_000_000),
    "bomb.docx": bomb("word/document.xml", 100),
    "bomb-in-a-sheet.xlsx": bomb("xl/worksheets/sheet1.xml", 400),
    "bomb.xlsx": bomb("xl/media/image1.png", 600),
    "bomb.ods": bomb("content.xml", 100),
    "1-gb.xls": sparse(2**30, OLD_OR_ENCRYPTED),
    "1-gb.pdf": sparse(2**30),
    "bomb.zip": archive(lambda: [("a.txt", bytes(300 * limits.MEGABYTE))]),
    "bomb-in-parts.zip": archive(lambda: ((f"{n}.txt", bytes(2**24)) for n in range(20))),
    "many-files.zip": archive(lambda: ((str(n), b"") for n in range(limits.ARCHIVE_FILES + 1))),
    "deep.zip": archive(lambda: [("a/" * 1000 + "a.txt", b"a")]),
    "yedda.txt.ann": too_long("[@痛#S*]TEXT_HERE"),
    "many-marks.txt.ann": text(lambda: "[@" * 4_000_000 + "痛#S*]"),
    "cluener.json": too_long('{"text": "TEXT_HERE", "label": {"S": {"痛": [[0, 0]]}}}'),
    "doccano.jsonl": too_long('{"data": "TEXT_HERE", "label": [[0, 1, "S"]]}'),
    "labelstudio.json": too_long('[{"data": {"text": "TEXT_HERE"}, "annotations": []}]'),
    "labelstudio.csv": too_long("annotation_id,annotator,text\n1,1,TEXT_HERE"),
    "100-mb-labelstudio.json": text(lambda: '{"data": {"text": "a"}}\n' * 4_500_000),
    "pubtator.txt": too_long("1|t|TEXT_HERE"),
    "bioc.xml": too_long(
        "<collection><document><passage><offset>0</offset><text>TEXT_HERE</text></passage>"
        "</document></collection>"
    ),
    "deep-bioc.xml": text(lambda: "<collection><document>" + "<passage>" * 1_000_000),
    "medtator.xml": too_long("<TASK><TEXT><![CDATA[TEXT_HERE]]></TEXT><TAGS/></TASK>"),
    "webanno.tsv": too_long("#FORMAT=WebAnno TSV 3.3\n\n#Text=TEXT_HERE\n1-1\t0-1\t痛\n"),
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
