"""Make a record from another tool's passages, annotations and relations.

The readers of BioC, PubTator, WebAnno and MedTator files all use this.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

from app.formats.checks.personal_details import is_personal
from app.formats.core import limits
from app.formats.core.links import (
    NOTE_TYPE,
    code_with_system,
    dangling_message,
    valid_links,
)
from app.formats.core.problems import failing_at
from app.formats.core.reading import ReadContext
from app.formats.core.record_builder import RecordBuilder, Spans
from app.formats.shared.features import ConceptCode, sort_features
from app.formats.shared.offsets import Unit, count_matching
from app.formats.shared.passages import JoinedPassages, PlacedPassage
from app.formats.shared.standoff import (
    StandoffEntity,
    add_standoff_entities,
    labelled_record,
)
from cner_model.text import CnerError, Link, Message, Record
from cner_model.text.labels import FLAG_VALUE
from cner_model.text.links import CODE_TYPE


class ToolAnnotation(NamedTuple):
    """A labelled span as another tool's file lists it."""

    line: int
    id: str
    label: str
    spans: Spans
    """The offsets as the file counts them."""
    quoted: str | None
    features: Mapping[str, str]
    passage: int | None = None
    """The index of the passage under which the file lists it."""
    codes: Sequence[ConceptCode] = ()
    """Codes that the file gives apart from the features."""


class ToolRelation(NamedTuple):
    """A relation as another tool's file lists it."""

    line: int
    id: str
    type: str
    arguments: Sequence[tuple[str, str]]
    """Each is a role and the id of an annotation or relation, or with `of_codes` a code."""
    features: Mapping[str, str]
    passage: int | None = None
    of_codes: bool = False


class ToolDocument:
    """Collects one document of another tool. A reader fills its lists and then calls `records`."""

    def __init__(self, context: ReadContext, path: Path, line: int | None, name: str) -> None:
        self.context, self.path, self.line, self.name = context, path, line, name
        self.passages: list[PlacedPassage] = []
        self.annotations: list[ToolAnnotation] = []
        self.relations: list[ToolRelation] = []
        self.metadata: dict[str, str] = {}
        self._tags: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._faulty = False

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Record an error inside the block as a problem, which leaves the record unconfirmed."""
        with failing_at(self.path, line):
            limits.check_entities(max(len(self.annotations), len(self.relations)))
        problems = len(self.context.problems)
        with self.context.at(self.path, line):
            yield
        self._faulty |= len(self.context.problems) > problems

    def tag(self, name: str, features: Mapping[str, str]) -> None:
        """Keep an annotation of the whole document as metadata."""
        value = ", ".join(f"{key}={one}" for key, one in features.items() if one) or FLAG_VALUE
        self._tags[name][value] = None

    def records(self, *units: Unit) -> Iterator[Record]:
        """Yield the record, unless it is faulty or empty.

        `units` are what the offsets may count. The one that fits the most mentions is used.
        """
        record = None
        with self.context.at(self.path, self.line):
            record = self._record(units)
        if record and record.text.strip():
            yield record
        elif record:
            self.context.warn(Message("Documents without text were skipped"), self.name)

    def _record(self, units: Sequence[Unit]) -> Record:
        joined, entries = self._counted(units)
        builder = RecordBuilder(self.context, self.name, joined.text)
        if self.context.options.text_only:
            record = builder.record(confirmed=())
        else:
            links = self._add_labels(builder, entries)
            if self._faulty:
                builder.unconfirm_around()
            record = replace(labelled_record(builder), links=links)
        return replace(record, sections=joined.sections, metadata=self._stored_metadata())

    def _stored_metadata(self) -> dict[str, str]:
        """Return the document's metadata without personal details."""
        fields = self.metadata | {name: "; ".join(values) for name, values in self._tags.items()}
        options = self.context.options.table
        for name in list(fields):
            if options.drops(name) or (is_personal(name) and not options.keeps(name)):
                self.context.remark_field_left_out(name)
                del fields[name]
            elif name in self._tags:
                self.context.remark(Message("Tags of a whole document were kept as metadata"), name)
        return fields

    def _counted(self, units: Sequence[Unit]) -> tuple[JoinedPassages, list[StandoffEntity]]:
        """Join the passages and convert the offsets, in the unit that fits the most mentions."""
        tried = []
        # Without stated offsets, spaces at the end of a passage may or may not have been counted.
        stripped = [
            one._replace(text=one.text.rstrip()) if one.offset is None else one
            for one in self.passages
        ]
        layouts = [stripped] if stripped == self.passages else [stripped, self.passages]
        for unit, passages in product(units, layouts):
            joined = JoinedPassages(passages, unit)
            entries = [
                StandoffEntity(
                    one.line, f"T{n}", one.label, joined.spans(one.spans, one.passage), one.quoted
                )
                for n, one in enumerate(self.annotations, 1)
            ]
            tried.append((count_matching(joined.text, entries), joined, entries))
            if tried[-1][0] == len(entries):
                break
        return max(tried, key=lambda attempt: attempt[0])[1:]

    def _add_labels(
        self, builder: RecordBuilder, entries: list[StandoffEntity]
    ) -> tuple[Link, ...]:
        features = [sort_features(one.features, self.context) for one in self.annotations]
        described = [
            entry._replace(attributes=one.attributes, note=one.note)
            for entry, one in zip(entries, features, strict=True)
        ]
        textless = add_standoff_entities(builder, self.path, described)
        labels = {entity.id: entity.label for entity in builder.entities}
        links = _Links(self)
        for entry, annotation, one in zip(entries, self.annotations, features, strict=True):
            links.name(annotation, entry.id)
            if entry.id in labels:
                for code in (*annotation.codes, *one.codes):
                    links.add_code(entry, code, labels[entry.id])
        links.add_relations()
        return valid_links(builder, links.found, self.path, links.lines, textless)


class _Links:
    """Turns a document's codes and relations into links, under ids of our own."""

    def __init__(self, document: ToolDocument) -> None:
        self._document = document
        self.found: list[Link] = []
        self.lines: dict[str, int] = {}
        self._named: defaultdict[str, dict[int | None, list[str]]] = defaultdict(dict)
        self._first_mentions: dict[str, StandoffEntity] = {}

    def name(self, one: ToolAnnotation | ToolRelation, our_id: str) -> None:
        self._named[one.id].setdefault(one.passage, []).append(our_id)

    def add_code(self, entry: StandoffEntity, code: ConceptCode, label: str) -> None:
        # brat wants the name of a code system. Where the file has none, the label tells them apart.
        value = code_with_system(code.value, code.system or label)
        link_id = f"N{len(self.found) + 1}"
        target = (("", entry.id),)
        self.found.append(Link(link_id, "normalisation", CODE_TYPE, target, value, code.text))
        for spelling in (code.value, value, value.partition(":")[2]):
            first = self._first_mentions.setdefault(spelling, entry)
            if min(entry.spans) < min(first.spans):
                self._first_mentions[spelling] = entry

    def add_relations(self) -> None:
        relations = {f"R{n}": one for n, one in enumerate(self._document.relations, 1)}
        for link_id, relation in relations.items():
            self.name(relation, link_id)
        for link_id, relation in relations.items():
            with self._document.context.at(self._document.path, relation.line):
                targets = self._mentions(relation) if relation.of_codes else self._targets(relation)
                if targets:
                    self._add_relation(link_id, relation, targets)

    def _targets(self, relation: ToolRelation) -> list[str]:
        """Return our ids of a relation's arguments, with "" for one that is missing or ambiguous.

        The relation's own passage is searched first, because some tools restart their ids in each.
        """
        if not relation.arguments:
            what = Message("Relations that join nothing were left out")
            self._document.context.warn(what, f"{self._document.name}: {relation.type}")
        targets = []
        for _, given in relation.arguments:
            by_passage = self._named.get(given, {})
            ids = by_passage.get(relation.passage) or [
                one for some in by_passage.values() for one in some
            ]
            targets.append(ids[0] if len(ids) == 1 else "")
        return targets

    def _mentions(self, relation: ToolRelation) -> list[str]:
        codes = [code for _, code in relation.arguments]
        found = [
            self._first_mentions.get(code) or self._first_mentions.get(re.split("[|,;]", code)[0])
            for code in codes
        ]
        if not any(found):
            raise CnerError(dangling_message(Link("", "relation", relation.type, ())))
        if all(found):
            what = Message(
                "In some records, relations between codes were put on the first mention of "
                "each code"
            )
            self._document.context.remark(what, self._document.name)
            return [entry.id for entry in found if entry]
        what = Message("Relations were left out because no entity has one of their codes")
        self._document.context.warn(what, " ".join([self._document.name, relation.type, *codes]))
        return []

    def _add_relation(self, link_id: str, relation: ToolRelation, targets: list[str]) -> None:
        roles = [role or f"Arg{n}" for n, (role, _) in enumerate(relation.arguments, 1)]
        arguments = tuple(zip(roles, targets, strict=True))
        self.found.append(Link(link_id, "relation", relation.type, arguments))
        self.lines[link_id] = relation.line
        features = sort_features(relation.features, self._document.context, of_entity=False)
        about = (("", link_id),)
        for name, value in features.attributes.items():
            self.found.append(Link(f"A{len(self.found) + 1}", "attribute", name, about, value))
        if features.note:
            note_id = f"#{len(self.found) + 1}"
            self.found.append(Link(note_id, "note", NOTE_TYPE, about, text=features.note))
