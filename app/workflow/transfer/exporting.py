"""Write a project's settled work to files."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, exists, func, select

from app.formats import WriteOptions, Written, write_corpus
from app.formats.writing import Losses
from app.workflow.gold import HAS_CONFIRMED_WORK, GoldRecord, gold_records
from app.workflow.labels import load_labels
from app.workflow.people import Annotator, Role, annotator_named
from app.workflow.project import Project
from app.workflow.transfer.finished_records import finished_records
from app.workflow.transfer.identifiers import Privacy, Redactor
from app.workflow.transfer.splitting import Member, SplitPlan, draw_split
from cner_model.text import CnerError, Message, Progress, Record, Split, unwatched
from db.bulk import batches
from db.tables.corpus import annotators, records
from db.tables.labelling import confirmations

_RECORDS_PER_READ = 120


@dataclass(frozen=True, slots=True)
class Choice:
    """Which records, and whose labels."""

    everything: bool = False
    """Also records without confirmed work, and people's entities in unconfirmed sentences."""
    annotator: str | None = None
    """That person's labels in place of the settled ones."""
    names: tuple[str, ...] = ()
    """Record names, in which `*` and `?` stand for any characters."""
    split: Split | None = None
    """A record without a split counts as train."""


@dataclass(frozen=True, slots=True)
class ExportRequest:
    out: Path
    options: WriteOptions = field(default_factory=WriteOptions)
    """Its language is replaced by the project's."""
    choice: Choice = field(default_factory=Choice)
    privacy: Privacy = field(default_factory=Privacy)
    new_split: SplitPlan | None = None


def export_records(
    project: Project, request: ExportRequest, progress: Progress = unwatched
) -> Written:
    path = project.location.path
    if path and request.out.is_file() and request.out.samefile(path):
        raise CnerError("{out} is the project itself. Choose another name.", out=request.out)
    choice, losses = request.choice, Losses()
    with project.read() as connection:
        labels = load_labels(connection)
        annotator = _annotator(connection, choice)
        members = _chosen(connection, choice, annotator)
        redactor = Redactor(connection, request.privacy, losses)
        examples = {} if annotator and annotator.is_person else _example_records(connection)
    if not members and (choice.names or choice.split):
        raise CnerError("No record fits that choice, so nothing was exported.")
    splits = draw_split(members.values(), request.new_split) if request.new_split else {}

    def prepared() -> Iterator[Record]:
        for done, gold in enumerate(_gold(project, members, annotator, choice.everything)):
            progress(Message("Writing files"), done, len(members))
            record = gold.record
            if record.name in splits:
                record = replace(record, split=splits[record.name])
            record = redactor.redacted(gold.id, record)
            _note_left_out(gold, record.name, losses)
            if examples.get(gold.id) and record.wholly_confirmed:
                record = replace(record, model_labelled=True)
            elif gold.id in examples:
                losses.note(Message("Records that are partly model-labelled examples"), record.name)
            if choice.everything or record.confirmed:
                yield record

    options = replace(request.options, language=project.language, folder_a_split=bool(splits))
    written = write_corpus(prepared(), labels, request.out, options, losses)
    if members or choice.everything:
        return written
    hint = Message("No record has confirmed work yet. Confirm some, or export all records (--all).")
    return replace(written, caveats=(hint,))


def count_chosen(project: Project, choice: Choice) -> int:
    with project.read() as connection:
        return len(_chosen(connection, choice, _annotator(connection, choice)))


def _annotator(connection: Connection, choice: Choice) -> Annotator | None:
    return None if choice.annotator is None else annotator_named(connection, choice.annotator)


def _chosen(
    connection: Connection, choice: Choice, annotator: Annotator | None
) -> dict[str, Member]:
    where: list[ColumnElement[bool]] = []
    if not choice.everything and annotator:
        where.append(HAS_CONFIRMED_WORK.where(confirmations.c.annotator_id == annotator.id))
    elif not choice.everything:
        where.append(HAS_CONFIRMED_WORK)
    if choice.split:
        where.append(func.coalesce(records.c.split, "train") == choice.split)
    columns = (records.c.id, records.c.name, records.c.patient, records.c.split)
    rows = connection.execute(select(*columns).where(*where).order_by(records.c.position))
    exact = set(choice.names)
    patterns = [name.replace("[", "[[]") for name in exact if "*" in name or "?" in name]
    return {
        row.id: Member(row.name, row.patient, row.split)
        for row in rows
        if not exact or row.name in exact or any(fnmatchcase(row.name, one) for one in patterns)
    }


def _gold(
    project: Project, ids: Iterable[str], annotator: Annotator | None, drafts: bool
) -> Iterator[GoldRecord]:
    for batch in batches(ids, _RECORDS_PER_READ):
        with project.read() as connection:
            finished = finished_records(connection, batch, annotator)
        golds = {key: GoldRecord(key, record, (), (), False) for key, record in finished.items()}
        if others := [key for key in batch if key not in golds]:
            settled = gold_records(
                project, records.c.id.in_(others), annotator=annotator, drafts=drafts
            )
            golds |= {gold.id: gold for gold in settled}
        # A colleague may purge a record meanwhile.
        yield from (golds[key] for key in batch if key in golds)


def _example_records(connection: Connection) -> dict[str, bool]:
    """The records that a model labelled as examples, and whether no person has joined in."""
    models = select(annotators.c.id).where(annotators.c.role == Role.MODEL.value)
    if connection.scalar(models.limit(1)) is None:
        return {}
    other = confirmations.alias()
    touched = exists().where(
        other.c.record_id == confirmations.c.record_id, other.c.annotator_id.not_in(models)
    )
    rows = connection.execute(
        select(confirmations.c.record_id, ~touched).where(confirmations.c.annotator_id.in_(models))
    )
    return {record_id: bool(untouched) for record_id, untouched in rows}


def _note_left_out(gold: GoldRecord, name: str, losses: Losses) -> None:
    if gold.waiting:
        losses.note(Message("Records whose labels wait for the second annotator"), name)
    for start, end in gold.disputed:
        what = Message("Sentences in open dispute, whose labels were left out")
        losses.note(what, f"{name}: {start}-{end}")
