"""Keep a project's labels in step with those that an import meets."""

from dataclasses import replace

from sqlalchemy import Connection

from app.formats import ReadOptions
from app.formats.label_book import LabelBook
from app.workflow.journal import Journal
from app.workflow.labels import (
    current_label_ids,
    label_values,
    load_labels,
    next_position,
    with_free_colour_and_key,
)
from cner_model.text import Label, Language
from db.tables.corpus import labels


def for_project(options: ReadOptions, connection: Connection, language: Language) -> ReadOptions:
    former = {old: new for old, new in current_label_ids(connection).items() if old != new}
    known = tuple(load_labels(connection))
    return replace(options, language=language, known_labels=known, former_ids=former)


class LabelUpdates:
    """Adds labels and attribute values. A known label keeps its name, colour and key."""

    def __init__(self, journal: Journal, book: LabelBook) -> None:
        self._journal = journal
        self._book = book
        self._revision = 0
        self._stored = {label.id: label for label in load_labels(journal.connection)}
        self.added: list[Label] = []

    def store(self) -> None:
        if self._revision == self._book.revision:
            return
        self._revision = self._book.revision
        for label in self._book.met:
            stored = self._stored.get(label.id)
            if stored is None:
                self._add(with_free_colour_and_key(label, list(self._stored.values())))
            elif stored.attributes != label.attributes:
                self._stored[label.id] = replace(stored, attributes=label.attributes)
                (row,) = self._journal.rows(labels, labels.c.id == label.id)
                self._journal.update(labels, row, **label_values(self._stored[label.id]))

    def _add(self, label: Label) -> None:
        position = next_position(self._journal.connection)
        self._journal.insert(labels, label_values(label) | {"position": position})
        self._stored[label.id] = label
        self.added.append(label)
