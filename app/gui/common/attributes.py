"""The display names and keys of attribute values."""

from collections.abc import Sequence
from itertools import chain, repeat
from typing import NamedTuple

from app.gui.common.i18n import translated
from cner_model.text import Label, Message
from cner_model.text.labels import FLAG_VALUE

_KEYS = "QWERTYUIO"
_PRESET_NAMES = {
    message.template: message
    for message in (
        Message("Assertion"),
        Message("present"),
        Message("absent"),
        Message("possible"),
        Message("conditional"),
        Message("family"),
    )
}


class AttributeChoice(NamedTuple):
    """One value of one attribute."""

    attribute: str
    value: str

    @property
    def is_preset(self) -> bool:
        return self.value in _PRESET_NAMES

    @property
    def name(self) -> str:
        return attribute_name(self.attribute if self.value == FLAG_VALUE else self.value)


def attribute_name(text: str) -> str:
    """Translate a preset's attribute name or value. Any other text is returned unchanged."""
    return translated(_PRESET_NAMES[text]) if text in _PRESET_NAMES else text


def choices_of(label: Label) -> list[AttributeChoice]:
    return [AttributeChoice(one.name, value) for one in label.attributes for value in one.values]


def choice_keys(labels: Sequence[Label]) -> dict[AttributeChoice, str]:
    """Give the attribute values the free keys of the QWERTY row, until the keys run out."""
    taken = {label.key.upper() for label in labels}
    free = chain((key for key in _KEYS if key not in taken), repeat(""))
    choices = dict.fromkeys(choice for label in labels for choice in choices_of(label))
    return dict(zip(choices, free, strict=False))
