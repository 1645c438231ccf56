"""The public API of CNER Annotator: load a project's model, and tag text with it."""

from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from cner.store.database import open_database
from cner.store.models import load_labeller
from cner.store.revisions import MIGRATIONS, check_revision, revisions_in
from cner_model.labelling import Labeller
from cner_model.text import CnerError, Record

__all__ = ["CnerError", "Entity", "Model", "load_model"]


@dataclass(frozen=True, slots=True)
class Entity:
    label: str
    """The label's id, such as `Symptom`."""
    fragments: tuple[tuple[int, int], ...]
    """Start and end of each, in code points, end-exclusive; several if it is discontiguous."""
    text: str
    """The fragments' text, joined by `…`."""
    confidence: float
    """From 0 to 1: the chance that the label and the fragments are right."""
    attributes: Mapping[str, str] = field(default_factory=dict, hash=False)
    """What the words around it say, such as `{"Assertion": "absent"}` after 否认."""


class Model:
    """Made by `load_model`. It holds no connection to the project."""

    def __init__(self, labeller: Labeller) -> None:
        self._labeller = labeller

    def tag(self, text: str) -> list[Entity]:
        """The entities of a text of any length, in reading order."""
        return self.tag_many([text])[0]

    def tag_many(self, texts: Iterable[str]) -> list[list[Entity]]:
        """The same for each of many texts, and faster than one at a time."""
        if isinstance(texts, str):
            raise TypeError("tag_many takes several texts; use tag for one")
        return [
            [
                Entity(
                    entity.label,
                    tuple((start, end) for start, end in entity.fragments),
                    entity.surface(record.text),
                    entity.confidence or 0.0,
                    entity.attributes,
                )
                for entity in record.entities
            ]
            for record in self._labeller.label_records([Record("", text) for text in texts])
        ]


def load_model(project: str | Path) -> Model:
    """Load the current model of a `.cner` file or a PostgreSQL URL, which is only read.

    Raises `CnerError`.
    """
    with closing(open_database(project)) as database:
        check_revision(database, revisions_in(MIGRATIONS))
        return Model(load_labeller(database))
