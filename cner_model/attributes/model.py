"""Predict the attribute values of given entities, from the cues and from confirmed values."""

from collections.abc import Sequence
from typing import NamedTuple

from cner_model.attributes.cues import CueReader
from cner_model.storage import pack, unpack
from cner_model.tagger import StoredModel
from cner_model.text import Entity, Fragment


class Choice(NamedTuple):
    """The value that is predicted for one attribute of an entity."""

    value: str
    """Empty if the attribute is best left unset."""
    confidence: float | None
    """None if nothing has been learned about the attribute, and the value is the cues' own."""


class AttributeModel:
    """Predicts attribute values. Made without arguments, it gives what the cues give."""

    def predict(
        self, text: str, span: Fragment, entities: Sequence[Entity], cues: CueReader
    ) -> list[dict[str, Choice]]:
        """Return the choices for each entity of one sentence, by the attribute's name."""
        return [
            {name: Choice(value, None) for name, value in values.items()}
            for values in cues.propose(text, span, entities)
        ]

    def store(self) -> StoredModel:
        return pack("attributes", {}, {})

    @classmethod
    def load(cls, stored: StoredModel) -> "AttributeModel":
        unpack(stored)
        return cls()
