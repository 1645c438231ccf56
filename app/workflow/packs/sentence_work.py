"""Compare and merge copies of one person's work on one layer of one sentence."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from app.workflow.core.layers import ENTITIES, LAYERS, Layer
from app.workflow.core.layers.layer import TargetKey
from app.workflow.core.rows import Values, index_of
from cner_model.text import Fragment, Fragments
from cner_model.text.spans import merged


@dataclass(frozen=True, slots=True)
class WorkContext:
    """The layer that is being merged, and what is needed to compare its rows."""

    layer: Layer
    text: str
    target_key: TargetKey = str

    @property
    def layers(self) -> list[Layer]:
        """The layer and any others in its table, which are merged with it."""
        return [layer for layer in LAYERS if layer.table is self.layer.table]

    def content(self, row: Values) -> str:
        keys = [layer.key(row, self.text, self.target_key) for layer in self.layers]
        return repr((keys, row.get("note")))


@dataclass(frozen=True, eq=False, slots=True)
class SentenceWork:
    """One version of a layer in a sentence. Equality ignores row ids and times."""

    context: WorkContext
    rows: list[Values] = field(default_factory=list)
    confirmations: list[Values] = field(default_factory=list)
    """The confirmations, clipped to the sentence."""

    @property
    def confirmed(self) -> Fragments:
        own = (row for row in self.confirmations if row["layer"] == self.context.layer.name)
        return merged((row["start"], row["end"]) for row in own)

    @property
    def content(self) -> tuple[Fragments, list[str]]:
        return self.confirmed, sorted(map(self.context.content, self.rows))

    @property
    def precedence(self) -> tuple[object, ...]:
        """The sort key: confirmed work wins, then the latest. The order of merging never counts."""
        times = (row["at"] for row in (*self.rows, *self.confirmations))
        return bool(self.confirmations), max(times, default=0.0), self.content

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SentenceWork) and self.content == other.content

    def reopened(self) -> "SentenceWork":
        return replace(self, confirmations=[])

    def relabelled(self, label_ids: Mapping[str, str]) -> "SentenceWork":
        if self.context.layer is not ENTITIES:
            return self
        return replace(self, rows=relabelled_entities(self.rows, label_ids))

    def limited_to(self, labels: Collection[str]) -> "SentenceWork":
        rows = [row for row in self.rows if "label_id" not in row or row["label_id"] in labels]
        return replace(self, rows=rows)


def relabelled_entities(rows: Iterable[Values], label_ids: Mapping[str, str]) -> list[Values]:
    """Return the rows with current label ids, combining entities that become the same."""
    by_mention: dict[tuple[str, str], Values] = {}
    for row in sorted(rows, key=lambda row: label_ids.get(row["label_id"]) != row["label_id"]):
        label = label_ids.get(row["label_id"], row["label_id"])
        same = by_mention.get((label, row["fragments"]), row)
        by_mention[label, row["fragments"]] = ENTITIES.combined(same, row) | {"label_id": label}
    return list(by_mention.values())


def by_sentence(
    context: WorkContext,
    spans: Sequence[Fragment],
    rows: Iterable[Values],
    confirmations: Iterable[Values],
) -> list[SentenceWork]:
    """Group a record's rows and confirmations into one `SentenceWork` for each sentence."""
    works = [SentenceWork(context) for _ in spans]
    for row in rows:
        works[index_of(spans, row["start"])].rows.append(row)
    for row in confirmations:
        for index in range(index_of(spans, row["start"]), index_of(spans, row["end"] - 1) + 1):
            start, end = max(row["start"], spans[index].start), min(row["end"], spans[index].end)
            if start < end:
                works[index].confirmations.append(row | {"start": start, "end": end})
    return works


def remaining_versions(
    stored: Sequence[SentenceWork], superseded: Sequence[SentenceWork], incoming: SentenceWork
) -> list[SentenceWork]:
    """Return the versions that remain to choose from, with the incoming one last.

    `superseded` is what the incoming work was made from. Its author has seen that, so it is
    dropped.
    """
    works = [*(work for work in stored if work not in superseded), incoming]
    reopened_bases = [work.reopened() for work in superseded if work.confirmed]
    if any(work in reopened_bases for work in works):
        # One side only took the confirmation away, which fits with any edit on the other.
        works = [work.reopened() for work in works if work not in reopened_bases] or [incoming]
    empty = SentenceWork(incoming.context)
    return [work for work in works if work != empty] or [empty]


def ranked(works: Iterable[SentenceWork]) -> list[SentenceWork]:
    """Return the distinct versions, best first. More than one means a conflict."""
    ordered = sorted(works, key=lambda work: work.precedence, reverse=True)
    return [work for index, work in enumerate(ordered) if work not in ordered[:index]]
