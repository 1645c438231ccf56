"""Write a brat collection."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise
from pathlib import Path

from app.formats.brat.configuration import Configuration
from app.formats.brat.lines import (
    ID_PREFIXES,
    LINE_BREAK,
    NOTE_TYPE,
    SIDECAR_SUFFIX,
    one_line,
    spell_link,
)
from app.formats.file_names import FileNames
from app.formats.json_files import JsonObject
from app.formats.links import renamed, writable_links
from app.formats.reading import BOM
from app.formats.record_details import details_of
from app.formats.writing import Writing, write_text
from cner_model.text import Entity, Fragments, Link, Message, Record
from cner_model.text.spans import merged, trimmed

_NUMBERED_ID = re.compile(r"[TREN#A*][0-9]{1,9}")


def write(records: Iterable[Record], folder: Path, writing: Writing) -> None:
    names = FileNames(folder, writing)
    configuration = Configuration(writing)
    for record in records:
        place, stem = names.place(record)
        record = _with_brat_ids(record, writable_links(record, writing))
        write_text(place / f"{stem}.txt", record.text)
        lines = _lines(record, writing, configuration)
        write_text(place / f"{stem}.ann", "".join(f"{line}\n" for line in lines))
        if sidecar := _sidecar(record, stem, writing):
            write_text(place / f"{stem}{SIDECAR_SUFFIX}", json.dumps(sidecar, ensure_ascii=False))
        writing.wrote(record, len(record.entities))
    configuration.write(folder)


def _with_brat_ids(record: Record, links: Sequence[Link]) -> Record:
    """Ids that already suit brat are kept."""
    wanted = [("T", entity.id) for entity in record.entities]
    wanted += [(ID_PREFIXES[link.kind], link.id) for link in links]
    taken = {old for prefix, old in wanted if old[:1] == prefix and _NUMBERED_ID.fullmatch(old)}
    unused = {
        prefix: _unused_ids(prefix, frozenset(taken)) for prefix in {one for one, _ in wanted}
    }
    ids = []
    for prefix, old in wanted:
        ids.append(old if old in taken and old[0] == prefix else next(unused[prefix]))
        taken.discard(ids[-1])
    entities = tuple(
        Entity(one.label, one.fragments, one.attributes, one.note, new)
        for one, new in zip(record.entities, ids, strict=False)
    )
    new_ids = {old: new for (_, old), new in zip(wanted, ids, strict=True)} if links else {}
    return replace(record, entities=entities, links=renamed(links, new_ids))


def _unused_ids(prefix: str, taken: frozenset[str]) -> Iterator[str]:
    return (f"{prefix}{number}" for number in count(1) if f"{prefix}{number}" not in taken)


def _lines(record: Record, writing: Writing, configuration: Configuration) -> Iterator[str]:
    text = record.text
    for entity in record.entities:
        (start, end), *further = entity.fragments
        offsets, quoted = f"{start} {end}", text[start:end]
        if further or LINE_BREAK.search(quoted):
            fragments = _unbroken(text, entity.fragments)
            offsets = ";".join(f"{start} {end}" for start, end in fragments)
            quoted = " ".join(text[start:end] for start, end in fragments)
        yield f"{entity.id}\t{writing.label(entity.label).id} {offsets}\t{quoted}"
    taken = frozenset(link.id for link in record.links)
    attribute_ids, note_ids = _unused_ids("A", taken), _unused_ids("#", taken)
    for entity in record.entities:
        for name, value in entity.attributes.items():
            name, value = configuration.attribute(entity.label, name, value)
            yield spell_link(
                Link(next(attribute_ids), "attribute", name, (("", entity.id),), value)
            )
        if entity.note:
            target = (("", entity.id),)
            yield spell_link(Link(next(note_ids), "note", NOTE_TYPE, target, text=entity.note))
    for link in record.links:
        link = _in_ascii(link, configuration)
        configuration.link(link)
        yield spell_link(link)


def _in_ascii(link: Link, configuration: Configuration) -> Link:
    spell = configuration.spell
    arguments = tuple((role and spell(role), target) for role, target in link.arguments)
    value = spell(link.value) if link.kind == "attribute" and link.value else link.value
    return replace(link, type=spell(link.type), arguments=arguments, value=value)


def _unbroken(text: str, fragments: Fragments) -> Fragments:
    """brat allows no line break in a fragment."""
    if not any(LINE_BREAK.search(text, start, end) for start, end in fragments):
        return fragments
    return merged(
        trimmed(text, piece)
        for start, end in fragments
        for piece in pairwise(
            [start, *(at.start() for at in LINE_BREAK.finditer(text, start, end)), end]
        )
    )


def _sidecar(record: Record, stem: str, writing: Writing) -> JsonObject:
    """What brat cannot say. Empty when the two files tell everything."""
    extras = {
        "id": record.name if stem != record.name else "",
        "bom_is_text": record.text.startswith(BOM),
        "notes": {
            one.id: one.note
            for one in record.entities
            if one.note and one_line(one.note) != one.note
        },
    }
    extras = {key: value for key, value in extras.items() if value}
    if record.model_labelled:
        what = Message(
            "Model-labelled records; only NAME.cner.json says so, which other tools ignore"
        )
        writing.losses.note(what, record.name, of_written=True)
    elif not record.wholly_confirmed:
        what = Message(
            "Records with unconfirmed text; only NAME.cner.json says so, "
            "and other tools will take it as having no entities"
        )
        writing.losses.note(what, record.name, of_written=True)
    elif not (extras or record.split or record.patient or record.sections or record.metadata):
        return {}
    return extras | details_of(record)
