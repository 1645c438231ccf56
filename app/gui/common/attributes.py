"""The display names and keys of attribute values."""

from collections.abc import Sequence
from itertools import chain, repeat
from typing import NamedTuple

from app.gui.common.i18n import translated
from app.workflow.study.assertions import Status, status_of
from cner_model.text import Label, Message
from cner_model.text.labels import FLAG_VALUE

_KEYS = "QWERTYUIO"
_LONGEST_SHORT_LIST = 9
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
_SIGNS = {"present": "+", "absent": "\N{MINUS SIGN}", "possible": "±"}


class AttributeChoice(NamedTuple):
    """One value of one attribute."""

    attribute: str
    value: str

    @property
    def name(self) -> str:
        return attribute_name(self.attribute if self.value == FLAG_VALUE else self.value)

    @property
    def caption(self) -> str:
        """Its text in a chip. Most entities are present, so that value is always a sign."""
        return self.sign if self.value == "present" else self.name

    @property
    def sign(self) -> str:
        """Its text in a narrow chip. A name is never cut, since E11 is not E11.9."""
        return _SIGNS.get(self.value, self.name)

    @property
    def negates(self) -> bool:
        return status_of({self.attribute: self.value}) is Status.ABSENT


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


def has_long_list(label: Label) -> bool:
    """Return whether one of the label's attributes has too many values for a button each."""
    return any(len(one.values) > _LONGEST_SHORT_LIST for one in label.attributes)


def listed_choices(labels: Sequence[Label]) -> dict[AttributeChoice, str]:
    """Return the values that get a button, with their keys. Of a long list, only keyed ones do."""
    short = {
        AttributeChoice(one.name, value)
        for label in labels
        for one in label.attributes
        if len(one.values) <= _LONGEST_SHORT_LIST
        for value in one.values
    }
    return {choice: key for choice, key in choice_keys(labels).items() if key or choice in short}
