"""Tell whether two records are the same, and name those that are not."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace

from cner_model.text import Record


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def other_name(record: Record) -> str:
    """For a record whose name is taken by another text. The same text always gets the same."""
    return f"{record.name}~{text_digest(record.text)[:8]}"


def distinct(records: Iterable[Record]) -> Iterator[Record]:
    """The first of records with one name and text; another text under that name is renamed."""
    digests: dict[str, str] = {}
    for record in records:
        digest = text_digest(record.text)
        while digests.get(record.name, digest) != digest:
            record = replace(record, name=other_name(record))
        if record.name not in digests:
            digests[record.name] = digest
            yield record
