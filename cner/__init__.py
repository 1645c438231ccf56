"""The public API of CNER Annotator: load a project's model, and tag text with it."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from cner.store.database import open_database
from cner.store.model_file import read_models
from cner.store.revisions import MIGRATIONS, check_revision, revisions_in
from cner_model.labelling import Labeller
from cner_model.model_file import ModelFile, is_model_file
from cner_model.text import CnerError, Record
from cner_model.text.links import Concept, relations_of

__all__ = ["CnerError", "Code", "Entity", "Model", "Relation", "load_model"]


@dataclass(frozen=True, slots=True)
class Relation:
    """A relation that leads from the entity that has it to another entity of the same text."""

    type: str
    """The type's id, such as `Site`."""
    tail: int
    """The index of the other entity in the text's list of entities."""
    confidence: float


@dataclass(frozen=True, slots=True)
class Code:
    """An entity's entry in a terminology."""

    system: str
    """The terminology's name, such as `ICD10`."""
    code: str
    """The code as the terminology spells it, such as `R51`."""
    name: str
    confidence: float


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
    """The predicted values, such as `{"Assertion": "absent"}` after 否认."""
    relations: tuple[Relation, ...] = ()
    codes: tuple[Code, ...] = ()
    """The likeliest comes first."""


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
        records = [Record("", text) for text in texts]
        return list(map(_entities, self._labeller.label_records(records)))


def _entities(record: Record) -> list[Entity]:
    index = {entity.id: number for number, entity in enumerate(record.entities)}
    relations: defaultdict[str, list[Relation]] = defaultdict(list)
    for one in relations_of(record):
        relations[one.head].append(Relation(one.type, index[one.tail], one.confidence or 0.0))
    codes: defaultdict[str, list[Code]] = defaultdict(list)
    for link in record.links:
        if link.kind == "normalisation":
            concept = Concept(link.value, link.text)
            code = Code(concept.system, concept.bare_code, concept.name, link.confidence or 0.0)
            codes[link.arguments[0][1]].append(code)
    return [
        Entity(
            entity.label,
            tuple((start, end) for start, end in entity.fragments),
            entity.surface(record.text),
            entity.confidence or 0.0,
            entity.attributes,
            tuple(relations[entity.id]),
            tuple(codes[entity.id]),
        )
        for entity in record.entities
    ]


def load_model(project: str | Path, *, fast: bool = False) -> Model:
    """Load a `.cnermodel` file, or the current model of a `.cner` file or a PostgreSQL URL.

    A project is only read. With `fast`, a model that was trained with a pretrained encoder runs
    without it, which is about a hundred times faster and less accurate. It also does so, with a
    warning, if the encoder is not installed.

    Raises `CnerError` if the project or its model is missing or cannot be read.
    """
    if is_model_file(project):
        file = ModelFile.read(Path(project))
    else:
        with closing(open_database(project)) as database:
            check_revision(database, revisions_in(MIGRATIONS))
            file = read_models(database)
    if not fast and (missing := file.missing_encoder):
        warnings.warn(str(missing), stacklevel=2)
    return Model(file.labeller(fast))
