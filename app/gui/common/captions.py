"""Make the captions and tooltips of entities, relations and suggestions."""

from collections.abc import Iterator, Mapping, Sequence

from app.gui.canvas.content import (
    LOW_CONFIDENCE,
    Caption,
    DrawnEntity,
    DrawnRelation,
    DrawnValue,
    ValueKind,
)
from app.gui.canvas.selection import RelationKey, key_of
from app.gui.common.abbreviation import abbreviations
from app.gui.common.attributes import AttributeChoice
from app.gui.common.i18n import tr, translated
from app.workflow.core.rows import Provenance
from app.workflow.suggestions.annotations import Annotation
from app.workflow.suggestions.model import MODEL
from app.workflow.suggestions.registry import source_named
from cner_model.text import Entity, Label, RelationType
from cner_model.text.links import Concept

_UNKNOWN_COLOUR = "#888888"
_NOTE_SIGN = "※"
_CODES_SHOWN = 2
_LONGEST_CODE_NAME = 16


class Captions:
    """Turns annotations into what the canvas draws.

    Make a new one when the labels, the types of relation or the language change.
    """

    def __init__(
        self,
        labels: Sequence[Label],
        types: Sequence[RelationType] = (),
        *,
        shows_confidence: bool = False,
    ) -> None:
        """Without `shows_confidence`, a caption has the confidence only if it is low."""
        self._labels = {label.id: label for label in labels}
        self._short_labels = abbreviations([label.name for label in labels], 2, 4)
        self._type_names = {one.id: one.name for one in types}
        self._shows_confidence = shows_confidence
        self._linkable = {
            label: frozenset(
                other
                for other in self._labels
                if any(one.joins(label, other) or one.joins(other, label) for one in types)
            )
            for label in self._labels
        }

    def label_of(self, entity: Entity) -> Label:
        return self._labels.get(entity.label) or Label(entity.label, entity.label, _UNKNOWN_COLOUR)

    def linkable_labels(self, label_id: str) -> frozenset[str]:
        """Return the labels that some type of relation joins to this one, either way."""
        return self._linkable.get(label_id, frozenset())

    def type_name(self, type_id: str) -> str:
        return self._type_names.get(type_id) or type_id

    def drawn_entity(
        self, annotation: Annotation, text: str, codes: Mapping[Concept, bool] | None = None
    ) -> DrawnEntity:
        """Caption an entity. `codes` says of each of its codes whether it is a suggestion."""
        entity, codes = annotation.entity, codes or {}
        label = self.label_of(entity)
        choices = {AttributeChoice(*pair): False for pair in entity.attributes.items()}
        choices |= {AttributeChoice(*pair): True for pair in annotation.proposed.items()}
        full = (*_values(choices, in_brief=False), *_codes(codes, in_brief=False))
        short = (*_values(choices, in_brief=True), *_codes(codes, in_brief=True))
        evidence = self._evidence(annotation)
        brief = "" if annotation.suggested and entity.confidence is None else evidence
        proposers = dict.fromkeys(annotation.proposed_by.values())
        lines = (
            entity.surface(text),
            "  ".join([label.name, *(one.name + "?" * asks for one, asks in choices.items())]),
            *(f"{one.code} {one.name}".strip() + "?" * asks for one, asks in codes.items()),
            origin(annotation),
            *(translated(source_named(name).description) for name in proposers),
            entity.note,
        )
        return DrawnEntity(
            entity,
            annotation.suggested,
            label.colour,
            Caption(label.name, evidence, full),
            Caption(self._short_labels.get(label.name, label.name), brief, short),
            "\n".join(filter(None, lines)),
            self.linkable_labels(label.id),
        )

    def drawn_relation(
        self,
        type_id: str,
        ends: tuple[Entity, Entity],
        text: str,
        *,
        suggested: bool = False,
        confidence: float | None = None,
    ) -> DrawnRelation:
        """Caption a relation from the first of its ends to the second."""
        (head, tail), name = ends, self.type_name(type_id)
        lines = [f"{head.surface(text)} → {tail.surface(text)}", name]
        if suggested and confidence is not None:
            lines.append(tr("Suggested, {share} sure", share=percentage(confidence)))
            name = f"{name} {self._shown_confidence(confidence)}".strip()
        key = RelationKey(type_id, key_of(head), key_of(tail))
        return DrawnRelation(key, suggested, self.label_of(head).colour, name, "\n".join(lines))

    def _evidence(self, annotation: Annotation) -> str:
        if not annotation.suggested:
            return _NOTE_SIGN if annotation.entity.note else ""
        if annotation.entity.confidence is not None:
            return self._shown_confidence(annotation.entity.confidence)
        tag = source_named(annotation.source).tag
        return translated(tag) if tag else ""

    def _shown_confidence(self, confidence: float) -> str:
        is_shown = self._shows_confidence or confidence < LOW_CONFIDENCE
        return percentage(confidence) if is_shown else ""


def percentage(confidence: float) -> str:
    # Rounding up would call a model certain, or show 70% in the colour of less than 70%.
    return f"{min(int(100 * confidence + 1e-6), 99)}%"


def origin(annotation: Annotation, model_number: int | None = None) -> str:
    """Describe where an entity or a suggestion came from."""
    if annotation.suggested:
        described = translated(source_named(annotation.source).description)
        if annotation.entity.confidence is None:
            return described
        return tr(
            "{share} sure of label and span. {origin}",
            origin=described,
            share=percentage(annotation.entity.confidence),
        )
    if annotation.source == Provenance.PERSON:
        return tr("Marked directly")
    if annotation.source == Provenance.IMPORT:
        return tr("Imported")
    if model_number is not None:
        return tr("Accepted from model {number}", number=model_number)
    if annotation.source == MODEL.name:
        return tr("Accepted from the model")
    return tr("Accepted from a suggestion")


def _values(choices: Mapping[AttributeChoice, bool], *, in_brief: bool) -> Iterator[DrawnValue]:
    for choice, is_suggestion in choices.items():
        kind = ValueKind.NEGATION if choice.negates else ValueKind.ATTRIBUTE
        yield DrawnValue(choice.sign if in_brief else choice.caption, kind, is_suggestion)


def _codes(codes: Mapping[Concept, bool], *, in_brief: bool) -> Iterator[DrawnValue]:
    """Yield the first codes, and a count of the rest. An only code has its name too."""
    items = list(codes.items())
    shown = items if len(items) <= _CODES_SHOWN else items[: _CODES_SHOWN - 1]
    for concept, is_suggestion in shown:
        name = concept.name
        name = name if len(name) <= _LONGEST_CODE_NAME else name[: _LONGEST_CODE_NAME - 1] + "…"
        is_named = not concept.code or (len(items) == 1 and not in_brief)
        text = f"{concept.bare_code} {name * is_named}".strip()
        yield DrawnValue(text, ValueKind.CODE, is_suggestion)
    if rest := items[len(shown) :]:
        yield DrawnValue(f"+{len(rest)}", ValueKind.CODE, any(asks for _, asks in rest))
