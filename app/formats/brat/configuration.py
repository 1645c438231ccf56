"""`annotation.conf` and `visual.conf`, which declare labels, attributes, names and colours."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from app.formats.brat.lines import one_line
from app.formats.label_book import ascii_spelling
from app.formats.reading import Reading
from app.formats.writing import Writing, write_text
from cner_model.text import Link, Message
from cner_model.text.labels import FLAG_VALUE

ANNOTATION_FILE = "annotation.conf"
VISUAL_FILE = "visual.conf"

_OVERLAP_RULE = "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"
_COLOUR = re.compile(r"bgColor:#([0-9a-fA-F]{6}|[0-9a-fA-F]{3})\b")
_RESERVED_IN_NAMES = str.maketrans("|<>", "｜＜＞")
_Sections = defaultdict[str, list[tuple[int, str]]]


def configure(folder: Path, reading: Reading) -> dict[str, str]:
    """Declare the labels of the nearest configuration, as brat looks for it: here, then above.

    Gives the names of attributes and links that an export had to spell in ASCII.
    """
    if folder not in reading.spellings:
        reading.spellings[folder] = {}
        if any((folder / name).is_file() for name in (ANNOTATION_FILE, VISUAL_FILE)):
            reading.spellings[folder] = _declare(folder, reading)
        elif (parent := folder.resolve().parent) != folder:
            reading.spellings[folder] = configure(parent, reading)
    return reading.spellings[folder]


def _declare(folder: Path, reading: Reading) -> dict[str, str]:
    path = folder / ANNOTATION_FILE
    annotation, visual = _sections(path, reading), _sections(folder / VISUAL_FILE, reading)
    names = dict(_names(line for _, line in visual["labels"]))
    colours = dict(_colours(line for _, line in visual["drawing"]))
    spellings = {key: name for key, name in names.items() if ascii_spelling(name) == key}
    declared = [(number, line.split()[0]) for number, line in annotation["entities"]]
    reading.labels.describe(names, colours)
    ids = {}
    for number, spelling in declared:
        if not spelling.startswith(("!", "<")) and spelling.strip("-"):
            with reading.at(path, number):
                ids[spelling] = reading.labels.id_of(spelling)
    groups = _groups(annotation)
    for _, line in annotation["attributes"]:
        name = line.split()[0]
        values = [spellings.get(value, value) for value in _choices(line, "Value")]
        for target in _choices(line, "Arg"):
            for label in filter(ids.__contains__, groups.get(target, [target])):
                for value in values or [FLAG_VALUE]:
                    reading.labels.allow(ids[label], spellings.get(name, name), value)
    return spellings


def _sections(path: Path, reading: Reading) -> _Sections:
    sections: _Sections = defaultdict(list)
    current = ""
    if not path.is_file():
        return sections
    with reading.at(path, None):
        for number, line in reading.short_lines(path):
            line = line.strip()
            if line.startswith("[") and line.endswith("]"):
                current = line[1:-1].strip().lower().replace("spans", "entities")
            elif not line.startswith("#"):
                is_macro = re.match(r"<[^<>]*>\s*=", line)
                sections["macros" if is_macro else current].append((number, line))
    return sections


def _groups(annotation: _Sections) -> dict[str, list[str]]:
    entities = [line.split()[0] for _, line in annotation["entities"]]
    groups = {"<ENTITY>": entities, "<ANY>": entities}
    for _, line in annotation["macros"]:
        name, _, members = line.partition("=")
        groups[name.strip()] = [member.strip() for member in members.split("|")]
    return groups


def _choices(line: str, key: str) -> list[str]:
    found = re.search(rf"[\s,]{key}:([^,]*)", line)
    return [choice.strip() for choice in found[1].split("|") if choice.strip()] if found else []


def _names(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    for line in lines:
        key, *names = (part.strip() for part in line.split("|"))
        if names and names[0]:
            yield key, names[0]


def _colours(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    for line in lines:
        if found := _COLOUR.search(line):
            digits = found[1] if len(found[1]) == 6 else "".join(2 * digit for digit in found[1])
            yield line.split()[0], f"#{digits.lower()}"


class Configuration:
    """Gathers what the written lines use, so that brat's verifier accepts each of them."""

    def __init__(self, writing: Writing) -> None:
        self._writing = writing
        self._names: dict[str, str] = {}
        self._relations: dict[str, None] = {}
        self._events: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._targets: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._values: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for label in writing.labels.values():
            for attribute in label.attributes:
                for value in attribute.values:
                    self.attribute(label.id, attribute.name, value)

    def spell(self, name: str) -> str:
        spelling = ascii_spelling(name)
        if spelling != name:
            self._names[spelling] = name
        return spelling

    def attribute(self, target: str, name: str, value: str) -> tuple[str, str]:
        """The name and value to write. A mere flag has no value."""
        name, value = self.spell(name), self.spell(value)
        self._targets[name][target] = None
        self._values[name][value] = None
        return name, "" if list(self._values[name]) == [FLAG_VALUE] else value

    def link(self, link: Link) -> None:
        roles = [role for role, _ in link.arguments if role]
        if link.kind == "relation":
            self._relations[f"{link.type}\t{', '.join(f'{role}:<ANY>' for role in roles)}"] = None
        elif link.kind == "equivalence":
            rule = "Arg1:<ENTITY>, Arg2:<ENTITY>, <REL-TYPE>:symmetric-transitive"
            self._relations[f"{link.type}\t{rule}"] = None
        elif link.kind == "event":
            self._events[link.type].update(
                {f"{role.rstrip('0123456789')}*:<ANY>": None for role in roles}
            )
        elif link.kind == "attribute":
            self.attribute("<ANY>", link.type, link.value or FLAG_VALUE)

    def write(self, folder: Path) -> None:
        labels = list(self._writing.labels.values())
        annotation = {
            "entities": [label.id for label in labels if label.id not in self._events],
            "relations": [_OVERLAP_RULE, *self._relations],
            "events": [
                f"{name}\t{', '.join(roles)}".strip() for name, roles in self._events.items()
            ],
            "attributes": [self._attribute_line(name) for name in self._targets],
        }
        names = {**self._names, **{label.id: label.name for label in labels}}
        visual = {
            "labels": [f"{key} | {self._shown(name) or key}" for key, name in names.items()],
            "drawing": [f"{label.id}\tbgColor:{label.colour}" for label in labels if label.colour],
        }
        for name, sections in ((ANNOTATION_FILE, annotation), (VISUAL_FILE, visual)):
            blocks = ("\n".join([f"[{title}]", *lines, ""]) for title, lines in sections.items())
            write_text(folder / name, "\n".join(blocks))

    def _attribute_line(self, name: str) -> str:
        line = f"{name}\tArg:{'|'.join(self._targets[name])}"
        values = list(self._values[name])
        return line if values == [FLAG_VALUE] else f"{line}, Value:{'|'.join(values)}"

    def _shown(self, name: str) -> str:
        shown = one_line(name).translate(_RESERVED_IN_NAMES).strip()
        if shown != name:
            self._writing.losses.note(Message("Names respelt for visual.conf"), f"{name} → {shown}")
        return shown
