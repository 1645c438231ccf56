"""Tell whether two records are the same, and name those that are not."""

import hashlib
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from cner_model.text import Record

RECURRING_CHARACTERS = 200
"""A text shorter than this, such as 病情平稳, may well be written about several patients."""


@dataclass(frozen=True, slots=True)
class Identity:
    """What tells a record from another of the same name."""

    text_digest: str
    patient: str
    metadata: Mapping[str, str]
    distinction: str

    @classmethod
    def of(cls, record: Record) -> "Identity":
        return cls(_digest(record.text), record.patient, record.metadata, record.distinction)

    def differs_from(self, other: "Identity") -> bool:
        """Compare two identities. A file may lack a field, so only two known values can differ."""
        pairs = [(self.patient, other.patient), (self.distinction, other.distinction)]
        pairs += [(value, other.metadata.get(key, "")) for key, value in self.metadata.items()]
        return self.text_digest != other.text_digest or any(
            ours and theirs and ours != theirs for ours, theirs in pairs
        )


class RecordNames:
    """Remembers the name that each record of some files got, and makes names that are free."""

    def __init__(self, taken: Container[str]) -> None:
        self._taken = taken
        self._given: defaultdict[tuple[str, str], list[tuple[Identity, str]]] = defaultdict(list)

    def given_to(self, name: str, identity: Identity) -> str:
        """Return the name that this record got when it came before, or an empty name."""
        earlier = self._given.get((name, identity.text_digest), ())
        return next((given for other, given in earlier if not identity.differs_from(other)), "")

    def note(self, name: str, identity: Identity, given: str) -> None:
        self._given[name, identity.text_digest].append((identity, given))

    def free_name(self, name: str, identity: Identity) -> str:
        """Return the record's own name if it is free, and otherwise that name with a hash."""
        free, digest = name, identity.text_digest
        count = len(self._given.get((name, digest), ()))
        while free in self._taken:
            free, digest = f"{name}~{digest[:8]}", _digest(f"{digest} {count}")
        return free


def distinct(records: Iterable[Record]) -> Iterator[Record]:
    """Yield each record once, and rename a different record whose name is taken."""
    taken: set[str] = set()
    names = RecordNames(taken)
    for record in records:
        identity = Identity.of(record)
        if not names.given_to(record.name, identity):
            name = names.free_name(record.name, identity)
            names.note(record.name, identity, name)
            taken.add(name)
            yield record if name == record.name else replace(record, name=name)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
