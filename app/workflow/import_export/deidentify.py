"""Remove names, ids and the words of chosen labels from records before they are exported."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection, func, select

from app.formats.core.problems import listed
from app.workflow.core.rows import unpack_fragments
from app.workflow.import_export.masking import MASK, Masker, fold
from cner.store.labels import load_labels
from cner_model.text import Attribute, CnerError, Fragment, Label, Record
from cner_model.text.spans import trimmed
from db.bulk import batches
from db.tables.corpus import dictionary, records
from db.tables.labelling import entities, suggestions


@dataclass(frozen=True, slots=True)
class Privacy:
    """What an export must leave out or mask."""

    omit_metadata: bool = False
    """Leave out the metadata and the patient id."""
    rename: bool = False
    """Records and patients get numbers, which stay the same from one export to the next."""
    masked_labels: tuple[str, ...] = ()
    """The labels whose words are masked, by id or name."""


class Redactor:
    """Applies an export's `Privacy` settings to its records and labels."""

    def __init__(self, connection: Connection, privacy: Privacy) -> None:
        self._privacy = privacy
        label_ids = _label_ids(connection, privacy.masked_labels)
        self._spans = _labelled_spans(connection, label_ids)
        self._masker = _masker_for(connection, label_ids, self._spans) if label_ids else None
        self._positions: dict[str, int] = {}
        self._patients: dict[str, int] = {}
        if privacy != Privacy():
            self._positions = dict(
                connection.execute(select(records.c.id, records.c.position)).all()
            )
            first = select(records.c.patient, func.min(records.c.position)).group_by(
                records.c.patient
            )
            self._patients = dict(connection.execute(first).all())

    def labels(self, labels: Iterable[Label]) -> list[Label]:
        """Mask the labels' attribute values, which an export lists in its configuration."""
        if self._masker is None:
            return list(labels)
        hide = self._masker.masked
        return [
            replace(
                label,
                attributes=tuple(
                    Attribute(hide(one.name), tuple(dict.fromkeys(map(hide, one.values))))
                    for one in label.attributes
                ),
            )
            for label in labels
        ]

    def redacted(self, record_id: str, record: Record) -> Record:
        masked = self._masked(record, self._spans.get(record_id, []))
        # Masking would give different records or patients the same name.
        names_patient = self._privacy.omit_metadata and _is_named_after_patient(record)
        if self._privacy.rename or names_patient or masked.name != record.name:
            masked = replace(masked, name=f"record-{self._positions[record_id]:05}")
        if record.patient and (self._privacy.rename or masked.patient != record.patient):
            masked = replace(masked, patient=f"patient-{self._patients[record.patient]:05}")
        return replace(masked, metadata={}, patient="") if self._privacy.omit_metadata else masked

    def _masked(self, record: Record, spans: Sequence[Fragment]) -> Record:
        if self._masker is None:
            return record
        everywhere = self._masker
        lone = Masker(word for span in spans if len(fold(word := span.of(record.text))) == 1)

        def hide(text: str, also: Sequence[Fragment] = ()) -> str:
            both = everywhere.masked(text, also), lone.masked(text)
            return both[0] if both[1] == text else "".join(map(_either_masked, *both))

        def hide_all(values: Mapping[str, str]) -> dict[str, str]:
            return {hide(key): hide(value) for key, value in values.items()}

        return replace(
            record,
            name=hide(record.name),
            text=hide(record.text, spans),
            patient=hide(record.patient),
            entities=tuple(
                replace(one, note=hide(one.note), attributes=hide_all(one.attributes))
                for one in record.entities
            ),
            links=tuple(
                replace(link, type=hide(link.type), value=hide(link.value), text=hide(link.text))
                for link in record.links
            ),
            sections=tuple(one._replace(name=hide(one.name)) for one in record.sections),
            metadata=hide_all(record.metadata),
        )


def _is_named_after_patient(record: Record) -> bool:
    alone = rf"(?<![0-9A-Za-z]){re.escape(record.patient)}(?![0-9A-Za-z])"
    return bool(record.patient and re.search(alone, record.name))


def _either_masked(first: str, second: str) -> str:
    return MASK if MASK in (first, second) else first


def _label_ids(connection: Connection, wanted: Iterable[str]) -> list[str]:
    labels = load_labels(connection)
    ids = {label.name: label.id for label in labels} | {label.id: label.id for label in labels}
    for name in wanted:
        if name not in ids:
            raise CnerError(
                "There is no label “{name}”. Choose from: {names}.",
                name=name,
                names=listed([label.id for label in labels], 30),
            )
    return [ids[name] for name in wanted]


def _labelled_spans(connection: Connection, label_ids: Sequence[str]) -> dict[str, list[Fragment]]:
    """Return the spans by record id, whoever labelled them: a disputed name is still a name."""
    spans: dict[str, list[Fragment]] = defaultdict(list)
    for table in (entities, suggestions) if label_ids else ():
        labelled = select(table.c.record_id, table.c.fragments).where(
            table.c.label_id.in_(label_ids)
        )
        for record_id, fragments in connection.execute(labelled):
            spans[record_id].extend(unpack_fragments(fragments))
    return spans


def _masker_for(
    connection: Connection, label_ids: Sequence[str], spans: Mapping[str, Sequence[Fragment]]
) -> Masker:
    """Collect the words to mask in every record: the labelled ones, and those in the dictionary.

    A lone character, such as the surname in 张先生, is also part of clinical words such as 扩张.
    In other records it is masked only beside the neighbours that it had.
    """
    listed_terms = select(dictionary.c.term).where(dictionary.c.label_id.in_(label_ids))
    words = {term for term in connection.scalars(listed_terms) if len(fold(term)) > 1}
    phrases = set()
    for ids in batches(spans, 500):
        texts = select(records.c.id, records.c.text).where(records.c.id.in_(ids))
        for record_id, text in connection.execute(texts):
            for start, end in (trimmed(text, span) for span in spans[record_id]):
                if len(fold(text[start:end])) > 1:
                    words.add(text[start:end])
                    continue
                for first, offset in ((start - 1, 1), (start, 0)):
                    phrase = text[first : first + 2] if first >= 0 else ""
                    if phrase.isalnum() and len(fold(phrase)) == 2:
                        phrases.add((phrase, offset))
    return Masker(words, phrases)
