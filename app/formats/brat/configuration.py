"""Read and write brat's `annotation.conf` and `visual.conf`.

They declare the labels, attributes and relation types, with their names and colours.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from app.formats.brat.lines import one_line
from app.formats.brat.spelling import VALUE, Spellings, exact_spellings
from app.formats.core.label_registry import ascii_spelling
from app.formats.core.reading import ReadContext
from app.formats.core.writing import WriteContext, write_text
from cner_model.text import Link, Message, RelationType
from cner_model.text.labels import FLAG_VALUE

ANNOTATION_FILE = "annotation.conf"
VISUAL_FILE = "visual.conf"
ANY = "<ANY>"

_OVERLAP_RULE = "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"
_COLOUR = re.compile(r"bgColor:#([0-9a-fA-F]{6}|[0-9a-fA-F]{3})\b")
_ROLE = re.compile(r"[\s,]([\w-]+):")
_NOT_A_RELATION = re.compile(r"^ENTITY-NESTING\s|<REL-TYPE>:\S*transitive")
_RESERVED_IN_NAMES = str.maketrans("|<>", "｜＜＞")
_Sections = defaultdict[str, list[tuple[int, str]]]


def configure(folder: Path, context: ReadContext) -> dict[str, str]:
    """Register the labels of the nearest configuration, in this folder or one above it.

    Returns the original of each name, value and code that an export had to spell differently.
    """
    if folder not in context.spellings:
        context.spellings[folder] = {}
        if any((folder / name).is_file() for name in (ANNOTATION_FILE, VISUAL_FILE)):
            context.spellings[folder] = _declare(folder, context)
        elif (parent := folder.resolve().parent) != folder:
            context.spellings[folder] = configure(parent, context)
    return context.spellings[folder]


def _declare(folder: Path, context: ReadContext) -> dict[str, str]:
    path = folder / ANNOTATION_FILE
    annotation, visual = _sections(path, context), _sections(folder / VISUAL_FILE, context)
    names = dict(_names(line for _, line in visual["labels"]))
    colours = dict(_colours(line for _, line in visual["drawing"]))
    declared = [(number, line.split()[0]) for number, line in annotation["entities"]]
    types = {line.split()[0] for _, line in (*annotation["entities"], *annotation["events"])}
    spellings = exact_spellings(line for _, line in annotation["comments"]) or {
        prefix + key: name
        for key, name in names.items()
        if ascii_spelling(name) == key and key not in types
        for prefix in ("", VALUE)
    }
    context.labels.describe(names, colours)
    ids = {}
    for number, spelling in declared:
        if not spelling.startswith(("!", "<")) and spelling.strip("-"):
            with context.at(path, number):
                ids[spelling] = context.labels.id_of(spelling)
    groups = _groups(annotation)
    for _, line in annotation["attributes"]:
        name = line.split()[0]
        values = [spellings.get(VALUE + value, value) for value in _choices(line, "Value")]
        for target in _choices(line, "Arg"):
            for label in filter(ids.__contains__, groups.get(target, [target])):
                for value in values or [FLAG_VALUE]:
                    context.labels.allow(ids[label], spellings.get(name, name), value)
    for one in _relation_types(annotation, ids):
        name = names.get(one.id, spellings.get(one.id, one.id))
        context.labels.relation_types.declare(
            replace(one, id=spellings.get(one.id, one.id), name=name)
        )
    return spellings


def _relation_types(annotation: _Sections, label_ids: Mapping[str, str]) -> Iterable[RelationType]:
    """Return the types that join named labels. Those that take `<ANY>` are inferred from use."""
    groups = _groups(annotation)
    groups[ANY] = []
    types: dict[str, RelationType] = {}
    for _, line in annotation["relations"]:
        name, roles = line.split()[0], sorted(set(_ROLE.findall(line)))
        if len(roles) != 2 or name.startswith(("!", "<")) or _NOT_A_RELATION.search(line):
            continue
        heads, tails = (
            tuple(
                label_ids[label]
                for choice in _choices(line, re.escape(role))
                for label in groups.get(choice, [choice])
                if label in label_ids
            )
            for role in roles
        )
        if heads and tails:
            new = RelationType(name, name, heads, tails)
            types[name] = types.get(name, new).widened(new)
    return types.values()


def _sections(path: Path, context: ReadContext) -> _Sections:
    sections: _Sections = defaultdict(list)
    current = ""
    if not path.is_file():
        return sections
    with context.at(path, None):
        for number, line in context.numbered_lines(path):
            line = line.strip()
            if line.startswith("[") and line.endswith("]"):
                current = line[1:-1].strip().lower().replace("spans", "entities")
            elif line.startswith("#"):
                sections["comments"].append((number, line))
            else:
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

    def __init__(self, context: WriteContext) -> None:
        self._context = context
        declared = [
            (label.id, attribute.name, value)
            for label in context.labels.values()
            for attribute in label.attributes
            for value in attribute.values
        ]
        self._spellings = spell = Spellings(context.labels, (value for *_, value in declared))
        self._equated: defaultdict[str, set[str]] = defaultdict(set)
        self._relations: dict[str, None] = {}
        self._events: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._targets: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._values: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for label_id, name, value in declared:
            self._declare_attribute(label_id, spell.name(name), spell.value(value))
        self._types = {spell.name(one.id): one for one in context.options.relation_types}

    def spelt(self, link: Link) -> Link:
        """Return the link with names and a value that brat allows."""
        spell = self._spellings
        arguments = tuple((role and spell.role(role), target) for role, target in link.arguments)
        name, value = spell.name(link.type), link.value
        if link.kind == "attribute":
            value = value and spell.value(value)
        elif link.kind == "normalisation":
            value = spell.code(value)
        return replace(link, type=name, arguments=arguments, value=value)

    def is_flag(self, name: str, value: str) -> bool:
        """Tell whether the attribute is only on or off, which brat writes without a value."""
        return value == FLAG_VALUE and self._values.get(self._spellings.name(name), {}).keys() <= {
            value
        }

    def declare(self, link: Link, labels: Sequence[str]) -> None:
        """Declare what a link uses, given the link as `spelt` returns it.

        `labels` are the labels of its arguments, with `ANY` for an argument that is a link.
        """
        roles = [role for role, _ in link.arguments if role]
        if link.kind == "relation" and not self._is_defined(link.type, roles, labels):
            self._relations[f"{link.type}\t{', '.join(f'{role}:<ANY>' for role in roles)}"] = None
        elif link.kind == "equivalence":
            self._equated[link.type].update(labels)
        elif link.kind == "event":
            self._events[link.type].update(
                {f"{role.rstrip('0123456789')}*:<ANY>": None for role in roles}
            )
        elif link.kind == "attribute":
            self._declare_attribute(labels[0], link.type, link.value or FLAG_VALUE)

    def _is_defined(self, name: str, roles: Sequence[str], labels: Sequence[str]) -> bool:
        """Tell whether the line of one of the project's relation types allows a relation."""
        known = self._types.get(name)
        is_plain = list(roles) == ["Arg1", "Arg2"] and ANY not in labels
        return bool(known and is_plain and known.joins(*labels))

    def _type_lines(self) -> Iterator[str]:
        entities = self._context.labels.keys() - self._events.keys()
        for name, one in self._types.items():
            heads, tails = (
                "|".join(filter(entities.__contains__, labels)) if labels else "<ENTITY>"
                for labels in (one.heads, one.tails)
            )
            if heads and tails:
                yield f"{name}\tArg1:{heads}, Arg2:{tails}"

    def _declare_attribute(self, target: str, name: str, value: str) -> None:
        self._targets[name][target] = None
        self._values[name][value] = None

    def write(self, folder: Path) -> None:
        labels = list(self._context.labels.values())
        annotation = {
            "entities": [label.id for label in labels if label.id not in self._events],
            "relations": [
                _OVERLAP_RULE,
                *map(self._equivalence_line, self._equated),
                *self._type_lines(),
                *self._relations,
            ],
            "events": [
                f"{name}\t{', '.join(roles)}".strip() for name, roles in self._events.items()
            ],
            "attributes": [*map(self._attribute_line, self._targets), *self._spellings.comments()],
        }
        types = {key: one.name for key, one in self._types.items() if one.name != key}
        names = self._spellings.names | types | {label.id: label.name for label in labels}
        visual = {
            "labels": [f"{key} | {self._shown(name) or key}" for key, name in names.items()],
            "drawing": [f"{label.id}\tbgColor:{label.colour}" for label in labels if label.colour],
        }
        for name, sections in ((ANNOTATION_FILE, annotation), (VISUAL_FILE, visual)):
            blocks = ("\n".join([f"[{title}]", *lines, ""]) for title, lines in sections.items())
            write_text(folder / name, "\n".join(blocks))

    def _equivalence_line(self, name: str) -> str:
        member = ANY if self._equated[name] & {ANY, *self._events} else "<ENTITY>"
        return f"{name}\tArg1:{member}, Arg2:{member}, <REL-TYPE>:symmetric-transitive"

    def _attribute_line(self, name: str) -> str:
        line = f"{name}\tArg:{'|'.join(self._targets[name])}"
        values = list(self._values[name])
        if any(">" in value for value in values):
            # brat would take “<5|>5” for a macro, but reads “>5|<5”.
            values.sort(key=lambda value: "<" in value)
        return line if values == [FLAG_VALUE] else f"{line}, Value:{'|'.join(values)}"

    def _shown(self, name: str) -> str:
        shown = one_line(name).translate(_RESERVED_IN_NAMES).strip()
        if shown != name:
            self._context.losses.note(
                Message("Names were spelt differently to suit brat's visual.conf"),
                f"{name} → {shown}",
            )
        return shown
