"""One person's work on one sentence, and what survives when two copies of it meet."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from app.workflow.core.rows import Values
from cner_model.text import Fragment, Fragments
from cner_model.text.spans import merged


@dataclass(frozen=True, eq=False, slots=True)
class SentenceWork:
    """Equal to another that says the same, whatever their ids and times."""

    entities: list[Values] = field(default_factory=list)
    confirmations: list[Values] = field(default_factory=list)
    """Clipped to the sentence."""

    @property
    def confirmed(self) -> Fragments:
        return merged((row["start"], row["end"]) for row in self.confirmations)

    @property
    def content(self) -> tuple[Fragments, list[tuple[object, ...]]]:
        said = (
            (
                row["fragments"],
                row["label_id"],
                row["note"],
                sorted(pair for pair in row["attributes"].items() if pair[1]),
            )
            for row in self.entities
        )
        return self.confirmed, sorted(said)

    @property
    def precedence(self) -> tuple[object, ...]:
        """Confirmed, then latest. It never depends on which arrived first."""
        times = (row["at"] for row in (*self.entities, *self.confirmations))
        return bool(self.confirmations), max(times, default=0.0), self.content

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SentenceWork) and self.content == other.content

    def reopened(self) -> "SentenceWork":
        return SentenceWork(self.entities)

    def relabelled(self, label_ids: Mapping[str, str]) -> "SentenceWork":
        """As it would be had it been in the project when its labels were merged."""
        by_mention: dict[tuple[str, str], Values] = {}
        for row in sorted(self.entities, key=lambda row: _has_moved(row, label_ids)):
            label = label_ids.get(row["label_id"], row["label_id"])
            twin = by_mention.get((label, row["fragments"]), row)
            notes = filter(None, dict.fromkeys((twin["note"], row["note"])))
            by_mention[label, row["fragments"]] = twin | {
                "label_id": label,
                "attributes": row["attributes"] | twin["attributes"],
                "note": "\n".join(notes),
            }
        return replace(self, entities=list(by_mention.values()))

    def limited_to(self, labels: Collection[str]) -> "SentenceWork":
        return replace(self, entities=[row for row in self.entities if row["label_id"] in labels])


def by_sentence(
    spans: Sequence[Fragment], entities: Iterable[Values], confirmations: Iterable[Values]
) -> list[SentenceWork]:
    works = [SentenceWork() for _ in spans]
    for row in entities:
        works[index_of(spans, row["start"])].entities.append(row)
    for row in confirmations:
        for index in range(index_of(spans, row["start"]), index_of(spans, row["end"] - 1) + 1):
            start, end = max(row["start"], spans[index].start), min(row["end"], spans[index].end)
            if start < end:
                works[index].confirmations.append(row | {"start": start, "end": end})
    return works


def index_of(spans: Sequence[Fragment], offset: int) -> int:
    return min(bisect_right(spans, offset, key=lambda span: span.end), len(spans) - 1)


def survivors(
    held: Sequence[SentenceWork], superseded: Sequence[SentenceWork], arriving: SentenceWork
) -> list[SentenceWork]:
    """What is left to choose between, the arriving work last.

    `superseded` is what the arriving work was made from, so its author has seen it.
    """
    works = [*(work for work in held if work not in superseded), arriving]
    sent_back = [work.reopened() for work in superseded if work.confirmed]
    if any(work in sent_back for work in works):
        # One side only took the confirmation away, which fits with any edit on the other.
        works = [work.reopened() for work in works if work not in sent_back] or [arriving]
    return [work for work in works if work != SentenceWork()] or [SentenceWork()]


def ranked(works: Iterable[SentenceWork]) -> list[SentenceWork]:
    """The distinct ones, by precedence. More than one is a conflict."""
    ordered = sorted(works, key=lambda work: work.precedence, reverse=True)
    return [work for index, work in enumerate(ordered) if work not in ordered[:index]]


def _has_moved(row: Values, label_ids: Mapping[str, str]) -> bool:
    return bool(label_ids.get(row["label_id"]) != row["label_id"])
