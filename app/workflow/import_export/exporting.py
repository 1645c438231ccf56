"""Write a project's gold labels to files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import reduce
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, exists, select, true

from app.formats import Notice, WriteOptions, WriteResult, write_corpus
from app.formats.core.writing import Losses
from app.workflow.core.gold import HAS_CONFIRMED_WORK, GoldRecord, gold_records
from app.workflow.core.link_versions import LINK_LAYERS
from app.workflow.core.people import Annotator, Role, annotator_named
from app.workflow.core.project import Project
from app.workflow.identifiers.deidentifier import Deidentification
from app.workflow.identifiers.presence import admitted, identifier_warning
from app.workflow.import_export.deidentify import Privacy, Redactor
from app.workflow.import_export.own_exports import export_origin
from app.workflow.import_export.passages import cut_passages
from app.workflow.import_export.splitting import SplitMember, SplitPlan, draw_split
from cner.store.labels import load_labels, load_relation_types
from cner_model.text import (
    CnerError,
    Fragment,
    Fragments,
    Message,
    Progress,
    Record,
    Split,
    no_progress,
)
from cner_model.text.spans import canonical, merged, without
from db.bulk import batches
from db.tables.corpus import annotators, records, sentences
from db.tables.labelling import confirmations, confirmed_sentences

_IDS_IN_A_QUERY = 2000


@dataclass(frozen=True, slots=True)
class ExportSelection:
    """Which records to export, and whose labels."""

    everything: bool = False
    """Include records without confirmed work, and people's entities in unconfirmed sentences."""
    annotator: str | None = None
    """The name of the person whose labels are exported in place of the gold."""
    names: tuple[str, ...] = ()
    """Record names, in which `*` and `?` stand for any characters."""
    split: Split | None = None
    """Export only this split. Dev includes the records that the project drew at random."""
    finished: bool = False
    """Export only the records that are wholly confirmed."""


@dataclass(frozen=True, slots=True)
class ExportRequest:
    """What to export, where and how."""

    out: Path
    options: WriteOptions = field(default_factory=WriteOptions)
    """Its language is replaced by the project's."""
    choice: ExportSelection = field(default_factory=ExportSelection)
    privacy: Privacy = field(default_factory=Privacy)
    new_split: SplitPlan | None = None


def export_records(
    project: Project, request: ExportRequest, progress: Progress = no_progress
) -> WriteResult:
    """Write the selected records, and report what the files could not hold."""
    choice, losses = request.choice, Losses()
    if choice.everything and choice.finished:
        raise CnerError("Choose either all records (--all) or the finished ones (--finished).")
    with project.read() as connection:
        annotator = _annotator(connection, choice)
        members = _chosen(connection, choice, annotator)
        origin = export_origin(connection)
        labels, types = load_labels(connection), load_relation_types(connection)
        examples = {} if annotator and annotator.is_person else _example_records(connection)
    if not members and (choice.names or choice.split):
        raise CnerError("No record fits that choice, so nothing was exported.")
    members, left_out = _checked(project, members, request.privacy.deidentify)
    redactor = Redactor(project, request.privacy, members, progress)
    labels = redactor.labels(labels)
    splits = draw_split(members.values(), request.new_split) if request.new_split else {}

    def prepared() -> Iterator[Record]:
        for done, gold in enumerate(_gold(project, members, annotator, choice.everything)):
            progress(Message("Writing files"), done, len(members))
            member = members[gold.id]
            split = splits.get(member.name, member.split)
            record = (
                gold.record if split == gold.record.split else replace(gold.record, split=split)
            )
            record, moves = redactor.redacted(gold.id, record)
            if member.dev_ranges:
                member = member._replace(dev_ranges=moves.fragments(member.dev_ranges))
            _note_left_out(gold, record.name, losses)
            if examples.get(gold.id) is False:
                losses.warn(
                    Message("Some records are partly model-labelled examples"),
                    record.name,
                    Message("Check their labels before you use them as a person's work."),
                )
            parts = list(_parts(record, member, request, losses))
            _note_cut_relations(record, parts, losses)
            for part in parts:
                is_example = examples.get(gold.id) and part.wholly_confirmed
                yield replace(part, model_labelled=True) if is_example else part

    options = replace(
        request.options,
        origin=origin,
        language=project.language,
        folder_per_split=bool(splits),
        relation_types=redactor.relation_types(types),
    )
    written = write_corpus(prepared(), labels, request.out, options, losses, redactor.check)
    written = replace(written, caveats=(*left_out, *redactor.notices(), *written.caveats))
    if members or choice.everything:
        return written
    hint = (
        Message("No record is finished yet. Export the confirmed work, or finish some records.")
        if choice.finished
        else Message(
            "No record has confirmed work yet. Confirm some, or export all records (--all)."
        )
    )
    return replace(written, caveats=(Notice(hint, needs_attention=True),))


def export_warning(
    project: Project, request: ExportRequest, progress: Progress = no_progress
) -> Message | None:
    """Return what to say first if the export would write identifiers as they are."""
    if request.privacy.deidentify:
        return None
    return identifier_warning(project, chosen_ids(project, request.choice), progress)


def chosen_ids(project: Project, choice: ExportSelection) -> list[str]:
    with project.read() as connection:
        return list(_chosen(connection, choice, _annotator(connection, choice)))


def count_chosen(project: Project, choice: ExportSelection) -> int:
    return len(chosen_ids(project, choice))


def _checked(
    project: Project, members: dict[str, SplitMember], how: Deidentification | None
) -> tuple[dict[str, SplitMember], list[Notice]]:
    """Return the records that may be written, and what to say of the unchecked ones."""
    if how is None:
        return members, []
    with project.read() as connection:
        kept, notices = admitted(connection, members, how)
    return {key: members[key] for key in kept}, notices


def _parts(
    record: Record, member: SplitMember, request: ExportRequest, losses: Losses
) -> Iterator[Record]:
    """Yield the record whole, or as passages if only some of its text is to be exported."""
    choice, whole = request.choice, (Fragment(0, len(record.text)),)
    is_whole = choice.everything or record.wholly_confirmed
    if choice.finished and not is_whole:
        return
    if request.privacy.masked_labels and choice.everything and not record.wholly_confirmed:
        what = Message("Names may remain unmasked in the unconfirmed text of some records")
        losses.warn(
            what,
            record.name,
            Message("Read them before you share the export, or export only the confirmed text."),
        )
    wanted = whole if is_whole else canonical(record.text, record.confirmed)
    if wanted and not is_whole:
        losses.warn(
            Message("Partly confirmed records were written as passages of their confirmed text"),
            record.name,
            Message("To export them whole, confirm the rest of them first."),
        )
    if not (member.dev_ranges and (choice.split or request.new_split)):
        yield from [record] if is_whole else cut_passages(record, wanted)
        return
    rest = reduce(without, member.dev_ranges, wanted)
    if choice.split in (None, "train"):
        yield from cut_passages(record, canonical(record.text, rest))
    if choice.split in (None, "dev"):
        dev = canonical(record.text, reduce(without, rest, wanted))
        yield from cut_passages(replace(record, split="dev"), dev)


def _annotator(connection: Connection, choice: ExportSelection) -> Annotator | None:
    return None if choice.annotator is None else annotator_named(connection, choice.annotator)


def _chosen(
    connection: Connection, choice: ExportSelection, annotator: Annotator | None
) -> dict[str, SplitMember]:
    where: list[ColumnElement[bool]] = []
    if not choice.everything and annotator:
        where.append(HAS_CONFIRMED_WORK.where(confirmations.c.annotator_id == annotator.id))
    elif not choice.everything:
        where.append(HAS_CONFIRMED_WORK)
    if choice.finished:
        by = (confirmed_sentences.c.annotator_id == annotator.id) if annotator else true()
        is_done = exists().where(confirmed_sentences.c.sentence_id == sentences.c.id, by)
        where.append(~exists().where(sentences.c.record_id == records.c.id, ~is_done))
    columns = (records.c.id, records.c.name, records.c.patient, records.c.split)
    rows = connection.execute(select(*columns).where(*where).order_by(records.c.position)).all()
    exact = set(choice.names)
    patterns = [name.replace("[", "[[]") for name in exact if "*" in name or "?" in name]
    drawn = _drawn_for_dev(connection)
    members = {
        key: SplitMember(name, patient, *drawn.get(key, (split, ())))
        for key, name, patient, split in rows
        if not exact or name in exact or any(fnmatchcase(name, one) for one in patterns)
    }
    return {key: one for key, one in members.items() if one.has_text_in(choice.split)}


def _drawn_for_dev(connection: Connection) -> dict[str, tuple[Split | None, Fragments]]:
    """Return, by record id, "dev" if the whole record was drawn, or else the drawn sentences."""
    drawn = select(sentences.c.record_id).join(records)
    drawn = drawn.where(sentences.c.split == "dev", records.c.split.is_(None)).correlate(None)
    rows = connection.execute(
        select(sentences.c.record_id, sentences.c.start, sentences.c.end, sentences.c.split).where(
            sentences.c.record_id.in_(drawn)
        )
    ).all()
    mixed = {row.record_id for row in rows if row.split != "dev"}
    spans = defaultdict(list)
    for row in rows:
        if row.split == "dev":
            spans[row.record_id].append((row.start, row.end))
    return {
        key: (None, merged(found)) if key in mixed else ("dev", ()) for key, found in spans.items()
    }


def _gold(
    project: Project, ids: Iterable[str], annotator: Annotator | None, drafts: bool
) -> Iterator[GoldRecord]:
    for batch in batches(ids, _IDS_IN_A_QUERY):
        yield from gold_records(
            project,
            records.c.id.in_(batch),
            annotator=annotator,
            drafts=drafts,
            by_sentence=False,
            with_open_layers=True,
        )


def _example_records(connection: Connection) -> dict[str, bool]:
    """Map the id of each model-labelled record to whether no person has confirmed any of it."""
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


def _note_cut_relations(record: Record, parts: Sequence[Record], losses: Losses) -> None:
    """Report the relations that lead out of the passages that were written."""
    if not record.links or [part.text for part in parts] == [record.text]:
        return
    written = {link.id for part in parts for link in part.links}
    words = {one.id: one.surface(part.text) for part in parts for one in part.entities}
    for link in record.links:
        inside = [words[target] for _, target in link.arguments if target in words]
        if inside and link.id not in written:
            losses.warn(
                Message("Relations were left out because their other end is not in the passage"),
                f"{record.name}: {link.type} {inside[0]}",
                Message("Confirm both sentences, and export them in the same split."),
            )


def _note_left_out(gold: GoldRecord, name: str, losses: Losses) -> None:
    if gold.waiting:
        losses.warn(
            Message(
                "The labels of some records were left out because the second annotator has "
                "not finished them"
            ),
            name,
            Message("Export again when both have finished."),
        )
    disputed = {layer.name for layer, _ in gold.disputed_layers}
    for layer in LINK_LAYERS:
        if layer.name in gold.record.open_layers and layer.name not in disputed:
            losses.warn(
                Message("{layer} are not yet confirmed in some records", layer=layer.title),
                name,
                Message("Other tools will take them as complete. Confirm them and export again."),
            )
    remedy = Message("Adjudicate them and export again.")
    for start, end in gold.disputed:
        what = Message("The labels of sentences in open dispute were left out")
        losses.warn(what, f"{name}: {start}-{end}", remedy)
    for layer, (start, end) in gold.disputed_layers:
        what = Message("{layer} in open dispute were left out", layer=layer.title)
        losses.warn(what, f"{name}: {start}-{end}", remedy)
