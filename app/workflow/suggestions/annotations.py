"""The read-only views of a sentence and a record, as one annotator sees them."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from app.workflow.core.annotator_versions import AnnotatorVersion
from app.workflow.core.layers import Layer
from app.workflow.core.people import Annotator
from app.workflow.core.rows import AnyRow, FlagKind, Sentence, entity_from, pack_fragments
from app.workflow.core.visibility import Blindness
from cner_model.text import Entity, Fragment, Record


@dataclass(frozen=True, slots=True)
class Annotation:
    """A stored entity or a suggested one. Its id stays the same while it is unchanged."""

    record_id: str
    entity: Entity
    source: str
    """A `Provenance`, or the name of the `SuggestionSource` that suggested it."""
    suggested: bool
    model_id: str | None = None
    proposed: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Values that are suggested for unset attributes. Confirming stores them."""
    proposed_by: Mapping[str, str] = field(default_factory=dict, hash=False)
    """For each of those attributes, the name of the source that suggests its value."""
    proposed_confidence: Mapping[str, float] = field(default_factory=dict, hash=False)
    """The confidence of each proposed value that a model gave."""


def stored_annotation(row: AnyRow) -> Annotation:
    return Annotation(row.record_id, entity_from(row), row.source, False, row.model_id)


def stored_annotations(version: AnnotatorVersion) -> list[Annotation]:
    """Return the entities of an annotator's version as annotations."""
    return list(map(stored_annotation, version.rows))


@dataclass(frozen=True, slots=True)
class RelationView:
    """A stored relation or a suggested one. Either end may be suggested, or in another sentence."""

    id: str
    type: str
    """The id of its `RelationType`."""
    head: Annotation
    tail: Annotation
    source: str
    suggested: bool
    confidence: float | None = None
    model_id: str | None = None

    @property
    def ends(self) -> tuple[Annotation, ...]:
        return self.head, self.tail

    @property
    def extent(self) -> Fragment:
        head, tail = self.head.entity, self.tail.entity
        return Fragment(min(head.start, tail.start), max(head.end, tail.end))

    @property
    def key(self) -> Hashable:
        return self.type, self.head.entity.id, self.tail.entity.id

    @property
    def pair(self) -> frozenset[str]:
        """The ids of its entities, whichever way it leads."""
        return frozenset((self.head.entity.id, self.tail.entity.id))

    @property
    def choice(self) -> str:
        """What a decision about it stores, beside the head's fragments."""
        return f"{self.type}\t{pack_fragments(self.tail.entity.fragments)}"


@dataclass(frozen=True, slots=True)
class CodeView:
    """A stored code or a suggested one."""

    id: str
    entity: Annotation
    code: str
    """With its terminology, as in `ICD10:R51`. Some files give only a name."""
    name: str
    source: str
    suggested: bool
    confidence: float | None = None
    model_id: str | None = None

    @property
    def ends(self) -> tuple[Annotation, ...]:
        return (self.entity,)

    @property
    def extent(self) -> Fragment:
        return self.entity.entity.extent

    @property
    def key(self) -> Hashable:
        return self.choice, self.entity.entity.id

    @property
    def choice(self) -> str:
        """What a decision about it stores, beside the entity's fragments."""
        return self.code or self.name


@dataclass(frozen=True, slots=True)
class SentenceFlag:
    """A flag on a sentence, such as a skip, a question or a request to check it again."""

    id: str
    kind: FlagKind
    text: str
    answer: str


@dataclass(frozen=True, slots=True)
class SentenceView:
    """A sentence with the annotations, flags and state that one annotator sees."""

    sentence: Sentence
    annotations: tuple[Annotation, ...]
    """The annotations that start in the sentence, in reading order. Some may end after it."""
    confirmed: bool
    """Whether its entities are confirmed. See `finished` for all layers."""
    colleague: Annotator | None
    """The colleague whose confirmed version is shown, or None if it is the viewer's own."""
    blindness: Blindness | None
    flags: tuple[SentenceFlag, ...]
    entropy: Sequence[float]
    """The model's uncertainty for each character, in nats; empty without a prediction."""
    relations: tuple[RelationView, ...] = ()
    """Those with an end in the sentence. One that crosses is in both views, with the same id."""
    codes: tuple[CodeView, ...] = ()
    code_options: tuple[CodeView, ...] = ()
    """The codes that are offered on keys, each entity's best first. Enter ignores them."""
    open_layers: tuple[Layer, ...] = ()
    """The layers that Enter confirms. Empty if nothing here is left to confirm."""

    @property
    def finished(self) -> bool:
        """Whether the sentence is confirmed, and no layer that was added since applies to it."""
        return self.confirmed and not self.open_layers

    @property
    def links(self) -> list[RelationView | CodeView]:
        return [*self.relations, *self.codes]

    def codes_for(self, annotation: Annotation) -> list[CodeView]:
        return [one for one in self.codes if one.entity.entity.id == annotation.entity.id]

    def options_for(self, annotation: Annotation) -> list[CodeView]:
        return [one for one in self.code_options if one.entity.entity.id == annotation.entity.id]

    def relations_for(self, annotation: Annotation) -> list[RelationView]:
        return [one for one in self.relations if annotation.entity.id in one.pair]

    @property
    def blind(self) -> bool:
        return self.blindness is not None

    @property
    def entities(self) -> list[Annotation]:
        return [one for one in self.annotations if not one.suggested]

    @property
    def suggestions(self) -> list[Annotation]:
        return [one for one in self.annotations if one.suggested]

    def flag(self, kind: FlagKind) -> SentenceFlag | None:
        return next((flag for flag in self.flags if flag.kind == kind), None)


@dataclass(frozen=True, slots=True)
class RecordOutline:
    """A record and its sentences without entities, which is enough for layout and navigation."""

    id: str
    record: Record
    sentences: tuple[Sentence, ...]
    confirmed: frozenset[str]
    """The ids of the sentences that the viewer sees as confirmed."""
    finished: frozenset[str]
    """Those of them in which no relation or code is left to confirm."""
