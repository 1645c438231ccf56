"""Add the labels, attribute values and relation types that an import finds to the project."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import Connection

from app.formats import ReadOptions
from app.formats.core.label_registry import LabelRegistry
from app.workflow.core.journal import Journal, Step
from app.workflow.core.labels import add_labels, label_values
from app.workflow.core.relation_types import write_relation_types
from app.workflow.import_export.staging import StagingWriter
from cner.store.labels import current_label_ids, load_labels, load_relation_types
from cner_model.text import Label, Language
from db.tables.corpus import labels


def for_project(options: ReadOptions, connection: Connection, language: Language) -> ReadOptions:
    """Return the reading options with the project's language and labels filled in."""
    former = {old: new for old, new in current_label_ids(connection).items() if old != new}
    known = tuple(load_labels(connection))
    types = tuple(load_relation_types(connection))
    return replace(
        options,
        language=language,
        known_labels=known,
        former_ids=former,
        known_relation_types=types,
    )


class LabelUpdates:
    """Adds labels and attribute values. A known label keeps its name, colour and key."""

    def __init__(
        self, writer: StagingWriter, registry: LabelRegistry, known: tuple[Label, ...]
    ) -> None:
        self._writer = writer
        self._registry = registry
        self._stored = {label.id for label in known}

    def stage(self, connection: Connection) -> None:
        """Store the new labels, hidden, so that the import's entities can refer to them."""
        if new := [label for label in self._registry.seen if label.id not in self._stored]:
            add_labels(connection, new)
            for label in new:
                self._stored.add(label.id)
                self._writer.hide_label(connection, label.id)

    def publish(self, journal: Journal, withheld: Collection[tuple[str, str]]) -> list[Label]:
        """Store the values and relation types that were found, and return the new labels.

        A `withheld` pair of an attribute and a value is stored only on a label that already has it.
        """
        connection, new = journal.connection, self._writer.running.new_labels
        rows = {row["id"]: row for row in journal.rows(labels)}
        for label in self._registry.seen:
            had = {} if label.id in new else dict(rows[label.id]["attributes"])
            choices = (
                [name, [v for v in values if (name, v) not in withheld or v in had.get(name, ())]]
                for name, values in label_values(label)["attributes"]
            )
            attributes = {"attributes": [choice for choice in choices if choice[1]]}
            if label.id in new:
                connection.execute(labels.update().where(labels.c.id == label.id), attributes)
                journal.log(Step(labels, None, rows[label.id] | attributes))
            else:
                journal.update(labels, rows[label.id], **attributes)
        write_relation_types(journal, self._registry.relation_types.types)
        return [label for label in load_labels(connection) if label.id in new]
