"""Decide which muted terms and attribute values go into a pack. Both can quote other records."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from sqlalchemy import Connection, Text, cast, select

from app.workflow.core.labels import label_values
from app.workflow.core.rows import Values
from app.workflow.labels.presets import PRESETS, load_preset
from cner.store.labels import load_cues
from cner.store.settings import LANGUAGE
from cner_model.text import Attribute, Label
from db.bulk import batches
from db.tables.corpus import labels, records
from db.tables.history import changes, events
from db.tables.labelling import entities, suggestions

PATIENTS_FOR_A_CATEGORY = 3
"""A value is a category once this many patients' entities have it without quoting their record."""

Choice = tuple[str, str]
"""An attribute's name and one of its values."""


@dataclass(frozen=True, slots=True)
class RecordTexts:
    """The text of some records, for asking whether a term occurs in it."""

    lowered: str

    @classmethod
    def of(cls, connection: Connection, record_ids: Iterable[str]) -> "RecordTexts":
        texts = (
            text.lower()
            for batch in batches(record_ids, 500)
            for text in connection.scalars(select(records.c.text).where(records.c.id.in_(batch)))
        )
        return cls("\0".join(texts))

    def __contains__(self, term: object) -> bool:
        # The fragments of a discontiguous entity are joined by an ellipsis.
        return all(part in self.lowered for part in str(term).lower().split("…"))


def fill_attributes(
    source: Connection, pack: Connection, full_labels: Collection[Label], record_texts: RecordTexts
) -> list[str]:
    """Add the attributes to the pack's labels, and return the values that were left out.

    An import adds whatever values its files use, and one may be a patient's name or code.
    """
    declared = {choice for label in full_labels for choice in _choices(label)}
    unchecked = declared & _imported_choices(source)
    if unchecked:
        unchecked -= _standard_choices(source) | _uses(pack, unchecked).keys()
    guideline = "\n".join(label.guideline for label in full_labels)
    unchecked = {one for one in unchecked if one[1] not in record_texts and one[1] not in guideline}
    withheld = {
        choice
        for choice, record_ids in _uses(source, unchecked).items()
        if not _is_category(source, choice[1], record_ids)
    }
    for label in full_labels:
        kept = (
            Attribute(one.name, tuple(v for v in one.values if (one.name, v) not in withheld))
            for one in label.attributes
        )
        row = label_values(replace(label, attributes=tuple(one for one in kept if one.values)))
        pack.execute(
            labels.update().where(labels.c.id == label.id).values(attributes=row["attributes"])
        )
    return sorted({value for _, value in withheld})


def _choices(label: Label) -> Iterator[Choice]:
    return ((one.name, value) for one in label.attributes for value in one.values)


def _imported_choices(source: Connection) -> set[Choice]:
    def of_row(row: Values | None) -> set[Choice]:
        return (
            {(name, value) for name, values in row["attributes"] for value in values}
            if row
            else set()
        )

    steps = source.execute(
        select(changes.c.before, changes.c.after)
        .join(events)
        .where(events.c.operation == "import", changes.c.table_name == labels.name)
    )
    return {choice for before, after in steps for choice in of_row(after) - of_row(before)}


def _standard_choices(source: Connection) -> set[Choice]:
    """Return the values of the presets and the cues, which come from no record."""
    presets = (label for name in PRESETS for label in load_preset(name))
    cues = {(cue.attribute, cue.value) for cue in load_cues(source, LANGUAGE.get(source))}
    return cues | {choice for label in presets for choice in _choices(label)}


def _uses(connection: Connection, wanted: Collection[Choice]) -> dict[Choice, set[str]]:
    """For each choice in use, return the ids of the records whose entities have or had it."""
    current = [
        select(table.c.record_id, table.c.attributes).where(cast(table.c.attributes, Text) != "{}")
        for table in (entities, suggestions)
    ]
    former = select(changes.c.record_id, changes.c.before["attributes"]).where(
        changes.c.table_name.in_((entities.name, suggestions.name)), changes.c.before.is_not(None)
    )
    found = defaultdict(set)
    for query in (*current, former) if wanted else ():
        for record_id, attributes in connection.execute(query):
            for choice in attributes.items():
                if choice in wanted:
                    found[choice].add(record_id)
    return found


def _is_category(source: Connection, value: str, record_ids: Iterable[str]) -> bool:
    patients = set()
    for batch in batches(record_ids, 20):
        for row in source.execute(select(records).where(records.c.id.in_(batch))).all():
            own = (row.text, row.name, row.patient, *map(str, row.metadata.values()))
            if not any(value.lower() in part.lower() for part in own):
                patients.add(row.patient or row.id)
        if len(patients) >= PATIENTS_FOR_A_CATEGORY:
            return True
    return False
