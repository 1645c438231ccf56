"""One person's work on one layer of one sentence, and what survives when two copies of it meet."""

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
    """Equal to another that says the same, whatever their ids and times."""

    context: WorkContext
    rows: list[Values] = field(default_factory=list)
    confirmations: list[Values] = field(default_factory=list)
    """Clipped to the sentence."""

    @property
    def confirmed(self) -> Fragments:
        own = (row for row in self.confirmations if row["layer"] == self.context.layer.name)
        return merged((row["start"], row["end"]) for row in own)

    @property
    def content(self) -> tuple[Fragments, list[str]]:
        return self.confirmed, sorted(map(self.context.content, self.rows))

    @property
    def precedence(self) -> tuple[object, ...]:
        """Confirmed, then latest. It never depends on which arrived first."""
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
    """Give the rows as they would be had they been in the project when its labels were merged."""
    by_mention: dict[tuple[str, str], Values] = {}
    for row in sorted(rows, key=lambda row: label_ids.get(row["label_id"]) != row["label_id"]):
        label = label_ids.get(row["label_id"], row["label_id"])
        twin = by_mention.get((label, row["fragments"]), row)
        by_mention[label, row["fragments"]] = ENTITIES.combined(twin, row) | {"label_id": label}
    return list(by_mention.values())


def by_sentence(
    context: WorkContext,
    spans: Sequence[Fragment],
    rows: Iterable[Values],
    confirmations: Iterable[Values],
) -> list[SentenceWork]:
    works = [SentenceWork(context) for _ in spans]
    for row in rows:
        works[index_of(spans, row["start"])].rows.append(row)
    for row in confirmations:
        for index in range(index_of(spans, row["start"]), index_of(spans, row["end"] - 1) + 1):
            start, end = max(row["start"], spans[index].start), min(row["end"], spans[index].end)
            if start < end:
                works[index].confirmations.append(row | {"start": start, "end": end})
    return works


def survivors(
    stored: Sequence[SentenceWork], superseded: Sequence[SentenceWork], arriving: SentenceWork
) -> list[SentenceWork]:
    """What is left to choose between, the arriving work last.

    `superseded` is what the arriving work was made from, so its author has seen it.
    """
    works = [*(work for work in stored if work not in superseded), arriving]
    sent_back = [work.reopened() for work in superseded if work.confirmed]
    if any(work in sent_back for work in works):
        # One side only took the confirmation away, which fits with any edit on the other.
        works = [work.reopened() for work in works if work not in sent_back] or [arriving]
    empty = SentenceWork(arriving.context)
    return [work for work in works if work != empty] or [empty]


def ranked(works: Iterable[SentenceWork]) -> list[SentenceWork]:
    """The distinct ones, by precedence. More than one is a conflict."""
    ordered = sorted(works, key=lambda work: work.precedence, reverse=True)
    return [work for index, work in enumerate(ordered) if work not in ordered[:index]]
