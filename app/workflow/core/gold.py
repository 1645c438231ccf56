"""Read records with their gold annotations, for training and export."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from sqlalchemy import ColumnElement, Connection, exists, select

from app.workflow.core.annotation_rows import LayerRow, record_with_rows
from app.workflow.core.annotator_versions import SentenceVersions
from app.workflow.core.assistance import Assistance
from app.workflow.core.coverage import CONFIRMS_ENTITIES
from app.workflow.core.layers import ENTITIES, Layer
from app.workflow.core.layers_in_use import LayerSettings
from app.workflow.core.link_versions import LINK_LAYERS
from app.workflow.core.people import Annotator
from app.workflow.core.project import Project
from app.workflow.core.record_versions import RecordVersions
from app.workflow.core.rows import AnyRow, Sentence, Values, entity_of
from cner_model.text import Entity, Fragment, Fragments, Record, Section
from cner_model.text.records import in_reading_order
from cner_model.text.spans import canonical, trimmed
from db.tables.corpus import records
from db.tables.labelling import confirmations

HAS_CONFIRMED_WORK = exists().where(confirmations.c.record_id == records.c.id, CONFIRMS_ENTITIES)

_FEWEST_RECORDS, _MOST_RECORDS = 60, 300
_CHARACTERS_PER_READ = 10_000
"""Short records are read in larger numbers, or the queries would take longer than their rows."""


@dataclass(frozen=True, slots=True)
class GoldRecord:
    """A record with its gold annotations, and what was left out of them."""

    id: str
    record: Record
    """Its links may name entities that have since been deleted."""
    sentences: tuple[Sentence, ...]
    disputed: Fragments
    """The sentences that count as unconfirmed because their versions differ."""
    waiting: bool
    """Whether the labels were left out because one of its two annotators has not finished."""
    assisted: Fragments = ()
    """The dev and test sentences that were confirmed with a machine's help and cannot be scored."""
    disputed_layers: tuple[tuple[Layer, Fragment], ...] = ()
    """Each other layer and sentence in which disputed annotations were left out."""
    complete: Mapping[Layer, Fragments] = field(default_factory=dict)
    """The ranges in which each of the layers that were asked for is complete."""


def gold_records(
    project: Project,
    *where: ColumnElement[bool],
    annotator: Annotator | None = None,
    drafts: bool = False,
    layer: Layer = ENTITIES,
    by_sentence: bool = True,
    with_open_layers: bool = False,
    complete_in: Sequence[Layer] = (),
) -> Iterator[GoldRecord]:
    """Yield the matching records with their gold annotations, in the order of import.

    They are read in short transactions, so that annotators can go on editing. A record's
    `confirmed` ranges are those in which `layer` is complete.

    With `annotator`, that person's version is used instead of gold. With `drafts`, people's
    entities in unconfirmed sentences are included. Turning `by_sentence` off is faster, but
    `sentences` and `assisted` must then not be used. `with_open_layers` fills that field of the
    records, for the layers in which the project has any annotation, and `complete_in` fills
    `complete`.
    """
    with project.read() as connection:
        chosen = select(records.c.id).where(*where).order_by(records.c.position)
        ids = iter(connection.scalars(chosen).all())
        watched = [one for one in LINK_LAYERS if with_open_layers and _has_rows(connection, one)]
        settings = LayerSettings.read(connection) if watched else LayerSettings()
    size = _FEWEST_RECORDS
    while chunk := list(islice(ids, size)):
        with project.read() as connection:
            found = RecordVersions.read(connection, chunk, in_brief=True, by_sentence=by_sentence)
            held_out = [one.record.id for one in found if any(map(_is_held_out, one.sentences))]
            assistance = Assistance(connection, held_out)
        fitting = size * _CHARACTERS_PER_READ // (1 + sum(len(one.text) for one in found))
        size = max(_FEWEST_RECORDS, min(fitting, _MOST_RECORDS))
        for versions in found:
            gold = _gold_record(versions, assistance, annotator, drafts, layer)
            if names := [
                one.name for one in watched if _is_open(versions, one, settings, annotator)
            ]:
                gold = replace(gold, record=replace(gold.record, open_layers=tuple(names)))
            complete = {one: _complete_ranges(versions, one) for one in complete_in}
            yield replace(gold, complete=complete) if complete else gold


def bare_record(row: AnyRow) -> Record:
    """Return the record in a row of `records`, without annotations."""
    return _record(row, (), ())


def _record(row: AnyRow, entities: tuple[Entity, ...], confirmed: Fragments) -> Record:
    return Record(
        row.name,
        row.text,
        entities,
        confirmed,
        split=row.split,
        patient=row.patient,
        sections=tuple([Section(*section) for section in row.sections]),
        metadata=row.metadata,
    )


def _gold_record(
    versions: RecordVersions,
    assistance: Assistance,
    annotator: Annotator | None,
    drafts: bool,
    layer: Layer,
) -> GoldRecord:
    row = versions.record
    sentences = tuple([one.sentence for one in versions.sentences])
    assisted = tuple(
        one.sentence.span
        for one in versions.sentences
        if _is_held_out(one) and one.confirmed and assistance.helped_with_gold(one)
    )
    if annotator is None and row.waiting:
        return GoldRecord(row.id, bare_record(row), sentences, (), True, assisted)
    entity_rows, confirmed, disputed = _entities(versions, annotator, drafts)
    if layer is not ENTITIES:
        confirmed = [
            one.sentence.span
            for one in versions.sentences
            if (
                annotator.id in one.modes(layer, versions.text)
                if annotator
                else versions.is_complete(layer, one)
            )
        ]
    entities = in_reading_order(map(entity_of, entity_rows))
    record = _record(row, entities, _ranges(versions.text, confirmed))
    if others := _other_annotations(versions, annotator, drafts):
        record = record_with_rows(record, versions.attached(others, {one.id for one in entities}))
    disputed_layers = () if annotator else versions.open_disputes()
    return GoldRecord(row.id, record, sentences, tuple(disputed), False, assisted, disputed_layers)


def _complete_ranges(record: RecordVersions, layer: Layer) -> Fragments:
    spans = [one.sentence.span for one in record.sentences if record.is_complete(layer, one)]
    return _ranges(record.text, spans)


def _has_rows(connection: Connection, layer: Layer) -> bool:
    return connection.scalar(select(layer.table.c.id).limit(1)) is not None


def _is_open(
    record: RecordVersions, layer: Layer, settings: LayerSettings, annotator: Annotator | None
) -> bool:
    """Return whether a confirmed sentence could have more annotations of the layer."""
    for sentence in record.sentences:
        modes = sentence.modes(layer, record.text)
        if annotator:
            version, is_complete = sentence.by_annotator.get(annotator.id), annotator.id in modes
        else:
            version = sentence.gold(record.text) or sentence.earlier
            is_complete = bool(modes) and record.is_complete(layer, sentence)
        if version and version.mode and version.rows and not is_complete:
            labels = [row.label_id for row in version.rows]
            if layer not in settings.layers or settings.applies(layer, labels):
                return True
    return False


def _is_held_out(versions: SentenceVersions) -> bool:
    return versions.sentence.split != "train"


def _entities(
    record: RecordVersions, annotator: Annotator | None, drafts: bool
) -> tuple[list[Values], list[Fragment], list[Fragment]]:
    """Return the chosen entities, the confirmed sentences and the disputed ones."""
    chosen: list[Values] = []
    confirmed, disputed = [], []
    for versions in record.sentences:
        if annotator:
            version = versions.by_annotator.get(annotator.id)
        else:
            version = versions.gold(record.text) or versions.earlier
        if version and version.mode:
            chosen += version.values
            confirmed.append(versions.sentence.span)
        elif annotator is None and versions.confirmed:
            disputed.append(versions.sentence.span)
        elif drafts:
            chosen += _drafts(versions, annotator)
    return chosen, confirmed, disputed


def _drafts(versions: SentenceVersions, annotator: Annotator | None) -> list[Values]:
    distinct: dict[Entity, Values] = {}
    for version in versions.by_annotator.values():
        if version.annotator == annotator if annotator else version.annotator.is_person:
            for row in version.values:
                distinct.setdefault(entity_of(row), row)
    return list(distinct.values())


def _other_annotations(
    record: RecordVersions, annotator: Annotator | None, drafts: bool
) -> list[LayerRow]:
    if annotator is None:
        return [
            (layer, row)
            for layer, sentence in record.annotated()
            for row in record.gold(layer, sentence, drafts)
        ]
    return [
        (layer, row)
        for layer, sentence in record.annotated()
        for version in record.versions(layer, sentence)
        for row in version.rows
        if version.annotator == annotator and (drafts or version.mode or layer.targets(row))
    ]


def _ranges(text: str, confirmed: Sequence[Fragment]) -> Fragments:
    ranges = canonical(text, confirmed)
    whole = Fragment(0, len(text))
    return (whole,) if ranges == (trimmed(text, whole),) else ranges
