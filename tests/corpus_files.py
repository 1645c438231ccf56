"""Helpers that write corpus files and read them back."""

import json

import pytest
from openpyxl import Workbook

from app.formats import (
    FORMATS,
    FaultyFilesError,
    ReadOptions,
    TableOptions,
    WriteOptions,
    read_corpus,
    write_corpus,
)


def put(folder, files):
    """Write files, and return the folder. Content is text, bytes, or a list for JSON lines."""
    for name, content in files.items():
        if isinstance(content, list):
            content = "".join(f"{json.dumps(one, ensure_ascii=False)}\n" for one in content)
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def workbook(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def read(path, **options):
    return read_corpus([path], ReadOptions(**options))


def only(path, **options):
    (record,) = read(path, **options).records
    return record


def table(path, **options):
    return read(path, table=TableOptions(**options)).records


def problems(path, **options):
    """Return the problems for which reading is refused, such as `a.ann:3: the cause`."""
    with pytest.raises(FaultyFilesError) as refusal:
        read(path, **options)
    return [str(one).removeprefix(str(one.path.parent))[1:] for one in refusal.value.problems]


def notices(corpus):
    return "\n".join(map(str, corpus.findings.notices))


def write(folder, records, name, labels=(), **options):
    out = folder / f"out{FORMATS[name].export_suffix}"
    return write_corpus(records, labels, out, WriteOptions(name, **options))


def losses(written):
    return {str(loss.what): loss.instances for loss in written.losses}


def surfaces(record):
    return [f"{entity.label} {entity.surface(record.text)}" for entity in record.entities]


def confirmed_text(record):
    return [span.of(record.text) for span in record.confirmed]
