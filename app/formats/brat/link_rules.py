"""Rewrite the links that brat would refuse to open."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cner_model.text import Link


def has_a_brat_form(link: Link, entity_ids: set[str]) -> bool:
    """Tell whether the link joins as many things as its kind needs."""
    if link.kind == "event":
        return bool(link.arguments) and link.arguments[0][1] in entity_ids
    if link.kind in ("relation", "equivalence"):
        return len(link.arguments) > 1
    return len(link.arguments) == 1


class LinkRules:
    """Applies brat's rules to the links of one record, whose ids are already in brat's form."""

    def __init__(
        self, links: Sequence[Link], labels: dict[str, str], spare_relation_ids: Iterator[str]
    ) -> None:
        self._labels, self._spare_ids = labels, spare_relation_ids
        events = [link for link in links if link.kind == "event"]
        self._first_events = {link.arguments[0][1]: link.id for link in reversed(events)}
        """For each trigger, the event that stands for it."""

    def applied(self, link: Link) -> list[Link]:
        """Return the link, or the links that replace it, in a form that brat accepts.

        Only events may refer to a trigger, and an event has its trigger's label as its type. A
        relation joins exactly two things.
        """
        arguments = [(role, self._first_events.get(to, to)) for role, to in link.arguments]
        if link.kind == "event":
            trigger = link.arguments[0][1]
            roles = [(role or "Arg", target) for role, target in arguments[1:]]
            return [replace(link, type=self._labels[trigger], arguments=(("", trigger), *roles))]
        if link.kind != "relation":
            return [replace(link, arguments=tuple(("", target) for _, target in arguments))]
        first, *others = arguments
        return [
            replace(link, id=next(self._spare_ids) if n else link.id, arguments=_pair(first, other))
            for n, other in enumerate(others)
        ]


def _pair(first: tuple[str, str], second: tuple[str, str]) -> tuple[tuple[str, str], ...]:
    if first[0] and second[0] and first[0] != second[0]:
        return first, second
    return ("Arg1", first[1]), ("Arg2", second[1])
