"""A model's scores on held-out sentences, with their confidence intervals."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import Any, NamedTuple

from cner_model.text import Entity, Message, Passage
from cner_model.text.scoring import Breakdown, Counts, Scores

_INTERVALS = ("interval", "contiguous_interval", "discontiguous_interval")

Predicted = Sequence[Sequence[Entity]]
"""A model's entities for each held-out sentence, in order."""


class HeldOut(NamedTuple):
    """A gold passage with its place in the project, as used for scoring."""

    passage: Passage
    group: Hashable
    """The patient or record, whose sentences are too alike to count as independent."""
    record_id: str = ""
    start: int = 0


@dataclass(frozen=True, slots=True)
class Evaluation:
    """The scores of one model on one split."""

    sentences: int
    scores: Scores
    interval: tuple[float, float] | None
    """The 95% interval of strict F1, or None if there is too little data."""
    label_intervals: Mapping[str, tuple[float, float]]
    """The same for each label that has enough data."""
    contiguous_interval: tuple[float, float] | None
    discontiguous_interval: tuple[float, float] | None
    assisted: int | None = 0
    """How many sentences were left out because they were labelled with suggestions.

    None if an earlier release stored the score, and so did not leave them out.
    """

    @property
    def overall(self) -> Counts:
        return self.scores.strict.overall

    @property
    def summary(self) -> Message:
        """The score of an entity model in a few words."""
        counts = {"entities": self.overall.gold, "sentences": self.sentences}
        return self._summary(Message("{entities} entities in {sentences} sentences", **counts))

    @property
    def layer_summary(self) -> Message:
        """The same for a model of attributes, relations or codes."""
        counts = {"count": self.overall.gold, "sentences": self.sentences}
        return self._summary(Message("{count} annotations in {sentences} sentences", **counts))

    def _summary(self, size: Message) -> Message:
        if self.assisted:
            size = Message(
                "{size}; sentences left out because suggestions were shown: {count}",
                size=size,
                count=self.assisted,
            )
        if self.interval is None:
            return Message("too little to tell ({size})", size=size)
        f1, low, high = (f"{100 * share:.1f}" for share in (self.overall.f1, *self.interval))
        return Message(
            "F1 {f1} (95% interval {low} to {high}; {size})", f1=f1, low=low, high=high, size=size
        )

    @classmethod
    def withheld(cls, assisted: int) -> "Evaluation":
        """Return an empty evaluation to show in place of one that counted assisted sentences."""
        return cls(0, Scores(), None, {}, None, None, assisted)

    def as_json(self) -> dict[str, object]:
        return {
            "sentences": self.sentences,
            **{name: getattr(self, name) for name in _INTERVALS},
            "assisted": self.assisted,
            "label_intervals": self.label_intervals,
            "strict": _breakdown_json(self.scores.strict),
            "relaxed": _breakdown_json(self.scores.relaxed),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Evaluation":
        scores = Scores(_breakdown_from(stored["strict"]), _breakdown_from(stored["relaxed"]))
        intervals = {name: stored[name] and tuple(stored[name]) for name in _INTERVALS}
        by_label = {label: tuple(one) for label, one in stored["label_intervals"].items()}
        return cls(
            stored["sentences"],
            scores,
            label_intervals=by_label,
            assisted=stored.get("assisted"),
            **intervals,
        )


def _breakdown_json(breakdown: Breakdown) -> dict[str, object]:
    return {
        "labels": {label: astuple(counts) for label, counts in breakdown.by_label.items()},
        "contiguous": astuple(breakdown.contiguous),
        "discontiguous": astuple(breakdown.discontiguous),
    }


def _breakdown_from(stored: Mapping[str, Any]) -> Breakdown:
    by_label = {label: Counts(*counts) for label, counts in stored["labels"].items()}
    return Breakdown(
        defaultdict(Counts, by_label),
        Counts(*stored["contiguous"]),
        Counts(*stored["discontiguous"]),
    )
