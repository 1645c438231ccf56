"""Record what an annotator did with a suggested attribute value, relation or code."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import bindparam, select

from app.workflow.core.journal import Journal
from app.workflow.core.layers import ATTRIBUTES, CODES, RELATIONS, Layer
from app.workflow.core.rows import Decision, Values, pack_fragments, range_values
from app.workflow.suggestions.annotations import Annotation, CodeView, RelationView
from db.tables.labelling import decisions

_KEY = ("record_id", "start", "annotator_id", "layer", "fragments", "choice")
_EARLIER = select(decisions).where(*(decisions.c[name] == bindparam(name) for name in _KEY))


@dataclass(frozen=True, slots=True)
class Choice:
    """A value, a relation or a code that an entity could have, and where it came from."""

    layer: Layer
    annotation: Annotation
    """For a relation, its head."""
    text: str
    source: str
    confidence: float | None = None
    model_id: str | None = None

    @classmethod
    def of_link(cls, link: RelationView | CodeView) -> "Choice":
        layer = RELATIONS if isinstance(link, RelationView) else CODES
        origin = link.source, link.confidence, link.model_id
        return cls(layer, link.ends[0], link.choice, *origin)

    @classmethod
    def of_value(cls, annotation: Annotation, name: str) -> "Choice":
        """Return the choice of the value that is proposed for an attribute."""
        text = f"{name}\t{annotation.proposed[name]}"
        origin = annotation.proposed_by[name], annotation.proposed_confidence.get(name)
        return cls(ATTRIBUTES, annotation, text, *origin)


def record_acceptance(journal: Journal, choices: Iterable[Choice]) -> None:
    """Record that suggestions were accepted. Being shown, none has an earlier decision."""
    journal.insert_all(decisions, [_row(journal, one, Decision.ACCEPTED) for one in choices])


def record_refusal(journal: Journal, choice: Choice, decision: Decision) -> None:
    """Record that something is not to be suggested again. An earlier decision keeps its source."""
    row = _row(journal, choice, decision)
    if earlier := journal.selected(_EARLIER, row):
        journal.update(decisions, earlier[0], verdict=decision.value)
    else:
        journal.insert(decisions, row)


def _row(journal: Journal, choice: Choice, decision: Decision) -> Values:
    entity = choice.annotation.entity
    return range_values(choice.annotation.record_id, entity.extent) | {
        "annotator_id": journal.annotator_id,
        "layer": choice.layer.name,
        "label_id": entity.label,
        "fragments": pack_fragments(entity.fragments),
        "term": "",
        "choice": choice.text,
        "verdict": decision.value,
        "source": str(choice.source),
        "model_id": choice.model_id,
        "confidence": choice.confidence,
        "at": time.time(),
    }
