"""Relations, events and the like, which follow the entities that they name."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from app.formats.core.problems import excerpt, listed
from app.formats.core.writing import WriteContext
from cner_model.text import Link, Message, Record


def split_dangling(
    links: Sequence[Link], entity_ids: Iterable[str]
) -> tuple[list[Link], list[Link]]:
    """The links whose arguments all exist, and the others as they were.

    An equivalence lives on among its remaining members, and is then in both lists.
    """
    present = {*entity_ids, *(link.id for link in links)}
    users = defaultdict(list)
    for index, link in enumerate(links):
        for _, target in link.arguments:
            users[target].append(index)
    kept = dict(enumerate(links))
    harmed = set()
    missing = [target for target in users if target not in present]
    for target in missing:
        for index in filter(kept.__contains__, users[target]):
            harmed.add(index)
            link = kept[index]
            members = tuple(argument for argument in link.arguments if argument[1] != target)
            if link.kind == "equivalence" and len(members) > 1:
                kept[index] = replace(link, arguments=members)
            else:
                missing.append(kept.pop(index).id)
    return list(kept.values()), [links[index] for index in sorted(harmed)]


def dangling_message(link: Link) -> Message:
    return Message(
        "This {type} refers to something that is missing or faulty.", type=excerpt(link.type)
    )


def writable_links(record: Record, context: WriteContext) -> list[Link]:
    if not record.links:
        return []
    kept, harmed = split_dangling(record.links, (entity.id for entity in record.entities))
    what = Message(
        "Links were left out or shortened because one of their entities was deleted or left out"
    )
    words = {entity.id: entity.surface(record.text) for entity in record.entities} if harmed else {}
    for link in harmed:
        remaining = listed([words[target] for _, target in link.arguments if target in words])
        context.losses.warn(what, f"{record.name}: {link.type} {remaining}".rstrip())
    return kept


def renamed(links: Iterable[Link], new_ids: dict[str, str]) -> tuple[Link, ...]:
    return tuple(
        replace(
            link,
            id=new_ids.get(link.id, link.id),
            arguments=tuple((role, new_ids.get(target, target)) for role, target in link.arguments),
        )
        for link in links
    )
