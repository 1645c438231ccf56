"""Decide whose version of a sentence an annotator sees, and whether they label it blind."""

from dataclasses import dataclass
from enum import Enum, auto

from sqlalchemy import ColumnElement, Connection, bindparam, exists, select

from app.workflow.core.annotator_versions import (
    AnnotatorVersion,
    SentenceVersions,
    is_shared,
    is_waiting,
)
from app.workflow.core.people import ADJUDICATION, Annotator, Role
from app.workflow.core.rows import Sentence
from cner_model.text import CnerError
from db.tables.corpus import records
from db.tables.team import assignments


def sees_colleagues(
    record_id: ColumnElement[str], viewer_id: ColumnElement[str] | str
) -> ColumnElement[bool]:
    """Return the SQL condition that the viewer may see colleagues' work on the record.

    Nobody may while a shared record is unfinished. Someone who labels it independently never may.
    """
    mine = assignments.alias()
    independent = exists().where(
        mine.c.record_id == record_id,
        mine.c.annotator_id == viewer_id,
        mine.c.blind | is_shared(mine.c.record_id),
    )
    return ~independent.correlate_except(mine) & ~is_waiting(record_id)


_VISIBILITY = select(
    is_shared(records.c.id).label("is_shared"),
    sees_colleagues(records.c.id, bindparam("me")).label("sees_colleagues"),
    select(assignments.c.blind)
    .where(assignments.c.record_id == records.c.id, assignments.c.annotator_id == bindparam("me"))
    .scalar_subquery()
    .label("blind"),
).where(records.c.id == bindparam("record"))


class Blindness(Enum):
    """Why a sentence is shown without suggestions."""

    DEV = auto()
    TEST = auto()
    DOUBLE = auto()
    ASSIGNED = auto()
    CHOSEN = auto()


@dataclass(frozen=True, slots=True)
class Visibility:
    """What one annotator may see of one record."""

    viewer: Annotator
    sees_colleagues: bool
    assigned_blind: Blindness | None = None

    @classmethod
    def of(cls, connection: Connection, viewer: Annotator, record_id: str) -> "Visibility":
        row = connection.execute(_VISIBILITY, {"record": record_id, "me": viewer.id}).first()
        if row is None:
            raise record_is_gone()
        blind = Blindness.DOUBLE if row.is_shared else Blindness.ASSIGNED if row.blind else None
        return cls(viewer, bool(row.sees_colleagues), blind)

    def blindness(self, sentence: Sentence) -> Blindness | None:
        """Return why the sentence must be shown without suggestions, or None if it need not be."""
        held_out = {"dev": Blindness.DEV, "test": Blindness.TEST}
        return held_out.get(sentence.split, self.assigned_blind)

    def shown(self, versions: SentenceVersions, text: str) -> AnnotatorVersion:
        """Return the viewer's own version if they have begun one, or else the gold one.

        A lead sees the adjudicated version in preference to their own.
        """
        own = versions.by_annotator.get(self.viewer.id)
        gold = versions.gold(text) if self.sees_colleagues else None
        if gold and gold.annotator == ADJUDICATION and self.viewer.role == Role.LEAD:
            return gold
        return own or gold or AnnotatorVersion(self.viewer)


def record_is_gone() -> CnerError:
    return CnerError("That record has been removed from the project. Choose another.")
