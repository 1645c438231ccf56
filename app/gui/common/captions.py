"""Put entities and suggestions into words."""

from collections.abc import Sequence

from app.gui.canvas.content import Caption, DrawnEntity
from app.gui.common.abbreviation import abbreviations
from app.gui.common.attributes import AttributeChoice, choice_keys
from app.gui.common.i18n import tr, translated
from app.workflow.core.rows import Provenance
from app.workflow.suggestions.annotations import Annotation
from cner_model.text import Label, Message

_UNKNOWN_COLOUR = "#888888"
_NOTE_SIGN = "※"
_SOURCE_TAGS = {
    Provenance.DICTIONARY: Message("dict"),
    Provenance.TERM: Message("seen"),
    Provenance.REPEAT: Message("same"),
    Provenance.FILE: Message("file"),
    Provenance.RECHECK: Message("check"),
}
_OFFERED_BY = {
    Provenance.MODEL: Message("Model's suggestion"),
    Provenance.DICTIONARY: Message("Suggested by the dictionary"),
    Provenance.TERM: Message("Suggested: labelled so elsewhere"),
    Provenance.REPEAT: Message("Suggested: an identical sentence"),
    Provenance.FILE: Message("Suggested by an imported file"),
    Provenance.RECHECK: Message("Sent back to be checked again"),
}


class Captions:
    """Made afresh when the labels or the interface's language change."""

    def __init__(self, labels: Sequence[Label]) -> None:
        self._labels = {label.id: label for label in labels}
        self._short_labels = abbreviations([label.name for label in labels], 2, 4)
        choices = choice_keys(labels)
        short = abbreviations([one.name for one in choices], 1, 3)
        # Only our own values are known to stay clear when cut. E11 is not E11.9, nor II III.
        self._short_values = {one.name: short[one.name] for one in choices if one.is_preset}

    def label_of(self, item: Annotation) -> Label:
        label_id = item.entity.label
        return self._labels.get(label_id) or Label(label_id, label_id, _UNKNOWN_COLOUR)

    def drawn_entity(self, item: Annotation, text: str) -> DrawnEntity:
        label, entity = self.label_of(item), item.entity
        values = [(AttributeChoice(*pair).name, "") for pair in entity.attributes.items()] + [
            (AttributeChoice(*pair).name, "?") for pair in item.proposed.items()
        ]
        full = " ".join(name + doubt for name, doubt in values)
        short = " ".join(self._short_values.get(name, name) + doubt for name, doubt in values)
        evidence = _evidence(item)
        brief = "" if item.suggested and entity.confidence is None else evidence
        cued = tr("A value with ? is proposed from nearby words.") if item.proposed else ""
        named = f"{label.name}  {full}".strip()
        lines = (entity.surface(text), named, origin(item), cued, entity.note)
        return DrawnEntity(
            entity,
            item.suggested,
            label.colour,
            Caption(label.name, evidence, full),
            Caption(self._short_labels.get(label.name, label.name), brief, short),
            "\n".join(filter(None, lines)),
        )


def origin(item: Annotation, model_number: int | None = None) -> str:
    if item.suggested:
        offered = translated(_OFFERED_BY[item.source])
        if item.entity.confidence is None:
            return offered
        return tr("{share} sure of label and span. {origin}", origin=offered, share=_evidence(item))
    if item.source == Provenance.PERSON:
        return tr("Marked directly")
    if item.source == Provenance.IMPORT:
        return tr("Imported")
    if model_number is not None:
        return tr("Accepted from model {number}", number=model_number)
    if item.source == Provenance.MODEL:
        return tr("Accepted from the model")
    return tr("Accepted from a suggestion")


def _evidence(item: Annotation) -> str:
    if not item.suggested:
        return _NOTE_SIGN if item.entity.note else ""
    if item.entity.confidence is not None:
        # No model is certain, so rounding must not say that it is.
        return f"{min(item.entity.confidence, 0.99):.0%}"
    return translated(_SOURCE_TAGS[item.source]) if item.source in _SOURCE_TAGS else ""
