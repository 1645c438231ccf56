"""Apply an export's privacy settings to its records and labels."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from app.formats import Notice
from app.formats.core.problems import listed
from app.workflow.core.project import Project
from app.workflow.identifiers.deidentifier import Deidentification, Deidentifier, Numbers
from app.workflow.identifiers.rewriting import Moves
from app.workflow.import_export.masking import LabelMasks
from cner_model.text import Attribute, Label, Message, Progress, Record, RelationType, Section

Rewrite = Callable[[str], str]


@dataclass(frozen=True, slots=True)
class Privacy:
    """What an export must leave out, mask or replace."""

    omit_metadata: bool = False
    """Leave out the metadata and the patient id."""
    rename: bool = False
    """Records and patients get numbers, which stay the same from one export to the next."""
    masked_labels: tuple[str, ...] = ()
    """The labels whose words are masked, by id or name."""
    deidentify: Deidentification | None = None
    """How identifiers are replaced. Records and patients then get numbers too."""


class Redactor:
    """Applies an export's `Privacy` settings to the records with these ids, and to the labels."""

    def __init__(
        self, project: Project, privacy: Privacy, ids: Collection[str], progress: Progress
    ) -> None:
        self._privacy = privacy
        with project.read() as connection:
            chosen = privacy.masked_labels
            self._masks = LabelMasks(connection, chosen) if chosen else None
            self._numbers = Numbers(connection) if privacy != Privacy() else None
        how = privacy.deidentify
        self._deidentifier = Deidentifier(project, ids, how.style, progress) if how else None
        self._label_ids: dict[str, str] = {}
        self._fields: dict[str, None] = {}

    def labels(self, labels: Iterable[Label]) -> list[Label]:
        """Return the labels as an export may list them. Call it before `redacted`."""
        result = list(labels)
        if self._deidentifier:
            hide = self._deidentifier.mask_known
            for at, label in enumerate(result):
                if hide(label.id) != label.id:
                    self._label_ids[label.id] = f"Label{at + 1}"
                result[at] = replace(
                    _with_attributes(label, self._deidentifier.word),
                    id=self._label_ids.get(label.id, label.id),
                    name=label.name if hide(label.name) == label.name else f"Label{at + 1}",
                    guideline=self._deidentifier.word(label.guideline),
                )
        return (
            [_with_attributes(one, self._masks.mask) for one in result] if self._masks else result
        )

    def relation_types(self, types: Iterable[RelationType]) -> tuple[RelationType, ...]:
        """Return the types that an export may declare: those with nothing to hide in them."""

        def is_harmless(word: str) -> bool:
            is_masked = self._masks and self._masks.mask(word) != word
            is_known = self._deidentifier and self._deidentifier.mask_known(word) != word
            return not (is_masked or is_known or word in self._label_ids)

        return tuple(
            replace(one, guideline="")
            for one in types
            if all(map(is_harmless, (one.id, one.name, *one.heads, *one.tails)))
        )

    def redacted(self, record_id: str, record: Record) -> tuple[Record, Moves]:
        """Return the record as it may be written, and how its offsets have moved."""
        new, moves, privacy = record, Moves(), self._privacy
        if self._numbers is None:
            return new, moves
        if self._deidentifier:
            new, moves = self._deidentified(self._deidentifier, record_id, record)
        if self._masks:
            new = _masked(self._masks, record_id, new, moves)
        rename = privacy.rename or privacy.deidentify
        # Masking would give different records or patients the same name.
        names_patient = privacy.omit_metadata and _is_named_after_patient(record)
        if rename or names_patient or new.name != record.name:
            new = replace(new, name=self._numbers.record(record_id))
        if rename or new.patient != record.patient:
            new = replace(new, patient=self._numbers.patient(record.patient))
        new = replace(new, metadata={}, patient="") if privacy.omit_metadata else new
        self._fields |= dict.fromkeys(new.metadata)
        return new, moves

    def check(self, written: Path) -> None:
        """Raise if de-identified files hold a known identifier."""
        if self._deidentifier:
            self._deidentifier.check(written)

    def notices(self) -> Iterator[Notice]:
        """Say what de-identification did, once the records have been written."""
        if self._deidentifier is None:
            return
        yield self._deidentifier.notice
        if self._fields:
            what = Message(
                "These metadata fields were kept, with the identifiers found in them replaced: "
                "{fields}.",
                fields=listed(list(self._fields), 30),
            )
            remedy = Message("Read them, or export without metadata (--no-metadata).")
            yield Notice(what, needs_attention=True, remedy=remedy)

    def _deidentified(
        self, deidentifier: Deidentifier, record_id: str, record: Record
    ) -> tuple[Record, Moves]:
        clinical = [span for entity in record.entities for span in entity.fragments]
        text, moves = deidentifier.text(record_id, clinical)
        note = partial(deidentifier.note, record_id=record_id)
        record = _with_words(record, deidentifier.word, note, deidentifier.mask_known)
        entities = (
            replace(
                one,
                label=self._label_ids.get(one.label, one.label),
                fragments=moves.fragments(one.fragments),
            )
            for one in record.entities
        )
        return replace(
            record,
            text=text,
            entities=tuple(entities),
            confirmed=moves.fragments(record.confirmed),
            sections=tuple(Section(name, *moves.span(*span)) for name, *span in record.sections),
            metadata=deidentifier.metadata(record_id),
        ), moves


def _masked(masks: LabelMasks, record_id: str, record: Record, moves: Moves) -> Record:
    hide = partial(masks.mask, record_id=record_id)
    labelled = (moves.span(*span) for span in masks.spans.get(record_id, ()))
    return replace(
        _with_words(record, hide, hide, hide),
        name=hide(record.name),
        text=hide(record.text, also=labelled),
        patient=hide(record.patient),
        metadata=_with_both(record.metadata, hide),
    )


def _with_words(record: Record, word: Rewrite, note: Rewrite, code: Rewrite) -> Record:
    """Rewrite what the annotations say: their names and values, their notes, and their codes."""
    links = (
        replace(
            link,
            type=code(link.type),
            arguments=tuple((code(role), target) for role, target in link.arguments),
            value=(code if link.kind == "normalisation" else word)(link.value),
            text=(code if link.kind == "normalisation" else note)(link.text),
        )
        for link in record.links
    )
    return replace(
        record,
        entities=tuple(
            replace(one, note=note(one.note), attributes=_with_both(one.attributes, word))
            for one in record.entities
        ),
        links=tuple(links),
        sections=tuple(one._replace(name=word(one.name)) for one in record.sections),
    )


def _with_both(values: Mapping[str, str], word: Rewrite) -> dict[str, str]:
    return {word(key): word(value) for key, value in values.items()}


def _with_attributes(label: Label, word: Rewrite) -> Label:
    attributes = (
        Attribute(word(one.name), tuple(dict.fromkeys(map(word, one.values))))
        for one in label.attributes
    )
    return replace(label, attributes=tuple(attributes))


def _is_named_after_patient(record: Record) -> bool:
    alone = rf"(?<![0-9A-Za-z]){re.escape(record.patient)}(?![0-9A-Za-z])"
    return bool(record.patient and re.search(alone, record.name))
