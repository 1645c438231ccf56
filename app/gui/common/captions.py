"""Make the captions and tooltips of entities and suggestions."""

from collections.abc import Sequence

from app.gui.canvas.content import Caption, DrawnEntity
from app.gui.common.abbreviation import abbreviations
from app.gui.common.attributes import AttributeChoice, choice_keys
from app.gui.common.i18n import tr, translated
from app.workflow.core.rows import Provenance
from app.workflow.suggestions.annotations import Annotation
from app.workflow.suggestions.model import MODEL
from app.workflow.suggestions.registry import source_named
from cner_model.text import Label

_UNKNOWN_COLOUR = "#888888"
_NOTE_SIGN = "※"


class Captions:
    """Turns annotations into `DrawnEntity`s. Make a new one when labels or language change."""

    def __init__(self, labels: Sequence[Label]) -> None:
        self._labels = {label.id: label for label in labels}
        self._short_labels = abbreviations([label.name for label in labels], 2, 4)
        choices = choice_keys(labels)
        short = abbreviations([one.name for one in choices], 1, 3)
        # Only preset values are abbreviated. Cutting others could mislead: E11 is not E11.9.
        self._short_values = {one.name: short[one.name] for one in choices if one.is_preset}

    def label_of(self, annotation: Annotation) -> Label:
        label_id = annotation.entity.label
        return self._labels.get(label_id) or Label(label_id, label_id, _UNKNOWN_COLOUR)

    def drawn_entity(self, annotation: Annotation, text: str) -> DrawnEntity:
        label, entity = self.label_of(annotation), annotation.entity
        values = [(AttributeChoice(*pair).name, "") for pair in entity.attributes.items()] + [
            (AttributeChoice(*pair).name, "?") for pair in annotation.proposed.items()
        ]
        full = " ".join(name + sign for name, sign in values)
        short = " ".join(self._short_values.get(name, name) + sign for name, sign in values)
        evidence = _evidence(annotation)
        brief = "" if annotation.suggested and entity.confidence is None else evidence
        proposers = dict.fromkeys(annotation.proposed_by.values())
        proposals = (translated(source_named(name).description) for name in proposers)
        named = f"{label.name}  {full}".strip()
        lines = (entity.surface(text), named, origin(annotation), *proposals, entity.note)
        return DrawnEntity(
            entity,
            annotation.suggested,
            label.colour,
            Caption(label.name, evidence, full),
            Caption(self._short_labels.get(label.name, label.name), brief, short),
            "\n".join(filter(None, lines)),
        )


def origin(annotation: Annotation, model_number: int | None = None) -> str:
    """Describe where an entity or a suggestion came from."""
    if annotation.suggested:
        described = translated(source_named(annotation.source).description)
        if annotation.entity.confidence is None:
            return described
        return tr(
            "{share} sure of label and span. {origin}",
            origin=described,
            share=_evidence(annotation),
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


def _evidence(annotation: Annotation) -> str:
    if not annotation.suggested:
        return _NOTE_SIGN if annotation.entity.note else ""
    if annotation.entity.confidence is not None:
        # No model is certain, so rounding must not say that it is.
        return f"{min(annotation.entity.confidence, 0.99):.0%}"
    tag = source_named(annotation.source).tag
    return translated(tag) if tag else ""
