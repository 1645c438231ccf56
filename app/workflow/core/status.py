"""Count a project's records, sentences, entities and models."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Select, func, select

from app.workflow.core.project import Project
from cner_model.text import Language
from db.tables.corpus import labels, records, sentences
from db.tables.labelling import confirmed_sentences, entities
from db.tables.training import models


@dataclass(frozen=True, slots=True)
class ProjectStatus:
    """The counts that summarise a project."""

    language: Language
    records: int
    sentences: int
    confirmed: int
    """Sentences that at least one annotator has confirmed."""
    entities: int
    """Each entity counts once, however many people made it. Suggestions do not count."""
    discontiguous: int
    labels: int
    models: int


def project_status(project: Project) -> ProjectStatus:
    mentions = select(entities.c.record_id, entities.c.label_id, entities.c.fragments).distinct()
    with project.read() as connection:
        return ProjectStatus(
            project.language,
            records=_count(connection, select(records.c.id)),
            sentences=_count(connection, select(sentences.c.id)),
            confirmed=_count(connection, select(confirmed_sentences.c.sentence_id).distinct()),
            entities=_count(connection, mentions),
            discontiguous=_count(connection, mentions.where(entities.c.fragments.contains(";"))),
            labels=_count(connection, select(labels.c.id)),
            models=_count(connection, select(models.c.id)),
        )


def _count(connection: Connection, query: Select[*tuple[Any, ...]]) -> int:
    return connection.scalar(select(func.count()).select_from(query.subquery())) or 0
