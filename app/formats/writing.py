"""What the writers of one export share: the options, and the account of what was left out."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import TextIO

from app.formats.problems import excerpt
from cner_model.text import Entity, Label, Language, Message, Record


@dataclass(frozen=True, slots=True)
class WriteOptions:
    format: str = "brat"
    language: Language = "zh"
    scheme: str = "bio"
    """Of `conll`."""
    overwrite: bool = False
    folder_a_split: bool = False
    """Formats with a file a record write into `train`, `dev` and `test` folders."""


@dataclass(slots=True)
class Loss:
    """One kind of thing that an export left out or changed, and each instance of it."""

    what: Message
    instances: list[str] = field(default_factory=list)
    """The first of them, up to `LISTED`."""
    count: int = 0
    of_written: bool = False
    """The instances are records that were written."""

    LISTED = 1000


class Losses:
    def __init__(self) -> None:
        self._by_template: dict[str, Loss] = {}

    def __iter__(self) -> Iterator[Loss]:
        return iter(self._by_template.values())

    def note(self, what: Message, instance: str, *, of_written: bool = False) -> None:
        loss = self._by_template.setdefault(what.template, Loss(what, of_written=of_written))
        loss.count += 1
        if len(loss.instances) < Loss.LISTED:
            loss.instances.append(instance)


class Extra(Enum):
    """What a record can have besides text and entities."""

    ATTRIBUTES = auto()
    NOTES = auto()
    LINKS = auto()
    SECTIONS = auto()
    PATIENT = auto()
    METADATA = auto()
    SPLIT = auto()
    ORIGIN = auto()


_EXTRAS: dict[Extra, tuple[Message, Callable[[Record], object]]] = {
    Extra.ATTRIBUTES: (
        Message("Records whose attributes were left out"),
        lambda record: any(entity.attributes for entity in record.entities),
    ),
    Extra.NOTES: (
        Message("Records whose notes were left out"),
        lambda record: any(entity.note for entity in record.entities),
    ),
    Extra.LINKS: (
        Message("Records whose relations, events and other links were left out"),
        lambda record: record.links,
    ),
    Extra.SECTIONS: (
        Message("Records whose sections were left out"),
        lambda record: record.sections,
    ),
    Extra.PATIENT: (Message("Records whose patient was left out"), lambda record: record.patient),
    Extra.METADATA: (
        Message("Records whose metadata was left out"),
        lambda record: record.metadata,
    ),
    Extra.SPLIT: (Message("Records whose split was left out"), lambda record: record.split),
    Extra.ORIGIN: (
        Message("Records with a model's entities, which this format cannot tell from a person's"),
        lambda record: record.model_labelled,
    ),
}


class Writing:
    def __init__(self, options: WriteOptions, labels: Iterable[Label], losses: Losses) -> None:
        self.options = options
        self.labels = {label.id: label for label in labels}
        self.records = 0
        self.entities = 0
        self.splits: Counter[str] = Counter()
        self.caveats: list[Message] = []
        """What the format leaves out of every record."""
        self.losses = losses

    def label(self, label_id: str) -> Label:
        if label_id not in self.labels:
            self.labels[label_id] = Label(label_id, label_id)
        return self.labels[label_id]

    def wholly_labelled(self, records: Iterable[Record]) -> Iterator[Record]:
        """For a format that would pass unconfirmed text off as having no entities."""
        left_out = Message("Records left out, being not wholly confirmed")
        for record in records:
            if record.wholly_confirmed or record.model_labelled:
                yield record
            else:
                self.losses.note(left_out, record.name)

    def wrote(self, record: Record, entities: int, without: Iterable[Extra] = ()) -> None:
        """Count a written record, and whichever of the extras it had to go without."""
        self.records += 1
        self.entities += entities
        if record.split:
            self.splits[record.split] += 1
        for extra in without:
            what, has = _EXTRAS[extra]
            if has(record):
                self.losses.note(what, record.name, of_written=True)

    def lose_entities(self, what: Message, record: Record, entities: Iterable[Entity]) -> None:
        for entity in entities:
            offsets = ";".join(f"{start}-{end}" for start, end in entity.fragments)
            words = excerpt(entity.surface(record.text))
            self.losses.note(what, f"{record.name}: {entity.label} {offsets} {words}")


def new_text_file(path: Path) -> TextIO:
    """UTF-8 without a BOM, and with line ends as they are written."""
    return path.open("w", encoding="utf-8", newline="")


def write_text(path: Path, text: str) -> None:
    with path.open("xb") as stream:
        stream.write(text.encode())
