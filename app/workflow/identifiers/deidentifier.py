"""Replace the identifiers in the text, metadata and notes of records that are to be shared."""

import secrets
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from sqlalchemy import Connection, func, select

from app.formats import Notice
from app.formats.checks.personal_details import identifies_someone
from app.formats.core.headings import ID_HEADING, heading_key
from app.workflow.core.batched_writer import PacedWriter
from app.workflow.core.project import Project
from app.workflow.identifiers.leaks import refuse_leaks
from app.workflow.identifiers.rewriting import Moves, masked, rewritten
from app.workflow.identifiers.scanning import scan
from app.workflow.identifiers.stored import (
    RecordIdentifiers,
    clipped,
    each_record,
    is_distinctive,
    joined,
    lies_in,
    marked_values,
    matcher_of,
    metadata_spans,
    overlaps_any,
)
from cner.store.settings import Setting
from cner_model.identifiers import (
    Identifier,
    Kind,
    Known,
    Replacer,
    Source,
    Style,
    find_identifiers,
    kind_of_label,
)
from cner_model.identifiers.folding import value_key
from cner_model.text import Fragment, Message, Progress
from db.tables.corpus import records

SECRET = Setting("deidentification_secret", "")
"""Decides the invented values and each patient's shift of dates. It never leaves the project."""


@dataclass(frozen=True, slots=True)
class Deidentification:
    """How an export or a pack is de-identified."""

    style: Style = Style.INVENTED
    unchecked: bool = False
    """Include the records that no person has checked for identifiers."""


class Numbers:
    """Numbers records and patients by their place in the project, the same in every export."""

    def __init__(self, connection: Connection) -> None:
        self._records = dict(connection.execute(select(records.c.id, records.c.position)).all())
        first = select(records.c.patient, func.min(records.c.position)).group_by(records.c.patient)
        self._patients = dict(connection.execute(first).all())

    def record(self, record_id: str) -> str:
        return f"record-{self._records[record_id]:05}"

    def patient(self, patient: str) -> str:
        return patient and f"patient-{self._patients[patient]:05}"


class Deidentifier:
    """Replaces the identifiers of some records, and every value that is marked in any record."""

    def __init__(
        self, project: Project, ids: Collection[str], style: Style, progress: Progress
    ) -> None:
        scan(PacedWriter(project), progress, ids)
        with project.read() as connection:
            marked = marked_values(connection)
        self._language, self._style = project.language, style
        self.records: dict[str, RecordIdentifiers] = {}
        for record in each_record(project, ids, matcher_of(marked)):
            progress(Message("Collecting identifiers"), len(self.records), len(ids))
            self.records[record.id] = record
        own = {
            one._replace(patient=record.patient_key)
            for record in self.records.values()
            for one in _values_of(record)
        }
        self._values = marked | {one._replace(patient="") for one in own if is_distinctive(one)}
        self._matcher = matcher_of(self._values)
        self._replacer = Replacer(style, project.language, _secret(project), sorted(marked | own))
        self._spared: set[str] = set()
        """The keys of known values that rightly stay somewhere, as where one was dismissed."""
        self._replaced = 0
        self.word = cache(self._word)
        """Masks the identifiers in a value that records share, such as an attribute's."""

    @property
    def notice(self) -> Notice:
        """What to say once the output has passed `check`."""
        return Notice(
            Message(
                "Identifiers replaced: {n:,}. The files were searched for every known value.",
                n=self._replaced,
            )
        )

    def text(
        self, record_id: str, clinical: Sequence[Fragment], edges: Collection[int] = ()
    ) -> tuple[str, Moves]:
        """Return a record's new text, and how its offsets move.

        A value that was only found elsewhere is left alone inside the `clinical` ranges. An
        identifier with one of the `edges` inside it is masked, so that the edge keeps its place.
        """
        record = self.records[record_id]
        known = self._find_known(record.text)
        elsewhere = (one for one in record.undismissed(known) if not overlaps_any(one, clinical))
        found = clipped(record.found, clinical)
        spans = joined([*record.marked, *record.open_matches, *found, *elsewhere])
        spared = [one for one in known if not overlaps_any(one, spans)]
        self._spared.update(value_key(record.value(one)) for one in spared)
        self._replaced += len(spans)
        return self._rewritten(record.text, spans, record.patient_key, spared, edges)

    def metadata(self, record_id: str) -> dict[str, str]:
        """Return a record's metadata. A personal or id field is replaced as a whole."""
        record, fields = self.records[record_id], {}
        places = metadata_spans(record.text, record.metadata)
        for (heading, value), place in zip(record.metadata.items(), places, strict=True):
            spans = [
                Identifier(max(start - place.start, 0), min(end, place.end) - place.start, kind)
                for start, end, kind in record.candidates
                if place.overlaps(Fragment(start, end))
            ]
            if value and (kind := _kind_of_field(heading)):
                spans = [Identifier(0, len(value), kind)]
            spans = joined([*spans, *self._find_known(value)])
            fields[self.word(heading)] = self._rewritten(value, spans, record.patient_key)[0]
        return fields

    def note(self, text: str, record_id: str) -> str:
        """Return something that a person wrote about a record, with its identifiers replaced."""
        if not text:
            return text
        spans = joined([*self._find_new(text), *self._find_known(text)])
        return self._rewritten(text, spans, self.records[record_id].patient_key)[0]

    def has_known_value(self, text: str) -> bool:
        return bool(self._find_known(text))

    def mask_known(self, text: str) -> str:
        """Mask the known values alone, in text that came from no record, such as a code's name."""
        return masked(text, self._find_known(text))

    def check(self, written: Path) -> None:
        """Raise if a known value is in the written files or in their names."""
        kept = (one for one in self._values if not self._may_recur(one.kind))
        refuse_leaks(written, {one for one in kept if value_key(one.value) not in self._spared})

    def _word(self, text: str) -> str:
        return text and masked(text, [*self._find_new(text), *self._find_known(text)])

    def _find_known(self, text: str) -> list[Identifier]:
        return self._matcher.find(text) if self._matcher and text else []

    def _find_new(self, text: str) -> list[Identifier]:
        return find_identifiers([Source(text, "")], self._language)[0]

    def _may_recur(self, kind: Kind) -> bool:
        """Return whether a replacement may equal a real value: a shifted date can be any date."""
        return self._style == Style.INVENTED and kind in (Kind.DATE, Kind.AGE)

    def _rewritten(
        self,
        text: str,
        spans: Iterable[Identifier],
        patient: str,
        spared: Iterable[Identifier] = (),
        edges: Collection[int] = (),
    ) -> tuple[str, Moves]:
        def replacement(one: Identifier) -> str:
            value = text[one.start : one.end]
            is_cut = any(offset in edges for offset in range(one.start + 1, one.end))
            new = "" if is_cut else self._replacer.replace(value, one.kind, patient)
            return new or masked(value, [(0, len(value))])

        new, moves = rewritten(text, ((Fragment(*one[:2]), replacement(one)) for one in spans))
        allowed = [moves.span(*one[:2]) for one in spared]
        # A replacement and the text beside it may happen to spell a real value.
        left = (one for one in self._find_known(new) if not self._may_recur(one.kind))
        return masked(new, (one for one in left if not lies_in(one, allowed))), moves


def _values_of(record: RecordIdentifiers) -> Iterable[Known]:
    """Return the record's identifiers, with its patient's id and its personal fields."""
    fields = ((value, _kind_of_field(heading)) for heading, value in record.metadata.items())
    return (
        *replace(record, matches=()).known(),
        *(Known(value, kind) for value, kind in fields if kind),
        *record.own_ids(),
    )


@cache
def _kind_of_field(heading: str) -> Kind | None:
    """Return the kind of identifier that a whole metadata field is, if it is one."""
    if identifies_someone(heading):
        return kind_of_label(heading)
    return Kind.NUMBER if ID_HEADING.fullmatch(heading_key(heading)) else None


def _secret(project: Project) -> bytes:
    with project.write() as connection:
        if not SECRET.get(connection):
            SECRET.set(connection, secrets.token_hex(32))
        return bytes.fromhex(SECRET.get(connection))
