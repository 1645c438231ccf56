"""The read-only views of a sentence and a record, as one annotator sees them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from app.workflow.core.annotator_versions import AnnotatorVersion
from app.workflow.core.people import Annotator
from app.workflow.core.rows import FlagKind, Sentence, entity_from
from app.workflow.core.visibility import Blindness
from cner_model.text import Entity, Record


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


def stored_annotations(version: AnnotatorVersion) -> list[Annotation]:
    """Return the entities of an annotator's version as annotations."""
    return [
        Annotation(row.record_id, entity_from(row), row.source, False, row.model_id)
        for row in version.rows
    ]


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
    colleague: Annotator | None
    """The colleague whose confirmed version is shown, or None if it is the viewer's own."""
    blindness: Blindness | None
    flags: tuple[SentenceFlag, ...]
    entropy: Sequence[float]
    """The model's uncertainty for each character, in nats; empty without a prediction."""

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
