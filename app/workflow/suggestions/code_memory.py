"""The codes that people have given to each term, kept in memory."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import Connection, exists, select

from app.workflow.core.annotator_versions import is_waiting
from app.workflow.core.rows import AnyRow, Provenance, unpack_fragments
from app.workflow.suggestions.log_follower import LogFollower
from cner_model.codes.terminology import Concept, folded
from cner_model.text import Entity
from db.tables.corpus import records, sentences
from db.tables.labelling import codes, entities

_CODES_PER_READ = 2000
"""A key press may be waiting, so a larger project is read in several parts, newest first."""

_IS_USABLE_TEXT = exists().where(
    sentences.c.record_id == entities.c.record_id,
    sentences.c.start <= entities.c.start,
    sentences.c.end > entities.c.start,
    sentences.c.split == "train",
    ~is_waiting(sentences.c.record_id),
)
_CODES = (
    select(*codes.c["entity_id", "code", "name", "source", "at"])
    .add_columns(*entities.c["record_id", "fragments", "term"])
    .join_from(codes, entities)
    .where(_IS_USABLE_TEXT, codes.c.code != "")
    .order_by(codes.c.entity_id, codes.c.id)
)

Coding = tuple[Concept, ...]
"""All the codes of one entity."""


class _Use(NamedTuple):
    coding: Coding
    chosen_at: float
    """When a person last chose one of the codes; 0 if all were imported or accepted."""


class CodeMemory(LogFollower):
    """An index of the coded entities in training text, by their term."""

    def __init__(self, annotator_id: str) -> None:
        super().__init__(annotator_id)
        self._read_down_to: str | None = None
        """The entities with ids below this are still to be read; None once all are."""
        self._terms: dict[str, str] = {}
        self._uses: defaultdict[str, dict[str, _Use]] = defaultdict(dict)

    def codings(self, term: str, entity_id: str) -> list[Coding]:
        """Return how the term has been coded: people's latest choice first, then the commonest.

        The entity itself counts only if a person chose its codes. Accepting one of the codes that
        are suggested for it then leaves the others suggested.
        """
        counts: Counter[Coding] = Counter()
        latest: dict[Coding, float] = {}
        for key, (coding, chosen_at) in self._uses.get(folded(term), {}).items():
            if chosen_at or key != entity_id:
                counts[coding] += 1
                latest[coding] = max(chosen_at, latest.get(coding, 0.0))
        return sorted(counts, key=lambda one: (-latest[one], -counts[one], one))

    def _follow(self, connection: Connection, steps: Sequence[AnyRow]) -> None:
        columns = {entities.name: "id", codes.name: "entity_id"}
        self._read(
            connection,
            {
                row[columns[step.table_name]]
                for step in steps
                if step.table_name in columns
                for row in filter(None, (step.before, step.after))
            }
            - {None},
        )

    def _start_again(self, connection: Connection) -> None:
        self._terms.clear()
        self._uses.clear()
        # Ids are hexadecimal, so they all sort before this.
        self._read_down_to = "g"

    def _read_more(self, connection: Connection) -> None:
        if self._read_down_to is not None:
            earlier = select(codes.c.entity_id).where(codes.c.entity_id < self._read_down_to)
            newest_first = earlier.order_by(codes.c.entity_id.desc()).limit(_CODES_PER_READ)
            ids = connection.scalars(newest_first).all()
            self._read(connection, ids)
            self._read_down_to = ids[-1] if len(ids) == _CODES_PER_READ else None

    def _read(self, connection: Connection, entity_ids: Iterable[str]) -> None:
        """Read these entities' codes, in place of what was known about them."""
        if not (ids := set(entity_ids)):
            return
        for entity_id in ids & self._terms.keys():
            del self._uses[self._terms.pop(entity_id)][entity_id]
        rows = connection.execute(_CODES.where(codes.c.entity_id.in_(ids))).all()
        # An entity's stored term is empty if it is long or discontiguous.
        needed = {row.record_id for row in rows if not row.term}
        query = select(records.c.id, records.c.text).where(records.c.id.in_(needed))
        texts = dict(connection.execute(query).all()) if needed else {}
        for entity_id, group in groupby(rows, attrgetter("entity_id")):
            first = (own := list(group))[0]
            term = self._terms[entity_id] = folded(
                first.term.partition("\t")[0]
                or Entity("", unpack_fragments(first.fragments)).surface(texts[first.record_id], "")
            )
            self._uses[term][entity_id] = _Use(
                tuple(sorted({Concept(row.code, row.name) for row in own})),
                max((row.at for row in own if row.source == Provenance.PERSON), default=0.0),
            )
