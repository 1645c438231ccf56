"""Feed each reader damaged copies of a sample; anything but a `CnerError` is a failure.

    python -m benchmarks.fuzz_readers [--seconds 120] [--seed 0] [FORMAT...]

What a reader accepts is also checked against the invariants and written out again.
"""

import argparse
import io
import random
import re
import shutil
import tempfile
import time
import traceback
import zipfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from app.formats import WRITABLE, ReadOptions, WriteOptions, read_corpus, write_corpus
from app.formats.core.reading import ReadContext
from app.formats.term_lists import read_terms
from benchmarks.reader_samples import OTHER_KINDS, READERS, Files, sample
from cner_model.text import CnerError, Record
from cner_model.text.spans import merged

_SPLINTERS = [
    *(bytes([byte]) for byte in b"\0\t\n\r \"',;:|#*_-\\<>&[]{}=0\xff"),
    *(
        word.encode()
        for word in ("\ufeff", "\u2028", "𬌗", "²", "٣", "\\ud800", "\\uD800", "_xD800_")
    ),
    *b"[@ [$ *] &#xD800; &amp; ../".split(),
    *b'null true -1 1e999 NaN 0.5 [] {} "" [[]] T1 E1 B- G-A sep= 99999999999999999999'.split(),
]
_ATOM = re.compile(rb'"[^"\n]*"|\[[^\[\]\n]*\]|[\w.-]+')


def mutated(data: bytes, chance: random.Random) -> bytes:
    if data.startswith(b"PK") and chance.random() < 0.8:
        return _with_a_part_mutated(data, chance)
    for _ in range(chance.choice((1, 1, 2, 5))):
        start = chance.randint(0, len(data))
        end = start + chance.choice((0, 1, 3, 20, len(data)))
        atoms = list(_ATOM.finditer(data, 0, 5000))
        if atoms and chance.random() < 0.5:
            start, end = chance.choice(atoms).span()
        pieces = [*chance.sample(_SPLINTERS, 2), chance.randbytes(1), b"", 2 * data[start:end]]
        piece = chance.choice([*pieces, chance.choice(atoms)[0] if atoms else b""])
        data = data[:start] + piece + data[end:]
    if chance.random() < 0.1:
        return data.decode(errors="ignore").encode(
            chance.choice(("utf-16", "gb18030", "utf-8-sig"))
        )
    return data


def _with_a_part_mutated(data: bytes, chance: random.Random) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved, "w") as new:
        names = [name for name in old.namelist() if "styles" not in name or "xl/" in name]
        content = [
            name for name in names if re.search(r"(sheet1|document|Strings|content)\.xml$", name)
        ]
        victim = chance.choice(chance.choice((names, content or names)))
        for name in old.namelist():
            # Word's styles are 800 kB that no reader looks at, and would take most of the time.
            part = old.read(name) if name in names else b"<styles/>"
            new.writestr(name, mutated(part, chance) if name == victim else part)
    return saved.getvalue()


def try_once(name: str, files: Files, folder: Path, chance: random.Random) -> bool:
    """Damage one of the files, and tell whether the reader accepted them. Raise on a failure."""
    victim = chance.choice(sorted(files))
    for file_name, data in files.items():
        (folder / file_name).write_bytes(mutated(data, chance) if file_name == victim else data)
    options = ReadOptions(
        chance.choice(("zh", "es")),
        chance.choice((None, OTHER_KINDS.get(name, name))),
        skip_bad=chance.random() < 0.7,
        text_only=chance.random() < 0.1,
        decode_html=chance.random() < 0.1,
    )
    try:
        if name == "dictionary":
            return bool(read_terms([folder / victim], ReadContext(options)))
        corpus = read_corpus([folder], options)
    except CnerError:
        return False
    for record in corpus.records:
        _check(record)
    if chance.random() < 0.1:
        out = folder.with_name(f"{folder.name}-out")
        with suppress(CnerError):
            write_corpus(
                corpus.records, corpus.labels, out / "a", WriteOptions(chance.choice(WRITABLE))
            )
        shutil.rmtree(out, ignore_errors=True)
    return True


def _check(record: Record) -> None:
    assert record.name
    assert "\\ud8" not in repr(record).replace("\\\\", ""), "an unpaired surrogate"
    for spans in (record.confirmed, *(entity.fragments for entity in record.entities)):
        assert spans == merged(spans)
        assert all(start >= 0 and end <= len(record.text) for start, end in spans)
    ids = {one.id for one in (*record.entities, *record.links)}
    assert all(target in ids for link in record.links for _, target in link.arguments)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", default=READERS, metavar="FORMAT")
    parser.add_argument("--seconds", type=float, default=120, help="of CPU, for each reader")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    failures: Counter[str] = Counter()
    for name in arguments.readers:
        with tempfile.TemporaryDirectory() as scratch:
            files, folder = sample(name, Path(scratch)), Path(scratch) / "damaged"
            folder.mkdir()
            tally: Counter[object] = Counter()
            cpu = time.process_time()
            while time.process_time() - cpu < arguments.seconds:
                case = f"{arguments.seed} {name} {tally.total()}"
                try:
                    tally[try_once(name, files, folder, random.Random(case))] += 1
                except Exception:
                    tally["failed"] += 1
                    trace = traceback.format_exc(limit=-2)
                    if not failures[trace]:
                        print(f"case {case}:\n{trace}")
                    failures[trace] += 1
        print(
            f"{name:<16}{tally.total():>8,} files, {tally[True]:>7,} taken, {tally['failed']} "
            f"failures, {time.process_time() - cpu:.0f} s CPU",
            flush=True,
        )
    raise SystemExit(bool(failures))


if __name__ == "__main__":
    main()
