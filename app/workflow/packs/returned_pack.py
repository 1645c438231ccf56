"""Read a pack that was handed in, translating its ids to those of the project."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Table, select

from app.workflow.core.pack_identity import HANDED_IN, PACK_OWNER
from app.workflow.core.people import all_annotators
from app.workflow.core.project import PROJECT_ID, reading_unchanged
from app.workflow.core.purged import PurgedTexts
from app.workflow.core.rows import Values, rows_of
from app.workflow.packs.log import PackLog
from app.workflow.packs.matching import match_owner, match_records
from app.workflow.packs.vocabulary import RecordTexts
from cner.store.labels import current_label_ids, load_labels, load_relation_types
from cner_model.text import CnerError, Label, RelationType
from db.tables.corpus import records
from db.tables.labelling import entities, relations


@contextmanager
def reading_pack(path: Path) -> Iterator[Connection]:
    """Open a pack without changing it."""
    if not path.is_file():
        raise CnerError("There is no pack at {file}. Check the name.", file=path)
    with reading_unchanged(path) as pack, pack.read() as connection:
        if not PACK_OWNER.get(connection):
            raise CnerError(
                "{file} is a whole project, not a pack, and was left as it is. "
                "Choose another file.",
                file=path,
            )
        yield connection


class ReturnedPack:
    """A pack whose records and owner have been matched to a project's.

    A pack of another project is refused unless its records are in this one.
    """

    def __init__(self, path: Path, pack: Connection, project: Connection) -> None:
        self._pack = pack
        owner_id, log = PACK_OWNER.get(pack), PackLog.read(pack)
        as_packed = next(one for one in all_annotators(pack) if one.id == owner_id)
        in_project = match_owner(as_packed, log.event_ids, project)
        self.owner = in_project or as_packed
        self.has_known_owner = in_project is not None
        self.is_foreign = PROJECT_ID.get(pack) != PROJECT_ID.get(project)
        matches = match_records(pack, project)
        self._project_ids = matches | {owner_id: self.owner.id}
        self._pack_ids = {new: old for old, new in matches.items()}
        self.event_ids = {*log.event_ids, *HANDED_IN.get(pack)}
        """The events of this pack and of the packs that it has replaced."""
        unmerged = log.rewritten(self._under_project_ids).missing_from(project)
        self.unmerged = unmerged.within(self._pack_ids, RecordTexts.of(pack, matches))
        """The work that the project lacks, on the records that the project has."""
        absent = _records(pack, unmerged.record_ids - self._pack_ids.keys())
        # A de-identified pack names the purged records by its own text.
        purged = PurgedTexts([*PurgedTexts.read(project), *PurgedTexts.read(pack)])
        self.missing = [name for name, *record in absent if not purged.contains(*record)]
        """The names of the records with work that the project lacks, although none was purged."""
        self.purged = len(absent) - len(self.missing)
        if self.is_foreign and not (self.unmerged.record_ids if self.missing else matches):
            raise CnerError(
                "{file} is a pack of another project, and was left as it is. "
                "Open the project that it was made from.",
                file=path,
            )

    def rows(self, table: Table, record_id: str | None) -> list[Values]:
        """Return the rows about one of the project's records, or all of a table without records."""
        where = [table.c.record_id == self._pack_ids[record_id]] if record_id else []
        return list(map(self._under_project_ids, rows_of(self._pack, table, *where)))

    def labels_missing_from(self, target: Connection) -> list[Label]:
        """Return the labels that the unmerged work may use, and that the target lacks."""
        touched = {self._pack_ids[record_id] for record_id in self.unmerged.record_ids}
        uses = self._pack.execute(select(entities.c.label_id, entities.c.record_id).distinct())
        used = {label for label, record_id in uses if record_id in touched}
        missing = used - current_label_ids(target).keys()
        return [label for label in load_labels(self._pack) if label.id in missing]

    def relation_types_missing_from(self, target: Connection) -> list[RelationType]:
        """Return the types of the unmerged relations that the target has since lost."""
        steps = (step for entry in self.unmerged.entries for step in entry.steps)
        rows = (step["after"] for step in steps if step["table_name"] == relations.name)
        used = {row["type"] for row in rows if row}
        missing = used - {one.id for one in load_relation_types(target)}
        return [one for one in load_relation_types(self._pack) if one.id in missing]

    def _under_project_ids(self, row: Values) -> Values:
        return row | {
            column: self._project_ids[row[column]]
            for column in ("record_id", "annotator_id")
            if row.get(column) in self._project_ids
        }


def _records(pack: Connection, ids: set[str]) -> list[tuple[str, str, str]]:
    """Return the name, text and patient of each record."""
    columns = select(records.c.id, records.c.name, records.c.text, records.c.patient)
    rows = pack.execute(columns.order_by(records.c.position)) if ids else ()
    return [(row.name, row.text, row.patient) for row in rows if row.id in ids]
