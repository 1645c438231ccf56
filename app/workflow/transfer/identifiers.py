"""Take names, ids and chosen spans out of records on their way to an export."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection, func, select

from app.formats.problems import listed
from app.formats.writing import Losses
from app.workflow.labels import load_labels
from app.workflow.rows import unpack_fragments
from cner_model.text import CnerError, Fragment, Message, Record
from cner_model.text.spans import merged
from db.tables.corpus import records
from db.tables.labelling import entities

MASK = "*"


@dataclass(frozen=True, slots=True)
class Privacy:
    omit_metadata: bool = False
    """The patient id goes too."""
    rename: bool = False
    """Records and patients get numbers, which stay the same from one export to the next."""
    masked_labels: tuple[str, ...] = ()
    """By id or name."""


class Redactor:
    def __init__(self, connection: Connection, privacy: Privacy, losses: Losses) -> None:
        self._privacy = privacy
        self._losses = losses
        self._spans = _spans_to_mask(connection, privacy.masked_labels)
        self._positions: dict[str, int] = {}
        self._patients: dict[str, int] = {}
        if privacy.rename:
            self._positions = dict(
                connection.execute(select(records.c.id, records.c.position)).all()
            )
            first = select(records.c.patient, func.min(records.c.position)).group_by(
                records.c.patient
            )
            self._patients = dict(connection.execute(first).all())

    def redacted(self, record_id: str, record: Record) -> Record:
        if self._privacy.rename:
            patient = record.patient and f"patient-{self._patients[record.patient]:05}"
            record = replace(
                record, name=f"record-{self._positions[record_id]:05}", patient=patient
            )
        if self._privacy.omit_metadata:
            record = replace(record, metadata={}, patient="")
        if self._privacy.masked_labels and not record.wholly_confirmed:
            what = Message("Records with unconfirmed text, where names may remain unmasked")
            self._losses.note(what, record.name)
        return self._masked(record, self._spans[record_id]) if record_id in self._spans else record

    def _masked(self, record: Record, spans: Sequence[Fragment]) -> Record:
        characters = list(record.text)
        for start, end in merged(spans):
            characters[start:end] = _mask(record.text[start:end])
        text = "".join(characters)
        words = sorted(
            {span.of(record.text).strip() for span in spans} - {""}, key=len, reverse=True
        )
        quoted = re.compile("|".join(map(re.escape, words)))

        def hide(remark: str) -> str:
            return quoted.sub(lambda found: _mask(found[0]), remark)

        if any(len(word) > 1 and (word in text or word in record.name) for word in words):
            what = Message("Records whose masked words remain in the name or in unlabelled text")
            self._losses.note(what, record.name)
        return replace(
            record,
            text=text,
            patient=hide(record.patient),
            entities=tuple(replace(one, note=hide(one.note)) for one in record.entities),
            links=tuple(replace(link, text=hide(link.text)) for link in record.links),
            metadata={key: hide(value) for key, value in record.metadata.items()},
        )


def _mask(text: str) -> str:
    return re.sub(r"\S", MASK, text)


def _spans_to_mask(connection: Connection, wanted: Iterable[str]) -> dict[str, list[Fragment]]:
    """Whoever marked them, confirmed or not: a name in a disputed sentence is still a name."""
    labels = load_labels(connection)
    ids = {label.name: label.id for label in labels} | {label.id: label.id for label in labels}
    spans: dict[str, list[Fragment]] = defaultdict(list)
    for name in wanted:
        if name not in ids:
            raise CnerError(
                "There is no label “{name}”. Choose from: {names}.",
                name=name,
                names=listed([label.id for label in labels], 30),
            )
        marked = select(entities.c.record_id, entities.c.fragments).where(
            entities.c.label_id == ids[name]
        )
        for record_id, fragments in connection.execute(marked):
            spans[record_id].extend(unpack_fragments(fragments))
    return spans
