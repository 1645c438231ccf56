"""Write a brat collection."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise
from pathlib import Path

from app.formats.brat.configuration import ANY, Configuration
from app.formats.brat.lines import (
    ID_PREFIXES,
    LINE_BREAK,
    SENTENCE_NOTE,
    one_line,
    spell_link,
)
from app.formats.brat.link_rules import LinkRules, has_a_brat_form
from app.formats.core.file_names import FileNames
from app.formats.core.json_files import JsonObject
from app.formats.core.links import NOTE_TYPE, lose_link, renamed, split_dangling, writable_links
from app.formats.core.reading import BOM
from app.formats.core.record_details import details_of
from app.formats.core.writing import WriteContext, write_text
from app.formats.shared.sidecar import sidecar_of, write_sidecar
from cner_model.text import Entity, Fragments, Link, Message, Record
from cner_model.text.spans import merged, trimmed

_NUMBERED_ID = re.compile(r"[TREN#A*][0-9]{1,9}")
_PASSAGE_NAME = re.compile(r"@[0-9+-]+$")


def write(records: Iterable[Record], folder: Path, context: WriteContext) -> None:
    names = FileNames(folder, context)
    configuration = Configuration(context)
    for record in records:
        place, stem = names.place(record)
        record = _with_brat_ids(record, _possible_links(record, context))
        write_text(place / f"{stem}.txt", record.text)
        link_lines, rewritten = _link_lines(record, configuration)
        lines = [*_entity_lines(record, context), *link_lines]
        record = _with_sentence_notes_moved(record, lines)
        write_text(place / f"{stem}.ann", "".join(f"{line}\n" for line in lines))
        write_sidecar(sidecar_of(place / f"{stem}.txt"), _sidecar(record, stem, rewritten, context))
        context.wrote(record, len(record.entities))
    configuration.write(folder)


def _possible_links(record: Record, context: WriteContext) -> list[Link]:
    links = writable_links(record, context)
    ids = {entity.id for entity in record.entities} if links else set()
    kept, _ = split_dangling([link for link in links if has_a_brat_form(link, ids)], ids)
    kept_ids = {link.id for link in kept}
    for link in links:
        if link.id not in kept_ids:
            lose_link(link, record, context)
    return kept


def _with_brat_ids(record: Record, links: Sequence[Link]) -> Record:
    """Give the entities and links ids such as `T1` and `R1`. Ids that already fit are kept."""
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


def _entity_lines(record: Record, context: WriteContext) -> Iterator[str]:
    text = record.text
    for entity in record.entities:
        (start, end), *further = entity.fragments
        offsets, quoted = f"{start} {end}", text[start:end]
        if further or LINE_BREAK.search(quoted):
            fragments = _unbroken(text, entity.fragments)
            offsets = ";".join(f"{start} {end}" for start, end in fragments)
            quoted = " ".join(text[start:end] for start, end in fragments)
        yield f"{entity.id}\t{context.label(entity.label).id} {offsets}\t{quoted}"


def _link_lines(record: Record, configuration: Configuration) -> tuple[list[str], dict[str, str]]:
    """Return the lines of the links, and the original of each line that brat's rules changed."""
    taken = frozenset(link.id for link in record.links)
    links = [*_entity_links(record, taken, configuration), *record.links]
    labels = {entity.id: entity.label for entity in record.entities} if links else {}
    rules = LinkRules(record.links, labels, _unused_ids("R", taken))
    lines, rewritten = [], {}
    for link in links:
        allowed = rules.applied(link)
        for index, one in enumerate(allowed):
            spelt = configuration.spelt(one)
            configuration.declare(spelt, [labels.get(to, ANY) for _, to in link.arguments])
            lines.append(spell_link(spelt))
            if allowed != [link]:
                rewritten[lines[-1]] = "" if index else _original_line(link, one, configuration)
    return lines, rewritten


def _original_line(link: Link, allowed: Link, configuration: Configuration) -> str:
    """Format the original link so that our reader can parse it, with roles where brat has them."""
    roles = [role for role, _ in link.arguments]
    if link.kind == "relation":
        roles = [role or f"Arg{number}" for number, role in enumerate(roles, 1)]
    else:
        roles = [role for role, _ in allowed.arguments]
    arguments = tuple(zip(roles, (target for _, target in link.arguments), strict=True))
    return spell_link(configuration.spelt(replace(link, arguments=arguments)))


def _entity_links(
    record: Record, taken: frozenset[str], configuration: Configuration
) -> Iterator[Link]:
    """Yield each attribute and note as a link."""
    attribute_ids, note_ids = _unused_ids("A", taken), _unused_ids("#", taken)
    for entity in record.entities:
        for name, value in entity.attributes.items():
            target, value = (("", entity.id),), "" if configuration.is_flag(name, value) else value
            yield Link(next(attribute_ids), "attribute", name, target, value)
        if entity.note:
            target = (("", entity.id),)
            yield Link(next(note_ids), "note", NOTE_TYPE, target, text=entity.note)


def _with_sentence_notes_moved(record: Record, lines: list[str]) -> Record:
    """Add the notes on sentences to the lines, and return the record without them."""
    keys = list(filter(SENTENCE_NOTE.fullmatch, record.metadata))
    # In a passage cut from a record, a sentence's number would mean another sentence.
    if not keys or _PASSAGE_NAME.search(record.name):
        return record
    ids = _unused_ids("#", frozenset(line.partition("\t")[0] for line in lines))
    lines += [f"{next(ids)}\t{key}\t{one_line(record.metadata[key])}" for key in keys]
    rest = {key: value for key, value in record.metadata.items() if key not in keys}
    return replace(record, metadata=rest)


def _unbroken(text: str, fragments: Fragments) -> Fragments:
    """Divide fragments at line breaks, which brat does not allow inside one."""
    if not any(LINE_BREAK.search(text, start, end) for start, end in fragments):
        return fragments
    return merged(
        trimmed(text, piece)
        for start, end in fragments
        for piece in pairwise(
            [start, *(at.start() for at in LINE_BREAK.finditer(text, start, end)), end]
        )
    )


def _sidecar(
    record: Record, stem: str, rewritten: dict[str, str], context: WriteContext
) -> JsonObject:
    """Return the details that brat's files cannot hold, or nothing if there are none."""
    extras = {
        "id": record.name if stem != record.name else "",
        "bom_is_text": record.text.startswith(BOM),
        "lines": rewritten,
        "open_layers": record.open_layers,
        "notes": {
            one.id: one.note
            for one in record.entities
            if one.note and one_line(one.note) != one.note
        },
    }
    extras = {key: value for key, value in extras.items() if value}
    if record.model_labelled:
        what = Message("Other tools will take model-labelled records for a person's work")
        context.losses.warn(
            what,
            record.name,
            Message(
                "Only the .cner.json file beside each record says who labelled it, so tell "
                "whoever receives them."
            ),
        )
    elif not record.wholly_confirmed:
        what = Message(
            "Other tools will take the unconfirmed text of some records as having no entities"
        )
        context.losses.warn(
            what,
            record.name,
            Message(
                "Only the .cner.json file beside each record says what is confirmed. For "
                "other tools, export only the confirmed text."
            ),
        )
    # Without the sidecar, an empty .ann would come back as unread.
    elif record.entities and not (
        extras or record.split or record.patient or record.sections or record.metadata
    ):
        return {}
    return extras | details_of(record)
