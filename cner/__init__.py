"""The public API of CNER Annotator: load a project's model, and tag text with it."""

import warnings
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from cner.store.database import open_database
from cner.store.models import load_labeller, missing_encoder
from cner.store.revisions import MIGRATIONS, check_revision, revisions_in
from cner_model.labelling import Labeller
from cner_model.text import CnerError, Record

__all__ = ["CnerError", "Entity", "Model", "load_model"]


@dataclass(frozen=True, slots=True)
class Entity:
    """An entity that the model found in a text."""

    label: str
    """The label's id, such as `Symptom`."""
    fragments: tuple[tuple[int, int], ...]
    """The start and end of each fragment, in code points, end-exclusive."""
    text: str
    """The fragments' text, joined by `…`."""
    confidence: float
    """From 0 to 1: the chance that the label and the fragments are right."""
    attributes: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The values that nearby cues give, such as `{"Assertion": "absent"}` after 否认."""


class Model:
    """A trained model, as `load_model` returns it. It keeps no connection to the project."""

    def __init__(self, labeller: Labeller) -> None:
        self._labeller = labeller

    def tag(self, text: str) -> list[Entity]:
        """Return the entities in a text of any length, in reading order."""
        return self.tag_many([text])[0]

    def tag_many(self, texts: Iterable[str]) -> list[list[Entity]]:
        """Return the entities in each text. This is faster than calling `tag` for each."""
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


def load_model(project: str | Path, *, fast: bool = False) -> Model:
    """Load the current model of a `.cner` file or a PostgreSQL URL, which is only read.

    With `fast`, a model that was trained with a pretrained encoder runs without it, which is about
    a hundred times faster and less accurate. It also does so, with a warning, if the encoder is not
    installed.

    Raises `CnerError` if the project or its model is missing or cannot be read.
    """
    with closing(open_database(project)) as database:
        check_revision(database, revisions_in(MIGRATIONS))
        if not fast and (missing := missing_encoder(database)):
            warnings.warn(str(missing), stacklevel=2)
        return Model(load_labeller(database, fast))
