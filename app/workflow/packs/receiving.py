"""Merge a pack's unmerged work into the main project, or into the refreshed pack.

It is a three-way merge. The base is the pack as it was before its unmerged events.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from sqlalchemy import Connection, Table, select

from app.workflow.core.annotation_rows import with_ranges
from app.workflow.core.coverage import refresh_coverage
from app.workflow.core.layers import ENTITIES, OTHER_LAYERS, Layer
from app.workflow.core.layers.identifiers import IDENTIFIER_TABLES
from app.workflow.core.people import ADJUDICATION
from app.workflow.core.references import refresh_references
from app.workflow.core.rows import FlagKind, Values, index_of, range_values, rows_of, text_key
from app.workflow.packs.returned_pack import ReturnedPack
from app.workflow.packs.sentence_work import (
    SentenceWork,
    WorkContext,
    by_sentence,
    ranked,
    relabelled_entities,
    remaining_versions,
)
from cner.store.labels import current_label_ids
from cner_model.text import Fragment, Fragments, Message, Progress
from cner_model.text.spans import canonical, trimmed, without
from db.bulk import batches, insert_all
from db.ids import new_id
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmations, decisions, entities, muted_terms, sentence_flags
from db.tables.team import conflicts

_EDITED_COLUMNS = ("verdict", "answer")


class PackMerger:
    """Merges one pack into a target project, which must have the pack's records and its owner."""

    def __init__(self, pack: ReturnedPack, target: Connection) -> None:
        self._pack = pack
        self._target = target
        self._owner_id = pack.owner.id
        self._record_ids = sorted(pack.unmerged.record_ids)
        self._earlier = pack.unmerged.earlier_rows()
        self._cuts = pack.unmerged.moved_cuts()
        self._label_ids = current_label_ids(target)
        self.sentences = 0
        """The number of sentences that the merge has changed."""
        self.questions = 0

    def receive(self, progress: Progress, *, pack_wins: bool = False) -> None:
        """Merge the pack's work.

        With `pack_wins`, the pack's side of a conflict is kept and no conflict is recorded.
        """
        for done, record_id in enumerate(self._record_ids):
            progress(Message("Carrying over the pack's work"), done, len(self._record_ids))
            text = self._target.scalars(
                select(records.c.text).where(records.c.id == record_id)
            ).one()
            self._receive_layers(record_id, text, self._recut(record_id, text), pack_wins)
            for table in (decisions, sentence_flags, *IDENTIFIER_TABLES):
                self._receive_rows(table, record_id)
            refresh_coverage(self._target, record_id)
        self._receive_rows(muted_terms, None)

    def _recut(self, record_id: str, text: str) -> list[Fragment]:
        """Apply the pack's sentence splits and joins, and return the record's sentence spans.

        Boundaries are merged as sets of start offsets, so the order of the packs does not matter.
        """
        in_target = rows_of(self._target, sentences, sentences.c.record_id == record_id)
        in_target.sort(key=lambda row: row["start"])
        old = [Fragment(row["start"], row["end"]) for row in in_target]
        if not (cuts := self._cuts[record_id]):
            return old
        starts = sorted(({span.start for span in old} - set(-cuts)) | set(+cuts))
        spans = [trimmed(text, pair) for pair in zip(starts, [*starts[1:], len(text)], strict=True)]
        rows = [in_target[index_of(old, span.start)] for span in spans]
        recut = [
            row
            if span == (row["start"], row["end"])
            else row | range_values(record_id, span) | {"text_key": text_key(span.of(text))}
            for row, span in zip(rows, spans, strict=True)
        ]
        _replace(self._target, sentences, in_target, recut)
        return spans

    def _receive_layers(
        self, record_id: str, text: str, spans: Sequence[Fragment], pack_wins: bool
    ) -> None:
        """Merge each layer separately, so that work on one never conflicts with work on another."""
        changed = self._receive_layer(WorkContext(ENTITIES, text), record_id, spans, pack_wins)
        refresh_references(self._target, record_id)
        earlier = self._earlier[confirmations.name, record_id]
        now = (row for row in self._packed(confirmations, record_id) if row["id"] in earlier)
        confirmed = {row["layer"] for row in (*earlier.values(), *now) if row}
        for layer in OTHER_LAYERS:
            if self._earlier[layer.table.name, record_id] or layer.name in confirmed:
                target_key, attach = self._entity_mappers(layer, record_id, text)
                context = WorkContext(layer, text, target_key)
                changed |= self._receive_layer(context, record_id, spans, pack_wins, attach)
                refresh_references(self._target, record_id)
        self.sentences += len(changed)

    def _entity_mappers(
        self, layer: Layer, record_id: str, text: str
    ) -> tuple[Callable[[str], Hashable], Callable[[Values], Values]]:
        """Return one function that gives an entity's key, and one that points a row at the target.

        The same entity has another id in the target if it was also made in a copy of the pack.
        """
        rows = rows_of(self._target, entities, entities.c.record_id == record_id)
        stored = {row["id"]: row for row in rows}
        keys = {row["id"]: ENTITIES.key(row, text) for row in rows}
        own = {keys[row["id"]]: row["id"] for row in rows if row["annotator_id"] == self._owner_id}
        new_ids = {
            row["id"]: own[key]
            for packed in self._pack.rows(entities, record_id)
            for row in relabelled_entities([packed], self._label_ids)
            if row["id"] not in stored and (key := ENTITIES.key(row, text)) in own
        }

        def attach(row: Values) -> Values:
            row = layer.retargeted(row, new_ids)
            targets = {to: stored[to] for to in layer.targets(row) if to in stored}
            return next(with_ranges([(layer, row)], targets))[1]

        return lambda entity_id: keys.get(entity_id, entity_id), attach

    def _receive_layer(
        self,
        context: WorkContext,
        record_id: str,
        spans: Sequence[Fragment],
        pack_wins: bool,
        attach: Callable[[Values], Values] = dict,
    ) -> set[Fragment]:
        """Merge one layer of a record, and return the sentences that the pack has changed in it."""
        table, names = context.layer.table, [layer.name for layer in context.layers]

        def works(rows_in: Callable[[Table], list[Values]]) -> list[SentenceWork]:
            ranges = (row for row in rows_in(confirmations) if row["layer"] in names)
            return by_sentence(context, spans, map(attach, rows_in(table)), ranges)

        now = {one: self._packed(one, record_id) for one in (table, confirmations)}
        in_target = {one: self._stored(one, record_id) for one in (table, confirmations)}
        open_conflicts = defaultdict(list)
        for row in self._stored(conflicts, record_id):
            if not row["settled"] and row["layer"] == context.layer.name:
                open_conflicts[index_of(spans, row["start"])].append(row)
        versions = zip(
            spans,
            works(lambda one: self._base_rows(one, record_id, now[one])),
            works(now.__getitem__),
            works(in_target.__getitem__),
            works(lambda one: self._stored(one, record_id, ADJUDICATION.id)),
            strict=True,
        )
        merged_work: dict[Fragment, SentenceWork] = {}
        kept: list[Values] = []
        for index, (span, base, theirs, ours, ruling) in enumerate(versions):
            if theirs != base:
                others = [
                    SentenceWork(context, row["annotations"], row["confirmations"])
                    for row in open_conflicts[index]
                ]
                left = self._candidates([ours, *others], base, theirs)
                if pack_wins:
                    ours = left[-1]
                else:
                    ours, contested = self._choose(ranked(left), ruling)
                    self._set_aside(record_id, span, open_conflicts[index], contested)
                merged_work[span] = ours
            kept += ours.rows
        ranges = [row for row in in_target[confirmations] if row["layer"] in names]
        _replace(self._target, table, in_target[table], kept)
        _replace(
            self._target,
            confirmations,
            ranges,
            _merged_confirmations(context.text, ranges, merged_work),
        )
        return set(merged_work)

    def _candidates(
        self, in_target: Iterable[SentenceWork], base: SentenceWork, theirs: SentenceWork
    ) -> list[SentenceWork]:
        base, theirs, *others = (
            one.relabelled(self._label_ids) for one in (base, theirs, *in_target)
        )
        return remaining_versions(others, [base, base.limited_to(self._label_ids)], theirs)

    def _choose(
        self, works: Sequence[SentenceWork], ruling: SentenceWork
    ) -> tuple[SentenceWork, list[SentenceWork]]:
        """Return the version to keep and those to set aside as conflicts.

        A version that uses a deleted label is kept without that label, and is also set aside whole.
        """
        best = works[0].limited_to(self._label_ids)
        return best, [one for one in works if one != best or _differs_from_ruling(one, ruling)]

    def _set_aside(
        self,
        record_id: str,
        span: Fragment,
        in_target: Sequence[Values],
        works: Iterable[SentenceWork],
    ) -> None:
        """Store versions of a sentence as conflicts, in place of its earlier open ones."""
        rows = [
            range_values(record_id, span)
            | {"annotator_id": self._owner_id, "layer": work.context.layer.name, "settled": False}
            | {"annotations": work.rows, "confirmations": work.confirmations}
            for work in works
        ]
        _replace(self._target, conflicts, in_target, rows)

    def _receive_rows(self, table: Table, record_id: str | None) -> None:
        """Merge a table row by row.

        If both sides have changed a row, such as an answered question, the target's row is kept.
        """
        earlier = self._earlier[table.name, record_id]
        if not earlier:
            return
        of_record = [table.c.record_id == record_id] if record_id else []
        theirs, ours = (
            {row["id"]: row for row in rows}
            for rows in (
                self._pack.rows(table, record_id),
                rows_of(self._target, table, *of_record),
            )
        )
        untouched = [one for one in earlier if _edits(ours.get(one)) == _edits(earlier[one])]
        incoming = [theirs[one] for one in untouched if one in theirs]
        if "label_id" in table.c:
            incoming = [
                row | {"label_id": self._label_ids[row["label_id"]]}
                for row in incoming
                if row["label_id"] in self._label_ids
            ]
        self.questions += sum(row.get("kind") == FlagKind.QUESTION for row in incoming)
        _replace(self._target, table, [ours[one] for one in untouched if one in ours], incoming)

    def _packed(self, table: Table, record_id: str) -> list[Values]:
        rows = self._pack.rows(table, record_id)
        return [row for row in rows if row["annotator_id"] == self._owner_id]

    def _stored(self, table: Table, record_id: str, owner_id: str = "") -> list[Values]:
        mine = table.c.annotator_id == (owner_id or self._owner_id)
        return rows_of(self._target, table, table.c.record_id == record_id, mine)

    def _base_rows(self, table: Table, record_id: str, now: Iterable[Values]) -> list[Values]:
        """Return the pack's rows as they were before its unmerged events."""
        earlier = {row["id"]: row for row in now} | self._earlier[table.name, record_id]
        return [row for row in earlier.values() if row]


def _edits(row: Values | None) -> list[object] | None:
    return None if row is None else [row.get(name) for name in _EDITED_COLUMNS]


def _differs_from_ruling(work: SentenceWork, ruling: SentenceWork) -> bool:
    """Return whether the sentence was already adjudicated, with a different result."""
    return bool(ruling.confirmed and work.confirmed) and work != ruling


def _merged_confirmations(
    text: str, in_target: Iterable[Values], merged_work: dict[Fragment, SentenceWork]
) -> list[Values]:
    """Return the confirmations after the merge.

    Adjacent pieces of one row are joined again, because the pack's log knows that row by its id.
    """
    rows: dict[str, Values] = {}
    pieces: defaultdict[str, list[Fragment]] = defaultdict(list)
    for row in in_target:
        rest: Fragments = (Fragment(row["start"], row["end"]),)
        for span in filter(rest[0].overlaps, merged_work):
            rest = without(rest, span)
        rows[row["id"]], pieces[row["id"]] = row, list(rest)
    for row in (row for work in merged_work.values() for row in work.confirmations):
        rows[row["id"]] = row
        pieces[row["id"]].append(Fragment(row["start"], row["end"]))
    return [
        row | {"start": start, "end": end}
        for row_id, row in rows.items()
        for start, end in canonical(text, pieces[row_id])
    ]


def _replace(
    target: Connection, table: Table, old: Iterable[Values], new: Iterable[Values]
) -> None:
    """Replace the old rows with the new ones, writing only those that differ.

    If several new rows have the same id, the first keeps it.
    """
    wanted: dict[str, Values] = {}
    for row in new:
        row_id = new_id() if row["id"] in wanted else row["id"]
        wanted[row_id] = row | {"id": row_id}
    in_target = {row["id"]: row for row in old}
    for batch in batches((one for one in in_target if wanted.get(one) != in_target[one]), 500):
        target.execute(table.delete().where(table.c.id.in_(batch)))
    insert_all(target, table, (row for one, row in wanted.items() if in_target.get(one) != row))
