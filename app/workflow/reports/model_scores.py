"""A model's scores on one held-out split, label by label, and the sentences that it got wrong."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from app.workflow.core.annotator_versions import is_waiting
from app.workflow.core.project import Project
from app.workflow.models.registry import ModelVersion, version_confusions
from app.workflow.models.scores import Evaluation
from app.workflow.review.gold_scan import SentenceLocation, rows_by_record
from cner_model.text import Entity, Label, Mention, Message, Split
from cner_model.text.scoring import Counts
from db.tables.corpus import records

Confused = tuple[str | None, str | None]
"""The gold label and the model's. None means no entity; equal labels mean a wrong boundary."""


@dataclass(frozen=True, slots=True)
class Mistake:
    """One of the model's mistakes, with the text of its sentence."""

    place: SentenceLocation
    text: str
    gold: tuple[Entity, ...]
    """One entity or none. Its offsets count from the sentence's start."""
    predicted: tuple[Entity, ...]

    @property
    def confused(self) -> Confused:
        return (
            self.gold[0].label if self.gold else None,
            self.predicted[0].label if self.predicted else None,
        )


@dataclass(frozen=True, slots=True)
class GroupScore:
    """The score of one label, or of the contiguous or discontiguous entities."""

    name: str | Message
    counts: Counts
    interval: tuple[float, float] | None
    """The 95% interval of F1, or None if there is too little data."""
    label: str | None = None


@dataclass(frozen=True, slots=True)
class Scorecard:
    """A model's scores and mistakes on one split."""

    evaluation: Evaluation
    mistakes: Sequence[Mistake]

    @property
    def confusions(self) -> Counter[Confused]:
        return Counter(mistake.confused for mistake in self.mistakes)

    def groups(self, labels: Mapping[str, Label]) -> list[GroupScore]:
        """Return the score of each label that occurs.

        If any entity is discontiguous, scores for contiguous and discontiguous entities follow.
        """
        whole, strict = self.evaluation, self.evaluation.scores.strict
        groups = [
            GroupScore(label.name, strict.by_label[key], whole.label_intervals.get(key), key)
            for key, label in labels.items()
            if key in strict.by_label
        ]
        if strict.discontiguous == Counts():
            return groups
        return [
            *groups,
            GroupScore(Message("Contiguous"), strict.contiguous, whole.contiguous_interval),
            GroupScore(
                Message("Discontiguous"), strict.discontiguous, whole.discontiguous_interval
            ),
        ]


def scorecard(project: Project, version: ModelVersion, split: Split) -> Scorecard:
    """Read a version's scores and mistakes on a split.

    Mistakes are left out if their record has since been purged, or awaits a second annotator.
    """
    confusions = version_confusions(project, version.id, split)
    query = select(records.c.id, records.c.name, records.c.text).where(~is_waiting(records.c.id))
    wanted = list({one.record_id for one in confusions})
    shown = {row.id: row for row in rows_by_record(project, query, records.c.id, wanted)}
    mistakes = [
        Mistake(
            SentenceLocation(one.record_id, shown[one.record_id].name, one.sentence.start),
            one.sentence.of(shown[one.record_id].text),
            _within(one.gold, one.sentence.start),
            _within(one.predicted, one.sentence.start),
        )
        for one in confusions
        if one.record_id in shown
    ]
    return Scorecard(version.evaluations[split], mistakes)


def _within(mention: Mention | None, start: int) -> tuple[Entity, ...]:
    return (Entity(*mention).shifted(-start),) if mention else ()
