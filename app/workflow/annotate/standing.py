"""How an annotator stands to a record, and so whose version of a sentence they see."""

from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, select

from app.workflow.people import ADJUDICATION, Annotator, Role
from app.workflow.versions import SentenceVersions, Version, is_shared, is_waiting
from db.tables.corpus import records
from db.tables.team import assignments

_STANDING = select(
    records.c.split,
    is_shared(records.c.id).label("shared"),
    is_waiting(records.c.id).label("waiting"),
    select(assignments.c.blind)
    .where(assignments.c.record_id == records.c.id, assignments.c.annotator_id == bindparam("me"))
    .scalar_subquery()
    .label("blind"),
).where(records.c.id == bindparam("record"))


@dataclass(frozen=True, slots=True)
class Standing:
    viewer: Annotator
    blind: bool
    """No suggestion may be shown."""
    sees_colleagues: bool
    shared: bool

    @classmethod
    def of(cls, connection: Connection, viewer: Annotator, record_id: str) -> "Standing":
        row = connection.execute(_STANDING, {"record": record_id, "me": viewer.id}).one()
        assigned = row.blind is not None
        # Whoever is assigned a record labels it afresh, even if a version of it exists.
        independent = row.waiting or (assigned and (row.blind or row.shared))
        return cls(viewer, bool(row.blind) or row.split == "test", not independent, row.shared)

    def shown(self, versions: SentenceVersions, text: str) -> Version:
        """The viewer's own version if they have begun one, else the settled one."""
        own = versions.by_annotator.get(self.viewer.id)
        settled = versions.settled(text) if self.sees_colleagues else None
        if settled and settled.annotator == ADJUDICATION and self.viewer.role == Role.LEAD:
            return settled
        return own or settled or Version(self.viewer)
