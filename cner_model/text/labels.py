"""The definitions of a project's entity labels, their attributes, and its types of relation."""

from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True, slots=True)
class Attribute:
    """A property of an entity with a fixed list of values. It can also be left unset."""

    name: str
    values: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Label:
    """A type of entity, such as Symptom, and how the window shows it."""

    id: str
    """The identifier used in files, made of ASCII letters, digits, `_` and `-`."""
    name: str
    colour: str = ""
    """The colour as `#rrggbb`. If it is empty, the project chooses one."""
    key: str = ""
    guideline: str = ""
    attributes: tuple[Attribute, ...] = ()


@dataclass(frozen=True, slots=True)
class RelationType:
    """A type of relation, such as Site, and the labels that it may join."""

    id: str
    """The identifier used in files, which is the `type` of a relation's `Link`."""
    name: str = ""
    heads: tuple[str, ...] = ()
    """The ids of the labels that it may lead from. If there is none, any label will do."""
    tails: tuple[str, ...] = ()
    """The ids of the labels that it may lead to. If there is none, any label will do."""
    guideline: str = ""

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "RelationType":
        """Read what `dataclasses.asdict` wrote, after JSON has turned its tuples into lists."""
        return replace(cls(**fields), heads=tuple(fields["heads"]), tails=tuple(fields["tails"]))

    def joins(self, head: str, tail: str) -> bool:
        """Tell whether it may lead from an entity of one label to an entity of the other."""
        return (not self.heads or head in self.heads) and (not self.tails or tail in self.tails)

    def widened(self, other: "RelationType") -> "RelationType":
        """Return the type, allowed to join the other type's labels too."""
        heads, tails = (
            tuple(dict.fromkeys((*own, *more))) if own and more else ()
            for own, more in ((self.heads, other.heads), (self.tails, other.tails))
        )
        return replace(self, heads=heads, tails=tails)


FLAG_VALUE = "true"
"""The only value of a yes-or-no attribute, which is either set to this or unset."""
