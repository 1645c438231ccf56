"""The lead's named groups of terms and codes, each of which is one column of the table."""

import re
from collections import deque
from collections.abc import Mapping, Sequence

from sqlalchemy import exists

from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.change import Change
from app.workflow.core.gold import gold_records
from app.workflow.core.project import Project
from app.workflow.study.columns import Column
from app.workflow.study.mentions import LabelledRecord
from app.workflow.study.table import PatientTable
from cner.store.model_file import GROUPS
from cner_model.codes.terminology import folded
from cner_model.text import CnerError, Message, Progress
from db.tables.corpus import records, settings
from db.tables.labelling import entities


def split_members(text: str) -> list[str]:
    """Return the terms or codes in a list that someone typed."""
    return list(filter(None, map(str.strip, re.split("[,，、\n]", text))))


def load_groups(project: Project) -> Mapping[str, Sequence[str]]:
    with project.read() as connection:
        return GROUPS.get(connection)


def save_groups(session: AnnotationSession, groups: Sequence[tuple[str, Sequence[str]]]) -> Change:
    """Replace the project's groups with these names and members."""
    names = set()
    for name, members in groups:
        if not (name and members):
            raise CnerError(
                "The group “{name}” needs a name and at least one term or code.",
                name=name or members[0],
            )
        if folded(name) in names:
            raise CnerError("Two groups are called “{name}”. Rename one.", name=name)
        names.add(folded(name))
    value = {name: list(dict.fromkeys(members)) for name, members in groups}
    with session.operation("save_groups") as journal:
        if rows := journal.rows(settings, settings.c.id == GROUPS.key):
            journal.update(settings, rows[0], value=value)
        elif value:
            journal.insert(settings, {"id": GROUPS.key, "value": value})
    return journal.change


def marked_concepts(project: Project, progress: Progress) -> list[Column]:
    """Return the codes and terms that people have marked, commonest first. It needs no model."""
    table = PatientTable(project.language, {})
    has_entities = exists().where(entities.c.record_id == records.c.id)
    for gold in gold_records(project, has_entities, drafts=True):
        progress(Message("Reading the records"), 0, 0)
        deque(table.add(LabelledRecord(gold.record)), maxlen=0)
    return table.counted_columns()
