"""Hold what the writers of one export share: its options, counts and losses."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path
from typing import TextIO

from app.formats.core.notices import Notice
from app.formats.core.problems import excerpt
from app.formats.core.written_files import ExportOrigin
from cner_model.text import Entity, Label, Language, Message, Record, RelationType

_INSTANCES_KEPT = 1000


@dataclass(frozen=True, slots=True)
class WriteOptions:
    """The person's choices for one export, with the project's language."""

    format: str = "brat"
    language: Language = "zh"
    scheme: str = "bio"
    """The tagging scheme, for the formats that use one."""
    overwrite: bool = False
    origin: ExportOrigin = field(default_factory=ExportOrigin)
    folder_per_split: bool = False
    """Whether formats with a file for each record write into `train`, `dev` and `test` folders."""
    relation_types: tuple[RelationType, ...] = ()
    """The project's types, for the formats that declare them."""


class Losses:
    """Gathers what an export left out or changed into one notice for each kind of thing."""

    def __init__(self) -> None:
        self._kinds: dict[str, tuple[Notice, list[str]]] = {}
        self._counts: Counter[str] = Counter()

    def note(self, what: Message, instance: str) -> None:
        """Note a routine change."""
        self.add(Notice(what), instance)

    def warn(self, what: Message, instance: str, remedy: Message | None = None) -> None:
        """Note a loss that the person should know of."""
        self.add(Notice(what, needs_attention=True, remedy=remedy), instance)

    def add(self, kind: Notice, instance: str) -> None:
        what = str(kind.what)
        _, instances = self._kinds.setdefault(what, (kind, []))
        self._counts[what] += 1
        if len(instances) < _INSTANCES_KEPT:
            instances.append(instance)

    def __iter__(self) -> Iterator[Notice]:
        for what, (kind, instances) in self._kinds.items():
            yield replace(kind, instances=instances, count=self._counts[what])


class Extra(Enum):
    """Something that a record can have besides its text and entities, and a format may lack."""

    ATTRIBUTES = auto()
    NOTES = auto()
    LINKS = auto()
    SECTIONS = auto()
    PATIENT = auto()
    METADATA = auto()
    SPLIT = auto()
    ORIGIN = auto()


EVERYTHING = frozenset(Extra)

_EXTRAS: dict[Extra, tuple[Message, Callable[[Record], object]]] = {
    Extra.ATTRIBUTES: (
        Message("The attributes of some records were left out"),
        lambda record: any(entity.attributes for entity in record.entities),
    ),
    Extra.NOTES: (
        Message("The notes of some records were left out"),
        lambda record: any(entity.note for entity in record.entities),
    ),
    Extra.LINKS: (
        Message("The relations, codes and other links of some records were left out"),
        lambda record: record.links,
    ),
    Extra.SECTIONS: (
        Message("The sections of some records were left out"),
        lambda record: record.sections,
    ),
    Extra.PATIENT: (
        Message("The patient ids of some records were left out"),
        lambda record: record.patient,
    ),
    Extra.METADATA: (
        Message("The metadata of some records was left out"),
        lambda record: record.metadata,
    ),
    Extra.SPLIT: (Message("The split of some records was left out"), lambda record: record.split),
    Extra.ORIGIN: (
        Message(
            "Some records have a model's entities, which this format cannot tell from a person's"
        ),
        lambda record: record.model_labelled,
    ),
}
_ROUTINE_EXTRAS = {Extra.SECTIONS, Extra.PATIENT, Extra.METADATA, Extra.SPLIT}
"""Leaving these out loses nobody's labelling."""
_USE_A_LOSSLESS_FORMAT = Message("To keep them, export as brat or JSON lines.")


class WriteContext:
    """Gives a writer its options and labels, and counts what it wrote and left out."""

    def __init__(
        self,
        options: WriteOptions,
        labels: Iterable[Label],
        losses: Losses,
        holds: frozenset[Extra],
    ) -> None:
        self.options = options
        self._left_out = [(extra, *_EXTRAS[extra]) for extra in Extra if extra not in holds]
        self.labels = {label.id: label for label in labels}
        self.records = 0
        self.entities = 0
        self.splits: Counter[str] = Counter()
        self.caveats: list[Notice] = []
        """What the format leaves out of every record."""
        self.losses = losses

    def label(self, label_id: str) -> Label:
        """Return the label with this id. An unknown id gets a label named after it."""
        if label_id not in self.labels:
            self.labels[label_id] = Label(label_id, label_id)
        return self.labels[label_id]

    def wholly_labelled(self, records: Iterable[Record]) -> Iterator[Record]:
        """Leave out records whose unconfirmed text would seem to have no entities."""
        left_out = Message("Records that are not wholly confirmed were left out")
        for record in records:
            if record.wholly_confirmed or record.model_labelled:
                yield record
            else:
                self.losses.warn(
                    left_out,
                    record.name,
                    Message("Confirm the rest of them, or export only the confirmed text."),
                )

    def wrote(self, record: Record, entities: int) -> None:
        """Count a written record, and report whatever it has that the format cannot hold."""
        self.records += 1
        self.entities += entities
        if record.split:
            self.splits[record.split] += 1
        for extra, what, has in self._left_out:
            if not has(record):
                continue
            if extra in _ROUTINE_EXTRAS:
                self.losses.note(what, record.name)
            else:
                self.losses.warn(what, record.name, _USE_A_LOSSLESS_FORMAT)

    def lose_entities(
        self, what: Message, record: Record, entities: Iterable[Entity], remedy: Message
    ) -> None:
        """Report entities that the format cannot hold, each with its offsets and words."""
        kind = Notice(what, needs_attention=True, remedy=remedy)
        for entity in entities:
            offsets = ";".join(f"{start}-{end}" for start, end in entity.fragments)
            words = excerpt(entity.surface(record.text))
            self.losses.add(kind, f"{record.name}: {entity.label} {offsets} {words}")


def new_text_file(path: Path) -> TextIO:
    """Open a file for UTF-8 without a BOM, and with line ends as they are written."""
    return path.open("w", encoding="utf-8", newline="")


def write_text(path: Path, text: str) -> None:
    """Write a new UTF-8 file with its line ends unchanged. Raise if the file exists."""
    with path.open("xb") as stream:
        stream.write(text.encode())
