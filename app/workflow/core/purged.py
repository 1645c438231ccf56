"""Remember which texts were purged, so that a restore or an import does not bring them back."""

import hashlib
import html
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sqlalchemy import Connection, select

from cner_model.text import Language
from cner_model.text.sentences import split_sentences
from db.bulk import batches, insert_all
from db.tables.corpus import purged_texts


class Fingerprint(NamedTuple):
    """Digests that identify a record's text and patient without revealing either."""

    text_digest: str
    patient_digest: str
    """Empty for a record without a patient."""

    @classmethod
    def of(cls, text: str, patient: str = "") -> "Fingerprint":
        # A file that is saved again may change its line ends, spacing, letters and HTML escapes.
        text = html.unescape(html.unescape(text))
        letters = "".join(unicodedata.normalize("NFKC", text).replace("\ufeff", "").split())
        return cls(_digest(letters), patient and _digest(f"{patient} {letters}"))


class PurgedTexts:
    """A set of fingerprints. The same text under another patient's id is another record."""

    def __init__(self, fingerprints: Iterable[Fingerprint] = ()) -> None:
        self._patients: defaultdict[str, set[str]] = defaultdict(set)
        for text_digest, patient_digest in fingerprints:
            self._patients[text_digest].add(patient_digest)

    @classmethod
    def read(cls, connection: Connection) -> "PurgedTexts":
        return cls(map(Fingerprint._make, connection.execute(select(purged_texts))))

    def __iter__(self) -> Iterator[Fingerprint]:
        for text_digest, patients in self._patients.items():
            yield from (Fingerprint(text_digest, patient) for patient in patients)

    def __bool__(self) -> bool:
        return bool(self._patients)

    def add(self, text: str, patient: str) -> None:
        text_digest, patient_digest = Fingerprint.of(text, patient)
        self._patients[text_digest].add(patient_digest)

    def add_sentences(self, name: str, text: str, language: Language) -> None:
        """Add each sentence together with its record's name, to recognise exported passages."""
        for span in split_sentences(text, language):
            self.add(f"{name}@{span.of(text)}", "")

    def contains_passage(self, name: str, text: str, language: Language) -> bool:
        """Return whether the text has a sentence of the purged record with that name."""
        spans = split_sentences(text, language)
        return any(self.contains(f"{name}@{span.of(text)}", "") for span in spans)

    def contains(self, text: str, patient: str) -> bool:
        """Return whether the text was purged. Without a patient id, the text alone decides."""
        if not self:
            return False
        text_digest, patient_digest = Fingerprint.of(text, patient)
        patients = self._patients.get(text_digest, set())
        return bool(patients) and (not patient or bool(patients & {"", patient_digest}))

    def store(self, connection: Connection) -> None:
        """Add these to the fingerprints that the project has."""
        new = set(self) - set(self.read(connection))
        insert_all(connection, purged_texts, (one._asdict() for one in new))

    def forget(self, connection: Connection) -> None:
        """Remove these texts from the project's fingerprints."""
        for some in batches(self._patients, 500):
            connection.execute(purged_texts.delete().where(purged_texts.c.text_digest.in_(some)))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()
