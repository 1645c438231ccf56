"""Tell whether two records are the same, and name those that are not."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from cner_model.text import Record


@dataclass(frozen=True, slots=True)
class Identity:
    """The facts that distinguish a record from another of the same name."""

    text_digest: str
    patient: str
    metadata: Mapping[str, str]

    @classmethod
    def of(cls, text: str, patient: str, metadata: Mapping[str, str]) -> "Identity":
        return cls(_digest(text), patient, metadata)

    def difference(self, other: "Identity") -> str:
        """Return a digest of how this record differs from the other, or "" if it does not.

        A file may lack the patient or a metadata field, so only two known values can differ.
        """
        if self.text_digest != other.text_digest:
            return self.text_digest
        if self.patient and other.patient and self.patient != other.patient:
            return _digest(f"{self.text_digest} {self.patient}")
        if any(other.metadata.get(key, value) != value for key, value in self.metadata.items()):
            return _digest(f"{self.text_digest} {sorted(self.metadata.items())}")
        return ""


def other_name(name: str, difference: str) -> str:
    """Name a record whose own name is taken. The same record always gets the same name."""
    return f"{name}~{difference[:8]}"


def distinct(records: Iterable[Record]) -> Iterator[Record]:
    """Yield each record once, and rename a different record whose name is taken."""
    seen: dict[str, Identity] = {}
    for record in records:
        name, identity = record.name, Identity.of(record.text, record.patient, record.metadata)
        while name in seen and (difference := identity.difference(seen[name])):
            name = other_name(name, difference)
        if name not in seen:
            seen[name] = identity
            yield record if name == record.name else replace(record, name=name)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
