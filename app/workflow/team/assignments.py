"""Assign records to annotators, some of them to two."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, exists, func, select

from app.workflow.core.annotator_versions import has_unconfirmed, is_in_force, is_shared
from app.workflow.core.assistance import IS_PLACED
from app.workflow.core.change import Change
from app.workflow.core.coverage import CONFIRMS_ENTITIES
from app.workflow.core.gold import HAS_CONFIRMED_WORK
from app.workflow.core.journal import operation
from app.workflow.core.pack_identity import refuse_in_pack
from app.workflow.core.people import Annotator, Role, add_annotator, people
from app.workflow.core.project import Project
from cner_model.text import CnerError, Message
from db.bulk import insert_all
from db.ids import new_id
from db.tables.corpus import annotators, records, sentences
from db.tables.history import events
from db.tables.labelling import confirmations, confirmed_sentences, entities
from db.tables.team import assignments, packed_records


@dataclass(frozen=True, slots=True)
class AssignmentRequest:
    """Which records the lead wants to assign, and to whom."""

    people: Sequence[Annotator]
    records: int | None = None
    """The number of records to assign, in the order of import, or None for all."""
    double: float = 0.0
    """The share of them, from 0 to 1, that go to two people."""
    blind: bool = False
    """Hide suggestions in records for one person too. Records for two never show any."""
    matching: str = ""
    """Assign only the records whose name contains this text."""
    again: bool = False
    """Assign records that one person has finished, for a second opinion."""


class Share(NamedTuple):
    """The assignment of one record to one annotator."""

    record_id: str
    annotator_id: str
    blind: bool


@dataclass(frozen=True, slots=True)
class AssignmentPlan:
    """The assignments that a request leads to."""

    shares: tuple[Share, ...]
    records: int
    doubled: int
    wanted_double: int

    def summary(self) -> Iterator[Message]:
        yield Message(
            "Records: {records}. Of these, for two people: {doubled}.",
            records=self.records,
            doubled=self.doubled,
        )
        if self.doubled:
            yield Message("Records for two people are labelled without suggestions.")
        if self.doubled < self.wanted_double:
            yield Message("Only a record that nobody has begun can go to two people.")

    def count_for(self, person: Annotator) -> int:
        return sum(share.annotator_id == person.id for share in self.shares)


@dataclass(frozen=True, slots=True)
class Workload:
    """How much one person has been assigned and has done."""

    person: Annotator
    assigned: int
    finished: int
    shared: int
    sentences: int
    """The number of sentences that they have confirmed, in any record."""
    packed_at: float | None
    worked_at: float | None


def plan(connection: Connection, request: AssignmentRequest) -> AssignmentPlan:
    """Return what `assign` would do. The same project and request give the same plan."""
    if not request.people:
        raise CnerError("Choose at least one person.")
    if request.double and len(request.people) < 2 and not request.again:
        raise CnerError("Double labelling needs two people. Choose another, or a share of 0.")
    planned = (_plan_second_opinions if request.again else _plan_unfinished)(connection, request)
    if not planned.records:
        raise _nothing_to_assign(request)
    return planned


def assign(
    project: Project, by: Annotator, request: AssignmentRequest
) -> tuple[AssignmentPlan, Change]:
    """Store the planned assignments, and add the people who are new to the project."""
    with operation(project, by.id, "assign") as journal:
        connection = journal.connection
        refuse_in_pack(connection)
        planned = plan(connection, request)
        known = {person.id for person in people(connection)}
        for newcomer in (person for person in request.people if person.id not in known):
            add_annotator(connection, newcomer)
        insert_all(
            connection, assignments, ({"id": new_id(), **one._asdict()} for one in planned.shares)
        )
        journal.note_unlogged_work()
    return planned, journal.change


def _nothing_to_assign(request: AssignmentRequest) -> CnerError:
    if request.again:
        return CnerError(
            "No such record has been finished by one other person alone. Choose other people "
            "or records."
        )
    return CnerError(
        "No such record is both unfinished and unassigned. Import more, or take some back."
    )


def take_back(project: Project, by: Annotator, person: Annotator) -> Change:
    """End the person's unfinished assignments. What they have labelled stays."""
    with operation(project, by.id, "take_back") as journal:
        journal.connection.execute(
            assignments.delete().where(assignments.c.annotator_id == person.id, _UNFINISHED)
        )
        journal.note_unlogged_work()
    return journal.change


def workloads(connection: Connection) -> list[Workload]:
    def by_person(value: ColumnElement[Any], who: ColumnElement[str], *where: Any) -> Any:
        return dict(connection.execute(select(who, value).where(*where).group_by(who)).all())

    assigned, finished, shared = (
        Counter(by_person(func.count(), assignments.c.annotator_id, *where))
        for where in ((), (~_UNFINISHED,), (is_shared(assignments.c.record_id),))
    )
    confirmed = Counter(by_person(func.count(), confirmed_sentences.c.annotator_id))
    packed = by_person(func.max(packed_records.c.at), packed_records.c.annotator_id)
    worked = by_person(func.max(events.c.at), events.c.annotator_id)
    return [
        Workload(
            person,
            assigned[person.id],
            finished[person.id],
            shared[person.id],
            confirmed[person.id],
            packed.get(person.id),
            worked.get(person.id),
        )
        for person in people(connection)
    ]


_UNFINISHED = has_unconfirmed(assignments.c.record_id, assignments.c.annotator_id)


def _matching(request: AssignmentRequest, *columns: Any) -> Select[*tuple[Any, ...]]:
    length = select(func.max(sentences.c.end)).where(sentences.c.record_id == records.c.id)
    return (
        select(records.c.id, length.scalar_subquery().label("length"), *columns)
        .where(records.c.name.icontains(request.matching, autoescape=True))
        .order_by(records.c.position)
    )


def _plan_unfinished(connection: Connection, request: AssignmentRequest) -> AssignmentPlan:
    # Bulk labels do not count: they follow the text, so the rest would not be a fair sample.
    begun = exists().where(entities.c.record_id == records.c.id, ~IS_PLACED) | HAS_CONFIRMED_WORK
    is_open = exists().where(
        sentences.c.record_id == records.c.id,
        ~exists().where(
            confirmed_sentences.c.sentence_id == sentences.c.id, is_in_force(confirmed_sentences)
        ),
    )
    rows = connection.execute(
        _matching(request, begun.label("begun"))
        .where(is_open, ~exists().where(assignments.c.record_id == records.c.id))
        .limit(request.records)
    ).all()
    # Work already done would leave training and export for as long as its record waits for two.
    untouched = [row.id for row in rows if not row.begun]
    wanted = max(round(request.double * len(rows)), request.double > 0)
    doubled = set(random.Random(0).sample(untouched, min(wanted, len(untouched))))
    allocator = _Allocator(request.people)
    shares = [
        Share(row.id, person, request.blind or row.id in doubled)
        for row in sorted(rows, key=lambda row: (row.id not in doubled, -row.length))
        for person in allocator.allocate(row.length, 1 + (row.id in doubled))
    ]
    return AssignmentPlan(tuple(shares), len(rows), len(doubled), wanted)


def _plan_second_opinions(connection: Connection, request: AssignmentRequest) -> AssignmentPlan:
    allocator, shares, count = _Allocator(request.people), [], 0
    for record_id, length, first, is_assigned in _finished_by_one(connection, request):
        if count != request.records and (second := allocator.allocate(length, 1, excluding=first)):
            count += 1
            # Always blind: the model has learnt the first person's labels.
            shares.append(Share(record_id, second[0], True))
            shares += [] if is_assigned else [Share(record_id, first, False)]
    return AssignmentPlan(tuple(shares), count, count, count)


def _finished_by_one(
    connection: Connection, request: AssignmentRequest
) -> Iterator[tuple[str, int, str, bool]]:
    """Return the records that exactly one person has finished.

    Each is its id, its length, that person's id, and whether it was assigned to them.
    """
    is_person = annotators.c.role.in_((Role.LEAD.value, Role.ANNOTATOR.value))
    labellers = (
        select(confirmations.c.record_id, func.min(annotators.c.id).label("first"))
        .join(annotators)
        .where(is_person, CONFIRMS_ENTITIES)
        .group_by(confirmations.c.record_id)
        .having(func.count(annotators.c.id.distinct()) == 1)
        .subquery()
    )
    assigned = exists().where(assignments.c.record_id == records.c.id)
    rows = connection.execute(
        _matching(request, labellers.c.first, assigned)
        .join(labellers, labellers.c.record_id == records.c.id)
        .where(
            ~has_unconfirmed(records.c.id, labellers.c.first),
            ~assigned.where(assignments.c.annotator_id != labellers.c.first),
        )
    )
    return iter(map(tuple, rows.all()))


class _Allocator:
    """Balances the characters that each person reads, and the records that each pair shares."""

    def __init__(self, among: Sequence[Annotator]) -> None:
        self._ids = list(dict.fromkeys(person.id for person in among))
        self._load: Counter[str] = Counter()
        self._shared: Counter[tuple[str, ...]] = Counter()

    def allocate(self, length: int, count: int, excluding: str = "") -> tuple[str, ...]:
        chosen = min(
            combinations([one for one in self._ids if one != excluding], count),
            key=lambda group: (self._shared[group], sum(self._load[one] for one in group)),
            default=(),
        )
        self._shared[chosen] += count > 1
        self._load.update(dict.fromkeys(chosen, length))
        return chosen
