"""Join the starting models of attributes, relations and codes with a project's own.

An attribute or a type of relation stays with the starting model until the project has as much
evidence of its own. What the starting model never learned is the own model's from the first.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from cner_model.attributes.cues import CueReader
from cner_model.attributes.model import AttributeModel, Choice
from cner_model.codes.model import CodeModel
from cner_model.continued.shares import Background
from cner_model.continued.storage import CONTINUED, pack_both, unpack_both
from cner_model.relations.model import RelationModel
from cner_model.tagger import StoredModel
from cner_model.text import Entity, Fragment, RelationType
from cner_model.text.links import Relation
from cner_model.text.scoring import Counts


@dataclass(frozen=True, slots=True)
class Handover:
    """How a project uses its starting model of one layer."""

    label_ids: Mapping[str, str] = field(default_factory=dict)
    """Maps the starting model's label ids to the project's."""
    taken_over: Collection[str] = ()
    """The attributes or relation types that the project's own model decides."""

    @property
    def known_as(self) -> dict[str, str]:
        """Maps the project's label ids to the starting model's."""
        same = {ours: ours for theirs, ours in self.label_ids.items() if theirs == ours}
        return {ours: theirs for theirs, ours in self.label_ids.items()} | same

    def renamed(self, entities: Sequence[Entity]) -> list[Entity]:
        """Give entities the starting model's label ids, or none where it has no such label."""
        known_as = self.known_as
        return [replace(one, label=known_as.get(one.label, "")) for one in entities]

    def stored(self, start: StoredModel, own: StoredModel) -> StoredModel:
        described = {"label_ids": dict(self.label_ids), "taken_over": sorted(self.taken_over)}
        return pack_both(start, own, described)


@dataclass(frozen=True, eq=False, kw_only=True)
class ContinuedAttributes(AttributeModel):
    """Takes each value from the starting model or from the project's own."""

    start: AttributeModel
    own: AttributeModel
    handover: Handover

    def predict(
        self, text: str, span: Fragment, entities: Sequence[Entity], cues: CueReader
    ) -> list[dict[str, Choice]]:
        handover = self.handover
        renamed_cues = cues.with_label_ids(handover.known_as)
        of_start = self.start.predict(text, span, handover.renamed(entities), renamed_cues)
        chosen = self.own.predict(text, span, entities, cues)
        for own, start in zip(chosen, of_start, strict=True):
            for name, choice in start.items():
                has_own = name in own and own[name].confidence is not None
                if choice.confidence is not None and not (has_own and name in handover.taken_over):
                    own[name] = choice
        return chosen

    def store(self) -> StoredModel:
        return self.handover.stored(self.start.store(), self.own.store())


@dataclass(frozen=True, eq=False, kw_only=True)
class ContinuedRelations(RelationModel):
    """Takes the relations of each type from the starting model or from the project's own."""

    start: RelationModel
    own: RelationModel
    handover: Handover

    def predict(
        self,
        text: str,
        entities: Sequence[Entity],
        types: Sequence[RelationType],
        within: Fragment | None = None,
        min_confidence: float | None = None,
    ) -> list[Relation]:
        inherited, allowed = self.inherited(), {one.id: one for one in types}
        labels = {one.id: one.label for one in entities}

        def is_inherited(one: Relation) -> bool:
            return (one.type, labels[one.head], labels[one.tail]) in inherited

        any_labels = [RelationType(one.id) for one in types]
        renamed = self.handover.renamed(entities)
        of_start = self.start.predict(text, renamed, any_labels, within, min_confidence)
        of_own = self.own.predict(text, entities, types, within, min_confidence)
        return [
            *(
                one
                for one in filter(is_inherited, of_start)
                if allowed[one.type].joins(labels[one.head], labels[one.tail])
            ),
            *(one for one in of_own if not is_inherited(one)),
        ]

    def inherited(self) -> set[tuple[str, str, str]]:
        """Return each type, head's label and tail's label that the starting model decides."""
        ids, taken_over = self.handover.label_ids, self.handover.taken_over
        return {
            (name, ids[head], ids[tail])
            for name, head, tail in _learned_pairs(self.start)
            if head in ids and tail in ids and name not in taken_over
        }

    def store(self) -> StoredModel:
        return self.handover.stored(self.start.store(), self.own.store())


def continue_codes(start: CodeModel, own: CodeModel, label_ids: Mapping[str, str]) -> CodeModel:
    """Keep the coded terms of both, the project's first, and the better trained classifier."""
    inherited = [
        one._replace(label=label_ids[one.label]) for one in start.terms if one.label in label_ids
    ]
    terms = {(one.term, one.label): one for one in (*inherited, *own.terms)}
    smaller, larger = sorted((own, start), key=lambda one: len(one.terms))
    return CodeModel(list(terms.values()), larger.trained or smaller.trained)


def taken_over(background: Background, here: Mapping[str, Counts], entities: int) -> list[str]:
    """List the attributes or relation types for which the project's own model has more evidence.

    `here` has the starting model's results on the project's training data, of so many entities.
    """
    there = _by_name(background.held_out)
    return [
        name
        for name, counts in _by_name(here).items()
        if background.own_share(entities, background.entities, there[name], counts) > 0.5
    ]


def load_attributes(stored: StoredModel) -> AttributeModel:
    if stored.description.get("model") != CONTINUED:
        return AttributeModel.load(stored)
    start, own, handover = _parts(stored)
    return ContinuedAttributes(
        start=load_attributes(start), own=AttributeModel.load(own), handover=handover
    )


def load_relations(stored: StoredModel) -> RelationModel:
    if stored.description.get("model") != CONTINUED:
        return RelationModel.load(stored)
    start, own, handover = _parts(stored)
    return ContinuedRelations(
        start=load_relations(start), own=RelationModel.load(own), handover=handover
    )


def _parts(stored: StoredModel) -> tuple[StoredModel, StoredModel, Handover]:
    start, own, _ = unpack_both(stored)
    assert own
    return start, own, Handover(stored.description["label_ids"], stored.description["taken_over"])


def _learned_pairs(model: RelationModel) -> set[tuple[str, str, str]]:
    if isinstance(model, ContinuedRelations):
        return model.inherited() | _learned_pairs(model.own)
    return {(one.type, head, tail) for one in model.signatures for head, tail in one.labels}


def _by_name(counts: Mapping[str, Counts]) -> defaultdict[str, Counts]:
    """Add up an attribute's rows, which are named `Assertion=absent` and so on."""
    totals: defaultdict[str, Counts] = defaultdict(Counts)
    for row, one in counts.items():
        totals[row.partition("=")[0]] += one
    return totals
