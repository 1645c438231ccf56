"""Hold what every kind of import shares, and reveal its rows when it ends."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from sqlalchemy import Connection

from app.formats.core.label_registry import LabelRegistry
from app.formats.core.problems import listed
from app.formats.core.reading import ReadContext
from app.workflow.core.bulk_insert import BulkInserter
from app.workflow.core.change import Change
from app.workflow.core.journal import Journal
from app.workflow.core.people import Annotator, default_annotator, ensure_annotator
from app.workflow.core.purged import PurgedTexts
from app.workflow.import_export.known_records import KnownRecords
from app.workflow.import_export.label_updates import LabelUpdates
from app.workflow.import_export.staging import StagingWriter
from cner_model.text import Label, Message
from db.tables.corpus import imports

Counted = Literal[
    "records",
    "known",
    "attached",
    "purged",
    "entities",
    "suggestions",
    "links",
    "terms",
    "identifiers",
    "checked",
]

ROWS_PER_WRITE = 5000

_ADDITIONS: tuple[Counted, ...] = ("records", "terms", "identifiers", "checked")


class ImportRun:
    """One running import, which writes hidden rows and reveals them in `finish`."""

    def __init__(
        self,
        connection: Connection,
        writer: StagingWriter,
        context: ReadContext,
        labels: LabelRegistry,
        annotator: str | None,
    ) -> None:
        self.id = writer.running.id
        self.context = context
        self.annotator_id = _annotator(connection, annotator, self.id).id
        self.names_annotator = annotator is not None
        self.inserter = BulkInserter(
            connection, context.options.language, self.annotator_id, self.id
        )
        self.known = KnownRecords(connection, self.inserter)
        self.counts: Counter[Counted] = Counter()
        self.reimported = PurgedTexts()
        self.withheld_values: set[tuple[str, str]] = set()
        """The pairs of an attribute and a value that only purged records have."""
        self._writer = writer
        self._labels = LabelUpdates(writer, labels, context.options.known_labels)

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """Open a transaction in which the labels that were read so far exist."""
        with self._writer.write() as connection:
            self.inserter.connection = connection
            self._labels.stage(connection)
            yield connection

    def finish(self, paths: Sequence[Path]) -> tuple[tuple[Label, ...], Change]:
        """Reveal the rows in one transaction, and return the new labels and what changed.

        An import that changes nothing is not recorded.
        """
        with self.write() as connection:
            journal = Journal(connection, self.annotator_id, "import", undoable=False)
            new_labels = self._labels.publish(journal, self.withheld_values)
            has_added = any(self.counts[name] for name in _ADDITIONS)
            if has_added or self.known.has_changes or journal.has_steps:
                self._publish(journal, paths)
        return tuple(new_labels), journal.change

    def _publish(self, journal: Journal, paths: Sequence[Path]) -> None:
        connection = journal.connection
        for name in self.known.publish(journal):
            self.warn_of_kept_work(name)
        self.inserter.finish()
        self.reimported.forget(connection)
        # The logged row ties the event to this import. It has no file names, which a purge
        # may have to delete.
        row = {"id": self.id, "annotator_id": journal.annotator_id, "at": time.time()}
        journal.insert(imports, row | {"source": ""})
        names = [] if self.counts["purged"] else paths
        source = listed([path.absolute().name for path in names], 3)
        connection.execute(imports.update().where(imports.c.id == self.id), {"source": source})
        journal.note_unlogged_work()
        journal.close()
        self._writer.running.end(connection)

    def warn_of_kept_work(self, name: str) -> None:
        what = Message(
            "Where a person has worked on a record, their labels were kept in place of the file's"
        )
        remedy = Message(
            "To compare the two, import the file under another annotator's name (--annotator)."
        )
        self.context.warn(what, name, remedy)


def _annotator(connection: Connection, name: str | None, import_id: str) -> Annotator:
    """Return the owner of the labels. A new one gets an id that is hidden during the import."""
    if name is None:
        return default_annotator(connection)
    return ensure_annotator(connection, name, id_if_new=f"{import_id}0000000")
