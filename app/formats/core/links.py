"""Check and rewrite links: the relations, events, codes and notes that refer to entities."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast, get_args

from app.formats.core.problems import excerpt, listed
from app.formats.core.record_builder import RecordBuilder
from app.formats.core.writing import WriteContext
from cner_model.text import CnerError, Entity, Link, Message, Record
from cner_model.text.records import LinkKind

NOTE_TYPE = "AnnotatorNotes"
"""brat's usual type for a note."""


def split_dangling(
    links: Sequence[Link], entity_ids: Iterable[str]
) -> tuple[list[Link], list[Link]]:
    """Divide links into those whose arguments all exist and those that lost an argument.

    An equivalence is kept among its remaining members, and is then in both lists.
    """
    present = {*entity_ids, *(link.id for link in links)}
    users = defaultdict(list)
    for index, link in enumerate(links):
        for _, target in link.arguments:
            users[target].append(index)
    kept = dict(enumerate(links))
    broken = set()
    missing = [target for target in users if target not in present]
    for target in missing:
        for index in filter(kept.__contains__, users[target]):
            broken.add(index)
            link = kept[index]
            members = tuple(argument for argument in link.arguments if argument[1] != target)
            if link.kind == "equivalence" and len(members) > 1:
                kept[index] = replace(link, arguments=members)
            else:
                missing.append(kept.pop(index).id)
    return list(kept.values()), [links[index] for index in sorted(broken)]


def dangling_message(link: Link) -> Message:
    return Message(
        "This {type} refers to something that is missing or faulty.", type=excerpt(link.type)
    )


def checked_link(
    link_id: str,
    kind: object,
    link_type: str,
    arguments: Iterable[tuple[str, str]],
    value: str,
    text: str,
) -> Link:
    """Make a link from the fields of our own JSON or workbook, which someone may have edited."""
    if kind not in get_args(LinkKind):
        raise CnerError("A link's kind must be one of {kinds}.", kinds=listed(get_args(LinkKind)))
    link = Link(link_id, cast(LinkKind, kind), link_type, tuple(arguments), value, text)
    if not link.arguments:
        raise CnerError("The field “{key}” is missing.", key="arguments")
    return link


def code_with_system(code: str, system: str) -> str:
    """Write a code as `SYSTEM:CODE`, unless it already names its system."""
    return code if ":" in code.strip(":") else f"{system}:{code}"


def valid_links(
    builder: RecordBuilder,
    links: Sequence[Link],
    path: Path,
    lines: Mapping[str, int],
    textless: Collection[str] = (),
) -> tuple[Link, ...]:
    """Return the links whose arguments exist, and report each other one at its line.

    `lines` gives the line by the link's id, and a link without one is not reported. `textless`
    names annotations that were skipped with a notice, so links to them are dropped quietly.
    """
    entity_ids = [entity.id for entity in builder.entities]
    kept, broken = split_dangling(links, [*entity_ids, *textless])
    for link in broken:
        if link.id in lines:
            builder.context.report_problem(path, lines[link.id], dangling_message(link))
    return tuple(split_dangling(kept, entity_ids)[0] if textless else kept)


def check_distinct_ids(entities: Iterable[Entity], links: Iterable[Link]) -> None:
    ids = [entity.id for entity in entities if entity.id] + [link.id for link in links]
    if len(set(ids)) < len(ids):
        raise CnerError("Two entities or links of the record have the same id.")


def lose_link(link: Link, record: Record, context: WriteContext) -> None:
    """Report a link that the format of an export cannot hold."""
    context.losses.warn(
        Message("Links that this format cannot hold were left out"),
        f"{record.name}: {link.type}",
        Message("To keep them, export as JSON lines."),
    )


def writable_links(record: Record, context: WriteContext) -> list[Link]:
    """Return the links of a record that can be exported, and report those that lost an entity."""
    if not record.links:
        return []
    kept, broken = split_dangling(record.links, (entity.id for entity in record.entities))
    what = Message(
        "Links were left out or shortened because one of their entities was deleted or left out"
    )
    words = {entity.id: entity.surface(record.text) for entity in record.entities} if broken else {}
    for link in broken:
        remaining = listed([words[target] for _, target in link.arguments if target in words])
        context.losses.warn(what, f"{record.name}: {link.type} {remaining}".rstrip())
    return kept


def renamed(links: Iterable[Link], new_ids: dict[str, str]) -> tuple[Link, ...]:
    """Replace the ids of the links and of their arguments."""
    return tuple(
        replace(
            link,
            id=new_ids.get(link.id, link.id),
            arguments=tuple((role, new_ids.get(target, target)) for role, target in link.arguments),
        )
        for link in links
    )
