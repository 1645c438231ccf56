"""Give every label that a file names an ASCII id, and gather what the files say about it."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import replace

from app.formats.core import limits
from app.formats.core.relation_type_registry import RelationTypeRegistry
from cner_model.text import Attribute, CnerError, Label, RelationType

ASCII_ID = re.compile(r"[A-Za-z0-9_-]+")
MOST_CHOICES = 200

_CUSTOMARY_IDS = {
    "症状": "Symptom",
    "症状和体征": "Symptom",
    "检查": "Test",
    "检查和检验": "Test",
    "疾病": "Disease",
    "疾病和诊断": "Disease",
    "药物": "Medication",
    "治疗": "Treatment",
    "身体部位": "Body",
    "解剖部位": "Body",
    "手术": "Surgery",
    "影像检查": "Imaging",
    "实验室检验": "LabTest",
}


class LabelRegistry:
    """Matches the labels in files to the project's labels, and creates the ones that are new."""

    def __init__(
        self,
        known: Iterable[Label],
        former_ids: Mapping[str, str],
        known_relation_types: Iterable[RelationType] = (),
    ) -> None:
        self.relation_types = RelationTypeRegistry(known_relation_types)
        self._labels = {label.id: label for label in known}
        self._ids = {_folded(label.name): label.id for label in self._labels.values()}
        self._ids |= {**former_ids, **{label_id: label_id for label_id in self._labels}}
        self._former_ids = former_ids
        self._values: set[tuple[str, str, str]] = set()
        self._choices: dict[str, set[str]] = {}
        self._seen: dict[str, None] = {}
        self._names: dict[str, str] = {}
        self._colours: dict[str, str] = {}
        self.revision = 0
        """Rises whenever `seen` changes."""

    @property
    def seen(self) -> tuple[Label, ...]:
        """The labels that the files use or declare, in the order in which they appeared."""
        return tuple(self._labels[label_id] for label_id in self._seen)

    def describe(self, names: Mapping[str, str], colours: Mapping[str, str]) -> None:
        """Remember display names and colours, by spelling, for labels that may appear later."""
        self._names.update(names)
        self._colours.update(colours)

    def id_of(self, spelling: str, *, name: str = "") -> str:
        """Return the id of a label as a file spells it. `name` is used only if the label is new."""
        if spelling in self._seen and self._ids.get(spelling) == spelling:
            return spelling
        key = _folded(spelling)
        label_id = self._ids.get(key)
        if label_id is None or (label_id != key and self._is_free_id(key)):
            label_id = self._add(key, name or self._names.get(spelling, spelling.strip()))
        if label_id not in self._seen:
            self._seen[label_id] = None
            self.revision += 1
        return label_id

    def allow(self, label_id: str, attribute: str, value: str) -> None:
        """Note that the label's attribute can take the value."""
        if (label_id, attribute, value) in self._values:
            return
        self._values.add((label_id, attribute, value))
        label = self._labels[label_id]
        choices = {one.name: one.values for one in label.attributes}
        if value not in choices.get(attribute, ()):
            choices[attribute] = (*choices.get(attribute, ()), value)
            attributes = tuple(Attribute(*choice) for choice in choices.items())
            self._labels[label_id] = replace(label, attributes=attributes)
            self.revision += 1

    def is_a_choice(self, attribute: str, value: str) -> bool:
        """Add a value to an attribute's choices if there is room, and tell if it is one of them."""
        if attribute not in self._choices and len(self._choices) >= MOST_CHOICES:
            return False
        values = self._choices.setdefault(attribute, set())
        if len(values) < MOST_CHOICES:
            values.add(value)
        return value in values

    def _is_free_id(self, spelling: str) -> bool:
        is_taken = spelling in self._labels or spelling in self._former_ids
        return not is_taken and ASCII_ID.fullmatch(spelling) is not None

    def _add(self, spelling: str, name: str) -> str:
        if not spelling or "\0" in spelling + name:
            raise CnerError("The label is empty or holds a NUL character.")
        if max(len(spelling), len(name)) > limits.NAME_CHARACTERS:
            raise too_long_a_name()
        if len(self._seen) >= limits.LABELS:
            raise CnerError("There are more labels than the limit of {limit}.", limit=limits.LABELS)
        label_id = spelling if self._is_free_id(spelling) else self._invented(spelling)
        self._labels[label_id] = Label(label_id, name, self._colours.get(spelling, ""))
        self._ids[spelling] = label_id
        self._ids.setdefault(_folded(name), label_id)
        return label_id

    def _invented(self, name: str) -> str:
        plain = _CUSTOMARY_IDS.get(name) or ascii_spelling(name)
        return plain if self._is_free_id(plain) else f"{plain}_{digest(name)}"


def ascii_spelling(name: str) -> str:
    """Spell a name in `[A-Za-z0-9_-]`, adding a digest if more than its accents would be lost."""
    if ASCII_ID.fullmatch(name):
        return name
    decomposed = unicodedata.normalize("NFKD", name)
    bare = "".join(character for character in decomposed if not unicodedata.combining(character))
    words = "_".join(ASCII_ID.findall(bare))
    return words if words and bare.isascii() else f"{words or 'Label'}_{digest(name)}"


def too_long_a_name() -> CnerError:
    return CnerError(
        "A name is longer than the limit of {limit} characters.", limit=limits.NAME_CHARACTERS
    )


def _folded(spelling: str) -> str:
    """Normalise a label, so that outer spaces, letter width and accent encoding do not matter."""
    return unicodedata.normalize("NFKC", spelling).strip()


def digest(name: str) -> str:
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:6]
