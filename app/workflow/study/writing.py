"""Write the table of patients, with its evidence, from a project's records or from files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path

from app.formats import Notice, ReadOptions
from app.workflow.core.project import Project
from app.workflow.import_export.summaries import Summary
from app.workflow.prediction.files import run_notices
from app.workflow.prediction.notes import read_notes
from app.workflow.prediction.run import Models, Run
from app.workflow.study.assertions import Status
from app.workflow.study.columns import Column
from app.workflow.study.mentions import Evidence, LabelledRecord
from app.workflow.study.project_records import labelled_records
from app.workflow.study.sheets import (
    SHEET_COLUMNS,
    AddRow,
    Value,
    check_table_file,
    is_csv,
    writing_sheets,
)
from app.workflow.study.table import CONFLICTS, PATIENT, RECORDS, Patient, PatientTable
from cner_model.text import CnerError, Label, Message, Progress, Record, no_progress

_SHEETS = _PATIENTS, _EVIDENCE, _COLUMNS = "Patients", "Evidence", "Columns"
_EVIDENCE_HEADINGS = (
    *(PATIENT, "column", "assertion", "mention", "label", "sentence"),
    *("record", "start", "end", "confidence", "confirmed"),
)
_VALUES = (Status.PRESENT, Status.POSSIBLE, Status.ABSENT)


@dataclass(frozen=True, slots=True)
class TableRequest:
    """Which notes and concepts a table covers, and where it is written."""

    out: Path
    paths: Sequence[Path] = ()
    """The files of the notes. Without any, the table covers the project's records."""
    reading: ReadOptions = field(default_factory=ReadOptions)
    groups: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Groups besides those that are stored with the models."""
    labels: Sequence[str] = ()
    """The ids or names of the labels to cover. Without any, it covers all."""
    least_patients: int = 1
    """A code or term that fewer patients mention gets no column."""
    overwrite: bool = False


@dataclass(frozen=True, slots=True)
class WrittenTable:
    request: TableRequest
    summary: Summary
    patients: Sequence[Patient]
    columns: Sequence[Column]


def write_table(
    project: Project | None, models: Models, request: TableRequest, progress: Progress = no_progress
) -> WrittenTable:
    """Label the notes, and write the table. A run that was stopped resumes."""
    file, out = models.file, request.out
    check_table_file(out, _SHEETS, request.overwrite)
    labels = {_label_named(name, file.labels) for name in request.labels}
    table = PatientTable(file.language, {**file.groups, **request.groups}, labels)
    run, reading = Run(models, out, progress), replace(request.reading, text_only=True)
    with (
        read_notes(request.paths, reading, file, out, progress)
        if request.paths
        else nullcontext() as notes
    ):
        if notes:
            records: Iterable[LabelledRecord] = map(
                LabelledRecord, run.label(notes, notes.characters)
            )
        elif project:
            records = labelled_records(project, run)
        else:
            raise CnerError("A model file holds no records. Name the files of the notes after it.")
        with writing_sheets(out, _SHEETS, request.overwrite) as sheets:
            sheets[_EVIDENCE](_EVIDENCE_HEADINGS)
            for labelled in records:
                for found in table.add(labelled):
                    sheets[_EVIDENCE](_evidence_row(labelled.record, *found))
            if not table.patients:
                raise CnerError("The project has no records. Import some, or name their files.")
            columns = table.counted_columns()
            wanted = [one for one in columns if _is_wanted(one, request)]
            shown = wanted if is_csv(out) else wanted[: SHEET_COLUMNS - 3 - len(table.fields)]
            _write_patients(sheets[_PATIENTS], table, shown, progress)
            _write_columns(sheets[_COLUMNS], columns, shown)
            progress(Message("Saving"), 0, 0)
    run.finish()
    headline = Message(
        "Wrote the table to {out}. Patients: {patients:,}. Concepts: {concepts:,}.",
        out=out,
        patients=len(table.patients),
        concepts=len(shown),
    )
    notices = [
        *_notices(table, models, columns, wanted[len(shown) :]),
        *run_notices(models, run, notes),
    ]
    summary = Summary(headline, notices, notes.findings.problems if notes else ())
    return WrittenTable(request, summary, table.patients, shown)


def _label_named(name: str, labels: Sequence[Label]) -> str:
    for label in labels:
        if name in (label.id, label.name):
            return label.id
    raise CnerError(
        "There is no label “{name}”. Choose from: {names}.",
        name=name,
        names=", ".join(label.id for label in labels),
    )


def _is_wanted(column: Column, request: TableRequest) -> bool:
    return column.kind == "group" or column.patients.total() >= request.least_patients


def _evidence_row(record: Record, patient: Patient, column: Column, found: Evidence) -> list[Value]:
    entity = found.entity
    return [
        *(
            patient.id,
            column.heading,
            found.status.value,
            entity.surface(record.text),
            entity.label,
        ),
        *(found.sentence.of(record.text).strip(), record.name, entity.start, entity.end),
        None if entity.confidence is None else round(entity.confidence, 3),
        "yes" if found.is_confirmed else "no",
    ]


def _write_patients(
    add_row: AddRow, table: PatientTable, columns: Sequence[Column], progress: Progress
) -> None:
    taken = {PATIENT, RECORDS, CONFLICTS, *(column.heading for column in columns)}
    fields = [f"{name} (metadata)" if name in taken else name for name in table.fields]
    add_row([PATIENT, *fields, RECORDS, CONFLICTS, *(column.heading for column in columns)])
    places, patients = {column: place for place, column in enumerate(columns)}, table.patients
    for done, patient in enumerate(patients):
        progress(Message("Writing the table"), done, len(patients))
        cells: list[Value] = [None] * len(columns)
        for column in patient.mentioned.keys() & places:
            cells[places[column]] = str(patient.value(column))
        metadata = ("; ".join(patient.metadata.get(name, ())) for name in table.fields)
        conflicts = "; ".join(one.heading for one in patient.conflicts if one in places)
        add_row([patient.id, *metadata, len(patient.records), conflicts, *cells])


def _write_columns(add_row: AddRow, columns: Sequence[Column], shown: Sequence[Column]) -> None:
    add_row(["column", "kind", "labels", *map(str, _VALUES), "in the table"])
    in_table = set(shown)
    for one in columns:
        counts = (one.patients[value] for value in _VALUES)
        is_shown = "yes" if one in in_table else "no"
        add_row([one.heading, one.kind, "; ".join(sorted(one.labels)), *counts, is_shown])


def _notices(
    table: PatientTable, models: Models, columns: Sequence[Column], cut: Sequence[Column]
) -> Iterator[Notice]:
    if "entities" not in models.file.models:
        yield Notice(
            Message("There is no model yet, so the table holds only what people have marked."),
            needs_attention=True,
            remedy=Message("An empty cell may stand for text that nobody has read. Train first."),
        )
    empty = [one.heading for one in columns if one.kind == "group" and not one.labels]
    for names, what, remedy in (
        (
            table.without_id,
            Message("Records without a patient id have a row each"),
            Message("To join a patient's records, choose the column of patient ids."),
        ),
        (
            list(table.not_understood),
            Message("Assertions that are not understood count as possible"),
            Message("Rename them as present, absent, possible, conditional or family."),
        ),
        (
            empty,
            Message("No mention belongs to some groups"),
            Message("Check the spelling of their terms and codes."),
        ),
        (
            [column.heading for column in cut],
            Message("The rarest concepts did not fit in a sheet"),
            Message("They are in the evidence. A .csv file holds every column."),
        ),
    ):
        if names:
            yield Notice(what, names, len(names), needs_attention=True, remedy=remedy)
    if conflicts := sum(len(patient.conflicts) for patient in table.patients):
        yield Notice(
            Message(
                "Cells whose mentions conflict: {n:,}. Present wins over possible, and possible "
                "over absent. The column “conflicts” names them.",
                n=conflicts,
            )
        )
    yield Notice(
        Message("The table holds patient ids and sentences. It is as confidential as the notes.")
    )
