"""Import a corpus whose labels mark identifiers. They become kinds, and no project's labels."""

from collections.abc import Iterable
from dataclasses import replace

from sqlalchemy import Connection

from app.formats import ReadOptions
from app.formats.core.label_registry import LabelRegistry
from app.formats.core.reading import ReadContext
from app.workflow.import_export.label_updates import for_project
from app.workflow.import_export.matching import Match
from app.workflow.import_export.record_import import RecordImport
from cner_model.text import Label, Language, Record


class IdentifierImport(RecordImport):
    """Stores records without their annotations, and marks their entities as identifiers."""

    @staticmethod
    def read_options(
        chosen: ReadOptions, connection: Connection, language: Language
    ) -> ReadOptions:
        return replace(for_project(chosen, connection, language), known_labels=(), former_ids={})

    @staticmethod
    def project_labels(context: ReadContext) -> LabelRegistry:
        return LabelRegistry((), {})

    def add(self, records: Iterable[Record]) -> None:
        super().add(replace(record, links=()) for record in records)

    def _store(self, connection: Connection | None, match: Match) -> str:
        bare = replace(
            match,
            record=_without_labels(match.record),
            passage=match.passage and _without_labels(match.passage),
        )
        record_id = super()._store(connection, bare)
        named = _with_label_names(match.in_project, self._context.labels.seen)
        marked, is_checked = self._identifiers.add_labels(connection, record_id, named)
        self._counts.update({"identifiers": marked, "checked": is_checked})
        return record_id


def _without_labels(record: Record) -> Record:
    return replace(record, entities=(), confirmed=(), model_labelled=False)


def _with_label_names(record: Record, labels: Iterable[Label]) -> Record:
    names = {label.id: label.name for label in labels}
    named = (replace(one, label=names.get(one.label, one.label)) for one in record.entities)
    return replace(record, entities=tuple(named))
