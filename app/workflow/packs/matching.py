"""Find a pack's records and its owner in a project.

Their ids change when an import is repeated, a backup is restored or the project is made again.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from sqlalchemy import Connection, select

from app.workflow.core.people import Annotator, people
from app.workflow.core.purged import PurgedTexts
from app.workflow.core.rows import AnyRow
from app.workflow.packs.log import event_authors
from db.bulk import batches
from db.tables.corpus import records

# An import adds this to a name that is taken, so it depends on the order of the files.
_ADDED_TO_NAME = re.compile(r"(~[0-9a-f]{8})+$")
_RECORDS = select(records.c.id, records.c.name, records.c.patient, records.c.text)


def match_records(pack: Connection, project: Connection) -> dict[str, str]:
    """Map the pack's record ids to the project's, one to one, for the records that both have."""
    packed = pack.execute(_RECORDS.order_by(records.c.position)).all()
    matches = {
        record_id: record_id
        for batch in batches((row.id for row in packed), 500)
        for record_id in project.scalars(select(records.c.id).where(records.c.id.in_(batch)))
    }
    unmatched = [row for row in packed if row.id not in matches]
    taken = set(matches)
    for own, other in sorted(_candidates(unmatched, project), key=_difference):
        if own.id not in matches and other.id not in taken:
            matches[own.id] = other.id
            taken.add(other.id)
    return matches


def match_owner(
    owner: Annotator, event_ids: Iterable[str], project: Connection
) -> Annotator | None:
    """Find the owner by id, then as the author of work merged earlier, then by name."""
    known = {person.id: person for person in people(project)}
    if owner.id in known:
        return known[owner.id]
    authors = (known.get(author) for author in event_authors(project, event_ids).values())
    namesakes = (one for one in known.values() if one.name.casefold() == owner.name.casefold())
    return next(filter(None, (*authors, *namesakes)), None)


def _candidates(packed: list[AnyRow], project: Connection) -> Iterator[tuple[AnyRow, AnyRow]]:
    """Yield the pairs of a pack's record and a project's that may be the same."""
    if not packed:
        return
    by_name = defaultdict(list)
    for row in packed:
        by_name[_given_name(row.name)].append(row)
    names = project.execute(select(records.c.id, records.c.name).order_by(records.c.position))
    namesakes = [row.id for row in names if _given_name(row.name) in by_name]
    purged = PurgedTexts.read(project)
    for batch in batches(namesakes, 500):
        for other in project.execute(_RECORDS.where(records.c.id.in_(batch))).all():
            for own in by_name[_given_name(other.name)]:
                # One of the imports may have left the patient's column out.
                is_unsure = not (own.patient and other.patient)
                if own.text == other.text and (
                    own.patient == other.patient
                    or (is_unsure and not purged.contains(own.text, own.patient))
                ):
                    yield own, other


def _difference(pair: tuple[AnyRow, AnyRow]) -> tuple[bool, bool]:
    """Return a sort key that puts pairs with the same patient and name first."""
    own, other = pair
    return own.patient != other.patient, own.name != other.name


def _given_name(name: str) -> str:
    return _ADDED_TO_NAME.sub("", name)
