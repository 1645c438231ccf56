"""Gather mentions into a row for each patient."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from app.workflow.study.assertions import Status, states_assertion
from app.workflow.study.columns import Column, Columns
from app.workflow.study.mentions import Evidence, LabelledRecord, evidence_in
from cner_model.text import Language, Record

PATIENT, RECORDS, CONFLICTS = "patient", "records", "conflicts"
"""The headings of the columns that every table has."""

_BITS = {Status.PRESENT: 1, Status.POSSIBLE: 2, Status.ABSENT: 4}
"""The values of a cell, in the order in which they win a conflict."""


def checksum(record: Record) -> str:
    """Return what identifies a record's text and patient, and reveals neither."""
    content = f"{record.patient}\0{record.text}".encode("utf-8", "surrogatepass")
    return hashlib.sha256(content).hexdigest()[:20]


@dataclass(slots=True)
class Patient:
    """One row of the table."""

    id: str
    records: list[str] = field(default_factory=list)
    """The `checksum` of each."""
    metadata: dict[str, list[str]] = field(default_factory=dict)
    """The distinct values that the patient's records have in each field."""
    mentioned: dict[Column, int] = field(default_factory=dict)
    """The statuses of the mentions in each column, as bits, which keeps large tables small."""

    def value(self, column: Column) -> Status | None:
        bits = self.mentioned.get(column, 0)
        return next((status for status, bit in _BITS.items() if bits & bit), None)

    @property
    def conflicts(self) -> list[Column]:
        """The columns in which one mention denies what another asserts or suspects."""
        return [one for one, bits in self.mentioned.items() if bits > _BITS[Status.ABSENT]]


class PatientTable:
    """The table's cells. Mentions pass through it, and are not kept."""

    def __init__(
        self, language: Language, groups: Mapping[str, Sequence[str]], labels: Collection[str] = ()
    ) -> None:
        """With `labels`, the entities of other labels are left out."""
        self._language, self._labels = language, labels
        self._columns = Columns(groups, (PATIENT, RECORDS, CONFLICTS))
        self._patients: dict[tuple[bool, str], Patient] = {}
        self.fields: dict[str, None] = {}
        """The names of the metadata, in the order in which they were met."""
        self.without_id: list[str] = []
        """The records that have no patient id, and so have a row of their own."""
        self.not_understood: Counter[str] = Counter()

    @property
    def patients(self) -> list[Patient]:
        return list(self._patients.values())

    def add(self, labelled: LabelledRecord) -> Iterator[tuple[Patient, Column, Evidence]]:
        """Enter a record in its patient's row, and yield each mention with each of its columns."""
        record = labelled.record
        name = record.patient or record.name
        patient = self._patients.setdefault((bool(record.patient), name), Patient(name))
        patient.records.append(checksum(record))
        if not record.patient:
            self.without_id.append(record.name)
        for key, value in record.metadata.items():
            self.fields[key] = None
            if value and value not in (values := patient.metadata.setdefault(key, [])):
                values.append(value)
        for evidence in evidence_in(labelled, self._language):
            entity = evidence.entity
            if self._labels and entity.label not in self._labels:
                continue
            if not evidence.is_understood:
                values_given = entity.attributes.items()
                self.not_understood.update(
                    f"{k}={v}" for k, v in values_given if states_assertion(k, v)
                )
            for column in self._columns.of(evidence.term, evidence.concepts):
                column.labels.add(entity.label)
                # Of 皮肤…苍白, only the last fragment can be searched for.
                column.words.add(entity.fragments[-1].of(record.text))
                if bit := _BITS.get(evidence.status):
                    patient.mentioned[column] = patient.mentioned.get(column, 0) | bit
                yield patient, column, evidence

    def counted_columns(self) -> list[Column]:
        """Return the groups in the lead's order, and then the other columns, commonest first."""
        columns = self._columns.all
        for column in columns:
            column.patients.clear()
        for patient in self._patients.values():
            for column in patient.mentioned:
                column.patients[str(patient.value(column))] += 1
        others = sorted(
            (one for one in columns if one.kind != "group"),
            key=lambda one: (-one.patients.total(), one.heading),
        )
        return [*(one for one in columns if one.kind == "group"), *others]
