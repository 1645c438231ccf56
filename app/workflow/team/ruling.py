"""A ruling on one disputed sentence, while the lead is making it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from app.workflow.core.annotator_versions import claim_of
from app.workflow.team.disputes import Dispute
from cner_model.text import Entity, Fragments
from cner_model.text.records import in_reading_order
from cner_model.text.spans import merged, share_a_character


@dataclass(frozen=True, slots=True)
class DisputedSpan:
    """Entities that not everyone has, joined by the characters that they share."""

    fragments: Fragments
    readings: tuple[tuple[Entity, ...], ...]
    """One for each opinion."""


@dataclass(frozen=True, slots=True)
class Ruling:
    """Each step gives a new one, so earlier ones serve for undo."""

    text: str
    agreed: tuple[Entity, ...]
    differences: tuple[DisputedSpan, ...]
    entities: tuple[Entity, ...]
    decided: frozenset[int] = frozenset()
    edited: bool = False
    """The lead has done more than choose between the versions."""

    @classmethod
    def of(cls, dispute: Dispute) -> "Ruling":
        """It starts from what agrees, or from the earlier ruling."""
        agreed, differences = _compare(dispute.text, [one.entities for one in dispute.opinions])
        if dispute.ruling is None:
            return cls(dispute.text, agreed, differences, agreed)
        decided = frozenset(range(len(differences)))
        return cls(dispute.text, agreed, differences, dispute.ruling, decided)

    @property
    def undecided(self) -> list[int]:
        return [index for index in range(len(self.differences)) if index not in self.decided]

    def choosing(self, index: int, opinions: Collection[int]) -> "Ruling":
        """Settle a difference with the readings of those opinions: one, all or none."""
        difference = self.differences[index]
        rest = [
            entity
            for entity in self.entities
            if entity in self.agreed
            or not share_a_character(entity.fragments, difference.fragments)
        ]
        chosen = [entity for one in reversed([*opinions]) for entity in difference.readings[one]]
        return replace(
            self, entities=self._distinct([*rest, *chosen]), decided=self.decided | {index}
        )

    def choosing_throughout(self, opinion: int) -> "Ruling":
        ruling = self
        for index in range(len(self.differences)):
            ruling = ruling.choosing(index, [opinion])
        return ruling

    def editing(self, removed: Collection[Entity], added: Sequence[Entity] = ()) -> "Ruling":
        """An edit decides the differences that it touches."""
        places = merged(part for entity in (*removed, *added) for part in entity.fragments)
        touched = {
            index
            for index, difference in enumerate(self.differences)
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
    text: str, versions: Sequence[Sequence[Entity]]
) -> tuple[tuple[Entity, ...], tuple[DisputedSpan, ...]]:
    claims = [{claim_of(text, entity): entity for entity in version} for version in versions]
    common = [claim for first in claims[:1] for claim in first if all(claim in c for c in claims)]
    agreed = tuple(_with_all_notes([of[claim] for of in claims]) for claim in common)
    rests = [[entity for claim, entity in of.items() if claim not in common] for of in claims]
    places: list[Fragments] = []
    for entity in (entity for rest in rests for entity in rest):
        met = [place for place in places if share_a_character(place, entity.fragments)]
        joined = merged(part for place in (*met, entity.fragments) for part in place)
        places = [*(place for place in places if place not in met), joined]
    return agreed, tuple(
        DisputedSpan(place, tuple(_within(place, rest) for rest in rests))
        for place in sorted(places)
    )


def _within(place: Fragments, entities: Iterable[Entity]) -> tuple[Entity, ...]:
    return tuple(entity for entity in entities if share_a_character(place, entity.fragments))


def _with_all_notes(same: Sequence[Entity]) -> Entity:
    return replace(same[0], note="\n".join(dict.fromkeys(one.note for one in same if one.note)))
