"""The public API of CNER Annotator: load a project's model, and tag text with it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from app.worker.shelf import Shelf
from app.workflow.project import open_project
from cner_model.tagger import Tagger
from cner_model.text import CnerError, Record
from cner_model.text.records import in_reading_order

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
    """From 0 to 1."""


class Model:
    """Made by `load_model`. It holds no connection to the project."""

    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger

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
                )
                for entity in in_reading_order(record.entities)
            ]
            for record in self._tagger.label_records([Record("", text) for text in texts])
        ]


def load_model(project: str | Path) -> Model:
    """The current model of a `.cner` file or a PostgreSQL URL. Raises `CnerError`."""
    with open_project(project) as opened:
        return Model(Shelf(opened).current())
