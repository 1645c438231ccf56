"""Build a ruling on a disputed sentence, step by step."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from app.workflow.core.comparison import differing_keys, entities_overlap, group_differences
from app.workflow.core.layers.entities import attributed_key
from app.workflow.team.adjudication import LayerChoices
from app.workflow.team.disputes import Dispute, LayerDifference
from cner_model.text import Entity, Fragments
from cner_model.text.records import in_reading_order
from cner_model.text.spans import merged, share_a_character


@dataclass(frozen=True, slots=True)
class DisputedSpan:
    """A group of overlapping entities that not every version has."""

    fragments: Fragments
    readings: tuple[tuple[Entity, ...] | None, ...]
    """One for each opinion; None where that version has not labelled entities."""


@dataclass(frozen=True, slots=True)
class Ruling:
    """An unfinished ruling. Each step returns a new one, so earlier ones can be kept for undo."""

    text: str
    agreed: tuple[Entity, ...]
    differences: tuple[DisputedSpan | LayerDifference, ...]
    """The differences to decide, with those about entities first."""
    entities: tuple[Entity, ...]
    decided: frozenset[int] = frozenset()
    edited: bool = False
    """The lead has done more than choose between the versions."""
    layer_choices: LayerChoices = field(default_factory=dict)

    @classmethod
    def of(cls, dispute: Dispute) -> "Ruling":
        """Start from the earlier ruling, or else from what all versions agree on."""
        agreed, spans = _compare(dispute.text, [one.entities for one in dispute.opinions])
        others = dispute.layer_differences
        choices = {n: one.ruling for n, one in enumerate(others) if one.ruling is not None}
        decided = {len(spans) + number for number in choices}
        if dispute.ruling is not None:
            decided.update(range(len(spans)))
        entities = agreed if dispute.ruling is None else dispute.ruling
        differences: tuple[DisputedSpan | LayerDifference, ...] = (*spans, *others)
        return cls(dispute.text, agreed, differences, entities, frozenset(decided), False, choices)

    @property
    def first_layer_difference(self) -> int:
        return sum(isinstance(difference, DisputedSpan) for difference in self.differences)

    @property
    def undecided(self) -> list[int]:
        return [index for index in range(len(self.differences)) if index not in self.decided]

    def choosing(self, index: int, opinions: Collection[int]) -> "Ruling":
        """Decide one difference by keeping what the given versions have: one, all or none."""
        difference, decided = self.differences[index], self.decided | {index}
        if isinstance(difference, LayerDifference):
            kept = {one.key: one for n in opinions for one in difference.readings[n] or ()}
            choice = {index - self.first_layer_difference: tuple(kept.values())}
            return replace(self, layer_choices={**self.layer_choices, **choice}, decided=decided)
        rest = [
            entity
            for entity in self.entities
            if entity in self.agreed
            or not share_a_character(entity.fragments, difference.fragments)
        ]
        chosen = [
            entity for one in reversed([*opinions]) for entity in difference.readings[one] or ()
        ]
        return replace(self, entities=self._distinct([*rest, *chosen]), decided=decided)

    def choosing_throughout(self, opinion: int) -> "Ruling":
        """Take one version in every layer that it has labelled."""
        ruling = self
        for index, difference in enumerate(self.differences):
            if difference.readings[opinion] is not None:
                ruling = ruling.choosing(index, [opinion])
        return ruling

    def editing(self, removed: Collection[Entity], added: Sequence[Entity] = ()) -> "Ruling":
        """Remove and add entities, which decides the entity differences that they overlap."""
        places = merged(part for entity in (*removed, *added) for part in entity.fragments)
        touched = {
            index
            for index, difference in enumerate(self.differences[: self.first_layer_difference])
            if share_a_character(difference.fragments, places)
        }
        rest = [entity for entity in self.entities if entity not in removed]
        return replace(
            self,
            entities=self._distinct([*rest, *added]),
            decided=self.decided | touched,
            edited=True,
        )

    def _distinct(self, entities: Iterable[Entity]) -> tuple[Entity, ...]:
        return in_reading_order({one.mention(self.text): one for one in entities}.values())


def _compare(
    text: str, opinions: Sequence[Sequence[Entity] | None]
) -> tuple[tuple[Entity, ...], list[DisputedSpan]]:
    """Return the entities that everyone has, and the differences in reading order."""
    by_opinion: dict[int, dict[Hashable, Entity]] = {
        number: {attributed_key(text, entity): entity for entity in entities}
        for number, entities in enumerate(opinions)
        if entities is not None
    }
    versions = list(by_opinion.values())
    differing = differing_keys(versions)
    common = [key for first in versions[:1] for key in first if key not in differing]
    spans = [
        DisputedSpan(
            merged(part for reading in readings for one in reading for part in one.fragments),
            tuple(map(dict(zip(by_opinion, readings, strict=True)).get, range(len(opinions)))),
        )
        for readings in group_differences(versions, entities_overlap)
    ]
    agreed = tuple(_with_all_notes([version[key] for version in versions]) for key in common)
    return agreed, sorted(spans, key=lambda span: span.fragments)


def _with_all_notes(same: Sequence[Entity]) -> Entity:
    return replace(same[0], note="\n".join(dict.fromkeys(one.note for one in same if one.note)))
